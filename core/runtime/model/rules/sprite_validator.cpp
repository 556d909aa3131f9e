#include "runtime/model/rules/sprite_validator.h"

#include "runtime/model/limits.h"

#include <algorithm>
#include <unordered_set>

namespace fliptween {

void SpriteValidator::check(const Place &place, const Sheet &sheet)
{
    m_rules.require(!sheet.image.empty(), {place, "image"}, "must not be empty");
    m_rules.inRange({place, "colorKeyTolerance"}, sheet.colorKeyTolerance, 0, 254);
    if (sheet.source) {
        const std::vector<std::string> &files = sheet.source->files;
        m_rules.require(!files.empty() && std::ranges::none_of(files, &std::string::empty),
                        {Place(place, "source"), "files"}, "must name a file");
    }
    for (std::size_t i = 0; i < sheet.slice.size(); ++i)
        check({place, "slice", i}, sheet.slice[i]);
    const auto checkFrame = [this](const Place &at, const Frame &frame) { check(at, frame); };
    m_rules.checkEach(place, "frames", sheet.frames, checkFrame, &m_frameNames);
}

void SpriteValidator::check(const Place &place, const Cut &cut)
{
    if (const auto *grid = std::get_if<Grid>(&cut.method)) {
        const Place inner(place, "grid");
        m_rules.pixels({inner, "cell"}, grid->cell, 1);
        m_rules.pixels({inner, "margin"}, grid->margin, 0);
        m_rules.pixels({inner, "spacing"}, grid->spacing, 0);
        if (grid->count)
            m_rules.pixels({inner, "count"}, *grid->count, 1);
    } else {
        const Place inner(place, "islands");
        m_rules.inRange({inner, "threshold"}, std::get<Islands>(cut.method).threshold, 0, 254);
        m_rules.inRange({inner, "join"}, std::get<Islands>(cut.method).join, 0, limits::islandJoin);
    }
    if (cut.region)
        m_rules.pixels({place, "region"}, *cut.region);
}

void SpriteValidator::check(const Place &place, const Frame &frame)
{
    m_rules.pixels({place, "rect"}, frame.rect);
    if (frame.size)
        m_rules.pixels({place, "size"}, *frame.size, 1);
    m_rules.pixels({place, "offset"}, frame.offset, -limits::pixels);
    m_rules.checkNames(place, "points", frame.points);
    m_rules.checkNames(place, "boxes", frame.boxes);
    m_rules.finite({place, "pivot"}, frame.pivot);
    const Place points(place, "points");
    for (const NamedPoint &point : frame.points) {
        m_rules.finite({points, point.name}, point.position);
        m_rules.finite({points, point.name}, point.angle);
    }
    const Place boxes(place, "boxes");
    for (const NamedBox &box : frame.boxes) {
        m_rules.finite({boxes, box.name}, box.position);
        m_rules.finite({boxes, box.name}, box.size);
        m_rules.require(box.size.x >= 0 && box.size.y >= 0, {boxes, box.name}, "its size must not be negative");
    }
}

void SpriteValidator::check(const Place &place, const Clip &clip)
{
    m_rules.atLeast({place, "repeat"}, clip.repeat, 0);
    m_rules.require(!clip.frames.empty(), {place, "frames"}, "a clip needs a frame");
    for (std::size_t i = 0; i < clip.frames.size(); ++i) {
        const Place entry(place, "frames", i);
        m_rules.refers({entry, "frame"}, clip.frames[i].frame);
        m_rules.positive({entry, "duration"}, clip.frames[i].duration, limits::shortest);
        for (const std::string &event : clip.frames[i].events)
            m_rules.require(!event.empty(), {entry, "events"}, "an event needs a name");
    }
}

void SpriteValidator::check(const Place &place, const Skin &skin)
{
    std::unordered_set<std::uint32_t> replaced;
    for (const auto &[from, to] : skin.frames) {
        m_rules.refers({place, "frames"}, from);
        m_rules.refers({place, "frames"}, to);
        m_rules.require(replaced.insert(from.number).second, {place, "frames"}, "replaces a frame twice");
    }
}

} // namespace fliptween
