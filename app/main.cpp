#include "app/cli/command_line.h"
#include "app/window/file_open_events.h"
#include "app/window/main_window.h"
#include "widgets/common/theme.h"

#include <QApplication>

using namespace fliptween;

namespace {

/// Under a core application, so that commands need no display.
std::variant<ExitStatus, OpenEditor> readArguments(int argc, char **argv)
{
    const QCoreApplication application(argc, argv);
    return runCommandLine(QCoreApplication::arguments());
}

} // namespace

int main(int argc, char **argv)
{
    const auto outcome = readArguments(argc, argv);
    if (const auto *status = std::get_if<ExitStatus>(&outcome))
        return static_cast<int>(*status);

    const QApplication application(argc, argv);
    QApplication::setOrganizationName("Fliptween");
    QApplication::setDesktopFileName("fliptween");
    QApplication::setApplicationName("Fliptween");
    QApplication::setApplicationVersion(FLIPTWEEN_VERSION);
    theme::install();
    FileOpenEvents fileOpenEvents;
    MainWindow::openNew().start(std::get<OpenEditor>(outcome).files);
    return QApplication::exec();
}
