#include "authoring/files/held_files.h"

#include "authoring/files/text.h"

#include <QDeadlineTimer>
#include <QDir>
#include <QThread>

#include <algorithm>

#ifdef Q_OS_WIN
#include <qt_windows.h>
#endif

namespace fliptween {
namespace {

bool isHeldOpen([[maybe_unused]] const QString &file)
{
#ifdef Q_OS_WIN
    // Asking to share it with nobody fails if anybody has it.
    const HANDLE handle = CreateFileW(QDir::toNativeSeparators(file).toStdWString().c_str(), GENERIC_READ, 0, nullptr,
                                      OPEN_EXISTING, 0, nullptr);
    if (handle == INVALID_HANDLE_VALUE)
        return GetLastError() == ERROR_SHARING_VIOLATION;
    CloseHandle(handle);
#endif
    return false;
}

} // namespace

void waitUntilReplaceable(const QStringList &files)
{
    constexpr std::chrono::seconds patience(3);
    constexpr int pauseMilliseconds = 25;
    for (const QDeadlineTimer deadline(patience);; QThread::msleep(pauseMilliseconds)) {
        const auto held = std::ranges::find_if(files, isHeldOpen);
        if (held == files.end())
            return;
        if (deadline.hasExpired())
            fail(*held, Text::tr("cannot be replaced, as another program has it open; close it there, and try again"));
    }
}

} // namespace fliptween
