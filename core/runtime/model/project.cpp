#include "runtime/model/project.h"

#include <unordered_map>
#include <utility>

namespace fliptween {
namespace {

template<class Visit>
void forEachIdOfMachines(Project &project, Visit visit)
{
    for (Input &input : project.inputs)
        visit(input.id);
    for (Machine &machine : project.machines) {
        visit(machine.id);
        for (State &state : machine.states) {
            visit(state.id);
            visit(state.on);
            std::ranges::for_each(state.from, visit);
            forEachAnimationId(state, visit);
        }
    }
}

/// Calls `visit` on every id in the project, in an order that depends on content alone.
template<class Visit>
void forEachId(Project &project, Visit visit)
{
    const auto visitCurve = [&](Curve &curve) {
        if (auto *keyed = std::get_if<KeyedCurve>(&curve.source)) {
            for (Key &key : keyed->keys.edit()) {
                key.id = {}; // Nothing refers to a key.
                if (auto *frame = std::get_if<FrameId>(&key.value))
                    visit(*frame);
            }
        }
    };
    for (Sheet &sheet : project.sheets) {
        visit(sheet.id);
        for (Frame &frame : sheet.frames.edit())
            visit(frame.id);
    }
    for (Clip &clip : project.clips) {
        visit(clip.id);
        for (ClipFrame &entry : clip.frames.edit())
            visit(entry.frame);
    }
    for (Skin &skin : project.skins) {
        visit(skin.id);
        for (Skin::Swap &swap : skin.frames.edit()) {
            visit(swap.from);
            visit(swap.to);
        }
    }
    for (Sound &sound : project.sounds)
        visit(sound.id);
    for (SharedCurve &shared : project.curves) {
        visit(shared.id);
        visitCurve(shared.curve);
    }
    for (Node &node : project.nodes) {
        visit(node.id);
        visit(node.parent);
        visit(node.rest.frame);
        if (node.reach)
            visit(node.reach->target);
        if (node.chase) {
            visit(node.chase->moving);
            visit(node.chase->arrived);
        }
    }
    for (Animation &animation : project.animations) {
        visit(animation.id);
        visit(animation.next);
        for (Marker &marker : animation.events.edit())
            visit(marker.id);
        for (Track &track : animation.tracks) {
            visit(track.id);
            visit(track.node);
            std::visit(Overloaded{visitCurve, [&](CurveId &id) { visit(id); }, [&](ClipId &id) { visit(id); }},
                       track.source);
        }
    }
    forEachIdOfMachines(project, visit);
}

Project renumbered(Project project)
{
    std::unordered_map<std::uint32_t, std::uint32_t> numbers{{0, 0}};
    forEachId(project, [&](auto &id) {
        id.number = numbers.try_emplace(id.number, static_cast<std::uint32_t>(numbers.size())).first->second;
    });
    return project;
}

template<class Self>
auto findTrack(Self &project, TrackId id) -> decltype(project.track(id))
{
    for (auto &animation : project.animations) {
        if (auto *track = findById(animation.tracks, id))
            return track;
    }
    return nullptr;
}

template<class Self>
auto findMachine(Self &project, StateId id) -> decltype(project.machineOf(id))
{
    const auto found =
        std::ranges::find_if(project.machines, [id](const Machine &machine) { return findById(machine.states, id); });
    return found == project.machines.end() ? nullptr : &*found;
}

template<class Self, class TrackType>
auto findCurve(Self &project, TrackType &track) -> decltype(project.curveOf(track))
{
    if (const auto *id = std::get_if<CurveId>(&track.source)) {
        auto *shared = findById(project.curves, *id);
        return shared ? &shared->curve : nullptr;
    }
    return std::get_if<Curve>(&track.source);
}

} // namespace

bool Project::isIdentical(const Project &other) const
{
    return stage == other.stage && stageExtras == other.stageExtras && fade == other.fade && sheets == other.sheets
           && clips == other.clips && curves == other.curves && nodes == other.nodes && animations == other.animations
           && extras == other.extras && skins == other.skins && sounds == other.sounds && ground == other.ground
           && inputs == other.inputs && machines == other.machines && playground == other.playground;
}

void Project::dropMachines()
{
    inputs.clear();
    machines.clear();
    playground.reset();
}

const Machine *Project::machineOf(StateId id) const
{
    return findMachine(*this, id);
}

Machine *Project::machineOf(StateId id)
{
    return findMachine(*this, id);
}

bool Project::operator==(const Project &other) const
{
    return isIdentical(other) || renumbered(*this).isIdentical(renumbered(other));
}

const Sheet *Project::sheetOf(FrameId id) const
{
    const auto found = std::ranges::find_if(sheets, [id](const Sheet &sheet) { return findById(sheet.frames, id); });
    return found == sheets.end() ? nullptr : &*found;
}

const Frame *Project::frame(FrameId id) const
{
    const Sheet *sheet = sheetOf(id);
    return sheet ? findById(sheet->frames, id) : nullptr;
}

const Track *Project::track(TrackId id) const
{
    return findTrack(*this, id);
}

Track *Project::track(TrackId id)
{
    return findTrack(*this, id);
}

const Curve *Project::curveOf(const Track &track) const
{
    return findCurve(*this, track);
}

Curve *Project::curveOf(Track &track)
{
    return findCurve(*this, track);
}

const Clip *Project::clipOf(const Track &track) const
{
    const auto *id = std::get_if<ClipId>(&track.source);
    return id ? findById(clips, *id) : nullptr;
}

} // namespace fliptween
