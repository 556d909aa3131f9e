#include "runtime/json/field_reader.h"
#include "runtime/model/rules/rule_checker.h"
#include "runtime/playback/pose_data.h"
#include "runtime/playback/saved_player.h"

namespace fliptween::detail {
namespace {

/// Reads each object of the list `key`.
template<class Read>
void readEach(ObjectReader &owner, std::string_view key, Read read)
{
    owner.list(key, [&](ObjectReader &in) {
        read(in);
        return in.finish();
    });
}

/// The value of `key`, or `absent`.
template<class T>
T savedValue(ObjectReader &in, std::string_view key, T absent = {})
{
    in.optional(key, absent);
    return absent;
}

/// A bit for each of `names` that is among the saved ones.
template<std::size_t Size>
void readBits(const std::vector<std::string> &saved, const std::vector<std::string> &names, std::bitset<Size> &bits)
{
    for (std::size_t i = 0; i < names.size(); ++i)
        bits[i] = std::ranges::count(saved, names[i]) > 0;
}

class PlayerReader {
public:
    explicit PlayerReader(Scene scene) : m_director(std::move(scene)), m_scene(m_director.scene()) {}

    Director read(std::string_view text)
    {
        const JsonValue root = JsonValue::parse(text);
        ReadContext context;
        ObjectReader in({root, {}, context});
        if (savedValue<std::string>(in, "format") != "fliptween-player" || savedValue<int>(in, "version") != 1)
            throw Error("this is not a player that Player::save wrote, or is from a later release");
        in.optional("speed", m_director.speed);
        in.optional("paused", m_director.paused);
        for (const std::string &name : savedValue<std::vector<std::string>>(in, "skins")) {
            if (const std::size_t skin = m_scene.skinNames.find(name); skin != noIndex)
                m_director.poseData().wear(skin, true);
        }
        readPlays(in);
        readEach(in, "chases", [this](ObjectReader &item) { readChase(item); });
        readEach(in, "inputs", [this](ObjectReader &item) { readInput(item); });
        Machines &machines = m_director.machines();
        in.optional("inputsChanged", machines.inputs.haveChanged);
        machines.inputs.haveChanged |= savedValue<std::int64_t>(in, "logic") != m_scene.logicDigest;
        machines.start(m_scene);
        readEach(in, "machines", [this](ObjectReader &item) { readMachine(item); });
        if (savedValue<bool>(in, "machinesStopped"))
            machines.runs.clear();
        in.finish();
        std::ranges::move(m_rules.takeProblems(), std::back_inserter(context.problems));
        if (!context.problems.empty())
            throw ProjectError(std::move(context.problems));
        return std::move(m_director);
    }

private:
    double number(ObjectReader &in, std::string_view key, double low, double high = limits::magnitude)
    {
        const double value = savedValue(in, key, std::clamp(0.0, low, high));
        m_rules.inRange({in.field().place, key}, value, low, high);
        return std::clamp(value, low, high);
    }

    PlayId id(ObjectReader &in, std::string_view key, double most)
    {
        return static_cast<PlayId>(static_cast<std::uint64_t>(number(in, key, 0, most)));
    }

    /// `noIndex` if the scene has lost it.
    static std::size_t named(ObjectReader &in, std::string_view key, const NameTable &names)
    {
        return names.find(savedValue<std::string>(in, key));
    }

    Fade readFade(ObjectReader &in, double heaviest)
    {
        Fade fade(0);
        if (const auto field = in.takeRequired("fade")) {
            field->readTuple(fade.from, fade.goal, fade.length, fade.elapsed);
            for (const double weight : {fade.from, fade.goal})
                m_rules.inRange(field->place, weight, 0, heaviest);
            m_rules.atLeast(field->place, std::min(fade.length, fade.elapsed), 0);
        }
        return fade;
    }

