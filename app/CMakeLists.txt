find_package(CLI11 2.1 REQUIRED)

add_library(fliptween_cli STATIC)
fliptween_target(fliptween_cli cli)
target_include_directories(fliptween_cli PUBLIC ${PROJECT_SOURCE_DIR})
target_compile_definitions(fliptween_cli PUBLIC FLIPTWEEN_VERSION="${PROJECT_VERSION}")
target_link_libraries(fliptween_cli PUBLIC fliptween_authoring PRIVATE CLI11::CLI11)

add_library(fliptween_window STATIC)
fliptween_target(fliptween_window export files window)
set_target_properties(fliptween_window PROPERTIES AUTOMOC ON)
target_link_libraries(fliptween_window PUBLIC fliptween_widgets)

add_executable(fliptween main.cpp)
fliptween_target(fliptween)
target_link_libraries(fliptween PRIVATE fliptween_cli fliptween_window)
