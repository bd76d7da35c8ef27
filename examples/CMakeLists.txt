# Each .c file here is a program of its own.
file(GLOB programs CONFIGURE_DEPENDS *.c)
foreach(source ${programs})
  cmake_path(GET source STEM name)
  add_executable(example_${name} ${source})
  target_link_libraries(example_${name} PRIVATE abut::abut)
  add_test(NAME example_${name} COMMAND example_${name})
endforeach()
set_tests_properties(example_pairs PROPERTIES PASS_REGULAR_EXPRESSION "^0 touches 1\n1 touches 2\n$")
set_tests_properties(example_index PROPERTIES PASS_REGULAR_EXPRESSION
                     "^wall 1 is in view\nwall 2 is in view\nwall 1 is 1 away\nwall 2 is 2 away\nthe shot hits wall 0 after 3\n$")
set_tests_properties(example_world PROPERTIES PASS_REGULAR_EXPRESSION
                     "^frame 3: landed\nframe 6: got coin 100\nframe 7: done with coin 100\n$")

find_package(SDL2 QUIET)
if(NOT SDL2_FOUND)
  message(STATUS "No SDL2, so no game: the other examples do not need it")
  return()
endif()
add_executable(bullet_hell game/main.c game/game.c game/draw.c)
target_link_libraries(bullet_hell PRIVATE abut::abut SDL2::SDL2)

# The script flies into a wall, slides along it, crosses the bullets and comes to rest in a corner.
add_test(NAME bullet_hell COMMAND bullet_hell ${CMAKE_CURRENT_SOURCE_DIR}/game/flight.txt)
set_tests_properties(bullet_hell PROPERTIES ENVIRONMENT SDL_VIDEODRIVER=dummy PASS_REGULAR_EXPRESSION
                     "^50000 bullets, [1-9][0-9]* grazes, [1-9][0-9]* hits, ship at 1538,1538\n$")