    void readPlays(ObjectReader &in)
    {
        Mixer &mixer = m_director.mixer();
        const PlayId last = id(in, "lastPlay", limits::magnitude);
        const auto most = static_cast<double>(last);
        m_director.setCurrent(id(in, "current", most));
        std::vector<Play> plays;
        const auto interrupt = [&](PlayId play, std::size_t animation) {
            mixer.events().interrupt(m_scene, {play, animation});
        };
        readEach(in, "interrupted", [&](ObjectReader &item) {
            const PlayId play = id(item, "id", most);
            interrupt(play, named(item, "animation", m_scene.animationNames));
        });
        readEach(in, "plays", [&](ObjectReader &item) {
            static const CompiledAnimation lost;
            const PlayId own = id(item, "id", most);
            const std::size_t animation = named(item, "animation", m_scene.animationNames);
            const Play play =
                readPlay(item, own, animation, animation == noIndex ? lost : m_scene.animations[animation]);
            if (animation != noIndex)
                plays.push_back(play);
            else if (play.state == Play::State::Active)
                interrupt(own, noIndex);
        });
        mixer.resume(plays, last);
    }

    Play readPlay(ObjectReader &in, PlayId own, std::size_t index, const CompiledAnimation &animation)
    {
        Playhead playhead(animation, 0);
        const auto position = savedValue<double>(in, "position");
        const auto hasMoved = savedValue<bool>(in, "moved");
        playhead.resume(position, hasMoved, savedValue<bool>(in, "atEnd"));
        const Play::Role role = savedValue<bool>(in, "layer") ? Play::Role::Layer : Play::Role::Base;
        Play play{own,
                  index,
                  playhead,
                  readFade(in, limits::magnitude),
                  savedValue(in, "speed", 1.0),
                  number(in, "fadeOut", 0),
                  role};
        if (savedValue<bool>(in, "finished"))
            play.state = Play::State::Finished;
        if (savedValue<bool>(in, "leaving"))
            play.state = Play::State::Leaving;
        return play;
    }

    void readChase(ObjectReader &in)
    {
        const std::size_t node = named(in, "node", m_scene.nodeNames);
        Chaser::Progress progress;
        for (const auto &[key, trip] : {std::pair("x", progress.trips.data()), {"y", &progress.trips[1]}}) {
            if (const auto field = in.takeRequired(key))
                field->readTuple(trip->from, trip->fromVelocity, trip->target, trip->elapsed, trip->value,
                                 trip->velocity);
            trip->elapsed = std::max(0.0, trip->elapsed);
        }
        if (in.has("timeLeft"))
            progress.timeLeft = number(in, "timeLeft", 0);
        in.optional("flipped", progress.flipped);
        if (node != noIndex)
            m_director.chaserOf(node).resume(progress);
    }

    void readInput(ObjectReader &in)
    {
        const std::size_t input = named(in, "name", m_scene.inputNames);
        const auto value = savedValue<std::optional<double>>(in, "value");
        InputValues::Trigger trigger{savedValue(in, "pending", -1.0)};
        readBits(savedValue<std::vector<std::string>>(in, "usedBy"), m_scene.machineNames.names(), trigger.usedBy);
        if (input != noIndex && m_scene.inputs[input].kind == InputKind::Trigger)
            m_director.machines().inputs.triggers[input] = trigger;
        else if (input != noIndex && value)
            m_director.machines().set(m_scene, input, *value);
    }

