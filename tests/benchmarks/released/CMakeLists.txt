# Builds players.cpp with the runtime of the release in RELEASE_SOURCE, as a module. scripts/bench runs this.
cmake_minimum_required(VERSION 3.25)
project(ReleasedPlayers LANGUAGES CXX)

# That runtime has the same names as the present one, so the module must keep them to itself.
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
add_subdirectory(${RELEASE_SOURCE} release EXCLUDE_FROM_ALL)

add_library(released_players MODULE players.cpp)
target_include_directories(released_players PRIVATE ../../..)
target_link_libraries(released_players PRIVATE Fliptween::Runtime)
target_link_options(released_players PRIVATE -Wl,-Bsymbolic)
