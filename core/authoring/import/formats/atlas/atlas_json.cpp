#include "authoring/import/formats/atlas/aseprite_sheet.h"
#include "authoring/import/formats/atlas/atlas_fields.h"
#include "authoring/import/formats/common/numbered_names.h"

#include <algorithm>
#include <set>

namespace fliptween {
namespace {

PixelRect jsonRect(const JsonValue &rect)
{
    return {fields::pixels(rect, "x"), fields::pixels(rect, "y"), fields::pixels(rect, "w"), fields::pixels(rect, "h")};
}

Vec2 jsonPoint(const JsonValue &point)
{
    return {fields::number(point, "x"), fields::number(point, "y")};
}

std::size_t jsonFrameNumber(const JsonValue &object, std::string_view key)
{
    const double number = fields::number(object, key);
    if (number < 0)
        fail(Text::tr("\"%1\" must not be negative").arg(qString(key)));
    return static_cast<std::size_t>(number);
}

/// Aseprite's inner padding shows only as a rectangle that is larger all round than its pixels.
PixelRect withoutInnerPadding(PixelRect rect, PixelRect kept)
{
    const int extra = rect.width - kept.width;
    if (extra <= 0 || extra % 2 != 0 || rect.height - kept.height != extra || kept.width <= 0 || kept.height <= 0)
        return rect;
    return {rect.x + extra / 2, rect.y + extra / 2, kept.width, kept.height};
}

/// Fliptween's own atlases have them.
void addJsonMarks(Frame &frame, const JsonValue &entry)
{
    std::set<std::string_view> taken{""};
    for (const JsonValue &point : fields::items(entry, "points")) {
        if (taken.insert(point.key).second)
            frame.points.push_back({point.key, jsonPoint(point)});
    }
    taken = {""};
    for (const JsonValue &box : fields::items(entry, "boxes")) {
        if (!taken.insert(box.key).second)
            continue;
        const Vec2 size{std::max(0.0, fields::number(box, "w")), std::max(0.0, fields::number(box, "h"))};
        frame.boxes.push_back({box.key, jsonPoint(box), size});
    }
}

Frame jsonFrame(const JsonValue &entry, const std::string &name)
{
    Frame frame{.name = name};
    frame.rotated = fields::flag(entry, "rotated") ? Rotation::Clockwise : Rotation::None;
    PixelRect upright = jsonRect(fields::required(entry, "frame"));
    // Flash gives a blank frame an offset of a hundred million pixels.
    if (const JsonValue *trim = fields::optional(entry, "spriteSourceSize");
        trim && upright.width > 0 && upright.height > 0) {
        frame.offset = {fields::pixels(*trim, "x"), fields::pixels(*trim, "y")};
        if (trim->find("w"))
            upright = withoutInnerPadding(upright, jsonRect(*trim));
    }
    frame.rect = asPacked(upright, frame.rotated);
    // TexturePacker's "Crop, keep position" writes an offset for a frame that is not trimmed, and engines ignore it.
    const bool isCropped = fields::text(entry, "trimmed") == "false" && frame.offset != PixelPair{};
    if (const JsonValue *size = fields::optional(entry, "sourceSize"); size && !isCropped)
        frame.size = {fields::pixels(*size, "w"), fields::pixels(*size, "h")};
    for (const char *key : {"pivot", "anchor"}) {
        if (const JsonValue *pivot = fields::optional(entry, key)) {
            const Vec2 share = jsonPoint(*pivot);
            frame.pivot = {share.x * frame.fullSize().x, share.y * frame.fullSize().y};
        }
    }
    addJsonMarks(frame, entry);
    return frame;
}

void addJsonPage(AtlasData &data, const std::string &image, const JsonValue &page)
{
    data.images << qString(image);
    for (const JsonValue &entry : fields::items(page, "frames")) {
        const std::string name = entry.key.empty() ? fields::text(entry, "filename") : entry.key;
        readingIn(Text::tr("frame \"%1\"").arg(qString(name)),
                  [&] { data.add(jsonFrame(entry, name), fields::numberOrZero(entry, "duration") / 1000); });
        for (const JsonValue &event : fields::items(entry, "events")) {
            if (!event.text.empty())
                data.timeline.moments.back().events.push_back(event.text);
        }
        if (entry.find("triangles"))
            data.warnOfPolygons();
    }
}

/// If the frames share one name and are numbered from 0, puts them in that order.
void orderByNumberNames(AtlasData &data)
{
    std::vector<Art::Sprite> sprites(data.sprites.size());
    std::vector<Timeline::Moment> moments(sprites.size());
    QString stem;
    for (std::size_t i = 0; i < sprites.size(); ++i) {
        const std::optional<NumberedName> name = splitNumber(qString(data.sprites[i].frame.name));
        if (!name || (i > 0 && name->stem != stem))
            return;
        stem = name->stem;
        const auto number = static_cast<std::size_t>(name->number);
        if (number >= sprites.size() || !sprites[number].frame.name.empty())
            return;
        sprites[number] = data.sprites[i];
        moments[number] = data.timeline.moments[i];
    }
    data.sprites = std::move(sprites);
    data.timeline.moments = std::move(moments);
}

Timeline::Range jsonRange(const JsonValue &tag)
{
    static const std::map<std::string, Direction> directions{{"", Direction::Forward},
                                                             {"forward", Direction::Forward},
                                                             {"reverse", Direction::Reverse},
                                                             {"pingpong", Direction::PingPong},
                                                             {"pingpong_reverse", Direction::PingPongReverse}};
    const auto direction = directions.find(fields::text(tag, "direction"));
    if (direction == directions.end())
        fail(Text::tr("\"%1\" is not a direction").arg(qString(fields::text(tag, "direction"))));
    // Aseprite 1.2 ends a tag at -1 if it has left out all its frames.
    if (fields::number(tag, "to") == -1)
        return {fields::text(tag, "name"), 1, 0};
    return {fields::text(tag, "name"), jsonFrameNumber(tag, "from"), jsonFrameNumber(tag, "to"), direction->second,
            std::max(0, static_cast<int>(fields::numberOrZero(tag, "repeat")))};
}

Timeline::Slice jsonSlice(const JsonValue &entry)
{
    Timeline::Slice slice{fields::text(entry, "name")};
    for (const JsonValue &key : fields::items(entry, "keys")) {
        const PixelRect bounds = jsonRect(fields::required(key, "bounds"));
        const JsonValue *pivot = fields::optional(key, "pivot");
        slice.keys[jsonFrameNumber(key, "frame")] = {{bounds.x, bounds.y, bounds.width, bounds.height},
                                                     pivot ? std::optional(jsonPoint(*pivot)) : std::nullopt};
    }
    return slice;
}

AsepriteMeta::Layer jsonLayer(const JsonValue &entry)
{
    // In the order of BlendMode.
    static const QStringList modes{"normal",         "multiply",    "screen",     "overlay",        "darken",
                                   "lighten",        "color_dodge", "color_burn", "hard_light",     "soft_light",
                                   "difference",     "exclusion",   "hsl_hue",    "hsl_saturation", "hsl_color",
                                   "hsl_luminosity", "addition",    "subtract",   "divide"};
    const qsizetype mode = std::max<qsizetype>(0, modes.indexOf(qString(fields::text(entry, "blendMode"))));
    AsepriteMeta::Layer layer{qString(fields::text(entry, "name")), qString(fields::text(entry, "group")),
                              static_cast<BlendMode>(mode)};
    for (const JsonValue &cel : fields::items(entry, "cels")) {
        layer.cels.push_back({jsonFrameNumber(cel, "frame"), qString(fields::text(cel, "data")),
                              static_cast<int>(fields::numberOrZero(cel, "zIndex"))});
    }
    return layer;
}

/// Other programs that write tags, Fliptween among them, count the frames as they list them.
bool countsAsAseprite(const JsonValue &meta)
{
    const QString app = qString(fields::text(meta, "app")).toLower();
    return app.contains("aseprite") || app.contains("libresprite")
           || (app.isEmpty() && (meta.find("frameTags") || meta.find("layers")));
}

void addJsonMeta(AtlasData &data, const JsonValue &meta)
{
    for (const JsonValue &tag : fields::items(meta, "frameTags")) {
        data.timeline.ranges.push_back(
            readingIn(Text::tr("tag \"%1\"").arg(qString(fields::text(tag, "name"))), [&] { return jsonRange(tag); }));
    }
    for (const JsonValue &slice : fields::items(meta, "slices")) {
        data.timeline.slices.push_back(readingIn(Text::tr("slice \"%1\"").arg(qString(fields::text(slice, "name"))),
                                                 [&] { return jsonSlice(slice); }));
    }
    AsepriteMeta aseprite{qString(fields::text(meta, "version")), {}};
    std::ranges::transform(fields::items(meta, "layers"), std::back_inserter(aseprite.layers), jsonLayer);
    if (countsAsAseprite(meta)) {
        renumberAsepriteSheet(data, aseprite);
    } else {
        for (const AsepriteMeta::Layer &layer : aseprite.layers) {
            for (const AsepriteMeta::Cel &cel : layer.cels)
                data.timeline.addEvents(cel.frame, cel.userData);
        }
    }
    for (const char *key : {"related_multi_packs", "relatedMultiPacks"}) {
        for (const JsonValue &file : fields::items(meta, key))
            data.related << qString(file.text);
    }
}

} // namespace

AtlasData parseJsonAtlas(const QString &text)
{
    const JsonValue root = JsonValue::parse(text.toStdString());
    const JsonValue *meta = root.find("meta");
    AtlasData data;
    if (root.find("frames"))
        addJsonPage(data, meta ? fields::text(*meta, "image") : std::string(), root);
    for (const JsonValue &page : fields::items(root, "textures"))
        addJsonPage(data, fields::text(page, "image"), page);
    // Tags count frames, whose order is lost over several pages, and in a hash that a tool has sorted.
    const bool isHash = root.find("frames") && root.find("frames")->type == JsonValue::Type::Object;
    if ((isHash || data.images.size() > 1) && meta && meta->find("frameTags"))
        orderByNumberNames(data);
    if (meta)
        addJsonMeta(data, *meta);
    for (const JsonValue &animation : fields::items(root, "animations")) {
        if (animation.type != JsonValue::Type::Array || animation.key.empty())
            continue;
        AtlasData::Sequence &sequence = data.sequences.emplace_back();
        sequence.name = animation.key;
        for (const JsonValue &frame : animation.items)
            sequence.frames.push_back(frame.text);
    }
    return data;
}

} // namespace fliptween
