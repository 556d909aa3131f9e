#include "authoring/import/formats/atlas/atlas.h"
#include "authoring/import/formats/common/numbered_names.h"
#include "authoring/import/formats/common/reading.h"

#include <QXmlStreamReader>

namespace fliptween {
namespace {

Frame starlingFrame(const QXmlStreamAttributes &attributes)
{
    const auto number = [&](const QString &key) {
        return attributes.hasAttribute(key) ? numberIn(attributes.value(key), key) : 0;
    };
    const auto pixels = [&](const QString &key) { return wholePixels(number(key), key); };
    for (const char *key : {"x", "y", "width", "height"}) {
        if (!attributes.hasAttribute(key))
            fail(Text::tr("\"%1\" is missing").arg(key));
    }

    Frame frame{.name = attributes.value("name").toString().toStdString()};
    // Alone among atlases, it gives the size as packed.
    frame.rect = {pixels("x"), pixels("y"), pixels("width"), pixels("height")};
    const QStringView rotated = attributes.value("rotated");
    if (rotated.compare(u"true", Qt::CaseInsensitive) == 0 || rotated == u"1")
        frame.rotated = Rotation::Clockwise;
    if (frame.rect.width == 0 || frame.rect.height == 0) {
        // Flash gives a blank frame the bounds of an empty rectangle, which lie a hundred million pixels away.
        const PixelPair size{attributes.value("frameWidth").toInt(), attributes.value("frameHeight").toInt()};
        if (std::max(size.x, size.y) <= limits::pixels)
            frame.size = size;
        return frame;
    }
    frame.size = {pixels("frameWidth"), pixels("frameHeight")};
    frame.offset = {-pixels("frameX"), -pixels("frameY")};
    if (attributes.hasAttribute("pivotX") || attributes.hasAttribute("pivotY"))
        frame.pivot = {number("pivotX"), number("pivotY")};
    return frame;
}

/// Adobe Animate gives a pivot only to the first frame of each symbol.
void passPivotsOn(std::vector<Art::Sprite> &sprites)
{
    QStringList names;
    for (const Art::Sprite &sprite : sprites)
        names << qString(sprite.frame.name);
    for (const NumberedRun &run : numberedRuns(names)) {
        std::optional<Vec2> latest;
        for (const qsizetype member : run.members) {
            std::optional<Vec2> &pivot = sprites[static_cast<std::size_t>(member)].frame.pivot;
            pivot = latest = pivot ? pivot : latest;
        }
    }
}

} // namespace

AtlasData parseStarlingAtlas(const QByteArray &xml)
{
    QXmlStreamReader reader(xml);
    reader.readNextStartElement();
    AtlasData data;
    data.images << reader.attributes().value("imagePath").toString();
    while (reader.readNextStartElement()) {
        if (reader.name() == u"SubTexture") {
            const QXmlStreamAttributes attributes = reader.attributes();
            readingIn(Text::tr("frame \"%1\"").arg(attributes.value("name")),
                      [&] { data.add(starlingFrame(attributes)); });
        }
        reader.skipCurrentElement();
    }
    if (reader.hasError())
        fail(Text::tr("line %1: not valid XML: %2").arg(reader.lineNumber()).arg(reader.errorString()));
    passPivotsOn(data.sprites);
    return data;
}

} // namespace fliptween
