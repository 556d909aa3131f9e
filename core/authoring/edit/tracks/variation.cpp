#include "authoring/edit/tracks/variation.h"

#include "authoring/edit/rounding.h"
#include "authoring/edit/tracks/tracks.h"
#include "authoring/edit/tree.h"
#include "authoring/files/text.h"

#include <map>

namespace fliptween::edit {

namespace {

/// Only so many of a seed's bits count.
constexpr std::int64_t seedMask = 0x7fffffff;

bool isRandom(const Track &track)
{
    return track.vary && !track.vary->even;
}

bool isRandom(const Node &node)
{
    return node.copies && (node.copies->scatter != Vec2{} || node.copies->phase != 0);
}

/// A seed above those of the animation's tracks.
std::int64_t freshSeed(const Animation &animation)
{
    std::int64_t seed = 0;
    for (const Track &track : animation.tracks)
        seed = std::max(seed, track.vary ? track.vary->seed & seedMask : 0);
    return seed + 1;
}

} // namespace

void setOwnNumber(Track &track, VariedNumber number, double value)
{
    const double was = std::exchange(track.*number.own, value);
    const bool shifts = number.own == &Track::offset;
    // Scaling to 0 could never be taken back.
    if (!number.intervalIn(track) || (!shifts && (was == 0 || value == 0)))
        return;
    Interval &interval = *((*track.vary).*number.interval);
    for (double *end : {&interval.low, &interval.high})
        *end = snapToDecimal(shifts ? *end + value - was : *end * value / was) + 0.0;
}

void setVaries(Project &project, TrackId id, VariedNumber number, bool varies)
{
    const std::int64_t seed = freshSeed(animationOf(project, id));
    Track &track = trackOf(project, id);
    Vary vary = track.vary.value_or(Vary{.seed = seed});
    const double own = track.*number.own;
    const double reach = number.own == &Track::offset
                             ? std::abs(defaultAmplitude(project, track.property))
                             : (own == 0 ? 1 : own) * (number.own == &Track::gain ? 0.5 : 0.25);
    vary.*number.interval =
        varies ? std::optional(Interval{snapToDecimal(own - reach), snapToDecimal(own + reach)}) : std::nullopt;
    track.vary = vary.gain || vary.offset || vary.speed ? std::optional(vary) : std::nullopt;
}

void requireUnvaried(const Track &track)
{
    if (track.vary) {
        fail(Text::tr("The track of \"%1\" varies among copies, so no one set of keys can replace it. Untick it under "
                      "Vary first.")
                 .arg(qString(nameOf(track.property))));
    }
}

bool hasSeeds(const Project &project, AnimationId animation, const std::vector<NodeId> &nodes)
{
    const std::set<NodeId> family = subtreesOf(project, nodes);
    const auto isRandomTrack = [&](const Track &track) { return isRandom(track) && family.contains(track.node); };
    const Animation *shown = findById(project.animations, animation);
    return (shown && std::ranges::any_of(shown->tracks, isRandomTrack))
           || std::ranges::any_of(project.nodes,
                                  [&](const Node &node) { return isRandom(node) && family.contains(node.id); });
}

void rollSeeds(Project &project, AnimationId animation, const std::vector<NodeId> &nodes)
{
    const std::set<NodeId> family = subtreesOf(project, nodes);
    for (Node &node : project.nodes) {
        if (isRandom(node) && family.contains(node.id))
            node.copies->seed = (node.copies->seed & seedMask) + 1;
    }
    Animation *shown = findById(project.animations, animation);
    if (!shown)
        return;
    const std::int64_t first = freshSeed(*shown);
    std::map<std::int64_t, std::int64_t> successors;
    for (Track &track : shown->tracks) {
        if (isRandom(track) && family.contains(track.node))
            track.vary->seed = successors.try_emplace(track.vary->seed, first + std::ssize(successors)).first->second;
    }
}

Band bandAt(const TrackShape &shape, double time)
{
    const Vary &vary = *shape.track().vary;
    constexpr double endless = std::numeric_limits<double>::infinity();
    Band band{{endless}, {-endless}};
    const auto include = [&](const Reading &shares) {
        const double value = shape.target().at(time, vary.readingAt(shape.track().reading(), shares));
        if (value < band.lower.value)
            band.lower = {value, shares};
        if (value >= band.upper.value)
            band.upper = {value, shares};
    };
    // The value is linear in the gain and the offset, so their ends are enough. The speed is tried in steps.
    const int steps = vary.speed ? 12 : 1;
    for (int i = 0; i <= steps; ++i) {
        const double share = static_cast<double>(i) / steps;
        if (vary.even) {
            include({share, share, share});
            continue;
        }
        for (const double gain : {0.0, 1.0}) {
            for (const double offset : {0.0, 1.0})
                include({gain, offset, share});
        }
    }
    return band;
}

} // namespace fliptween::edit
