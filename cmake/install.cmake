include(CMakePackageConfigHelpers)
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/abut)

install(TARGETS ${libraries} EXPORT abut INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/abut TYPE INCLUDE)
install(FILES LICENSE TYPE DOC)

install(EXPORT abut NAMESPACE abut:: FILE abut-targets.cmake DESTINATION ${package_dir})
write_basic_package_version_file(abut-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES cmake/abut-config.cmake ${PROJECT_BINARY_DIR}/abut-config-version.cmake DESTINATION ${package_dir})

# abut.pc finds the headers from where it lies, so `cmake --install --prefix` and a moved folder both work.
file(RELATIVE_PATH libraries_to_headers ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/abut.pc.in abut.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/abut.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
