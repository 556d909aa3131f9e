cmake_minimum_required(VERSION 3.25)
project(ReleasedGame CXX)

find_package(Fliptween 0.1 REQUIRED)
add_executable(game game.cpp shapes.cpp)
target_link_libraries(game PRIVATE Fliptween::Runtime)
target_compile_options(game PRIVATE -Wall -Wextra -Wpedantic -Werror)
# So that the warnings apply to Fliptween's headers too.
set_target_properties(game PROPERTIES NO_SYSTEM_FROM_IMPORTED ON)
