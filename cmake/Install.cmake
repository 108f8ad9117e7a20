# Two components: the program, and the library with its headers. Polymers and the report's scripts are compiled in.
install(TARGETS beadwise COMPONENT program)
if(TARGET beadwise-mpi)
  install(TARGETS beadwise-mpi COMPONENT program)
endif()
add_custom_command(OUTPUT beadwise.1 completion.bash DEPENDS beadwise
                   COMMAND beadwise --man > beadwise.1 COMMAND beadwise --completion > completion.bash)
add_custom_target(beadwise_manual ALL DEPENDS beadwise.1 completion.bash)
install(FILES ${PROJECT_BINARY_DIR}/beadwise.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1 COMPONENT program)
install(FILES ${PROJECT_BINARY_DIR}/completion.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions
        RENAME beadwise COMPONENT program)
install(FILES README.md CHANGELOG.md LICENSE TYPE DOC COMPONENT program)
install(DIRECTORY docs TYPE DOC COMPONENT program)
install(DIRECTORY cases/examples materials/library DESTINATION ${CMAKE_INSTALL_DATADIR}/beadwise
        USE_SOURCE_PERMISSIONS COMPONENT program PATTERN __pycache__ EXCLUDE)

list(TRANSFORM BEADWISE_LAYERS PREPEND beadwise_ OUTPUT_VARIABLE libraries)
install(TARGETS beadwise_all ${libraries} EXPORT beadwise-targets COMPONENT library)
install(DIRECTORY ${BEADWISE_LAYERS} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/beadwise COMPONENT library
        FILES_MATCHING PATTERN "*.hpp" REGEX "/(examples|library|page)$" EXCLUDE)
include(CMakePackageConfigHelpers)
write_basic_package_version_file(beadwise-config-version.cmake COMPATIBILITY SameMajorVersion)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/beadwise)
install(EXPORT beadwise-targets NAMESPACE beadwise:: DESTINATION ${package_folder} COMPONENT library)
install(FILES cmake/beadwise-config.cmake cmake/Dependencies.cmake ${PROJECT_BINARY_DIR}/beadwise-config-version.cmake
        DESTINATION ${package_folder} COMPONENT library)

execute_process(COMMAND ${PROJECT_SOURCE_DIR}/scripts/install-packages --list-libraries
                OUTPUT_VARIABLE CPACK_DEBIAN_LIBRARY_PACKAGE_DEPENDS OUTPUT_STRIP_TRAILING_WHITESPACE)
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The beadwise developers")
set(CPACK_PACKAGE_DESCRIPTION "It turns tensile coupons and print settings into failure envelopes and FEA cards.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_NAME beadwise)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_RECOMMENDS calculix-ccx)
set(CPACK_DEBIAN_LIBRARY_PACKAGE_NAME libbeadwise-dev)
include(CPack)
