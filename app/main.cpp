#include "app/cli/command_line.h"

#include <QCoreApplication>

int main(int argc, char **argv)
{
    const QCoreApplication application(argc, argv);
    const auto outcome = fliptween::runCommandLine(QCoreApplication::arguments());
    return std::holds_alternative<fliptween::ExitStatus>(outcome)
               ? static_cast<int>(std::get<fliptween::ExitStatus>(outcome))
               : 0;
}
