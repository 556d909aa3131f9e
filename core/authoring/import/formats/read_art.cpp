#include "authoring/import/formats/read_art.h"

#include "authoring/files/foreign_formats.h"
#include "authoring/files/read_file.h"
#include "authoring/import/formats/animated/animated.h"
#include "authoring/import/formats/aseprite/aseprite.h"
#include "authoring/import/formats/atlas/atlas.h"
#include "authoring/import/formats/common/reading.h"
#include "authoring/import/formats/parts.h"
#include "authoring/import/formats/photoshop/photoshop.h"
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

/// The source of an atlas whose layers are merged on a made image. The images that it was read from are listed
/// too, so that they are watched and never exported over. It keeps a made image if its layers are split no longer.
Source sourceOfLayers(const std::string &dataFile, Art &art)
{
    Source source{SourceKind::Layers, {dataFile}};
    for (Art::Page &page : art.pages) {
        if (!page.file.isEmpty())
            source.files.push_back(std::exchange(page.file, {}).toStdString());
    }
    return source;
}

} // namespace

std::span<const Importer> importers()
{
    using enum SourceKind;
    // clang-format off
    static const std::vector<Importer> table{
        {Images, Text::tr("images"), {"png", "jpg", "jpeg", "bmp", "webp", "apng"}, nullptr, readNumberedImages, true},
        {Picture, Text::tr("still pictures"), {}, nullptr, readWholePicture, false},
        {Atlas, Text::tr("atlases"), {"json", "xml", "plist", "atlas", "atlas.txt", "pack"}, nullptr, fromAtlas, true},
        {Aseprite, Text::tr("Aseprite files"), {"ase", "aseprite"}, nullptr, fromBytes<readAseprite>, false},
        {Photoshop, Text::tr("Photoshop documents"), {"psd"}, nullptr, fromBytes<readPhotoshop>, false},
        {Parts, Text::tr("parts"), {}, nullptr, readParts, true},
        {Layers, Text::tr("atlases of layers"), {}, nullptr, fromAtlas, false},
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
    if (source.kind == SourceKind::Layers) // Its data file may name other images by now.
        absolute.files.resize(1);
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
    const bool isLayers = source.kind == SourceKind::Layers || art.source.kind == SourceKind::Layers;
    art.source = isLayers ? sourceOfLayers(absolute.files.front(), art) : std::move(absolute);
    progress.report(1, 1);
    return art;
}

} // namespace fliptween
