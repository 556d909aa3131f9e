#pragma once

class QMainWindow;

namespace fliptween {

/// The mouse's gestures, and every shortcut of the window's menus.
void showKeysAndMouse(QMainWindow &window);
void showAbout(QMainWindow &window);

} // namespace fliptween
