#include "runtime/playback/machine_run.h"

#include "runtime/motion/angle.h"

#include <utility>

namespace fliptween::detail {
namespace {

/// Cosines that differ by less are a tie.
constexpr double sameAngle = 1e-9;
/// Ties that the present point is not part of go to the earliest of these: sideways first, and up or down last.
constexpr std::array<std::size_t, compassPoints.size()> pointsByPreference{0, 4, 1, 3, 7, 5, 2, 6};

/// The nearest point that the state has, or if `mirrors`, that it can show by mirroring.
std::size_t nearestPoint(const CompiledState &state, Vec2 direction, bool mirrors, std::size_t present)
{
    const Vec2 way = direction * (1 / std::hypot(direction.x, direction.y));
    std::size_t nearest = present;
    double best = -2;
    const auto weigh = [&](std::size_t point) {
        if (state.motions[point].stops.empty() && (!mirrors || state.motions[mirroredPoint(point)].stops.empty()))
            return;
        const Vec2 along = unitVector(45 * static_cast<double>(point));
        if (const double cosine = along.x * way.x + along.y * way.y; cosine > best + sameAngle) {
            best = cosine;
            nearest = point;
        }
    };
    weigh(present);
    std::ranges::for_each(pointsByPreference, weigh);
    return nearest;
}

/// Of a formula's value, so that sums and products of it stay finite.
double moderated(double value)
{
    return std::abs(value) < 1 / limits::magnitude ? 0 : std::clamp(value, -limits::magnitude, limits::magnitude);
}

} // namespace

/// What one choice reads.
struct MachineRun::ChoiceContext {
    const SceneData &scene;
    const CompiledMachine &machine;
    const InputValues &inputs;
    const MachineRun *mirroring = nullptr;
};

MachineRun::MachineRun(const SceneData &scene, std::size_t machine, const InputValues &inputs)
    : index(machine), state(scene.machines[machine].states.size() - 1)
{
    const double art = scene.machines[machine].artDirection;
    bearing = {{art, 0}, art};
    point = art > 0 ? 0 : mirroredPoint(0);
    enter(state, {scene, scene.machines[machine], inputs});
}

Obstacle MachineRun::obstacleTo(std::size_t candidate, const SceneData &scene, const InputValues &inputs) const
{
    const CompiledState &wanted = scene.machines[index].states[candidate];
    if (!wanted.from[state])
        return Obstacle::From;
    if (wanted.when && wanted.when->of(inputs.values) == 0)
        return Obstacle::When;
    if (wanted.on != noIndex && !inputs.triggers[wanted.on].isPendingFor(index))
        return Obstacle::On;
    return wanted.after != noIndex && !met[wanted.after] ? Obstacle::After : Obstacle::None;
}

void MachineRun::follow(const ChoiceContext &now)
{
    const auto &facing = now.machine.facing;
    if (!facing) {
        bearing = now.mirroring ? now.mirroring->bearing : bearing;
        return;
    }
    const Vec2 direction{moderated(facing->x.of(now.inputs.values)),
                         facing->y ? moderated(facing->y->of(now.inputs.values)) : 0};
    if (direction != Vec2{})
        bearing.direction = direction;
    if (direction.x != 0)
        bearing.side = std::copysign(1.0, direction.x);
}

void MachineRun::turn(const ChoiceContext &now)
{
    const CompiledState &own = now.machine.states[state];
    if (!own.hasCompass()) {
        isMirrored = !now.mirroring && bearing.side != now.machine.artDirection;
        point = bearing.side > 0 ? 0 : mirroredPoint(0);
        return;
    }
    // Only one machine mirrors. The others see their directions through its mirror.
    const double across = now.mirroring && now.mirroring->isMirrored ? -1 : 1;
    point = nearestPoint(own, {across * bearing.direction.x, bearing.direction.y}, !now.mirroring, point);
    isMirrored = own.motions[point].stops.empty();
}

void MachineRun::turnIfFree(const ChoiceContext &now)
{
    // A new scene may have taken the point away.
    const CompiledState &own = now.machine.states[state];
    if (!isHeld || (own.hasCompass() && own.motions[isMirrored ? mirroredPoint(point) : point].stops.empty()))
        turn(now);
}

void MachineRun::tune(const ChoiceContext &now)
{
    const CompiledState &own = now.machine.states[state];
    const std::size_t shown = isMirrored ? mirroredPoint(point) : point;
    present().weigh(own.motions[own.hasCompass() ? shown : 0], now.inputs.values);
    present().speed = own.speed ? std::max(0.0, moderated(own.speed->of(now.inputs.values))) : 1;
}

void MachineRun::enter(std::size_t next, const ChoiceContext &now)
{
    state = next;
    met.reset();
    present() = {};
    turn(now);
    tune(now);
    startHold(now);
}

void MachineRun::startHold(const ChoiceContext &now)
{
    const CompiledState &own = now.machine.states[state];
    const StatePlay &play = present();
    isHeld = (own.holdsToEnd || own.holdsUntil != noIndex) && play.passLength(now.scene) > instant;
    holdEnd.reset();
    // An animation that has ended fires no more, so that ends a wait for an event too.
    if (isHeld && !now.scene.animations[play.lead].repeats())
        holdEnd = 1;
    else if (isHeld && own.holdsToEnd)
        holdEnd = play.phase + 1;
}

std::size_t MachineRun::winner(const ChoiceContext &now) const
{
    const std::vector<CompiledState> &states = now.machine.states;
    for (std::size_t i = 0; i < states.size(); ++i) {
        if ((i != state || states[i].on != noIndex) && !entered[i]
            && obstacleTo(i, now.scene, now.inputs) == Obstacle::None)
            return i;
        if (i == state && (isHeld || (states[i].stay && states[i].stay->of(now.inputs.values) != 0)))
            return noIndex;
    }
    // The last state was passed through already, and there is nowhere else to go.
    return states.size() - 1;
}

void MachineRun::choose(const SceneData &scene, InputValues &inputs, const MachineRun *mirroring, EventQueue &events)
{
    const ChoiceContext now{scene, scene.machines[index], inputs, mirroring};
    const std::vector<CompiledState> &states = now.machine.states;
    mustChoose = false;
    if (inputs.haveChanged)
        entered.reset();
    follow(now);
    if (!hasStarted)
        enter(state, now);

    std::size_t next = winner(now);
    if (next == noIndex && hasStarted) {
        turnIfFree(now);
        tune(now);
        return;
    }
    const MachineRun before = *this;
    for (; next != noIndex; next = winner(now)) {
        entered.set(next);
        if (states[next].on != noIndex)
            inputs.triggers[states[next].on].usedBy.set(index);
        point = before.point;
        enter(next, now);
    }
    const std::string_view name = scene.machineNames.names()[index];
    if (!std::exchange(hasStarted, true)) {
        events.push(StateEventKind::Entered, name, now.machine.stateNames[state]);
        return;
    }
    if (state == before.state && states[state].on == noIndex && !isHeld) {
        // It came back through states that do not show, and so was never seen to leave.
        present() = before.present();
        met = before.met;
        tune(now);
        return;
    }
    events.push(StateEventKind::Left, name, now.machine.stateNames[before.state]);
    events.push(StateEventKind::Entered, name, now.machine.stateNames[state]);
    if (state != before.state && states[state].sync != noIndex && states[state].sync == states[before.state].sync) {
        present().takePhaseOf(before.present(), scene);
        startHold(now);
    }
    const std::size_t lead = present().lead;
    fadeFrom(before.plays(),
             states[state].fade.value_or(lead == noIndex ? now.machine.fade : scene.animations[lead].fade));
}

void MachineRun::fadeFrom(std::span<const StatePlay> earlier, double seconds)
{
    StatePlay incoming = present();
    playCount = 0;
    if (seconds > instant) {
        const auto weightOf = [](const StatePlay &play) { return play.fade.weight(); };
        // Of those that are equally faint but for rounding, the oldest goes.
        const auto isFaintest = [&](const StatePlay &play) {
            return weightOf(play) <= weightOf(*std::ranges::min_element(earlier, {}, weightOf)) + 1e-9;
        };
        const StatePlay *dropped = earlier.size() == mostPlays ? &*std::ranges::find_if(earlier, isFaintest) : nullptr;
        const double total = 1 - (dropped ? weightOf(*dropped) : 0);
        // All leave together, from the share that each has now, so the sum stays 1.
        for (const StatePlay &play : earlier) {
            if (&play == dropped)
                continue;
            StatePlay &leaving = allPlays[playCount++] = play;
            leaving.fade = Fade(weightOf(play) / total);
            leaving.fade.start(0, seconds);
        }
        incoming.fade = Fade(0);
        incoming.fade.start(1, seconds);
    }
    allPlays[playCount++] = incoming;
}

double MachineRun::timeToNextChoice(const SceneData &scene, double most) const
{
    const StatePlay &play = present();
    const CompiledMachine &machine = scene.machines[index];
    const double held = holdEnd ? (*holdEnd - play.phase) * play.passLength(scene) : 0;
    if (holdEnd && held <= instant)
        return 0;
    if (play.speed == 0)
        return most;
    if (holdEnd)
        most = std::min(most, held / play.speed);
    if (play.lead == noIndex || met.count() == machine.awaited.size())
        return most;
    const CompiledAnimation &lead = scene.animations[play.lead];
    const double pace = play.leadPace(scene);
    // What one period does not bring, no later one does.
    play.playheadIn(lead).move(std::min(distanceAt(pace, most), lead.period() + instant),
                               [&](const Cue &cue, double along) {
                                   const std::size_t awaited = machine.awaitedIndex(cue.name);
                                   const bool isNews = awaited != noIndex && !met[awaited];
                                   most = isNews ? std::min(most, std::max(0.0, along) / pace) : most;
                                   return !isNews;
                               });
    return most;
}

void MachineRun::fireCues(const SceneData &scene, double seconds, bool endsHold, EventQueue *events)
{
    const StatePlay &play = present();
    const CompiledAnimation &lead = scene.animations[play.lead];
    const double pace = play.leadPace(scene);
    const CompiledMachine &machine = scene.machines[index];
    Playhead playhead = play.playheadIn(lead);
    const double from = playhead.position();
    const double distance = distanceAt(pace, seconds);
    playhead.move(events ? distance : std::min(distance, lead.period() + instant), [&](const Cue &cue, double along) {
        if (endsHold && cue.time <= instant && from + along > instant && along >= distance - 2 * instant)
            return false;
        if (const std::size_t awaited = machine.awaitedIndex(cue.name); awaited != noIndex) {
            mustChoose = mustChoose || !met[awaited];
            met.set(awaited);
            isHeld = isHeld && awaited != machine.states[state].holdsUntil;
        }
        return !events || events->meet(along / pace, cue, play.lead, PlayId::None);
    });
    if (events)
        events->endPlayhead();
}

void MachineRun::advance(const SceneData &scene, double seconds, bool isSilent, EventQueue &events)
{
    StatePlay &play = present();
    const double passesLeft = holdEnd.value_or(0) - (play.phase + seconds * play.passesPerSecond(scene));
    const bool endsHold = holdEnd && passesLeft * play.passLength(scene) <= instant;
    if (play.lead != noIndex)
        fireCues(scene, seconds, endsHold, isSilent ? nullptr : &events);
    for (StatePlay &each : std::span(allPlays).first(playCount))
        each.advance(seconds, scene);
    if (endsHold) {
        // The cues that start a loop's next pass were kept back. They fire only if the state stays.
        if (play.lead != noIndex && scene.animations[play.lead].repeats()) {
            play.phase = *holdEnd;
            play.hasMoved = play.playheadIn(scene.animations[play.lead]).position() > instant;
        }
        isHeld = false;
        mustChoose = true;
    }
    if (!isHeld)
        holdEnd.reset();
    if (seconds > instant)
        entered.reset();
    if (playCount > 1 && play.fade.isOver()) {
        allPlays.front() = play;
        playCount = 1;
    }
}

} // namespace fliptween::detail
