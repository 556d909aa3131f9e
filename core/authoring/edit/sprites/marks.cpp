#include "authoring/edit/sprites/marks.h"

#include "authoring/edit/rounding.h"

namespace fliptween::edit {
namespace {

auto isAmong(const std::set<FrameId> &frames)
{
    return [&frames](const Frame &frame) { return frames.contains(frame.id); };
}

template<class Named>
Named &findOrAdd(std::vector<Named> &list, const std::string &name)
{
    Named *found = findByName(list, name);
    if (!found)
        (found = &list.emplace_back())->name = name;
    return *found;
}

Vec2 tidyPlace(Vec2 place)
{
    return {snapToDecimal(place.x), snapToDecimal(place.y)};
}

} // namespace

void changeFrames(Project &project, const std::function<bool(const Frame &)> &applies,
                  const std::function<void(Frame &)> &change)
{
    for (Sheet &sheet : project.sheets) {
        if (std::ranges::none_of(sheet.frames, applies))
            continue;
        for (Frame &frame : sheet.frames.edit()) {
            if (applies(frame))
                change(frame);
        }
    }
}

std::vector<Mark> marksOf(const Frame &frame)
{
    std::vector<Mark> marks(1);
    for (const NamedPoint &point : frame.points)
        marks.push_back({MarkKind::Point, point.name});
    for (const NamedBox &box : frame.boxes)
        marks.push_back({MarkKind::Box, box.name});
    return marks;
}

std::optional<MarkPlace> placeOf(const Frame &frame, const Mark &mark)
{
    if (mark.kind == MarkKind::Pivot)
        return MarkPlace{frame.pivotOrCentre()};
    if (const auto *point = findByName(frame.points, mark.name); point && mark.kind == MarkKind::Point)
        return MarkPlace{point->position, {}, point->angle};
    if (const auto *box = findByName(frame.boxes, mark.name); box && mark.kind == MarkKind::Box)
        return MarkPlace{box->position, box->size};
    return std::nullopt;
}

void placeMark(Frame &frame, const Mark &mark, MarkPlace place)
{
    const Vec2 position = tidyPlace(place.position);
    switch (mark.kind) {
    case MarkKind::Pivot: frame.pivot = position; break;
    case MarkKind::Point: findOrAdd(frame.points, mark.name) = {mark.name, position, snapToDecimal(place.angle)}; break;
    case MarkKind::Box: findOrAdd(frame.boxes, mark.name) = {mark.name, position, tidyPlace(place.size)}; break;
    }
}

void shiftMarks(Frame &frame, Vec2 by)
{
    if (by != Vec2() || frame.pivot)
        frame.pivot = frame.pivotOrCentre() + by;
    for (NamedPoint &point : frame.points)
        point.position = point.position + by;
    for (NamedBox &box : frame.boxes)
        box.position = box.position + by;
}

void placeMarks(Project &project, FrameId shown, const std::set<FrameId> &others, const Mark &mark, MarkPlace place)
{
    const Frame *found = project.frame(shown);
    if (!found)
        throw Error("that is no longer in the project");
    const Frame model = *found;
    const auto applies = [&](const Frame &frame) { return frame.id == shown || others.contains(frame.id); };
    changeFrames(project, applies, [&](Frame &frame) {
        const Vec2 shift =
            frame.fullSize() == model.fullSize() ? Vec2() : frame.pivotOrCentre() - model.pivotOrCentre();
        placeMark(frame, mark, {place.position + shift, place.size, place.angle});
    });
}

void placePivots(Project &project, const std::set<FrameId> &frames, Vec2 share)
{
    changeFrames(project, isAmong(frames), [share](Frame &frame) {
        frame.pivot = Vec2{share.x * frame.fullSize().x, share.y * frame.fullSize().y};
    });
}

void removeMarks(Project &project, const std::set<FrameId> &frames, const Mark &mark)
{
    const auto isIt = [&mark](const auto &named) { return named.name == mark.name; };
    changeFrames(project, isAmong(frames), [&](Frame &frame) {
        if (mark.kind == MarkKind::Point)
            std::erase_if(frame.points, isIt);
        else if (mark.kind == MarkKind::Box)
            std::erase_if(frame.boxes, isIt);
    });
}

Mark freeMark(const Project &project, MarkKind kind, const std::string &wanted)
{
    return {kind, freeName(wanted, [&](const std::string &name) {
                return std::ranges::any_of(project.sheets, [&](const Sheet &sheet) {
                    return std::ranges::any_of(sheet.frames,
                                               [&](const Frame &f) { return placeOf(f, {kind, name}).has_value(); });
                });
            })};
}

void renameMark(Project &project, const Mark &mark, const std::string &name)
{
    const auto hasIt = [&mark](const Frame &frame) { return placeOf(frame, mark).has_value(); };
    changeFrames(project, hasIt, [&](Frame &frame) {
        if (mark.kind == MarkKind::Point)
            findOrAdd(frame.points, mark.name).name = name;
        else if (mark.kind == MarkKind::Box)
            findOrAdd(frame.boxes, mark.name).name = name;
    });
    for (Node &node : project.nodes) {
        if (mark.kind == MarkKind::Point && node.ride == mark.name)
            node.ride = name;
    }
}

void ridePoint(Node &node, const std::string &name)
{
    // Its position was from the pivot, and would now be as far from the point.
    if (node.ride.empty())
        node.rest[Property::X] = node.rest[Property::Y] = 0;
    node.needsPoint = !name.empty() && (node.ride.empty() || node.needsPoint);
    node.ride = name;
}

std::set<FrameId> framesOfNode(const Project &project, NodeId node)
{
    std::set<FrameId> shown{partOf(project.nodes, node).rest.frame};
    for (const Animation &animation : project.animations) {
        for (const Track &track : animation.tracks) {
            if (track.node != node || track.property != Property::Frame)
                continue;
            if (const Clip *clip = project.clipOf(track)) {
                for (const ClipFrame &entry : clip->frames)
                    shown.insert(entry.frame);
            } else if (const KeyedCurve *keyed = project.curveOf(track)->keyed()) {
                for (const Key &key : keyed->keys)
                    shown.insert(std::get<FrameId>(key.value));
            }
        }
    }
    shown.erase(FrameId{});
    return shown;
}

std::vector<Mark> namedMarks(const Project &project)
{
    std::set<std::pair<MarkKind, std::string_view>> found;
    for (const Sheet &sheet : project.sheets) {
        for (const Frame &frame : sheet.frames) {
            for (const NamedPoint &point : frame.points)
                found.emplace(MarkKind::Point, point.name);
            for (const NamedBox &box : frame.boxes)
                found.emplace(MarkKind::Box, box.name);
        }
    }
    std::vector<Mark> marks;
    marks.reserve(found.size());
    for (const auto &[kind, name] : found)
        marks.push_back({kind, std::string(name)});
    return marks;
}

std::vector<std::string> pointsOfNode(const Project &project, NodeId node)
{
    const std::set<FrameId> shown = framesOfNode(project, node);
    std::set<std::string> names;
    for (const Sheet &sheet : project.sheets) {
        for (const Frame &frame : sheet.frames) {
            if (!frame.points.empty() && shown.contains(frame.id))
                std::ranges::transform(frame.points, std::inserter(names, names.end()), &NamedPoint::name);
        }
    }
    return {names.begin(), names.end()};
}

} // namespace fliptween::edit
