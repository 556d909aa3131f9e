#pragma once

#include <QString>

namespace fliptween {

/// False for an atlas, though its name may end in .json too.
bool isProjectFile(const QString &file);

} // namespace fliptween
