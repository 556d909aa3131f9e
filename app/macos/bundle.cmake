# Fliptween.app. The program that draws its icon can be built on any system, by its name.
add_executable(make_icns EXCLUDE_FROM_ALL ${CMAKE_CURRENT_LIST_DIR}/make_icns.cpp)
fliptween_target(make_icns)
target_link_libraries(make_icns PRIVATE Qt6::Gui)

if(APPLE)
    set(picture ${PROJECT_SOURCE_DIR}/resources/icons/fliptween.svg)
    set(icon ${CMAKE_CURRENT_BINARY_DIR}/fliptween.icns)
    add_custom_command(OUTPUT ${icon} COMMAND make_icns ${picture} ${icon} DEPENDS make_icns ${picture} VERBATIM)
    set_source_files_properties(${icon} PROPERTIES MACOSX_PACKAGE_LOCATION Resources)
    target_sources(fliptween PRIVATE ${icon})
    set_target_properties(fliptween PROPERTIES
        OUTPUT_NAME Fliptween
        INSTALL_RPATH_USE_LINK_PATH ON # Qt is not copied into the bundle.
        MACOSX_BUNDLE ON
        MACOSX_BUNDLE_INFO_PLIST ${PROJECT_SOURCE_DIR}/resources/desktop/Info.plist.in
        MACOSX_BUNDLE_ICON_FILE fliptween.icns
        MACOSX_BUNDLE_BUNDLE_VERSION ${PROJECT_VERSION})
endif()
