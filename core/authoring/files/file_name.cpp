#include "authoring/files/file_name.h"

#include <QRegularExpression>

namespace fliptween {

QString safeFileName(const QString &name)
{
    static const QRegularExpression unsafe(R"([\x00-\x1f\x7f/\\:*?"<>|]|^\.|[. ]$)");
    // Sixty characters of any script fit in the usual limit of 255 bytes.
    const QList<uint> characters = name.toUcs4().mid(0, 60);
    return QString::fromStdU32String({characters.begin(), characters.end()}).replace(unsafe, "_");
}

} // namespace fliptween
