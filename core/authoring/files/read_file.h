#pragma once

#include "authoring/files/file_name.h"
#include "authoring/files/text.h"
#include "runtime/model/limits.h"

#include <QFile>
#include <QFileInfo>

#include <utility>

namespace fliptween {

/// Throws Error, naming the file.
inline QByteArray readFile(const QString &path)
{
    requireLegalPath(path);
    // Asked before opening, as opening a pipe waits for a writer.
    if (const QFileInfo info(path); info.exists() && !info.isFile())
        fail(path, Text::tr("cannot be read: it is not a plain file"));
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        fail(path, Text::tr("cannot be read: %1").arg(file.errorString()));
    if (std::cmp_greater(file.size(), limits::fileBytes))
        fail(path, Text::tr("it is larger than the limit of %1 MB").arg(limits::fileMegabytes));
    return file.readAll();
}

/// Throws Error, naming the path, if it leads to nothing, or to a device, a pipe or a folder.
inline void requirePlainFile(const QString &path)
{
    requireLegalPath(path);
    if (const QFileInfo info(path); !info.isFile())
        fail(path,
             info.exists() ? Text::tr("cannot be read: it is not a plain file") : Text::tr("there is no such file"));
}

/// At most `count` bytes. Empty for anything but a plain file that can be read.
inline QByteArray startOfFile(const QString &path, qint64 count)
{
    QFile file(path);
    return QFileInfo(path).isFile() && file.open(QIODevice::ReadOnly) ? file.read(count) : QByteArray();
}

} // namespace fliptween
