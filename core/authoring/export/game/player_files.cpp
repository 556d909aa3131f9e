#include "authoring/export/game/player_files.h"

#include "authoring/files/read_file.h"

#include <QRegularExpression>

namespace fliptween {

QByteArray playerFile(const QString &name)
{
    static const QRegularExpression reexport(R"(^export \* from '\./(.*)';)");
    QByteArrayList lines = readFile(":/player/" + name).split('\n');
    for (QByteArray &line : lines) {
        if (const auto match = reexport.match(QString::fromUtf8(line)); match.hasMatch())
            line = inlinedModule(match.captured(1));
    }
    return lines.join('\n');
}

QByteArray inlinedModule(const QString &name)
{
    static const QRegularExpression imports(R"(^(/\*\* @)?import .*\n\s*)", QRegularExpression::MultilineOption);
    return QString::fromUtf8(playerFile(name)).remove(imports).toUtf8();
}

} // namespace fliptween
