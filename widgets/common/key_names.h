#pragma once

#include <QString>

namespace fliptween {

enum class Keyboard { Pc, Mac };

#ifdef Q_OS_MACOS
inline constexpr Keyboard systemKeyboard = Keyboard::Mac;
#else
inline constexpr Keyboard systemKeyboard = Keyboard::Pc;
#endif

/// On a Mac, Qt takes Cmd for Ctrl and Option for Alt. Every text that names those keys goes through this, before
/// any name of the user's is put into it.
QString withKeyNames(QString text, Keyboard keyboard = systemKeyboard);

} // namespace fliptween
