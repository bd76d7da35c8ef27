# A program outside the checkout, which gets abut in one of the three ways that CMake offers.
cmake_minimum_required(VERSION 3.21)
project(consumer C)

if(SUBDIRECTORY)
  add_subdirectory(${SUBDIRECTORY} abut)
elseif(REPOSITORY)
  include(FetchContent)
  FetchContent_Declare(abut GIT_REPOSITORY ${REPOSITORY} GIT_TAG main)
  FetchContent_MakeAvailable(abut)
else()
  find_package(abut 0.1 REQUIRED)
endif()

set(LIBRARY abut::abut CACHE STRING "The target to link")
add_executable(consumer main.c)
target_link_libraries(consumer PRIVATE ${LIBRARY})
