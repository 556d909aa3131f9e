#pragma once

#include <fliptween/pose.h>

#include <cstdint>

namespace fliptween {

namespace detail {
class Director;
}

/// One run of one animation. A player never reuses an id.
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
    PlayId play = PlayId::None;

    bool operator==(const Event &) const = default;
};

/// Plays and mixes a scene's animations for one character. One thread at a time.
/// Unknown names or indexes, and numbers that are not finite, throw Error, and change nothing.
/// Calls with the id of a play that has left the mix do nothing.
class Player {
public:
    /// A step reports no more events than this; see `missedEvents`.
    static constexpr std::size_t maxEventsPerStep = 1'000'000;

    explicit Player(Scene scene);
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

    /// These act on the whole player: plays, fades and chases.
    void pause();
    void resume();
    bool isPaused() const;
    void setSpeed(double speed);
    double speed() const;
    /// Turns every playhead round. Fades and chases still run forwards.
    void reverse() { setSpeed(-speed()); }

    /// Moves time on, and returns what happened since the last call, in order. The span lasts
    /// until the next `advance`, and other calls on the player do not disturb it.
    std::span<const Event> advance(double seconds);
    /// Whether the last step was so long that it passed `maxEventsPerStep`, and was cut short.
    bool missedEvents() const;

    /// The present mix.
    const Pose &pose();

private:
    std::unique_ptr<detail::Director> m_director;
};

} // namespace fliptween