    /// Sets `hasChanged` if the scene's animations are no longer those that were saved.
    StatePlay readStatePlay(ObjectReader &in, bool &hasChanged)
    {
        StatePlay play;
        play.lead = named(in, "lead", m_scene.animationNames);
        play.partner = named(in, "partner", m_scene.animationNames);
        const double share = number(in, "share", 0, 0.5);
        play.partnerShare = play.partner == noIndex ? 0 : share;
        play.phase = number(in, "phase", 0, 4);
        play.speed = number(in, "speed", 0);
        in.optional("moved", play.hasMoved);
        play.fade = readFade(in, 1 + instant);
        hasChanged |= (in.has("lead") && play.lead == noIndex) || (in.has("partner") && play.partner == noIndex);

        // Seconds into the pass are kept, as they are for the game's own plays.
        const double was = number(in, "duration", 0);
        if (play.lead != noIndex && m_scene.animations[play.lead].duration != was) {
            const CompiledAnimation &lead = m_scene.animations[play.lead];
            const double passes =
                lead.repeats() ? std::fmod(play.phase, lead.period() / lead.duration) : std::min(play.phase, 1.0);
            play.phase = std::min(passes * was / std::max(lead.duration, instant), 3.0);
            hasChanged = true;
        }
        return play;
    }

    void readMachine(ObjectReader &in)
    {
        const std::size_t index = named(in, "name", m_scene.machineNames);
        const auto state = savedValue<std::string>(in, "state");
        const auto hasStarted = savedValue<bool>(in, "started");
        auto mustChoose = savedValue<bool>(in, "mustChoose");
        const auto holdEnd = in.has("holdEnd") ? std::optional(number(in, "holdEnd", 0, 3)) : std::nullopt;
        const auto isHeld = savedValue<bool>(in, "held");
        const auto entered = savedValue<std::vector<std::string>>(in, "entered");
        const auto met = savedValue<std::vector<std::string>>(in, "met");
        const Bearing bearing{savedValue(in, "direction", Vec2{1, 0}), std::copysign(1.0, savedValue(in, "side", 1.0))};
        m_rules.require(std::hypot(bearing.direction.x, bearing.direction.y) >= 1 / limits::magnitude,
                        {in.field().place, "direction"}, "must not be 0");
        const auto point = static_cast<std::size_t>(number(in, "point", 0, compassPoints.size() - 1));
        const auto isMirrored = savedValue<bool>(in, "mirrored");
        std::vector<StatePlay> plays;
        readEach(in, "plays", [&](ObjectReader &item) { plays.push_back(readStatePlay(item, mustChoose)); });
        const bool fits = !plays.empty() && plays.size() <= MachineRun::mostPlays;
        m_rules.require(fits, {in.field().place, "plays"},
                        "must have from 1 to " + std::to_string(MachineRun::mostPlays));
        if (index == noIndex || !fits)
            return;

        const CompiledMachine &machine = m_scene.machines[index];
        MachineRun &run = m_director.machines().runs[index];
        if (machine.facing || index != m_scene.mirroringMachine)
            run.bearing = bearing;
        // A machine whose state is gone starts again, and still looks the same way.
        const auto found = std::ranges::find(machine.stateNames, state);
        if (found == machine.stateNames.end())
            return;
        run.state = static_cast<std::size_t>(found - machine.stateNames.begin());
        run.point = point;
        run.isMirrored = isMirrored && index == m_scene.mirroringMachine;
        run.hasStarted = hasStarted;
        run.mustChoose = mustChoose || !hasStarted;
        readBits(met, machine.awaited, run.met);
        readBits(entered, machine.stateNames, run.entered);
        // The state may have another hold by now, or none.
        const CompiledState &own = machine.states[run.state];
        run.isHeld =
            isHeld && (own.holdsToEnd ? holdEnd.has_value() : own.holdsUntil != noIndex && !run.met[own.holdsUntil]);
        run.holdEnd = run.isHeld ? holdEnd : std::nullopt;
        std::ranges::copy(plays, run.allPlays.begin());
        run.playCount = plays.size();
    }

    Director m_director;
    const SceneData &m_scene;
    RuleChecker m_rules;
};

} // namespace

Director restorePlayer(std::string_view saved, Scene scene)
{
    if (saved.size() > limits::savedPlayerMegabytes << 20)
        throw Error("a saved player is at most " + std::to_string(limits::savedPlayerMegabytes) + " MB");
    return PlayerReader(std::move(scene)).read(saved);
}

} // namespace fliptween::detail
