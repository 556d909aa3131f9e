#pragma once

#include <QStringList>

namespace fliptween {

/// Windows replaces no file that another program has open, as a game, an art tool or a virus scanner may for a moment.
/// This waits up to three seconds until none of the files is held, and then throws Error, naming one that is.
/// Other systems need no waiting.
void waitUntilReplaceable(const QStringList &files);

} // namespace fliptween
