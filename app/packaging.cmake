# What `cmake --install` and `cpack` give besides the runtime, which installs itself.
set(resources ${PROJECT_SOURCE_DIR}/resources)
set(share ${CMAKE_INSTALL_DATADIR})
install(TARGETS fliptween)
install(DIRECTORY ${resources}/examples ${resources}/schema ${resources}/sdl-runner ${resources}/love-game
    ${resources}/godot/platformer DESTINATION ${share}/fliptween)
install(FILES ${PROJECT_SOURCE_DIR}/core/bindings/love/fliptween.lua DESTINATION ${share}/fliptween/love-game)
install(FILES ${resources}/desktop/fliptween.desktop DESTINATION ${share}/applications)
install(FILES ${resources}/desktop/fliptween.xml DESTINATION ${share}/mime/packages)
install(CODE "
    set(program [==[${CMAKE_INSTALL_BINDIR}/fliptween]==])
    set(share [==[${share}]==])
    set(template [==[${resources}/desktop/fliptween.desktop]==])")
install(SCRIPT ${CMAKE_CURRENT_LIST_DIR}/register_desktop.cmake)
install(FILES ${resources}/icons/fliptween.svg DESTINATION ${share}/icons/hicolor/scalable/apps)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs DESTINATION ${share}/doc/fliptween)
install(FILES ${PROJECT_SOURCE_DIR}/README.md DESTINATION ${share}/doc/fliptween)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION ${share}/doc/fliptween RENAME copyright)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME fliptween)
set(CPACK_PACKAGE_CONTACT "The Fliptween authors")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Editor of sprite animations for 2D games")
set(CPACK_PACKAGE_DESCRIPTION "Slices sprite sheets, shapes motion with curves and springs, and exports it.
Includes the C++ library that plays the result in a game.")
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
# Or the desktop entry would name the program in CPack's temporary folder.
set(CPACK_SET_DESTDIR ON)
set(CPACK_INSTALL_PREFIX /usr)
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Qt loads these as it runs, so the linked libraries do not name them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libqt6svg6, qt6-qpa-plugins, qt6-image-formats-plugins")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "fonts-inter, shared-mime-info, desktop-file-utils")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS libhwy-dev)
include(CPack)
