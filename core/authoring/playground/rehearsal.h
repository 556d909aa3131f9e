#pragma once

#include "authoring/playground/body.h"
#include "runtime/editing/compiled_project.h"

#include <deque>
#include <functional>

namespace fliptween {

/// A character that is played frame by frame, with a record of what the user did in the last seconds.
/// Only that is recorded, so an edited project plays the same keys again with its own result.
class Rehearsal {
public:
    static constexpr double keptSeconds = 10;

    /// Something that the user does besides holding keys. It finds its parts in the project of the moment, by id.
    using Action = std::function<void(Player &, const Project &)>;

    /// A machine's state after a frame, and whether that frame entered it.
    struct Outcome {
        std::size_t state;
        bool enters;
    };

    /// One frame of the record.
    struct Frame {
        double seconds;
        HeldKeys keys;
        std::vector<Action> actions;
        /// One for each machine.
        std::vector<Outcome> outcomes = {};
    };

    explicit Rehearsal(CompiledProject scene);

    const CompiledProject &scene() const { return m_scene; }
    /// Plays the record again in that version of the project, up to the same frame.
    void setScene(CompiledProject scene);
    /// They are no part of the record.
    void wear(const std::vector<std::string> &skins);

    /// These two drop the frames after the present one. The action shows at once, and counts for the next frame.
    void act(Action action);
    std::span<const Event> record(double seconds, HeldKeys keys);
    /// Plays the next recorded frame. There must be one.
    std::span<const Event> replay();
    /// Goes to the moment after `position` recorded frames.
    void seek(std::size_t position);

    const std::deque<Frame> &frames() const { return m_frames; }
    std::size_t position() const { return m_position; }
    Player &player() { return m_now.player; }
    const Player &player() const { return m_now.player; }
    const Body &body() const { return m_now.body; }

private:
    struct Moment {
        Player player;
        Body body;
    };

    /// Does the frame's actions, unless they `haveBeenDone`, and then its step.
    std::span<const Event> play(Moment &moment, Frame &frame, bool haveBeenDone = false) const;
    bool isRooted(const Player &player) const;

    CompiledProject m_scene;
    /// Before the first kept frame, and after `m_position` of them.
    Moment m_oldest, m_now;
    std::deque<Frame> m_frames;
    std::size_t m_position = 0;
    std::vector<Action> m_nextActions;
};

} // namespace fliptween
