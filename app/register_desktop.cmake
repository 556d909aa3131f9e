# Runs during `cmake --install`, once the prefix is known, so that a double click opens a project.
# It is given `program` and `share`, which may be relative to the prefix, and the entry's `template`.
cmake_path(ABSOLUTE_PATH CMAKE_INSTALL_PREFIX BASE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}" OUTPUT_VARIABLE prefix)
cmake_path(ABSOLUTE_PATH program BASE_DIRECTORY "${prefix}" NORMALIZE)
cmake_path(ABSOLUTE_PATH share BASE_DIRECTORY "${prefix}" NORMALIZE)

# The entry names the program by its whole path, as a desktop's PATH often lacks the prefix.
if(program MATCHES "[^A-Za-z0-9_./+-]")
    # A desktop entry quotes as the shell does, and then doubles each backslash and percent sign.
    string(REGEX REPLACE [[(["`$\])]] [[\\\1]] program "${program}")
    string(REGEX REPLACE [[([\%])]] [[\1\1]] program "\"${program}\"")
endif()
file(READ "${template}" entry)
string(REPLACE "Exec=fliptween" "Exec=${program}" entry "${entry}")
file(WRITE "$ENV{DESTDIR}${share}/applications/fliptween.desktop" "${entry}")

# Under DESTDIR a package is being made, and the package manager will update these lists.
function(fliptween_update_list tool folder)
    if("$ENV{DESTDIR}" STREQUAL "")
        execute_process(COMMAND ${tool} "${share}/${folder}" RESULT_VARIABLE result)
        if(NOT result EQUAL 0)
            message(STATUS "${tool} failed (${result}), so a double click may not open a project")
        endif()
    endif()
endfunction()
fliptween_update_list(update-mime-database mime)
fliptween_update_list(update-desktop-database applications)
