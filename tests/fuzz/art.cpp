#include "authoring/files/png_chunks.h"
#include "authoring/files/text.h"
#include "authoring/import/formats/animated/animated.h"
#include "authoring/import/formats/aseprite/aseprite.h"
#include "authoring/import/formats/aseprite/aseprite_file.h"
#include "authoring/import/formats/atlas/atlas.h"
#include "authoring/import/formats/common/numbered_names.h"
#include "authoring/import/formats/orientation.h"
#include "authoring/import/formats/photoshop/photoshop.h"
#include "authoring/import/formats/photoshop/photoshop_file.h"
#include "authoring/render/images.h"
#include "tests/fuzz/fuzzing.h"
#include "tests/fuzz/targets.h"

#include <QtEndian>

namespace fliptween::fuzz {
namespace {

void checkTags(const Art &art)
{
    for (const Art::Tag &tag : art.tags) {
        require(!tag.name.empty() && !tag.steps.empty() && tag.repeat >= 0, "a tag can be played");
        for (const Art::Step &step : tag.steps)
            require(step.sprite < art.sprites.size() && step.duration > 0 && areFinite(step.duration),
                    "a step shows a sprite for a while");
    }
    for (const Art::Sprite &sprite : art.sprites) {
        const Vec2 pivot = sprite.frame.pivotOrCentre();
        require(!sprite.frame.name.empty() && areFinite(pivot.x, pivot.y), "a sprite has a name and a pivot");
    }
}

void checkArt(const std::optional<Art> &art)
{
    if (!art)
        return;
    require(!art->sprites.empty(), "art has sprites");
    for (const Art::Sprite &sprite : art->sprites)
        require(art->pages.at(sprite.page).pixels.rect().contains(toQRect(sprite.frame.rect)),
                "a sprite is on its page");
    for (std::size_t i = 0; i < art->parts.size(); ++i) {
        const Art::Part &part = art->parts[i];
        require(!part.name.empty() && (!part.parent || *part.parent < i),
                "a part has a name, and comes after its group");
        require(std::ranges::all_of(part.sprites, [&](std::size_t sprite) { return sprite < art->sprites.size(); }),
                "a part shows sprites");
    }
    checkTags(*art);
}

/// Or nearly every change would be refused by a checksum, and reach nothing behind it.
QByteArray withRightChecksums(QByteArrayView bytes)
{
    QByteArray png = bytes.toByteArray();
    for (qsizetype at = pngSignature.size(); at + 12 <= png.size();) {
        const qsizetype length = qFromBigEndian<quint32>(png.constData() + at);
        if (at + 12 + length <= png.size())
            png.replace(at, 12 + length, PngChunk{png.mid(at + 4, 4), png.mid(at + 8, length)}.bytes());
        at += 12 + length;
    }
    return png;
}

} // namespace

void fuzzAtlas(std::string_view bytes)
{
    const auto art = accepted([&] {
        const AtlasData data = parseAtlas(QByteArrayView(bytes).toByteArray());
        Art made{.name = "a", .sprites = data.sprites};
        for (const Art::Sprite &sprite : data.sprites)
            require(std::cmp_less(sprite.page, data.images.size()), "a sprite has a page");
        for (const AtlasData::Stack &stack : data.stacks) {
            for (const AtlasData::Stack::Layer &layer : stack.layers)
                require(layer.sprite < data.sprites.size(), "a layer is a sprite");
        }
        QStringList names;
        for (const Art::Sprite &sprite : data.sprites)
            names << qString(sprite.frame.name);
        for (const NumberedRun &run : numberedRuns(names))
            require(run.members.size() > 1, "a run has several names");
        data.timeline.applyTo(made);
        return made;
    });
    if (art)
        checkTags(*art);
}

void fuzzAseprite(std::string_view bytes)
{
    // Drawing a larger canvas would leave no time for the reader.
    const auto file = accepted([&] { return AsepriteFile::parse(bytes); });
    if (file && qint64(file->size.width()) * file->size.height() <= 1 << 14) {
        checkArt(accepted([&] { return readAseprite(bytes, "a"); }));
        checkArt(accepted([&] { return readAsepriteParts(bytes, "a"); }));
    }
}

void fuzzPhotoshop(std::string_view bytes)
{
    const auto file = accepted([&] { return PhotoshopFile::parse(bytes); });
    if (file)
        checkArt(accepted([&] { return readPhotoshopParts(bytes, "a"); }));
    if (file && qint64(file->size.width()) * file->size.height() <= 1 << 14)
        checkArt(accepted([&] { return readPhotoshop(bytes, "a"); }));
}

void fuzzGif(std::string_view bytes)
{
    checkArt(accepted([&] { return readGif(bytes, "a"); }));
}

void fuzzApng(std::string_view bytes)
{
    checkArt(accepted([&] { return readApng(withRightChecksums(bytes), "a"); }));
}

void fuzzWebP(std::string_view bytes)
{
    checkArt(accepted([&] { return readWebP(bytes, "a"); }));
}

void fuzzExif(std::string_view bytes)
{
    const std::size_t orientation = exifOrientation(QByteArrayView(bytes).toByteArray());
    require(orientation >= 1 && orientation <= 8, "an orientation is one of EXIF's eight");
}

} // namespace fliptween::fuzz
