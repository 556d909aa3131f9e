#pragma once

#include "authoring/files/text.h"
#include "runtime/model/limits.h"

#include <QFile>

#include <utility>

namespace fliptween {

/// Throws Error, naming the file.
inline QByteArray readFile(const QString &path)
{
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        fail(path, Text::tr("cannot be read: %1").arg(file.errorString()));
    if (file.isSequential())
        fail(path, Text::tr("cannot be read: it is not a plain file"));
    if (std::cmp_greater(file.size(), limits::fileBytes))
        fail(path, Text::tr("it is larger than the limit of %1 MB").arg(limits::fileMegabytes));
    return file.readAll();
}

} // namespace fliptween
