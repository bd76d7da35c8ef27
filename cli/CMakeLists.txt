enable_language(CXX)
include(GNUInstallDirs)
find_package(FastFloat REQUIRED)
find_path(CSV_INCLUDE_DIR csv.h REQUIRED)
find_library(CSV_LIBRARY csv REQUIRED)

# Everything but the commands, so that the fuzz targets can link it too.
file(GLOB parts CONFIGURE_DEPENDS support/*.c support/*.cpp read/*.c write/*.c)
add_library(abut_cli_parts STATIC ${parts})
target_include_directories(abut_cli_parts PUBLIC . ${CSV_INCLUDE_DIR})
target_compile_definitions(abut_cli_parts PUBLIC _XOPEN_SOURCE=700 _FILE_OFFSET_BITS=64)
target_compile_features(abut_cli_parts PRIVATE cxx_std_17)
target_compile_options(abut_cli_parts PUBLIC -ffp-contract=off)
target_link_libraries(abut_cli_parts PUBLIC abut::abut ${CSV_LIBRARY} m PRIVATE FastFloat::fast_float)

file(GLOB commands CONFIGURE_DEPENDS *.c)
add_executable(abut_cli ${commands})
target_link_libraries(abut_cli PRIVATE abut_cli_parts)
set_target_properties(abut_cli PROPERTIES OUTPUT_NAME abut RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

install(TARGETS abut_cli)
install(FILES abut.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
