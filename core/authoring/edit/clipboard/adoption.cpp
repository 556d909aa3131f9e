#include "authoring/edit/clipboard/adoption.h"

#include "authoring/edit/names.h"
#include "authoring/edit/sprites/frame_uses.h"
#include "authoring/edit/tracks/tracks.h"

namespace fliptween::edit {

namespace {

bool showsSameArt(const Sheet &a, const Sheet &b)
{
    // A made image has no settled path until its project is saved.
    const bool isSameImage =
        a.madeImage.empty() || b.madeImage.empty() ? a.image == b.image : a.madeImage == b.madeImage;
    return isSameImage && a.colorKey == b.colorKey;
}

Curve withoutKeyIds(Curve curve)
{
    if (auto *keyed = std::get_if<KeyedCurve>(&curve.source)) {
        for (Key &key : keyed->keys.edit())
            key.id = {};
    }
    return curve;
}

/// The part that an earlier paste added counts too, although its name may have got a suffix.
template<class Part, class IsSame>
const Part *findTwin(const std::vector<Part> &parts, const std::string &name, IsSame isSame)
{
    const auto twin = std::ranges::find_if(parts, [&](const Part &part) {
        return (part.name == name || part.name.starts_with(name + '-')) && isSame(part);
    });
    return twin == parts.end() ? nullptr : &*twin;
}

} // namespace

FrameId Adoption::frame(FrameId id)
{
    if (!id || m_frames.contains(id))
        return m_frames[id];
    const Sheet &sheet = *m_from.sheetOf(id);
    const Frame &wanted = partOf(sheet.frames, id);
    FrameId &found = m_frames[id];
    for (const Sheet &own : m_project.sheets) {
        for (const Frame &frame : showsSameArt(own, sheet) ? own.frames : SharedList<Frame>()) {
            if (frame.rect == wanted.rect && frame.rotated == wanted.rotated && (!found || frame.name == wanted.name))
                found = frame.id;
        }
    }
    if (!found)
        addSheet(sheet);
    return found;
}

void Adoption::addSheet(const Sheet &sheet)
{
    UniqueNames names = frameNames(m_project);
    Sheet copy = sheet;
    copy.id = m_project.newId<Sheet>();
    copy.name = freeNameIn(m_project.sheets, copy.name);
    for (Frame &frame : copy.frames.edit()) {
        const std::string name = std::exchange(frame.name, names.claim(frame.name));
        // A reload finds the frame by the name that its source knows.
        if (name != frame.name && !frame.origin && !copy.hasOwnFrames())
            frame.origin = Origin{name};
        FrameId &own = m_frames[frame.id];
        frame.id = own = m_project.newId<Frame>();
    }
    m_project.sheets.push_back(std::move(copy));
}

Curve Adoption::curve(Curve curve)
{
    if (curve.kind() == ValueKind::Frame) {
        for (Key &key : std::get<KeyedCurve>(curve.source).keys.edit())
            key.value = frame(std::get<FrameId>(key.value));
    }
    return copyOf(m_project, std::move(curve));
}

CurveId Adoption::sharedCurve(CurveId id)
{
    const SharedCurve &wanted = partOf(m_from.curves, id);
    Curve own = curve(wanted.curve);
    const auto isSame = [bare = withoutKeyIds(own)](const SharedCurve &any) {
        return withoutKeyIds(any.curve) == bare;
    };
    if (const SharedCurve *twin = findTwin(m_project.curves, wanted.name, isSame))
        return twin->id;
    return m_project.curves
        .emplace_back(
            SharedCurve{m_project.newId<SharedCurve>(), freeNameIn(m_project.curves, wanted.name), std::move(own)})
        .id;
}

ClipId Adoption::clip(ClipId id)
{
    Clip own = partOf(m_from.clips, id);
    for (ClipFrame &entry : own.frames.edit())
        entry.frame = frame(entry.frame);
    const auto isSame = [&](const Clip &any) {
        return any.frames == own.frames && any.direction == own.direction && any.repeat == own.repeat;
    };
    if (const Clip *twin = findTwin(m_project.clips, own.name, isSame))
        return twin->id;
    // Only one clip can stand for a tag of the source.
    const Sheet *sheet = m_project.sheetOf(own.frames.front().frame);
    if (std::ranges::any_of(m_project.clips, [&](const Clip &any) {
            return any.origin && own.origin && any.origin->name == own.origin->name
                   && m_project.sheetOf(any.frames.front().frame) == sheet;
        }))
        own.origin.reset();
    own.id = m_project.newId<Clip>();
    own.name = freeNameIn(m_project.clips, own.name);
    return m_project.clips.emplace_back(std::move(own)).id;
}

Track Adoption::track(Track track, NodeId node)
{
    track.id = m_project.newId<Track>();
    track.node = node;
    track.source = std::visit(Overloaded{[this](const Curve &own) -> TrackSource { return curve(own); },
                                         [this](CurveId id) -> TrackSource { return sharedCurve(id); },
                                         [this](ClipId id) -> TrackSource { return clip(id); }},
                              track.source);
    return track;
}

} // namespace fliptween::edit
