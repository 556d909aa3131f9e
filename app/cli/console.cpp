#include "app/cli/console.h"

#ifdef _WIN32
#include <qt_windows.h>

#include <cstdio>
#include <cstdlib>
#include <fcntl.h>
#include <io.h>

namespace fliptween {

void prepareConsole()
{
    // The code page belongs to the console, which outlives the program.
    static const UINT earlierCodePage = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    std::atexit([] { SetConsoleOutputCP(earlierCodePage); });
    for (std::FILE *stream : {stdout, stderr}) {
        _setmode(_fileno(stream), _O_BINARY);
        // Without a buffer, the bytes of a character would reach the console one by one. std::cerr flushes itself.
        std::setvbuf(stream, nullptr, _IOFBF, BUFSIZ);
    }
}

bool canPrint()
{
    return GetFileType(GetStdHandle(STD_ERROR_HANDLE)) != FILE_TYPE_UNKNOWN;
}

void closeOwnConsole()
{
    if (DWORD process = 0; GetConsoleProcessList(&process, 1) == 1)
        FreeConsole();
}

} // namespace fliptween
#else
namespace fliptween {

void prepareConsole() {}

bool canPrint()
{
    return true;
}

void closeOwnConsole() {}

} // namespace fliptween
#endif
