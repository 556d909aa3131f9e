#include "authoring/import/formats/atlas/atlas.h"

#include "authoring/import/formats/common/reading.h"

#include <QTextStream>
#include <QXmlStreamReader>

#include <cmath>

namespace fliptween {
namespace {

AtlasData parseXmlAtlas(const QByteArray &bytes)
{
    QXmlStreamReader xml(bytes);
    if (!xml.readNextStartElement())
        fail(Text::tr("line %1: not valid XML: %2").arg(xml.lineNumber()).arg(xml.errorString()));
    if (xml.name() == u"plist")
        return parseCocosAtlas(bytes);
    if (xml.name() == u"TextureAtlas")
        return parseStarlingAtlas(bytes);
    fail(Text::tr("not an atlas: it starts with <%1>, not <TextureAtlas> or <plist>").arg(xml.name()));
}

/// Engines draw the pixels that an offset pushes out of the untrimmed frame, so they must not be cut off.
void growToHoldPixels(Frame &frame)
{
    const PixelPair before{std::max(0, -frame.offset.x), std::max(0, -frame.offset.y)};
    const PixelPair full = frame.fullSize();
    const PixelPair pixels = frame.uprightSize();
    frame.size = {wholePixels(before.x + std::max(full.x, frame.offset.x + pixels.x), "offset"),
                  wholePixels(before.y + std::max(full.y, frame.offset.y + pixels.y), "offset")};
    frame.offset = {frame.offset.x + before.x, frame.offset.y + before.y};
    if (frame.pivot)
        frame.pivot = *frame.pivot + before.toVec2();
}

} // namespace

void AtlasData::add(Frame frame, double duration)
{
    checkFrameCount(sprites.size() + 1);
    if (std::min({frame.rect.x, frame.rect.y, frame.rect.width, frame.rect.height}) < 0)
        fail(Text::tr("its position and size must not be negative"));
    if (frame.name.empty())
        frame.name = std::to_string(sprites.size());
    if (frame.size && frame.size->x > 0 && frame.size->y > 0) {
        growToHoldPixels(frame);
    } else {
        frame.size.reset();
        frame.offset = {};
    }
    if (frame.size == frame.uprightSize())
        frame.size.reset();
    sprites.push_back({static_cast<std::size_t>(images.size() - 1), std::move(frame)});
    timeline.moments.push_back({duration});
}

void AtlasData::warnOfPolygons()
{
    const QString warning = Text::tr("Frames that were packed as polygons are read as rectangles, and may show "
                                     "parts of their neighbours.");
    if (!warnings.contains(warning))
        warnings << warning;
}

AtlasData parseAtlas(const QByteArray &bytes)
{
    if (bytes.size() > limits::atlasMegabytes << 20)
        fail(Text::tr("it is larger than the limit of %1 MB for an atlas's data").arg(limits::atlasMegabytes));
    if (bytes.startsWith("bplist"))
        fail(Text::tr("binary property lists are not supported: save it as XML"));
    const QString text = QTextStream(bytes).readAll();
    const QStringView content = QStringView(text).trimmed();
    if (content.isEmpty())
        fail(Text::tr("it is empty"));
    AtlasData data = content.startsWith(u'<')                               ? parseXmlAtlas(bytes)
                     : content.startsWith(u'{') || content.startsWith(u'[') ? parseJsonAtlas(text)
                                                                            : parseGdxAtlas(text);
    if (data.sprites.empty())
        fail(Text::tr("not an atlas: it lists no frames"));
    return data;
}

int wholePixels(double value, const QString &field)
{
    if (std::abs(value) > limits::pixels)
        fail(Text::tr("\"%1\" is beyond the limit of %2 pixels").arg(field).arg(limits::pixels));
    return static_cast<int>(std::lround(value));
}

double numberIn(QStringView text, const QString &field)
{
    bool isNumber = false;
    const double value = text.trimmed().toDouble(&isNumber);
    if (!isNumber || std::isnan(value))
        fail(Text::tr("\"%1\" must be a number, not \"%2\"").arg(field, text.left(40)));
    if (std::abs(value) > 1e9)
        fail(Text::tr("\"%1\" is too large").arg(field));
    return value;
}

} // namespace fliptween
