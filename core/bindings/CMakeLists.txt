# libfliptween: the C API with the runtime inside it, shared and static.
add_library(fliptween_c_calls OBJECT)
fliptween_target(fliptween_c_calls c)
math(EXPR version "${PROJECT_VERSION_MAJOR} * 1000000 + ${PROJECT_VERSION_MINOR} * 1000 + ${PROJECT_VERSION_PATCH}")
target_compile_definitions(fliptween_c_calls PRIVATE FLIPTWEEN_VERSION_NUMBER=${version})
# Each `reserved` is left to be 0.
target_compile_options(fliptween_c_calls PRIVATE $<$<NOT:$<BOOL:${MSVC}>>:-Wno-missing-field-initializers>)
set_target_properties(fliptween_c_calls PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_include_directories(fliptween_c_calls PRIVATE c/include ${PROJECT_SOURCE_DIR}/core)
target_link_libraries(fliptween_c_calls PRIVATE Fliptween::Runtime)

if(FLIPTWEEN_HIGHWAY)
    find_package(hwy 1.0 REQUIRED)
endif()
foreach(kind Shared Static)
    string(TOLOWER fliptween_c_${kind} target)
    string(TOUPPER ${kind} type)
    add_library(${target} ${type} $<TARGET_OBJECTS:fliptween_c_calls> $<TARGET_OBJECTS:fliptween_runtime>)
    add_library(Fliptween::C${kind} ALIAS ${target})
    set_target_properties(${target} PROPERTIES OUTPUT_NAME fliptween EXPORT_NAME C${kind} LINKER_LANGUAGE CXX
        LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
    target_include_directories(${target} INTERFACE
        $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/c/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
    if(FLIPTWEEN_HIGHWAY)
        target_link_libraries(${target} PRIVATE hwy::hwy)
    endif()
    if(NOT PROJECT_IS_TOP_LEVEL) # A game that fetches the runtime builds only what it links.
        set_target_properties(${target} fliptween_c_calls PROPERTIES EXCLUDE_FROM_ALL ON)
    endif()
endforeach()

# Calls and members are only ever added, so this number never changes.
set_target_properties(fliptween_c_shared PROPERTIES SOVERSION 1)
if(MINGW)
    # fliptween.dll, which needs no DLL of the compiler's.
    set_target_properties(fliptween_c_shared PROPERTIES PREFIX "")
    target_link_options(fliptween_c_shared PRIVATE -static)
endif()
if(CMAKE_EXECUTABLE_FORMAT STREQUAL ELF OR MINGW)
    target_link_options(fliptween_c_shared PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/c/exports.map)
endif()

if(PROJECT_IS_TOP_LEVEL)
    file(RELATIVE_PATH prefix ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
    file(RELATIVE_PATH includes ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
    set(needs "-lstdc++ -lm")
    if(FLIPTWEEN_HIGHWAY)
        string(PREPEND needs "-lhwy ")
    endif()
    configure_file(c/fliptween.pc.in fliptween.pc @ONLY)
    install(TARGETS fliptween_c_shared fliptween_c_static EXPORT FliptweenTargets)
    install(FILES ${CMAKE_CURRENT_BINARY_DIR}/fliptween.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
    install(DIRECTORY c/include/fliptween TYPE INCLUDE)
endif()
