#include "runtime/json/object_writer.h"
#include "runtime/playback/pose_data.h"
#include "runtime/playback/saved_player.h"

namespace fliptween::detail {
namespace {

/// A clock that has run for long, or a wild spring, may pass what a file can hold.
std::vector<double> savedNumbers(std::vector<double> numbers)
{
    for (double &number : numbers)
        number = std::clamp(finiteOrZero(number), -limits::magnitude, limits::magnitude);
    return numbers;
}

std::vector<double> savedFade(const Fade &fade)
{
    return savedNumbers({fade.from, fade.goal, fade.length, fade.elapsed});
}

/// Those whose bits are set.
template<std::size_t Size>
std::vector<std::string> namesIn(const std::bitset<Size> &bits, const std::vector<std::string> &names)
{
    std::vector<std::string> chosen;
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (bits[i])
            chosen.push_back(names[i]);
    }
    return chosen;
}

std::int64_t savedId(PlayId id)
{
    return static_cast<std::int64_t>(id);
}

class PlayerWriter {
public:
    explicit PlayerWriter(const Director &director) : m_director(director), m_scene(director.scene()) {}

    std::string write() const
    {
        const auto part = [this](ObjectWriter item, const auto &each) { return this->json(std::move(item), each); };
        const Mixer &mixer = m_director.mixer();
        const Machines &machines = m_director.machines();
        ObjectWriter out;
        out.add("format", std::string_view("fliptween-player")).add("version", 1);
        out.addUnless("speed", m_director.speed, 1).addUnless("paused", m_director.paused);
        std::vector<std::string> skins;
        for (const std::size_t skin : m_director.poseData().skins)
            skins.push_back(m_scene.skinNames.names()[skin]);
        out.addUnless("skins", skins)
            .add("lastPlay", savedId(mixer.lastId()))
            .add("current", savedId(m_director.current()));
        out.lines("plays", mixer.plays(), part).lines("interrupted", mixer.events().waiting(), part);
        out.lines("chases", m_director.chasers(), part).lines("inputs", m_scene.inputs, part);
        out.add("inputsChanged", machines.inputs.haveChanged).add("logic", std::int64_t{m_scene.logicDigest});
        out.addUnless("machinesStopped", machines.runs.size() < m_scene.machines.size());
        return out.lines("machines", machines.runs, part).finish();
    }

private:
    std::string json(ObjectWriter out, const Play &play) const
    {
        out.add("id", savedId(play.id)).add("animation", m_scene.animationNames.names()[play.animation]);
        out.addUnless("layer", play.role == Play::Role::Layer)
            .addUnless("finished", play.state == Play::State::Finished);
        out.addUnless("leaving", play.state == Play::State::Leaving).add("position", play.playhead.position());
        out.addUnless("moved", play.playhead.hasMoved()).addUnless("atEnd", play.playhead.isFinished());
        return out.add("fade", savedFade(play.fade)).add("speed", play.speed).add("fadeOut", play.fadeOut).finish();
    }

    std::string json(ObjectWriter out, const EventQueue::Interruption &waiting) const
    {
        const std::string_view animation =
            waiting.animation == noIndex ? std::string_view() : m_scene.animationNames.names()[waiting.animation];
        return out.add("id", savedId(waiting.play)).add("animation", animation).finish();
    }

    std::string json(ObjectWriter out, const Director::NodeChaser &entry) const
    {
        const Chaser::Progress progress = entry.chaser.progress();
        out.add("node", m_scene.nodeNames.names()[entry.node]);
        for (const auto &[key, trip] : {std::pair("x", progress.trips[0]), {"y", progress.trips[1]}})
            out.add(key,
                    savedNumbers({trip.from, trip.fromVelocity, trip.target, trip.elapsed, trip.value, trip.velocity}));
        if (progress.timeLeft)
            out.add("timeLeft", std::min(*progress.timeLeft, limits::magnitude));
        return out.add("flipped", progress.flipped).finish();
    }

    std::string json(ObjectWriter out, const InputInfo &input) const
    {
        const InputValues &inputs = m_director.machines().inputs;
        const auto index = static_cast<std::size_t>(&input - m_scene.inputs.data());
        out.add("name", input.name);
        if (input.kind != InputKind::Trigger)
            return out.add("value", inputs.values[index]).finish();
        const std::vector<std::string> users = namesIn(inputs.triggers[index].usedBy, m_scene.machineNames.names());
        return out.add("pending", inputs.triggers[index].secondsLeft).addUnless("usedBy", users).finish();
    }

    std::string json(ObjectWriter out, const StatePlay &play) const
    {
        if (play.lead != noIndex)
            out.add("lead", m_scene.animationNames.names()[play.lead])
                .add("duration", m_scene.animations[play.lead].duration);
        if (play.partner != noIndex)
            out.add("partner", m_scene.animationNames.names()[play.partner]).add("share", play.partnerShare);
        out.add("phase", play.phase).add("speed", play.speed).addUnless("moved", play.hasMoved);
        return out.add("fade", savedFade(play.fade)).finish();
    }

    std::string json(ObjectWriter out, const MachineRun &run) const
    {
        const CompiledMachine &machine = m_scene.machines[run.index];
        out.add("name", m_scene.machineNames.names()[run.index]).add("state", machine.stateNames[run.state]);
        out.add("started", run.hasStarted).add("mustChoose", run.mustChoose).add("holdEnd", run.holdEnd);
        out.addUnless("held", run.isHeld).addUnless("entered", namesIn(run.entered, machine.stateNames));
        out.addUnless("met", namesIn(run.met, machine.awaited))
            .add("direction", run.bearing.direction)
            .add("side", run.bearing.side);
        out.add("point", static_cast<int>(run.point)).addUnless("mirrored", run.isMirrored);
        out.lines("plays", run.plays(),
                  [this](ObjectWriter item, const StatePlay &play) { return json(std::move(item), play); });
        return out.finish();
    }

    const Director &m_director;
    const SceneData &m_scene;
};

} // namespace

std::string savePlayer(const Director &director)
{
    return PlayerWriter(director).write();
}

} // namespace fliptween::detail
