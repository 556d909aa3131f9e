#pragma once

#include <QFileInfo>

#include <optional>

namespace fliptween {

/// The nearest folder above `file` that holds `marker`. Neither `file` nor its own folder need exist.
inline std::optional<QString> enclosingFolder(const QString &file, const QString &marker)
{
    for (QString folder = QFileInfo(file).absolutePath();; folder = QFileInfo(folder).path()) {
        if (QFileInfo::exists(folder + '/' + marker))
            return folder;
        if (QFileInfo(folder).path() == folder)
            return std::nullopt;
    }
}

} // namespace fliptween
