#include "authoring/export/game/player_files.h"

#include "authoring/files/read_file.h"

#include <QRegularExpression>

namespace fliptween {
namespace {

/// What the parts of an adapter import from the player and the engine's types, each name once.
QByteArray outerImports(const QString &parts)
{
    static const QRegularExpression fromPlayer(R"(^(/\*\* @)?import \{(.*)\} from '\.\./fliptween\.js')",
                                               QRegularExpression::MultilineOption);
    static const QRegularExpression fromEngine(R"(^/\*\* @import .* from '\w.*\n)",
                                               QRegularExpression::MultilineOption);
    QStringList values, types, lines;
    for (const QRegularExpressionMatch &match : fromPlayer.globalMatch(parts))
        (match.hasCaptured(1) ? types : values) << match.captured(2).split(", ");
    values.removeDuplicates();
    types.removeDuplicates();
    types.removeIf([&](const QString &type) { return values.contains(type); });
    if (!values.isEmpty())
        lines << QString("import {%1} from './fliptween.js';\n").arg(values.join(", "));
    if (!types.isEmpty())
        lines << QString("/** @import {%1} from './fliptween.js' */\n").arg(types.join(", "));
    for (const QRegularExpressionMatch &match : fromEngine.globalMatch(parts))
        lines << match.captured();
    lines.removeDuplicates();
    return lines.join("").toUtf8();
}

} // namespace

QByteArray playerFile(const QString &name)
{
    static const QRegularExpression reexport(R"(^export \* from '\./(.*)';)");
    QByteArrayList lines = readFile(":/player/" + name).split('\n');
    QByteArray parts;
    QByteArray *firstPart = nullptr;
    for (QByteArray &line : lines) {
        if (const auto match = reexport.match(QString::fromUtf8(line)); match.hasMatch()) {
            parts += playerFile(match.captured(1));
            line = inlinedModule(match.captured(1));
            firstPart = firstPart ? firstPart : &line;
        }
    }
    if (firstPart)
        firstPart->prepend(outerImports(QString::fromUtf8(parts)));
    return lines.join('\n');
}

QByteArray inlinedModule(const QString &name)
{
    static const QRegularExpression imports(R"(^(/\*\* @)?import .*\n\s*)", QRegularExpression::MultilineOption);
    return QString::fromUtf8(playerFile(name)).remove(imports).toUtf8();
}

} // namespace fliptween
