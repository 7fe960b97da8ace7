include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/quadshot)
write_basic_package_version_file(quadshot-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(TARGETS quadshot EXPORT quadshot-targets)
install(EXPORT quadshot-targets NAMESPACE quadshot:: DESTINATION ${package_folder})
install(FILES scripts/cmake/quadshot-config.cmake ${PROJECT_BINARY_DIR}/quadshot-config-version.cmake
        DESTINATION ${package_folder})
install(FILES docs/scene.schema.json docs/state.schema.json DESTINATION ${CMAKE_INSTALL_DATADIR}/quadshot)
install(FILES docs/quadshot.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES scripts/completion.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME quadshot)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The quadshot project")
set(CPACK_PACKAGE_DESCRIPTION "Renders Cocos2d-x and Cocos Creator scenes to PNG with no engine, display or GPU,\nand compares them with golden images and draw-call budgets.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# The fonts decide Creator's layouts.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "fonts-liberation, fonts-wqy-microhei")
# `compare` reads a revision with it.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS git)
# Only `record` needs these.
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "nodejs (>= 18), chromium")
# These are opened at run time, where dpkg-shlibdeps does not see them.
string(PREPEND CPACK_DEBIAN_PACKAGE_DEPENDS "libtiff6, android-libetc1, ")
if(QUADSHOT_GL)
    string(PREPEND CPACK_DEBIAN_PACKAGE_DEPENDS "libegl1, libegl-mesa0, libgl1-mesa-dri, ")
    string(PREPEND CPACK_DEBIAN_PACKAGE_SUGGESTS "libosmesa6, ")
endif()
include(CPack)
