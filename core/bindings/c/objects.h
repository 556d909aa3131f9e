#pragma once

#include "bindings/c/handles.h"

#include <fliptween/draw_list.h>
#include <fliptween/fliptween.h>
#include <fliptween/player.h>

// What the handles of scenes and players stand for.

namespace fliptween::c {

struct SceneObject {
    static constexpr HandleKind kind = HandleKind::Scene;
    Scene scene;
};

class PlayerObject {
public:
    static constexpr HandleKind kind = HandleKind::Player;

    explicit PlayerObject(Scene scene) : m_player(std::move(scene)) {}

    const Player &read() const { return m_player; }
    Player &change()
    {
        m_listedAt.reset();
        return m_player;
    }
    const Pose &pose() { return m_player.pose(); }
    /// It is built once for a frame's drawing, points and boxes. Throws Error if `placement` is not finite.
    const DrawList &drawList(const fliptween_matrix *placement);

    void advance(double seconds);
    /// The last step's events and changes of state, merged in order.
    std::optional<fliptween_event> nextEvent();

private:
    Player m_player;
    DrawList m_list;
    std::optional<Matrix> m_listedAt;
    /// Those that are not polled yet.
    std::span<const Event> m_events;
    std::span<const StateEvent> m_changes;
    std::size_t m_polledEvents = 0;
};

} // namespace fliptween::c
