#include "authoring/import/formats/read_art.h"

#include "authoring/files/foreign_formats.h"
#include "authoring/files/read_file.h"
#include "authoring/import/formats/animated/animated.h"
#include "authoring/import/formats/aseprite/aseprite.h"
#include "authoring/import/formats/atlas/atlas.h"
#include "authoring/import/formats/common/reading.h"
#include "authoring/import/formats/picture.h"

#include <algorithm>
#include <stdexcept>

namespace fliptween {
namespace {

/// Makes a row's reader of one that takes the bytes of a single file.
template<Art (*Read)(QByteArrayView, const std::string &, const Progress &)>
Art fromBytes(const QStringList &files, const Progress &progress)
{
    const QByteArray bytes = readFile(files.front());
    return readingIn(files.front(), [&] { return Read(bytes, artNameOf(files.front()), progress); });
}

Art fromAtlas(const QStringList &files, const Progress &progress)
{
    return readAtlas(files.front(), artNameOf(files.front()), progress);
}

/// Aseprite's JSON is of this kind too if its layers were split, as they are merged on a made image.
Art fromAseprite(const QStringList &files, const Progress &progress)
{
    if (!hasExtensionOf(importerOf(SourceKind::Atlas), files.front()))
        return fromBytes<readAseprite>(files, progress);
    // The sheet keeps a made image even if the layers are split no longer.
    Art art = fromAtlas(files, progress);
    for (const Art::Sprite &sprite : art.sprites)
        art.pages[sprite.page].file.clear();
    return art;
}

} // namespace

std::span<const Importer> importers()
{
    using enum SourceKind;
    // clang-format off
    static const std::vector<Importer> table{
        {Images, Text::tr("images"), {"png", "jpg", "jpeg", "bmp", "webp"}, nullptr, readNumberedImages, true},
        {Picture, Text::tr("still pictures"), {}, nullptr, readWholePicture, false},
        {Atlas, Text::tr("atlases"), {"json", "xml", "plist", "atlas", "atlas.txt", "pack"}, nullptr, fromAtlas, true},
        {Aseprite, Text::tr("Aseprite files"), {"ase", "aseprite"}, nullptr, fromAseprite, false},
        {Gif, Text::tr("GIFs"), {"gif"}, isGif, fromBytes<readGif>, false},
        {Apng, Text::tr("animated PNGs"), {"png", "apng"}, isAnimatedPng, fromBytes<readApng>, false},
        {WebP, Text::tr("animated WebPs"), {"webp"}, isAnimatedWebP, fromBytes<readWebP>, false},
    };
    // clang-format on
    return table;
}

const Importer &importerOf(SourceKind kind)
{
    const std::span<const Importer> table = importers();
    const auto row = std::ranges::find(table, kind, &Importer::kind);
    if (row == table.end())
        throw std::logic_error("a kind of source has no importer");
    return *row;
}

bool hasExtensionOf(const Importer &importer, const QString &file)
{
    return std::ranges::any_of(importer.extensions, [&](const QString &extension) {
        return file.endsWith('.' + extension, Qt::CaseInsensitive);
    });
}

std::optional<SourceKind> sourceKindOf(const QString &file)
{
    const bool canBeOpened = QFileInfo(file).isFile();
    for (const Importer &importer : importers()) {
        if (canBeOpened && importer.recognises && importer.recognises(file))
            return importer.kind;
    }
    if (hasExtensionOf(importerOf(SourceKind::Images), file) || file.endsWith(".flip.json", Qt::CaseInsensitive))
        return std::nullopt;
    for (const Importer &importer : importers()) {
        if (hasExtensionOf(importer, file))
            return importer.kind;
    }
    return std::nullopt;
}

Art readArt(const Source &source, const Progress &progress)
{
    if (source.files.empty())
        fail(Text::tr("there is no file to read"));
    Source absolute = source;
    QStringList files;
    for (std::string &file : absolute.files) {
        requirePlainFile(qString(file));
        files << QFileInfo(qString(file)).absoluteFilePath();
        file = files.back().toStdString();
    }
    Art art;
    try {
        art = importerOf(source.kind).read(files, progress);
    } catch (const Error &) {
        refuseForeignFormat(files.front());
        throw;
    }
    if (source.kind == SourceKind::Atlas) // It may have merged layers.
        absolute.kind = art.source.kind;
    art.source = std::move(absolute);
    progress.report(1, 1);
    return art;
}

} // namespace fliptween
