find_package(Qt6 REQUIRED COMPONENTS Test)
find_package(Threads REQUIRED)

add_library(fliptween_test_support STATIC)
fliptween_target(fliptween_test_support support)
target_include_directories(fliptween_test_support PUBLIC ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/core)
if(WIN32 AND CMAKE_CROSSCOMPILING)
    set(drive Z:) # Where Wine shows the system's root.
endif()
target_compile_definitions(fliptween_test_support PRIVATE
    FLIPTWEEN_SOURCE_DIR="${drive}${PROJECT_SOURCE_DIR}" FLIPTWEEN_PROGRAM="${drive}$<TARGET_FILE:fliptween>")
target_link_libraries(fliptween_test_support PUBLIC Fliptween::Runtime Qt6::Test)

# One program for each folder, as linking is slow. Each NAME_test.cpp in it is one CTest test.
function(fliptween_tests folder)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "LABEL" "LINK;HEADERS")
    set(target ${folder}_tests)
    add_executable(${target})
    fliptween_target(${target} ${folder})
    set_target_properties(${target} PROPERTIES AUTOMOC ON)
    target_link_libraries(${target} PRIVATE fliptween_test_support ${arg_LINK})
    target_precompile_headers(${target} PRIVATE <QTest> ${arg_HEADERS})
    if(NOT MSVC)
        target_compile_options(${target} PRIVATE -O0) # Halves the time to build them.
    endif()
    if(MINGW)
        target_compile_options(${target} PRIVATE -Wa,-mbig-obj) # A unit may have over 32,767 inline functions.
    endif()
    file(GLOB_RECURSE suites CONFIGURE_DEPENDS ${folder}/*_test.cpp)
    foreach(suite ${suites})
        get_filename_component(name ${suite} NAME_WE)
        string(REGEX REPLACE "_test$" "" name ${name})
        add_test(NAME ${folder}/${name} COMMAND ${target} ${name})
        set_tests_properties(${folder}/${name} PROPERTIES LABELS ${arg_LABEL} TIMEOUT 300)
    endforeach()
endfunction()

fliptween_tests(runtime LABEL runtime LINK Fliptween::CStatic Threads::Threads)
if(FLIPTWEEN_HIGHWAY) # To choose each instruction set in turn.
    find_package(hwy REQUIRED)
    target_link_libraries(runtime_tests PRIVATE hwy::hwy)
    target_compile_definitions(runtime_tests PRIVATE FLIPTWEEN_HIGHWAY)
endif()
fliptween_tests(authoring LABEL authoring LINK fliptween_authoring HEADERS <QImage>)
fliptween_tests(widgets LABEL widgets LINK fliptween_window HEADERS <QtWidgets>)
fliptween_tests(app LABEL cli LINK Qt6::Gui)

foreach(target widgets_tests app_tests)
    add_dependencies(${target} fliptween)
endforeach()

if(CMAKE_SYSTEM_NAME STREQUAL Linux) # They kill and starve the real program by Linux's means.
    add_library(remote MODULE)
    fliptween_target(remote remote)
    set_target_properties(remote PROPERTIES AUTOMOC ON LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/plugins/generic)
    target_link_libraries(remote PRIVATE Qt6::Widgets Qt6::Test)
    fliptween_tests(process LABEL process LINK Qt6::Gui)
    add_dependencies(process_tests fliptween remote)
endif()

# Node.js is looked for when they run, so that building needs none. See consumers/README.md.
file(GLOB scripts CONFIGURE_DEPENDS consumers/*.test.js)
foreach(script ${scripts})
    get_filename_component(name ${script} NAME_WE)
    add_test(NAME consumers/${name} COMMAND ${CMAKE_COMMAND} -E env FLIPTWEEN_PROGRAM=$<TARGET_FILE:fliptween>
        node --test-reporter=spec ${script})
    set_tests_properties(consumers/${name} PROPERTIES LABELS consumers TIMEOUT 600)
endforeach()
set_tests_properties(consumers/bevy PROPERTIES TIMEOUT 1200) # It builds a game, and the runtime with it.

# What the runtime gives for the consumer tests' scripted cases.
add_executable(play_case)
fliptween_target(play_case cases)
target_include_directories(play_case PRIVATE ${PROJECT_SOURCE_DIR}/core)
target_link_libraries(play_case PRIVATE Fliptween::Runtime)

# For scripts/fit-detector. It is built only when asked for by name.
add_executable(print_clues EXCLUDE_FROM_ALL)
fliptween_target(print_clues detector)
target_link_libraries(print_clues PRIVATE fliptween_authoring)

if(FLIPTWEEN_SDL_RUNNER) # For the linter. The install test builds it as a game would.
    add_subdirectory(${PROJECT_SOURCE_DIR}/resources/sdl-runner sdl-runner)
endif()

if(FLIPTWEEN_BENCHMARKS)
    find_package(benchmark REQUIRED)
    add_executable(benchmarks)
    fliptween_target(benchmarks benchmarks)
    target_include_directories(benchmarks PRIVATE ${PROJECT_SOURCE_DIR})
    target_compile_definitions(benchmarks PRIVATE FLIPTWEEN_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
    target_link_libraries(benchmarks PRIVATE fliptween_window benchmark::benchmark Threads::Threads)
    # g++ 12 sees both where they are not, in optimised code that builds up strings and variants.
    target_compile_options(benchmarks PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict -Wno-maybe-uninitialized>)

    # The race with Godot is a program of its own, which scripts/bench-godot runs.
    get_target_property(sources benchmarks SOURCES)
    list(FILTER sources EXCLUDE REGEX "/benchmarks/engines/")
    set_target_properties(benchmarks PROPERTIES SOURCES "${sources}")
    add_executable(godot_benchmark benchmarks/released/players.cpp)
    fliptween_target(godot_benchmark benchmarks/engines)
    target_include_directories(godot_benchmark PRIVATE ${PROJECT_SOURCE_DIR})
    target_link_libraries(godot_benchmark PRIVATE Fliptween::Runtime Qt6::Core)
    target_compile_options(godot_benchmark PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>)
endif()

if(FLIPTWEEN_FUZZER)
    add_executable(fuzzer)
    fliptween_target(fuzzer fuzz)
    target_include_directories(fuzzer PRIVATE ${PROJECT_SOURCE_DIR})
    target_link_libraries(fuzzer PRIVATE fliptween_authoring Fliptween::CStatic)
    target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
endif()
