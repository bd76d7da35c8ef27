# Each folder beside harness/ holds the races of one topic, with one source file per peer. bench_TOPIC runs one topic
# and builds only its peers; abut_bench runs them all.
enable_language(CXX)
set(CMAKE_CXX_STANDARD 17)

# The peers get every advantage. abut itself is linked as shipped.
add_compile_options(-O3 -march=native)
add_compile_definitions(NDEBUG)

file(GLOB sources CONFIGURE_DEPENDS harness/*.cpp)
add_library(bench_harness OBJECT ${sources})
target_include_directories(bench_harness PUBLIC .)
target_link_libraries(bench_harness PUBLIC abut::abut)

# In 1D, CGAL compiles loops over further axes that never run.
set_source_files_properties(pairs/cgal.cpp PROPERTIES COMPILE_OPTIONS -Wno-array-bounds)

find_package(PkgConfig REQUIRED)
pkg_check_modules(bullet REQUIRED IMPORTED_TARGET bullet)
set(pairs_peers embree3)
set(world_peers chipmunk PkgConfig::bullet)
set(lengths_peers volk)

add_executable(abut_bench)
target_link_libraries(abut_bench PRIVATE bench_harness)
foreach(topic pairs lengths index world)
  file(GLOB sources CONFIGURE_DEPENDS ${topic}/*.cpp)
  if(sources)
    add_library(races_${topic} OBJECT ${sources})
    target_link_libraries(races_${topic} PUBLIC bench_harness ${${topic}_peers})
    add_executable(bench_${topic})
    target_link_libraries(bench_${topic} PRIVATE races_${topic} bench_harness)
    target_link_libraries(abut_bench PRIVATE races_${topic})
  endif()
endforeach()
