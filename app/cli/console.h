#pragma once

// What Windows needs for commands to print as they do elsewhere. On other systems, none of this does anything.

namespace fliptween {

/// Makes the standard output and error take UTF-8, and leave line ends alone, until the program ends.
void prepareConsole();

/// False in `fliptween-editor.exe`, unless its output is redirected.
bool canPrint();

/// Closes a console that was opened just for this program, as by a double click.
void closeOwnConsole();

} // namespace fliptween
