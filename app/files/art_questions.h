#pragma once

#include "authoring/actions/adding_art.h"

class QWidget;

namespace fliptween {

/// Asks in message boxes over `window`. The likelier answer is the one that Enter gives.
ArtQuestions artQuestions(QWidget *window);

} // namespace fliptween
