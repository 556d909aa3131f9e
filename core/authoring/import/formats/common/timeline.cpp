#include "authoring/import/formats/common/timeline.h"

#include "authoring/import/formats/common/inner_tags.h"
#include "authoring/import/formats/common/reading.h"

#include <algorithm>
#include <set>
#include <span>

namespace fliptween {
namespace {

/// Of all tags, or all slices, on all their frames. A small file can ask for the square of its size.
constexpr std::size_t mostEntries = 1'000'000;

bool marksOrigin(const Timeline::Slice &slice)
{
    return QStringList{"pivot", "origin", "anchor"}.contains(qString(slice.name), Qt::CaseInsensitive);
}

bool hasPivot(const Timeline::Slice &slice)
{
    return std::ranges::any_of(slice.keys, [](const auto &key) { return key.second.pivot.has_value(); });
}

/// The slice that gives frames their pivot. Null if none is named for it, and not exactly one has a pivot.
const Timeline::Slice *originAmong(const std::vector<Timeline::Slice> &slices)
{
    if (const auto named = std::ranges::find_if(slices, marksOrigin); named != slices.end())
        return &*named;
    return std::ranges::count_if(slices, hasPivot) == 1 ? &*std::ranges::find_if(slices, hasPivot) : nullptr;
}

void addSlice(Frame &frame, const std::string &name, const Timeline::SliceKey &key, bool isOrigin)
{
    const QRect &bounds = key.bounds;
    const Vec2 corner = PixelPair{bounds.x(), bounds.y()}.toVec2();
    const Vec2 point = corner + key.pivot.value_or(PixelPair{bounds.width() / 2, bounds.height() / 2}.toVec2());
    const bool isDot = bounds.size() == QSize(1, 1);
    if (isOrigin)
        frame.pivot = point;
    else if (key.pivot || isDot)
        frame.points.push_back({name, point});
    if (!isDot)
        frame.boxes.push_back({name, corner, PixelPair{bounds.width(), bounds.height()}.toVec2()});
}

void addSlices(const std::vector<Timeline::Slice> &slices, std::span<Art::Sprite> sprites)
{
    checkSliceCount(slices.size(), sprites.size());
    const Timeline::Slice *origin = originAmong(slices);
    std::set<std::string> taken;
    for (const Art::Sprite &sprite : sprites) {
        for (const NamedPoint &point : sprite.frame.points)
            taken.insert(point.name);
        for (const NamedBox &box : sprite.frame.boxes)
            taken.insert(box.name);
    }
    std::map<std::string, int> repeats;
    for (const Timeline::Slice &slice : slices) {
        const std::string stem = slice.name.empty() ? "slice" : slice.name;
        std::string name = stem;
        while (!taken.insert(name).second)
            name = stem + '-' + std::to_string(++repeats[stem] + 1);
        const Timeline::SliceKey *key = nullptr;
        for (std::size_t i = 0; i < sprites.size(); ++i) {
            if (const auto found = slice.keys.find(i); found != slice.keys.end())
                key = &found->second;
            if (key && !key->bounds.isEmpty())
                addSlice(sprites[i].frame, name, *key, &slice == origin);
        }
    }
}

} // namespace

void checkTagEntries(std::size_t count)
{
    if (count > mostEntries)
        fail(Text::tr("its tags hold more than %1 frames and events").arg(mostEntries));
}

void checkSliceCount(std::size_t slices, std::size_t frames)
{
    if (slices * frames > mostEntries)
        fail(Text::tr("%1 slices on %2 frames are too many").arg(slices).arg(frames));
}

void Timeline::addEvents(std::size_t frame, const QString &userData)
{
    if (userData.isEmpty())
        return;
    const QStringList parts = userData.split(',');
    eventCount += static_cast<std::size_t>(parts.size());
    if (eventCount > mostEntries)
        fail(Text::tr("it has more than %1 events").arg(mostEntries));
    for (const QString &part : parts) {
        const QString name = (part.trimmed().startsWith("event:") ? part.section(':', 1) : part).trimmed();
        if (!name.isEmpty() && frame < moments.size())
            moments[frame].events.push_back(name.toStdString());
    }
}

Art::Step Timeline::step(std::size_t frame) const
{
    Art::Step result{.sprite = frame, .events = moments[frame].events};
    if (moments[frame].duration > 0)
        result.duration = std::max(moments[frame].duration, limits::shortest);
    return result;
}

void Timeline::applyTo(Art &art, std::size_t first) const
{
    std::size_t entries = 0;
    InnerTags inner(ranges);
    for (Range range : ranges) {
        if (range.frames.empty()) {
            if (range.from > range.to || range.from >= moments.size()) {
                art.warnings << Text::tr("The tag \"%1\" has no frames, and was left out.").arg(qString(range.name));
                continue;
            }
            if (range.to >= moments.size())
                art.warnings << Text::tr("The tag \"%1\" was cut short at the last frame.").arg(qString(range.name));
            range.to = std::min(range.to, moments.size() - 1);
            range.frames = inner.framesOf(range);
        }
        Art::Tag tag{range.name.empty() ? "tag" : range.name, {}, range.direction, range.repeat};
        for (const std::size_t i : range.frames) {
            tag.steps.push_back(step(i));
            tag.steps.back().sprite += first;
            entries += 1 + moments[i].events.size();
            checkTagEntries(entries);
        }
        art.tags.push_back(std::move(tag));
    }
    addSlices(slices, std::span(art.sprites).subspan(first, moments.size()));
}

Art::Tag Timeline::whole(const std::string &name) const
{
    Art::Tag tag{name, {}};
    for (std::size_t i = 0; i < moments.size(); ++i)
        tag.steps.push_back(step(i));
    return tag;
}

} // namespace fliptween
