#pragma once

#include "authoring/files/text.h"

#include <QFile>

namespace fliptween {

/// Throws Error, naming the file.
inline QByteArray readFile(const QString &path)
{
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        fail(path, Text::tr("cannot be read: %1").arg(file.errorString()));
    return file.readAll();
}

} // namespace fliptween
