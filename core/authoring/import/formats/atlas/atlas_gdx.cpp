#include "authoring/import/formats/atlas/atlas.h"
#include "authoring/import/formats/common/reading.h"

#include <QHash>
#include <QStringTokenizer>

namespace fliptween {
namespace {

/// A page or a region: a line with its name, then a line for each `key: value`.
struct GdxEntry {
    QStringView name;
    bool isPage = false;
    QHash<QStringView, QStringView> values = {};

    /// The pair that starts at `index` among the `count` numbers of `key`.
    std::optional<PixelPair> pair(QStringView key, qsizetype index, qsizetype count) const
    {
        if (!values.contains(key))
            return std::nullopt;
        const QString field = key.toString();
        const QList<QStringView> parts = values[key].split(u',');
        if (parts.size() != count)
            fail(Text::tr("\"%1\" must hold %2 numbers").arg(field).arg(count));
        return PixelPair{wholePixels(numberIn(parts[index], field), field),
                         wholePixels(numberIn(parts[index + 1], field), field)};
    }

    /// The newer syntax joins two pairs of the older under one key.
    std::optional<PixelPair> either(QStringView older, QStringView newer, qsizetype index) const
    {
        return values.contains(newer) ? pair(newer, index, 4) : pair(older, 0, 2);
    }
};

Rotation gdxRotation(QStringView value)
{
    if (value.isEmpty() || value == u"false" || value == u"0")
        return Rotation::None;
    if (value == u"true" || value == u"90")
        return Rotation::CounterClockwise;
    if (value == u"270")
        return Rotation::Clockwise;
    fail(Text::tr("\"rotate: %1\" is not supported, only quarter turns").arg(value));
}

Frame gdxFrame(const GdxEntry &entry)
{
    const auto position = entry.either(u"xy", u"bounds", 0);
    const auto size = entry.either(u"size", u"bounds", 2);
    if (!position || !size)
        fail(Text::tr("it has neither \"bounds\" nor \"xy\" and \"size\""));
    Frame frame{.name = entry.name.toString().toStdString(), .rotated = gdxRotation(entry.values[u"rotate"])};
    if (const auto index = static_cast<int>(numberIn(entry.values.value(u"index", u"-1"), "index")); index >= 0)
        frame.name += '_' + std::to_string(index);
    frame.rect = asPacked({position->x, position->y, size->x, size->y}, frame.rotated);
    frame.size = entry.either(u"orig", u"offsets", 2);
    const PixelPair fromBottom = entry.either(u"offset", u"offsets", 0).value_or(PixelPair{});
    frame.offset = {fromBottom.x, wholePixels(frame.fullSize().y - size->y - fromBottom.y, "offset")};
    return frame;
}

void addGdxEntry(AtlasData &data, const GdxEntry &entry)
{
    if (!entry.isPage) {
        readingIn(Text::tr("frame \"%1\"").arg(entry.name.left(200)), [&] { data.add(gdxFrame(entry)); });
        return;
    }
    // The format has no signature, so any other text ends up here.
    if (data.images.isEmpty() && !entry.values.contains(u"size") && !entry.values.contains(u"filter")
        && !entry.values.contains(u"format"))
        fail(Text::tr("not an atlas: it is neither JSON, XML nor libGDX's text"));
    data.images << entry.name.toString();
    if (entry.values[u"pma"] == u"true")
        data.warnings << Text::tr("%1 has premultiplied alpha, so its soft edges will look darker.").arg(entry.name);
}

} // namespace

AtlasData parseGdxAtlas(const QString &text)
{
    AtlasData data;
    std::optional<GdxEntry> entry;
    const QString lines = QString(text).replace("\r\n", "\n").replace('\r', '\n');
    for (const QStringView untrimmed : qTokenize(lines, u'\n')) {
        const QStringView line = untrimmed.trimmed();
        if (const qsizetype colon = line.indexOf(u':'); entry && colon >= 0) {
            entry->values[line.first(colon).trimmed()] = line.sliced(colon + 1).trimmed();
            continue;
        }
        // A blank line comes before each page.
        const bool isPage = !entry;
        if (entry)
            addGdxEntry(data, *entry);
        entry = line.isEmpty() ? std::nullopt : std::optional(GdxEntry{line, isPage});
    }
    if (entry)
        addGdxEntry(data, *entry);
    return data;
}

} // namespace fliptween
