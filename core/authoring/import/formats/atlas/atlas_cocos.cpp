#include "authoring/import/formats/atlas/atlas_fields.h"

#include <QXmlStreamReader>

#include <array>
#include <cmath>

namespace fliptween {
namespace {

/// Reads the element that `xml` has just entered. Numbers stay text.
JsonValue plistValue(QXmlStreamReader &xml, std::size_t depth)
{
    if (depth > limits::nesting)
        fail(Text::tr("it is nested deeper than %1 levels").arg(limits::nesting));
    JsonValue value;
    if (xml.name() == u"dict" || xml.name() == u"array") {
        value.type = xml.name() == u"dict" ? JsonValue::Type::Object : JsonValue::Type::Array;
        std::string key;
        while (xml.readNextStartElement()) {
            if (xml.name() == u"key")
                key = xml.readElementText().toStdString();
            else
                value.items.emplace_back(plistValue(xml, depth + 1)).key = std::exchange(key, {});
        }
        return value;
    }
    value.type = JsonValue::Type::String;
    const QString element = xml.name().toString();
    const QString content = xml.readElementText();
    value.text = (element == "true" || element == "false" ? element : content).toStdString();
    return value;
}

/// Of a string such as `{{1,2},{3,4}}`.
template<std::size_t Count>
std::array<double, Count> bracedNumbers(const JsonValue &entry, const char *key)
{
    const QStringList parts = qString(fields::required(entry, key).text).remove('{').remove('}').split(',');
    if (parts.size() != qsizetype{Count})
        fail(Text::tr("\"%1\" must hold %2 numbers").arg(key).arg(Count));
    std::array<double, Count> numbers{};
    std::ranges::transform(parts, numbers.begin(), [key](const QString &part) { return numberIn(part, key); });
    return numbers;
}

PixelRect bracedRect(const JsonValue &entry, const char *key)
{
    const auto [x, y, width, height] = bracedNumbers<4>(entry, key);
    return {wholePixels(x, key), wholePixels(y, key), wholePixels(width, key), wholePixels(height, key)};
}

/// Zero if absent.
Vec2 bracedPair(const JsonValue &entry, const char *key)
{
    if (!entry.find(key))
        return {};
    const auto [x, y] = bracedNumbers<2>(entry, key);
    return {x, y};
}

/// What every format says, each under its own keys.
struct CocosPlacement {
    PixelRect upright;
    bool isRotated = false;
    Vec2 fullSize;
    /// From the centre of the untrimmed frame to that of its pixels, y up.
    Vec2 shift;
};

CocosPlacement cocosPlacement(const JsonValue &entry)
{
    if (entry.find("textureRect")) { // Format 3.
        // Zwoptex gives the rectangle's size as packed and TexturePacker upright, so Cocos uses only its corner.
        PixelRect upright = bracedRect(entry, "textureRect");
        if (const Vec2 size = bracedPair(entry, "spriteSize"); size.x > 0 && size.y > 0)
            upright = {upright.x, upright.y, wholePixels(size.x, "spriteSize"), wholePixels(size.y, "spriteSize")};
        return {upright, fields::flag(entry, "textureRotated"), bracedPair(entry, "spriteSourceSize"),
                bracedPair(entry, "spriteOffset")};
    }
    if (entry.find("width")) { // Format 0.
        return {{fields::pixels(entry, "x"), fields::pixels(entry, "y"), fields::pixels(entry, "width"),
                 fields::pixels(entry, "height")},
                false,
                {std::abs(fields::numberOrZero(entry, "originalWidth")),
                 std::abs(fields::numberOrZero(entry, "originalHeight"))},
                {fields::numberOrZero(entry, "offsetX"), fields::numberOrZero(entry, "offsetY")}};
    }
    return {bracedRect(entry, "frame"), fields::flag(entry, "rotated"), bracedPair(entry, "sourceSize"),
            bracedPair(entry, "offset")};
}

Frame cocosFrame(const JsonValue &entry)
{
    const auto [upright, isRotated, fullSize, shift] = cocosPlacement(entry);
    Frame frame{.name = entry.key, .rotated = isRotated ? Rotation::Clockwise : Rotation::None};
    frame.rect = asPacked(upright, frame.rotated);
    if (fullSize.x > 0 && fullSize.y > 0) {
        frame.size = {wholePixels(fullSize.x, "sourceSize"), wholePixels(fullSize.y, "sourceSize")};
        const Vec2 corner{(fullSize.x - upright.width) / 2 + shift.x, (fullSize.y - upright.height) / 2 - shift.y};
        frame.offset = {wholePixels(corner.x, "offset"), wholePixels(corner.y, "offset")};
        // Some packers round the shift. This rectangle, which Cocos ignores, settles the half pixel.
        if (entry.find("sourceColorRect")) {
            const PixelRect kept = bracedRect(entry, "sourceColorRect");
            if (std::abs(kept.x - corner.x) < 1 && std::abs(kept.y - corner.y) < 1)
                frame.offset = {kept.x, kept.y};
        }
    }
    if (entry.find("anchor")) {
        const Vec2 share = bracedPair(entry, "anchor");
        frame.pivot = {share.x * frame.fullSize().x, (1 - share.y) * frame.fullSize().y};
    }
    return frame;
}

} // namespace

AtlasData parseCocosAtlas(const QByteArray &xml)
{
    QXmlStreamReader reader(xml);
    reader.readNextStartElement();
    const JsonValue root = reader.readNextStartElement() ? plistValue(reader, 0) : JsonValue();
    reader.skipCurrentElement();
    if (reader.hasError())
        fail(Text::tr("line %1: not valid XML: %2").arg(reader.lineNumber()).arg(reader.errorString()));

    AtlasData data;
    data.images << QString();
    if (const JsonValue *metadata = root.find("metadata")) {
        if (fields::numberOrZero(*metadata, "format") > 3)
            fail(Text::tr("format %1 is not supported, only 0 to 3").arg(fields::number(*metadata, "format")));
        const char *key = metadata->find("realTextureFileName") ? "realTextureFileName" : "textureFileName";
        data.images.front() = qString(fields::text(*metadata, key));
    }
    for (const JsonValue &entry : fields::items(root, "frames")) {
        readingIn(Text::tr("frame \"%1\"").arg(qString(entry.key)), [&] {
            Frame frame = cocosFrame(entry);
            data.add(frame);
            for (const JsonValue &alias : fields::items(entry, "aliases")) {
                frame.name = alias.text;
                data.add(frame);
            }
        });
        if (entry.find("triangles"))
            data.warnOfPolygons();
    }
    return data;
}

} // namespace fliptween
