# Qt Svg draws the icons and the manual's plots. The Qt that is built for Windows on Debian has none.
if(WIN32 AND CMAKE_CROSSCOMPILING)
    find_program(FLIPTWEEN_RSVG_CONVERT rsvg-convert REQUIRED)
else()
    find_package(Qt6 REQUIRED COMPONENTS Svg)
endif()

# Without Qt Svg, replaces each SVG file in a list for qt_add_resources by a PNG of it, ZOOM times as large.
# The resource keeps its name, which is its path from BASE, as Qt knows a picture by its content.
function(fliptween_draw_svgs list)
    if(TARGET Qt6::Svg)
        return()
    endif()
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "BASE;ZOOM" "")
    set(files ${${list}})
    set(drawings ${files})
    list(FILTER files EXCLUDE REGEX "\\.svg$")
    list(FILTER drawings INCLUDE REGEX "\\.svg$")
    foreach(svg ${drawings})
        file(RELATIVE_PATH name ${arg_BASE} ${svg})
        string(MAKE_C_IDENTIFIER ${name} stem)
        set(png ${CMAKE_CURRENT_BINARY_DIR}/${stem}.png)
        add_custom_command(OUTPUT ${png} DEPENDS ${svg}
            COMMAND ${FLIPTWEEN_RSVG_CONVERT} --zoom ${arg_ZOOM} --output ${png} ${svg})
        set_source_files_properties(${png} PROPERTIES QT_RESOURCE_ALIAS ${name})
        list(APPEND files ${png})
    endforeach()
    set(${list} ${files} PARENT_SCOPE)
endfunction()
