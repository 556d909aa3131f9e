find_package(CLI11 2.1 REQUIRED)

add_library(fliptween_cli STATIC)
fliptween_target(fliptween_cli cli)
target_include_directories(fliptween_cli PUBLIC ${PROJECT_SOURCE_DIR})
target_compile_definitions(fliptween_cli PUBLIC FLIPTWEEN_VERSION="${PROJECT_VERSION}")
target_link_libraries(fliptween_cli PUBLIC fliptween_authoring PRIVATE CLI11::CLI11)

add_library(fliptween_window STATIC)
fliptween_target(fliptween_window export files manual window)
set_target_properties(fliptween_window PROPERTIES AUTOMOC ON)
target_link_libraries(fliptween_window PUBLIC fliptween_widgets)

set(manual *.md *.png *.gif *.svg)
list(TRANSFORM manual PREPEND ${PROJECT_SOURCE_DIR}/docs/)
file(GLOB_RECURSE manual CONFIGURE_DEPENDS ${manual})
fliptween_draw_svgs(manual BASE ${PROJECT_SOURCE_DIR}/docs ZOOM 1)
# Most of it is pictures, which are compressed already.
qt_add_resources(fliptween_window manual PREFIX /docs BASE ${PROJECT_SOURCE_DIR}/docs OPTIONS --no-compress
    FILES ${manual})

add_executable(fliptween main.cpp)
fliptween_target(fliptween)
target_link_libraries(fliptween PRIVATE fliptween_cli fliptween_window)
include(macos/bundle.cmake)
