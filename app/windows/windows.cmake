# A Windows program either has a console or does not, so the same code is linked twice: `fliptween` for commands,
# which a shell waits for, and `fliptween-editor` for the window.
enable_language(RC)
get_target_property(sources fliptween SOURCES)
get_target_property(libraries fliptween LINK_LIBRARIES)
list(TRANSFORM sources PREPEND ${PROJECT_SOURCE_DIR}/app/)
add_executable(fliptween-editor WIN32 ${sources})
fliptween_target(fliptween-editor)
target_link_libraries(fliptween-editor PRIVATE ${libraries})

set(resources ${PROJECT_SOURCE_DIR}/resources)
foreach(program fliptween fliptween-editor)
    configure_file(${CMAKE_CURRENT_LIST_DIR}/program.rc.in ${program}.rc @ONLY)
    target_sources(${program} PRIVATE ${PROJECT_BINARY_DIR}/${program}.rc)
endforeach()

# The archive's own files. scripts/windows/make-archive adds the libraries, with their notices.
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME archive)
install(TARGETS fliptween fliptween-editor DESTINATION .)
install(FILES ${CMAKE_CURRENT_LIST_DIR}/README.txt ${CMAKE_CURRENT_LIST_DIR}/qt.conf DESTINATION .)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION licences RENAME Fliptween.txt)
install(DIRECTORY ${resources}/examples ${resources}/schema DESTINATION .)
install(DIRECTORY ${resources}/love-game ${resources}/godot/platformer DESTINATION games)
install(FILES ${PROJECT_SOURCE_DIR}/core/bindings/love/fliptween.lua DESTINATION games/love-game)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs/ DESTINATION manual)
install(TARGETS fliptween_c_shared RUNTIME DESTINATION runtime ARCHIVE DESTINATION runtime)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/core/bindings/c/include DESTINATION runtime)
install(FILES ${PROJECT_SOURCE_DIR}/core/bindings/love/fliptween.lua DESTINATION runtime)
