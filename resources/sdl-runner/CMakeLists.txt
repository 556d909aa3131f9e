cmake_minimum_required(VERSION 3.25)
project(Runner LANGUAGES CXX)

if(NOT TARGET Fliptween::Runtime) # A project around this one may have fetched it.
    find_package(Fliptween 0.1 REQUIRED)
endif()
find_package(SDL2 2.0.18 REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(SDL2_image REQUIRED IMPORTED_TARGET SDL2_image)

add_executable(runner body.cpp main.cpp painter.cpp target.cpp)
target_link_libraries(runner PRIVATE Fliptween::Runtime SDL2::SDL2 PkgConfig::SDL2_image)
