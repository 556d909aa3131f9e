#pragma once

#include <QString>

namespace fliptween {

/// `name` with whatever a file system could misread replaced. Other scripts stay.
QString safeFileName(const QString &name);

} // namespace fliptween
