# The extension abut._native. It uses only the stable ABI, so one wheel serves Python 3.11 and all later versions.
if(SKBUILD)
  find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.SABIModule)
  set(stable_abi USE_SABI 3.11 WITH_SOABI)
else()
  # For the linters, which may run with a CMake from before 3.26.
  find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
endif()

file(GLOB sources CONFIGURE_DEPENDS native/*.c)
python_add_library(_native MODULE ${stable_abi} ${sources})
target_link_libraries(_native PRIVATE abut::abut)
set_target_properties(_native PROPERTIES C_VISIBILITY_PRESET hidden)
# Another copy of the library in the same process must not stand in for this one.
target_link_options(_native PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:--exclude-libs,ALL>)
install(TARGETS _native LIBRARY DESTINATION abut)
