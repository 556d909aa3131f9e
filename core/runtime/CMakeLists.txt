find_package(nlohmann_json 3.11 REQUIRED)
find_package(hwy 1.0 QUIET)
option(FLIPTWEEN_HIGHWAY "Sample curves and pose copies with vector instructions, which needs Highway" ${hwy_FOUND})

add_library(fliptween_runtime STATIC)
add_library(Fliptween::Runtime ALIAS fliptween_runtime)
fliptween_target(fliptween_runtime compiled crowd editing include json model motion playback vector)
set_target_properties(fliptween_runtime PROPERTIES EXPORT_NAME Runtime POSITION_INDEPENDENT_CODE ON)
target_include_directories(fliptween_runtime
    PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
    PRIVATE ${PROJECT_SOURCE_DIR}/core)
target_link_libraries(fliptween_runtime PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)

# Neither changes a result. Without the first, g++ does not vectorise a loop that chooses between numbers. Without the
# second, it inlines no exported function.
target_compile_options(fliptween_runtime PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-trapping-math -fno-semantic-interposition>)

if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    # g++ for Windows does not align the stack for AVX, yet uses the moves that need it. Binutils 2.38 replaces them.
    target_compile_options(fliptween_runtime PRIVATE -Wa,-muse-unaligned-vector-move)
    target_compile_definitions(fliptween_runtime PRIVATE FLIPTWEEN_UNALIGNED_MOVES)
endif()

if(FLIPTWEEN_HIGHWAY)
    find_package(hwy 1.0 REQUIRED)
    target_link_libraries(fliptween_runtime PRIVATE hwy::hwy)
    target_compile_definitions(fliptween_runtime PRIVATE FLIPTWEEN_HIGHWAY)
endif()

if(PROJECT_IS_TOP_LEVEL)
    include(CMakePackageConfigHelpers)
    set(package ${CMAKE_INSTALL_LIBDIR}/cmake/Fliptween)
    configure_file(FliptweenConfig.cmake.in FliptweenConfig.cmake @ONLY)
    write_basic_package_version_file(FliptweenConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
    install(TARGETS fliptween_runtime EXPORT FliptweenTargets)
    install(EXPORT FliptweenTargets NAMESPACE Fliptween:: DESTINATION ${package})
    install(FILES ${CMAKE_CURRENT_BINARY_DIR}/FliptweenConfig.cmake ${CMAKE_CURRENT_BINARY_DIR}/FliptweenConfigVersion.cmake
        DESTINATION ${package})
    install(DIRECTORY include/fliptween TYPE INCLUDE)
endif()
