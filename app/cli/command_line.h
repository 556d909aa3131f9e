#pragma once

#include <QStringList>

#include <variant>

namespace fliptween {

enum class ExitStatus { Success = 0, BadInput = 1, BadUsage = 2 };

/// The arguments name no command, so the editor is wanted.
struct OpenEditor {
    QStringList files;
};

/// Runs the command that `arguments` name, the first being the program. Needs no display.
std::variant<ExitStatus, OpenEditor> runCommandLine(const QStringList &arguments);

} // namespace fliptween
