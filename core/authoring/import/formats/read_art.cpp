#include "authoring/import/formats/read_art.h"

#include "authoring/files/read_file.h"
#include "authoring/import/formats/animated/animated.h"
#include "authoring/import/formats/atlas/atlas.h"
#include "authoring/import/formats/common/made_pages.h"
#include "authoring/import/formats/common/numbered_names.h"
#include "authoring/import/formats/common/reading.h"
#include "authoring/render/images.h"

#include <QDir>

namespace fliptween {
namespace {

std::string artNameOr(const QString &name)
{
    return name.isEmpty() ? "sprite" : name.toStdString();
}

/// Named by the stem that all of them share, or else by their folder.
Art readImages(const QStringList &files, const Progress &progress)
{
    PageMaker maker;
    QSet<QString> stems;
    for (qsizetype i = 0; i < files.size(); ++i) {
        progress.report(i, files.size());
        const QString name = QFileInfo(files[i]).completeBaseName();
        stems << splitNumber(name).value_or(NumberedName{name}).stem;
        const QImage picture = readImage(files[i]);
        readingIn(files[i], [&] { maker.add(artNameOr(name), picture); });
    }
    const QString shared = stems.size() == 1 ? *stems.begin() : QString();
    Art art;
    art.name = artNameOr(shared.isEmpty() ? QFileInfo(files.front()).dir().dirName() : shared);
    readingIn(files.front(), [&] { maker.finish(art); });
    return art;
}

Art readFiles(SourceKind kind, const QStringList &files, const Progress &progress)
{
    if (kind == SourceKind::Images)
        return readImages(files, progress);
    const QString &file = files.front();
    const std::string name = artNameOr(QFileInfo(file).completeBaseName());
    if (kind == SourceKind::Atlas)
        return readAtlas(file, name, progress);
    const QByteArray bytes = readFile(file);
    return readingIn(file, [&] { return (kind == SourceKind::Gif ? readGif : readAseprite)(bytes, name, progress); });
}

} // namespace

std::optional<SourceKind> sourceKindOf(const QString &file)
{
    const auto endsIn = [&](std::initializer_list<QStringView> endings) {
        return std::ranges::any_of(endings, [&](QStringView end) { return file.endsWith(end, Qt::CaseInsensitive); });
    };
    if (endsIn({u".ase", u".aseprite"}))
        return SourceKind::Aseprite;
    if (endsIn({u".gif"}))
        return SourceKind::Gif;
    if (endsIn({u".json", u".xml", u".plist", u".atlas", u".atlas.txt", u".pack"}) && !endsIn({u".flip.json"}))
        return SourceKind::Atlas;
    return std::nullopt;
}

Art readArt(const Source &source, const Progress &progress)
{
    if (source.files.empty())
        fail(Text::tr("there is no file to read"));
    Source absolute = source;
    QStringList files;
    for (std::string &file : absolute.files) {
        const QFileInfo info(qString(file));
        if (!info.isFile())
            fail(info.filePath(), Text::tr("there is no such file"));
        files << info.absoluteFilePath();
        file = files.back().toStdString();
    }
    Art art = readFiles(source.kind, files, progress);
    art.source = std::move(absolute);
    progress.report(1, 1);
    return art;
}

} // namespace fliptween
