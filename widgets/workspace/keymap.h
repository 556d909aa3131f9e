#pragma once

#include "widgets/workspace/commands.h"

#include <vector>

// The user's own shortcuts. They are kept in the settings, so every window and every run has them.

namespace fliptween {

/// Gives each command the user's shortcuts, or else its default ones.
void applyKeymap(Commands &commands);

/// Makes `keys` the command's only shortcuts. Returns the other commands that had one of them, and have lost it.
std::vector<Command> assignShortcuts(Commands &commands, Command command, const QList<QKeySequence> &keys);

} // namespace fliptween
