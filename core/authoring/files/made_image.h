#pragma once

#include "runtime/model/project.h"

#include <QImage>

// The PNG that an import makes from an Aseprite file, a GIF or numbered images.

namespace fliptween {

/// For `Sheet::madeImage`. It bears a mark, by which saving tells it from a file of the user's.
SharedList<char> encodeMadeImage(QImage pixels);

/// Whether the file bears that mark.
bool isMadeImage(const QString &file);

} // namespace fliptween
