#include "authoring/files/is_project_file.h"

#include "runtime/model/limits.h"

#include <QFile>
#include <QFileInfo>
#include <QRegularExpression>

#include <utility>

namespace fliptween {

bool isProjectFile(const QString &file)
{
    if (file.endsWith(".flip.json", Qt::CaseInsensitive))
        return true;
    QFile content(file);
    if (!file.endsWith(".json", Qt::CaseInsensitive) || !QFileInfo(file).isFile() || !content.open(QIODevice::ReadOnly))
        return false;
    // By a search, not a parse, so that a damaged project is still reported as one. The text is taken
    // in overlapping pieces, without the zero bytes that UTF-16 puts between letters.
    static const QRegularExpression format(R"re("format"\s*:\s*"fliptween")re");
    constexpr qint64 piece = 1 << 20;
    constexpr qint64 overlap = 1 << 10;
    for (qint64 at = 0; at < content.size() && std::cmp_less(at, limits::fileBytes) && content.seek(at); at += piece) {
        QByteArray bytes = content.read(piece + overlap);
        bytes.removeIf([](char byte) { return byte == '\0'; });
        if (QString::fromLatin1(bytes).contains(format))
            return true;
    }
    return false;
}

} // namespace fliptween
