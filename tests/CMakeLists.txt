# Each test_*.c is one cmocka program.
file(GLOB support CONFIGURE_DEPENDS support/*.c)
add_library(abut_test_support STATIC ${support})
target_include_directories(abut_test_support PUBLIC .)
target_link_libraries(abut_test_support PUBLIC abut::abut cmocka gmp)
if(CMAKE_CROSSCOMPILING_EMULATOR)
  target_compile_definitions(abut_test_support PUBLIC EMULATED)
endif()

file(GLOB programs CONFIGURE_DEPENDS test_*.c)
foreach(source ${programs})
  cmake_path(GET source STEM name)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE abut_test_support)
  add_test(NAME ${name} COMMAND ${name})
endforeach()

add_executable(every_int16_pair EXCLUDE_FROM_ALL every_int16_pair.c)
target_link_libraries(every_int16_pair PRIVATE abut_test_support)
