#pragma once

#include <fliptween/pose.h>

#include <cstdint>

namespace fliptween {

namespace detail {
class Director;
}

/// One run of one animation. A player never reuses an id, unless it is put back to an earlier copy of itself.
enum class PlayId : std::uint64_t { None = 0 };

struct PlayOptions {
    /// Seconds of fade. By default the animation's own, or else the project's.
    std::optional<double> fade = {};
    double weight = 1;
    /// Below 0 plays backwards.
    double speed = 1;
    /// By default 0, or the end for a `once` animation that plays backwards.
    std::optional<double> start = {};
};

enum class EventKind {
    /// An event of the animation, of a clip's frame or of a bounce's impact.
    Named,
    /// Each play ends in exactly one of these two.
    Finished,
    Interrupted,
    /// A node reached the target of `Player::moveTo`.
    Arrived,
};

struct Event {
    EventKind kind = EventKind::Named;
    /// Empty unless `Named`.
    std::string_view name;
    /// The node that it came from. Empty for the animation's own events and ends.
    std::string_view node;
    std::string_view animation;
    /// `None` for an animation that a machine plays.
    PlayId play = PlayId::None;

    bool operator==(const Event &) const = default;
};

enum class StateEventKind { Left, Entered };

/// A machine left or entered a state. Later releases add members here, so read them by name, and do not unpack it.
struct StateEvent {
    StateEventKind kind = StateEventKind::Entered;
    std::string_view machine;
    std::string_view state;
    /// How many of the step's `Event`s came before it.
    std::size_t eventsBefore = 0;
};

/// Plays and mixes a scene's animations for one character. One thread at a time.
/// The scene's machines, if it has any, choose animations from the inputs. Their pose takes the place of the rest pose
/// under what the game plays itself: `play` covers it until `stop`, `blend` mixes with it, and `layer` adds to it.
/// Unknown names or indexes, and numbers that are not finite, throw Error, and change nothing.
/// Calls with the id of a play that has left the mix do nothing.
class Player {
public:
    /// A step reports no more events than this; see `missedEvents`.
    static constexpr std::size_t maxEventsPerStep = 1'000'000;

    /// A step in which the machines choose more often than this is cut short too.
    static constexpr std::size_t maxChoicesPerStep = 100'000;

    explicit Player(Scene scene);
    /// A copy goes on exactly as the original would, and gives out the same ids. Assigning one player of a scene to
    /// another allocates nothing once it has held as much before, which suits rollback.
    Player(const Player &other);
    Player &operator=(const Player &other);
    Player(Player &&other) noexcept;
    Player &operator=(Player &&other) noexcept;
    ~Player();

    /// Cross-fades to `animation`, interrupting all that play but the additive layers.
    /// With nothing to fade from, it starts at full weight unless `options` give a fade.
    PlayId play(std::string_view animation, const PlayOptions &options = {});
    /// Plays `animation` beside the others. Weights that sum past 1 are scaled down to 1, and
    /// the rest pose makes up a smaller sum.
    PlayId blend(std::string_view animation, const PlayOptions &options = {});
    /// Adds the difference between `animation` and the rest pose on top of the mix.
    /// The layer fades out when it finishes.
    PlayId layer(std::string_view animation, const PlayOptions &options = {});
    /// The same three, without looking a name up.
    PlayId playByIndex(AnimationIndex animation, const PlayOptions &options = {});
    PlayId blendByIndex(AnimationIndex animation, const PlayOptions &options = {});
    PlayId layerByIndex(AnimationIndex animation, const PlayOptions &options = {});
    /// Interrupts a play, and fades it out.
    void stop(PlayId play, double fade = 0);

    void setWeight(PlayId play, double weight, double fade = 0);
    void setSpeed(PlayId play, double speed);
    /// Fires no events.
    void seek(PlayId play, double time);

    /// The latest `play`, or the animation that followed it.
    PlayId current() const;
    /// Both are empty once the play has left the mix.
    std::string_view animation(PlayId play) const;
    std::optional<AnimationIndex> animationIndex(PlayId play) const;
    /// The playhead, from 0 to the animation's duration.
    double time(PlayId play) const;
    double weight(PlayId play) const;
    /// Whether a `once` animation stands at the end that it last ran into.
    bool isFinished(PlayId play) const;

    /// Sends a node to `target`, in its parent's coordinates, as the node's `chase` says.
    /// A node without one follows on a critically damped spring. Giving the present target again
    /// does nothing, so this may be called on every frame.
    void moveTo(std::string_view node, Vec2 target);
    void moveToByIndex(NodeIndex node, Vec2 target);

    /// Puts a skin on, over those that are on already, or takes it off. What plays goes on as it was.
    void setSkin(std::string_view name, bool isOn = true);
    void clearSkins();

    /// Sets a number, or a switch, for which all but 0 is on. The machines see it with the next `advance`.
    /// Giving the present value again does nothing, so this may be called on every frame.
    void setInput(std::string_view name, double value);
    void setInputByIndex(InputIndex input, double value);
    /// Makes a trigger pending, from the start of the next `advance`.
    void fire(std::string_view trigger);
    void fireByIndex(InputIndex trigger);
    /// For a trigger, 1 while it is pending and no machine has used it.
    double input(std::string_view name) const;
    double inputByIndex(InputIndex input) const;

    /// A machine's present state. Empty while the machines are stopped.
    std::string_view state(std::string_view machine) const;
    std::string_view stateByIndex(MachineIndex machine) const;
    /// Whether a machine's facing mirrors the pose about x = 0. `NodePose::world` includes that.
    bool isMirrored() const;
    /// Takes the machines' pose away at once, without events. The player then acts as if the scene had none.
    void stopMachines();
    /// Starts each machine afresh, as a new player does. The inputs stay as they are.
    void startMachines();

    /// These act on the whole player: machines, plays, fades and chases.
    void pause();
    void resume();
    bool isPaused() const;
    void setSpeed(double speed);
    double speed() const;
    /// Turns every playhead round. Fades and chases still run forwards.
    void reverse() { setSpeed(-speed()); }

    /// Moves time on, and returns what happened since the last call, in order. The span lasts
    /// until the next `advance`, and other calls on the player do not disturb it.
    /// Machines only run forwards: while they run, a step that goes back throws Error.
    std::span<const Event> advance(double seconds);
    /// What the last step returned.
    std::span<const Event> events() const;
    /// The states that the last step left and entered, in order. The span lasts as that of `advance` does.
    std::span<const StateEvent> stateEvents() const;
    /// Whether the last step was so long that it passed `maxEventsPerStep` or `maxChoicesPerStep`, and was cut short.
    bool missedEvents() const;

    /// The present mix.
    const Pose &pose();

    const Scene &scene() const;
    /// Goes on in another scene, such as a newer export. Animations, times, states, inputs, chases and skins are kept
    /// by name. A play whose animation is gone is interrupted, and a machine whose state is gone starts afresh. Look
    /// index handles up again afterwards.
    void setScene(Scene scene);
    /// All that the player remembers, as text for a saved game.
    std::string save() const;
    /// Goes on from what `save` gave, by the rules of `setScene` if the scene has changed since.
    /// Throws Error, and changes nothing, if the text is damaged.
    void restore(std::string_view saved);

private:
    friend struct detail::Access;
    std::unique_ptr<detail::Director> m_director;
};

} // namespace fliptween
