cmake_minimum_required(VERSION 3.25)
project(Fliptween VERSION 0.1.0 LANGUAGES CXX)

option(FLIPTWEEN_EDITOR "Build the editor and the command line, which need Qt" ${PROJECT_IS_TOP_LEVEL})
option(FLIPTWEEN_TESTS "Build the tests, which need the editor" ${FLIPTWEEN_EDITOR})
option(FLIPTWEEN_BENCHMARKS "Build the benchmarks too, which need Google Benchmark" OFF)
option(FLIPTWEEN_FUZZER "Build the fuzzer too; the fuzz preset gives the flags that it needs" OFF)
option(FLIPTWEEN_WERROR "Treat compiler warnings as errors" OFF)

set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
include(GNUInstallDirs)

if(PROJECT_IS_TOP_LEVEL)
    set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
    find_program(FLIPTWEEN_CCACHE ccache)
    if(FLIPTWEEN_CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
        # Without this sloppiness, ccache passes over files that use a precompiled header.
        set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env CCACHE_SLOPPINESS=pch_defines,time_macros
            CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} ${FLIPTWEEN_CCACHE})
    endif()
endif()

# Gives a target the project's language level and warnings, and the sources under some folders.
function(fliptween_target target)
    foreach(folder ${ARGN})
        file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.h)
        target_sources(${target} PRIVATE ${sources})
        # Or moc would not run again for a file that is new.
        set_property(TARGET ${target} APPEND PROPERTY AUTOGEN_TARGET_DEPENDS ${sources})
        # With CMAKE_UNITY_BUILD, each folder is one unit, as it is for the linter.
        foreach(source ${sources})
            cmake_path(GET source PARENT_PATH parent)
            file(RELATIVE_PATH parent ${CMAKE_CURRENT_SOURCE_DIR} ${parent})
            string(MAKE_C_IDENTIFIER ${parent} unit)
            set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${unit})
        endforeach()
    endforeach()
    set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
    target_compile_features(${target} PUBLIC cxx_std_20)
    if(MSVC)
        target_compile_options(${target} PRIVATE /W4 /utf-8 /permissive-)
    else()
        # Fused multiply-adds would make noise and springs differ between processors.
        target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wold-style-cast
            -Wnon-virtual-dtor -Woverloaded-virtual -Wimplicit-fallthrough -Wformat=2 -ffp-contract=off)
    endif()
    if(FLIPTWEEN_WERROR)
        set_target_properties(${target} PROPERTIES COMPILE_WARNING_AS_ERROR ON)
    endif()
endfunction()

if(WIN32)
    add_compile_definitions(NOMINMAX WIN32_LEAN_AND_MEAN)
endif()

add_subdirectory(core/runtime)
add_subdirectory(core/bindings)

if(FLIPTWEEN_EDITOR)
    find_package(Qt6 6.4 REQUIRED COMPONENTS Core Gui Widgets)
    include(resources/resources.cmake)
    add_compile_definitions(QT_NO_KEYWORDS QT_NO_URL_CAST_FROM_STRING)
    if(Qt6_VERSION VERSION_GREATER_EQUAL 6.5) # What a later Qt deprecates has no replacement in 6.4.
        add_compile_definitions(QT_WARN_DEPRECATED_UP_TO=0x060400)
    endif()
    add_subdirectory(core/authoring)
    add_subdirectory(widgets)
    add_subdirectory(app)
    if(WIN32)
        include(app/windows/windows.cmake)
    else()
        include(app/packaging.cmake)
    endif()
endif()

if(FLIPTWEEN_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
