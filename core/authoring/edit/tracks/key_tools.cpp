#include "authoring/edit/tracks/key_tools.h"

#include "authoring/edit/curves/handles.h"
#include "authoring/edit/curves/keys.h"
#include "authoring/edit/names.h"
#include "authoring/edit/rounding.h"
#include "authoring/edit/tracks/key_transform.h"
#include "authoring/edit/tracks/shift_loop.h"
#include "authoring/edit/tracks/track_shape.h"
#include "authoring/edit/tracks/tracks.h"
#include "authoring/edit/tree.h"
#include "authoring/files/text.h"
#include "runtime/editing/compiled_project.h"

#include <numeric>
#include <set>

namespace fliptween::edit {

namespace {

/// Picked keys in a row, as indexes from `first` up to `end`.
struct KeyRun {
    std::size_t first;
    std::size_t end;
};

/// A curve that several of the tracks share is changed once.
void changeRuns(Project &project, const KeySet &picked,
                const std::function<void(const Track &, std::vector<Key> &, KeyRun)> &change)
{
    std::set<const KeyedCurve *> done;
    for (Track *track : tracksOf(project, picked)) {
        KeyedCurve &curve = keysOf(project, *track);
        if (isDiscrete(kindOf(curve.keys.front().value)) || !done.insert(&curve).second)
            continue;
        std::vector<Key> &keys = curve.keys.edit();
        const bool isClosed = keys.size() > 2 && keys.front().value == keys.back().value
                              && animationOf(project, track->id).loop == LoopMode::Loop;
        for (std::size_t first = 0; first < keys.size(); ++first) {
            std::size_t end = first;
            while (end < keys.size() && picked.contains(keys[end].id))
                ++end;
            if (end > first)
                change(*track, keys, {std::exchange(first, end), end});
        }
        // A loop's two ends are one pose.
        if (isClosed && picked.contains(keys.front().id))
            keys.back().value = keys.front().value;
        else if (isClosed)
            keys.front().value = keys.back().value;
    }
}

/// Both are numbers, or both colours.
KeyValue mixedValue(const KeyValue &a, const KeyValue &b, double share)
{
    if (const auto *from = std::get_if<Color>(&a)) {
        const auto mixed = [&](double Color::*channel) {
            return std::round(255 * std::clamp(std::lerp(from->*channel, std::get<Color>(b).*channel, share), 0.0, 1.0))
                   / 255;
        };
        return Color{mixed(&Color::red), mixed(&Color::green), mixed(&Color::blue)};
    }
    return a == b ? a : std::round(std::lerp(std::get<double>(a), std::get<double>(b), share) * 1e6) / 1e6;
}

double shareBetween(const Key &from, const Key &to, double time)
{
    return to.time - from.time > instant ? (time - from.time) / (to.time - from.time) : 0.5;
}

/// In the track's output values.
double centreOfMotion(const Project &project, const Track &track, std::pair<double, double> range)
{
    const auto [low, high] = range;
    const double rest = track.add ? 0 : partOf(project.nodes, track.node).rest[track.property];
    const double slack = (high - low) / 4;
    return rest >= low - slack && rest <= high + slack ? rest : std::midpoint(low, high);
}

bool isWholeTrack(const Project &project, const Track &track, const KeySet &keys)
{
    const Curve *curve = project.curveOf(track);
    return !curve || !curve->keyed()
           || std::ranges::all_of(curve->keyed()->keys, [&](const Key &key) { return keys.contains(key.id); });
}

} // namespace

ToolTarget wholeTracks(const Project &project, AnimationId animation, const std::vector<TrackId> &tracks)
{
    const std::set<TrackId> wanted(tracks.begin(), tracks.end());
    std::vector<KeySet::Entry> keys;
    for (const Track &track : partOf(project.animations, animation).tracks) {
        const Curve *curve = wanted.contains(track.id) ? project.curveOf(track) : nullptr;
        for (const Key &key : curve && curve->keyed() ? curve->keyed()->keys : SharedList<Key>())
            keys.push_back({key.id, track.id});
    }
    return {animation, tracks, KeySet(std::move(keys))};
}

void setInBetween(Project &project, const KeySet &picked, double share)
{
    bool hasNeighbours = false;
    changeRuns(project, picked, [&](const Track &, std::vector<Key> &keys, KeyRun run) {
        // A curve's end stands in for the neighbour that it lacks.
        const std::size_t before = std::max<std::size_t>(run.first, 1) - 1;
        const std::size_t after = std::min(run.end, keys.size() - 1);
        const KeyValue value = mixedValue(keys[before].value, keys[after].value, share);
        for (std::size_t i = before + 1; i < after; ++i) {
            keys[i].value = value;
            hasNeighbours = true;
        }
    });
    if (!hasNeighbours)
        fail(Text::tr("An in-between needs a key before it and one after. Put the playhead between two keys."));
}

KeySet addInBetweens(Project &project, const std::vector<TrackId> &tracks, double time, const Ease &ease)
{
    std::vector<KeySet::Entry> added;
    for (const TrackId id : tracks) {
        const Track &track = trackOf(project, id);
        const Curve *curve = project.curveOf(track);
        if (!curve || !curve->keyed() || isDiscrete(curve->kind()) || track.recipe)
            continue;
        KeyedCurve &keys = keysOf(project, id);
        if (const double at = track.toCurveTime(time);
            at > keys.keys.front().time + instant && at < keys.keys.back().time - instant)
            added.push_back({setKey(project, keys, at, KeyValue(keys.keys.front().value), ease), id});
    }
    return KeySet(std::move(added));
}

void smoothKeys(Project &project, const KeySet &picked, double amount)
{
    // Early passes change the most, so the amount is cubed for a slider that feels even.
    const double passes = 16 * std::pow(amount, 3);
    changeRuns(project, picked, [&](const Track &, std::vector<Key> &keys, KeyRun run) {
        for (int pass = 0; pass < passes; ++pass) {
            const std::vector<Key> was = keys;
            for (std::size_t i = std::max<std::size_t>(run.first, 1); i < std::min(run.end, keys.size() - 1); ++i) {
                const KeyValue onLine =
                    mixedValue(was[i - 1].value, was[i + 1].value, shareBetween(was[i - 1], was[i + 1], was[i].time));
                keys[i].value = mixedValue(was[i].value, onLine, std::min(1.0, passes - pass) / 4);
            }
        }
        // Handles that suited the old values would now overshoot.
        for (std::size_t i = run.first; i < run.end && passes > 0 && keys.size() > 2; ++i) {
            keys[i].in = keys[i].out = std::nullopt;
            keys[i].hasFreeHandles = false;
        }
    });
}

void exaggerate(Project &project, const ToolTarget &target, double factor)
{
    const auto scene = CompiledProject::withoutSwings(project);
    std::set<TrackId> whole;
    for (const TrackId id : target.tracks) {
        Track &track = trackOf(project, id);
        if (kindOf(track.property) == ValueKind::Number && isWholeTrack(project, track, target.keys)) {
            whole.insert(id);
            remapValues(track, factor,
                        (1 - factor) * centreOfMotion(project, track, TrackShape::of(scene, id)->range()));
        }
    }
    const KeySet runs = target.keys.where([&](const KeySet::Entry &entry) { return !whole.contains(entry.track); });
    changeRuns(project, runs, [&](const Track &, std::vector<Key> &keys, KeyRun run) {
        const Key before = run.first > 0 ? keys[run.first - 1] : keys[run.end < keys.size() ? run.end : 0];
        const Key after = run.end < keys.size() ? keys[run.end] : before;
        const double slope =
            after.time - before.time > instant ? (after.number() - before.number()) / (after.time - before.time) : 0;
        for (Key &key : std::span(keys).subspan(run.first, run.end - run.first)) {
            key.value = mixedValue(mixedValue(before.value, after.value, shareBetween(before, after, key.time)),
                                   key.value, factor);
            for (std::optional<Vec2> *handle : {&key.in, &key.out}) {
                if (*handle)
                    (*handle)->y = snapToDecimal(std::lerp(slope * (*handle)->x, (*handle)->y, factor));
            }
        }
    });
}

void stagger(Project &project, const ToolTarget &target, double seconds)
{
    std::map<NodeId, std::vector<TrackId>> byNode;
    for (const TrackId id : target.tracks)
        byNode[trackOf(project, id).node].push_back(id);
    if (byNode.size() < 2)
        fail(Text::tr("To stagger, select two nodes or more that have motion, or keys of several nodes."));
    std::vector<NodeId> order;
    for (const auto &[node, depth] : treeOrder(project)) {
        if (byNode.contains(node->id))
            order.insert(seconds < 0 ? order.begin() : order.end(), node->id);
    }

    Animation &animation = partOf(project.animations, target.animation);
    const bool loops = animation.loop == LoopMode::Loop;
    const double end = boundsOf(project, target.keys).value_or(KeyBounds{}).high.x;
    for (std::size_t rank = 1; rank < order.size(); ++rank) {
        const double shift = std::abs(seconds) * static_cast<double>(rank);
        std::vector<TrackId> wrapping;
        for (const TrackId id : byNode[order[rank]]) {
            Track &track = trackOf(project, id);
            const bool isWhole = isWholeTrack(project, track, target.keys);
            const auto *own = std::get_if<Curve>(&track.source);
            if (isWhole && loops)
                wrapping.push_back(id);
            else if (isWhole && (!own || !own->keyed() || track.recipe))
                track.delay = snapToDecimal(track.delay + shift);
            else
                transformKeys(project,
                              target.keys.where([id](const KeySet::Entry &entry) { return entry.track == id; }),
                              [shift](const Track &) { return KeyChange{{shift}}; });
        }
        shiftLoop(project, wrapping, shift);
    }
    const KeySet plain =
        target.keys.where([&](const KeySet::Entry &entry) { return !partOf(animation.tracks, entry.track).recipe; });
    if (!loops && animation.duration && end <= *animation.duration + instant)
        animation.duration =
            std::max(*animation.duration, snapToDecimal(boundsOf(project, plain).value_or(KeyBounds{}).high.x));
}

} // namespace fliptween::edit
