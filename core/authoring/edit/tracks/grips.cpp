#include "authoring/edit/tracks/grips.h"

#include "authoring/edit/rounding.h"
#include "authoring/edit/tracks/retime.h"
#include "authoring/edit/tracks/tracks.h"
#include "authoring/edit/tracks/variation.h"
#include "authoring/files/text.h"

#include <numeric>

namespace fliptween::edit {

namespace {

using Grips = std::vector<Grip>;

/// Rising times from 0 to the duration, which include every jump and kink unless there are very many.
std::vector<double> probeTimes(const TrackShape &shape)
{
    constexpr int steps = 240;
    const double duration = shape.animation().duration;
    std::vector<double> times = shape.breaks(0, duration, 2000);
    for (int i = 1; i < steps; ++i)
        times.push_back(duration * i / steps);
    sortAndMergeTimes(times);
    return times;
}

/// The first time from 0 on that lies whole periods from `time`.
double firstRepeat(double time, double period)
{
    return std::max(0.0, time - period * std::floor((time + instant) / period));
}

void addWaveGrips(const TrackShape &shape, const Wave &wave, Grips &grips)
{
    const Track &track = shape.track();
    const double duration = shape.animation().duration;
    const double period = wave.period / std::abs(track.speed);
    const double start = firstRepeat(track.delay, period);
    const double crestShare = wave.shape == WaveShape::Saw ? 0.999 : wave.shape == WaveShape::Square ? 0.75 : 0.5;
    const double crest = firstRepeat(track.fromCurveTime(crestShare * wave.period), period);
    const bool isNegated = track.alternate && shape.target().curve().inOddCycle(track.toCurveTime(crest));
    grips.push_back({GripKind::Crest,
                     {std::min(crest, duration), track.offset + (isNegated ? -track.gain : track.gain)},
                     track.offset});

    // A slow wave may start no cycle in view, or end none. Its grips then hold it by another point.
    const auto onCurve = [&](double time) { return Vec2{time, shape.target().at(time)}; };
    const double phase = start <= duration ? start : 0;
    const double farthest = phase < duration / 2 ? duration : 0;
    const bool endsInView = phase + period <= duration + instant;
    grips.push_back({GripKind::Phase, onCurve(phase)});
    grips.push_back({GripKind::Period, endsInView ? Vec2{phase + period, track.offset} : onCurve(farthest), phase});
    grips.push_back({GripKind::Baseline, {std::midpoint(phase, grips.back().at.x), track.offset}});
}

void addBounceGrips(const TrackShape &shape, const Bounce &ball, Grips &grips)
{
    const Track &track = shape.track();
    if (ball.height == 0)
        return;
    const double impact = track.fromCurveTime(ball.impactTime(0));
    const auto shown = [&](double value) { return track.offset + track.gain * value; };
    grips.push_back({GripKind::FirstImpact, {impact, track.offset}, track.delay});
    if (track.impacts) {
        grips.push_back({GripKind::Size, {impact, shown(1)}, track.offset});
        grips.push_back({GripKind::Recovery, {impact + *track.impacts / track.speed, track.offset}, impact});
    } else if (track.gain != 0) {
        const double crest = track.fromCurveTime(ball.impactTime(0) * (1 + ball.restitution));
        grips.push_back({GripKind::Height, {track.delay, shown(ball.height)}, track.offset});
        // A ball that does not rebound would have this grip on its impact.
        grips.push_back({GripKind::SecondCrest,
                         {std::max(crest, impact + shape.animation().duration / 30),
                          shown(ball.height * ball.restitution * ball.restitution)},
                         track.offset});
    }
}

/// For curves with no shape of their own: held by their farthest point from the baseline, and by one early point.
void addShapelessGrips(const TrackShape &shape, double paceTime, Grips &grips)
{
    const Track &track = shape.track();
    const Signal &signal = shape.target();
    const std::vector<double> times = probeTimes(shape);
    const double farthest =
        std::ranges::max(times, {}, [&](double time) { return std::abs(signal.at(time) - track.offset); });
    // Both may lie on one peak.
    if (const double duration = shape.animation().duration; std::abs(paceTime - farthest) < duration / 40)
        paceTime += duration / 12;
    grips.push_back({GripKind::Size, {farthest, signal.at(farthest)}, track.offset});
    grips.push_back({GripKind::Pace, {paceTime, signal.at(paceTime)}, 0});
    grips.push_back({GripKind::Baseline, {0.85 * shape.animation().duration, track.offset}});
}

/// One move of a follower's target in one direction.
struct Move {
    double start = 0;
    double end = 0;
    double size = 0;
};

Move largestMove(const TrackShape &shape)
{
    const Signal &target = shape.target();
    const double duration = shape.animation().duration;
    const bool loops = shape.animation().loop == LoopMode::Loop;
    double last = shape.track().follow->from.value_or(target.at(loops ? duration - 4 * instant : 0));
    Move largest;
    Move move;
    for (const double time : probeTimes(shape)) {
        const double value = target.at(std::min(time, duration - 4 * instant));
        const double change = value - std::exchange(last, value);
        move = change * move.size > 0 ? Move{move.start, time, move.size + change} : Move{move.end, time, change};
        // Of equal moves the first has the most room after it.
        if (std::abs(move.size) > 1.02 * std::abs(largest.size)
            || (move.start == largest.start && move.size * largest.size > 0))
            largest = move;
    }
    return largest;
}

void addFollowGrips(const TrackShape &shape, Grips &grips)
{
    const Move move = largestMove(shape);
    const std::optional<Dynamics> dynamics = shape.track().follow->method.dynamics();
    if (std::abs(move.size) < 1e-9 || !dynamics)
        return;
    const double duration = shape.animation().duration;
    const double rests = move.end < 0.9 * duration ? move.end : std::min(move.start, 0.9 * duration);
    if (const auto *spring = std::get_if<Spring>(&*dynamics)) {
        // The first peak lies within one swing after the target has stopped.
        const double damping = std::clamp(1 - spring->bounce(), 0.0, 0.8);
        const double last = std::min(duration, rests + 0.6 * spring->duration() / std::sqrt(1 - damping * damping));
        double peak = rests;
        for (int i = 1; i <= 120; ++i) {
            if (const double time = std::lerp(rests, last, i / 120.0);
                (shape.at(time) - shape.at(peak)) * move.size > 0)
                peak = time;
        }
        grips.push_back({GripKind::Overshoot, {peak, shape.at(peak)}, shape.at(peak) - move.size});
    }
    const double settled = std::min(duration, rests + settleTime(*dynamics, {1, 0}, 0.01));
    grips.push_back({GripKind::Settling, {settled, shape.at(settled)}, rests});
}

/// The curve's own value, for a copy of that speed.
double bareValue(const TrackShape &shape, double time, double speed)
{
    return shape.target().at(time, {1, 0, speed});
}

/// The times at which the curve is nearest to 0, and farthest from it.
std::pair<double, double> quietestAndLoudest(const TrackShape &shape)
{
    std::vector<double> times = probeTimes(shape);
    std::erase_if(times, [&](double time) { return time > shape.animation().duration - 4 * instant; });
    times.push_back(std::max(0.0, shape.animation().duration - 4 * instant));
    const auto size = [&](double time) { return std::abs(bareValue(shape, time, shape.track().speed)); };
    return {std::ranges::min(times, {}, size), std::ranges::max(times, {}, size)};
}

Grip edgeGrip(const TrackShape &shape, double time, bool isUpper, bool isOfGain)
{
    const Band band = bandAt(shape, time);
    const BandEdge &edge = isUpper ? band.upper : band.lower;
    if (!isOfGain)
        return {edge.shares.offset < 0.5 ? GripKind::LowOffset : GripKind::HighOffset, {time, edge.value}};
    const double speed = shape.track().vary->readingAt(shape.track().reading(), edge.shares).speed;
    return {edge.shares.gain < 0.5 ? GripKind::LowGain : GripKind::HighGain,
            {time, edge.value},
            0,
            bareValue(shape, time, speed)};
}

void addVaryGrips(const TrackShape &shape, Grips &grips)
{
    const Track &track = shape.track();
    const auto [quietest, loudest] = quietestAndLoudest(shape);
    for (const bool isUpper : {false, true}) {
        if (track.vary->gain)
            grips.push_back(edgeGrip(shape, loudest, isUpper, true));
        // On a level curve they would lie on the gain's.
        if (track.vary->offset)
            grips.push_back(
                edgeGrip(shape, quietest == loudest ? shape.animation().duration / 4 : quietest, isUpper, false));
    }
    const double end = track.toCurveTime(shape.animation().duration);
    const double curveTime = 0.7 * (shape.keys() ? std::min(shape.keys()->keys.back().time, end) : end);
    const std::optional<Interval> &speeds = track.vary->speed;
    if (!speeds || std::min({speeds->low, speeds->high, curveTime}) <= 0)
        return;
    for (const auto &[kind, speed] :
         {std::pair(GripKind::LowSpeed, speeds->low), {GripKind::HighSpeed, speeds->high}}) {
        const double time = track.delay + curveTime / speed;
        grips.push_back({kind, {time, shape.target().at(time, {track.gain, track.offset, speed})}, track.delay});
    }
}

/// `change` is a share of the target's move.
void changeOvershoot(FollowMethod &method, double change)
{
    const Spring was = std::get<Spring>(*method.dynamics());
    const double overshoot = std::min(was.overshoot() + change, 0.9);
    const double decay = -std::log(std::max(overshoot, 1e-9));
    const double bounce =
        overshoot < 0.001 ? std::min(0.0, was.bounce()) : std::round(1000 * (1 - decay / std::hypot(pi, decay))) / 1000;
    if (auto *timed = std::get_if<TimedSpring>(&method.kind))
        timed->bounce = bounce;
    else
        std::get<Spring>(method.kind).damping = was.mass * Spring::fromDuration(was.duration(), bounce).damping;
}

/// The track, and the node's others in that animation that play the same shared curve.
std::vector<Track *> tracksInStep(Project &project, TrackId id)
{
    const Track &own = trackOf(project, id);
    const auto *shared = std::get_if<CurveId>(&own.source);
    std::vector<Track *> tracks;
    for (Track &track : animationOf(project, id).tracks) {
        if (track.id == id || (shared && track.node == own.node && plays(track, *shared)))
            tracks.push_back(&track);
    }
    return tracks;
}

void stretchAbout(Project &project, TrackId id, double factor, double anchor)
{
    const bool isStretched = retimeCurve(*project.curveOf(trackOf(project, id)), factor);
    for (Track *track : tracksInStep(project, id)) {
        track->delay = snapToDecimal(anchor + (track->delay - anchor) * factor);
        if (!isStretched)
            setOwnNumber(*track, variedSpeed, snapToDecimal(track->speed / factor));
    }
}

/// A drag gives no more than this, and the fields would show the rest as noise.
double fiveDigits(double number)
{
    return QString::number(number, 'g', 5).toDouble();
}

} // namespace

GripInfo gripInfo(GripKind kind)
{
    switch (kind) {
    case GripKind::Crest:
        return {Text::tr("crest"), Text::tr("Drag up or down to make the wave taller or flatter."), false};
    case GripKind::Baseline: return {Text::tr("baseline"), Text::tr("Drag up or down to move the whole curve."), false};
    case GripKind::Period:
        return {Text::tr("period"), Text::tr("Drag sideways to make each cycle longer or shorter."), true};
    case GripKind::Phase: return {Text::tr("phase"), Text::tr("Drag sideways to make it earlier or later."), true};
    case GripKind::Height:
        return {Text::tr("height"), Text::tr("Drag up or down to change the drop.  The impacts keep their times."),
                false};
    case GripKind::FirstImpact:
        return {Text::tr("first impact"), Text::tr("Drag sideways to make it fall faster or slower."), true};
    case GripKind::SecondCrest:
        return {Text::tr("second crest"), Text::tr("Drag up or down to make it rebound more or less."), false};
    case GripKind::Recovery:
        return {Text::tr("recovery"), Text::tr("Drag sideways to change how long each impact lasts."), true};
    case GripKind::Size: return {Text::tr("size"), Text::tr("Drag up or down to make it larger or smaller."), false};
    case GripKind::Pace: return {Text::tr("pace"), Text::tr("Drag sideways to make it faster or slower."), true};
    case GripKind::Overshoot:
        return {Text::tr("overshoot"), Text::tr("Drag up or down to make the spring pass its target more or less."),
                false};
    case GripKind::Settling:
        return {Text::tr("settles"), Text::tr("Drag sideways to make it settle sooner or later."), true};
    case GripKind::LowGain:
    case GripKind::HighGain:
        return {Text::tr("gain"), Text::tr("Drag up or down to change how much the copies differ in gain."), false};
    case GripKind::LowOffset:
    case GripKind::HighOffset:
        return {Text::tr("offset"), Text::tr("Drag up or down to change how much the copies differ in offset."), false};
    case GripKind::LowSpeed:
    case GripKind::HighSpeed:
        return {Text::tr("speed"), Text::tr("Drag sideways to change how much the copies differ in speed."), true};
    }
    return {};
}

std::vector<Grip> gripsOf(const TrackShape &shape)
{
    Grips grips;
    const double duration = shape.animation().duration;
    if (duration <= instant)
        return grips;
    if (shape.track().speed != 0) {
        std::visit(Overloaded{[](const KeyedCurve &) {}, [&](const Wave &wave) { addWaveGrips(shape, wave, grips); },
                              [&](const Bounce &ball) { addBounceGrips(shape, ball, grips); },
                              [&](const Noise &) { addShapelessGrips(shape, duration / 2, grips); },
                              [&](const Formula &) {
                                  addShapelessGrips(shape, duration / 2, grips);
                                  grips.push_back({GripKind::Phase, {duration / 16, shape.target().at(duration / 16)}});
                              }},
                   shape.curve().source);
    }
    if (shape.track().follow)
        addFollowGrips(shape, grips);
    if (shape.track().vary)
        addVaryGrips(shape, grips);
    return grips;
}

std::optional<Grip> bandGrip(const TrackShape &shape, double time, bool isUpper)
{
    const Vary &vary = *shape.track().vary;
    // Where the curve is near 0, a small drag would need a huge gain.
    const double loudest = std::abs(bareValue(shape, quietestAndLoudest(shape).second, shape.track().speed));
    if (const Grip grip = edgeGrip(shape, time, isUpper, true); vary.gain && std::abs(grip.lever) > 0.15 * loudest)
        return grip;
    return vary.offset ? std::optional(edgeGrip(shape, time, isUpper, false)) : std::nullopt;
}

void moveGrip(Project &project, TrackId id, const Grip &grip, double to)
{
    Track &track = trackOf(project, id);
    const double from = gripInfo(grip.kind).movesInTime ? grip.at.x : grip.at.y;
    const double ratio = from == grip.anchor ? 1 : (to - grip.anchor) / (from - grip.anchor);
    // Times and a drop's height cannot pass through 0.
    const double factor = std::max(ratio, 0.02);
    auto *ball = std::get_if<Bounce>(&project.curveOf(track)->source);
    const auto shift = [&](double &end) { end = fiveDigits(end + (grip.lever == 0 ? 0 : (to - from) / grip.lever)); };
    switch (grip.kind) {
    case GripKind::LowGain: shift(track.vary->gain->low); break;
    case GripKind::HighGain: shift(track.vary->gain->high); break;
    case GripKind::LowOffset: shift(track.vary->offset->low); break;
    case GripKind::HighOffset: shift(track.vary->offset->high); break;
    case GripKind::LowSpeed: track.vary->speed->low = fiveDigits(track.vary->speed->low / factor); break;
    case GripKind::HighSpeed: track.vary->speed->high = fiveDigits(track.vary->speed->high / factor); break;
    case GripKind::Crest:
    case GripKind::Size:
        setOwnNumber(track, variedGain, fiveDigits(track.gain == 0 ? to - grip.anchor : track.gain * ratio));
        break;
    case GripKind::Baseline: slideTrack(project, id, {0, to - from}); break;
    case GripKind::Phase: slideTrack(project, id, {to - from, 0}); break;
    case GripKind::Period:
    case GripKind::FirstImpact:
    case GripKind::Pace: stretchAbout(project, id, factor, grip.anchor); break;
    case GripKind::Height:
        for (double *number : {&ball->height, &ball->gravity, &ball->restSpeed})
            *number = snapToDecimal(*number * factor);
        break;
    case GripKind::SecondCrest:
        ball->restitution =
            fiveDigits(std::sqrt(std::clamp((to - grip.anchor) / (track.gain * ball->height), 0.0, 1.0)));
        break;
    case GripKind::Recovery: track.impacts = fiveDigits(*track.impacts * factor); break;
    case GripKind::Overshoot: changeOvershoot(track.follow->method, ratio - 1); break;
    case GripKind::Settling: retimeFollow(*track.follow, fiveDigits(factor)); break;
    }
}

void slideTrack(Project &project, TrackId id, Vec2 by)
{
    for (Track *track : tracksInStep(project, id))
        track->delay = snapToDecimal(track->delay + by.x);
    if (by.y != 0)
        remapValues(trackOf(project, id), 1, by.y);
}

std::vector<double> cycleTimes(const TrackShape &shape, std::size_t most)
{
    const Track &track = shape.track();
    const double duration = shape.animation().duration;
    std::vector<double> times;
    if (track.speed == 0)
        return times;
    const auto addEvery = [&](double curveSeconds) {
        const double period = curveSeconds / std::abs(track.speed);
        const double first = firstRepeat(track.delay, period);
        for (int n = 0; duration / period <= static_cast<double>(most) && first + n * period <= duration + instant; ++n)
            times.push_back(first + n * period);
    };
    std::visit(Overloaded{[](const KeyedCurve &) {}, [](const Formula &) {},
                          [&](const Wave &wave) { addEvery(wave.period); },
                          [&](const Noise &noise) { addEvery(1 / noise.frequency); },
                          [&](const Bounce &) {
                              times = shape.breaks(0, duration, most);
                              times = {times.begin() + 1, std::max(times.begin() + 1, times.end() - 1)};
                          }},
               shape.curve().source);
    return times;
}

} // namespace fliptween::edit
