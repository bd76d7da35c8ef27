# Each NAME.c is the libFuzzer program fuzz_NAME. Its seeds, if it has any, are in seeds/NAME.
file(GLOB targets CONFIGURE_DEPENDS *.c)
foreach(source ${targets})
  cmake_path(GET source STEM name)
  add_executable(fuzz_${name} ${source})
  target_link_libraries(fuzz_${name} PRIVATE abut_cli_parts)
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
endforeach()

# The world's target shares its brute force with the tests.
target_sources(fuzz_world PRIVATE ../support/figures.c ../support/mirror.c ../support/mirror_checks.c
                                  ../support/testing.c)
target_include_directories(fuzz_world PRIVATE ..)
target_link_libraries(fuzz_world PRIVATE abut::abut cmocka)
