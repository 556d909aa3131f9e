#pragma once

#include <QStringList>

namespace fliptween {

/// Windows replaces no file that another program has open, as a game, an art tool or a virus scanner may for a moment.
/// This waits until none of the files is held. If one still is after three seconds, it throws Error, naming that.
/// Other systems need no waiting.
void waitUntilReplaceable(const QStringList &files);

} // namespace fliptween
