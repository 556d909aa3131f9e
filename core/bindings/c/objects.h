#pragma once

#include "bindings/c/handles.h"

#include <fliptween/crowd.h>
#include <fliptween/draw_list.h>
#include <fliptween/fliptween.h>

#include <mutex>

// What the handles of scenes, players and crowds stand for.

namespace fliptween::c {

struct SceneObject {
    static constexpr HandleKind kind = HandleKind::Scene;
    Scene scene;
};

class PlayerObject;

struct CrowdObject {
    static constexpr HandleKind kind = HandleKind::Crowd;

    explicit CrowdObject(Scene scene) : crowd(std::move(scene)) {}

    Crowd crowd;
    /// For each member, what its player's handle stands for, while it has one.
    std::vector<std::weak_ptr<PlayerObject>> handles;
    /// Those that no thread is drawing with.
    std::vector<QuadWriter> idleWriters;
    std::mutex writersMutex;
};

/// A player that is alone, or is a member of a crowd.
class PlayerObject {
public:
    static constexpr HandleKind kind = HandleKind::Player;

    explicit PlayerObject(Scene scene) : m_player(std::move(scene)) {}

    const Player &read() { return player(); }
    Player &change()
    {
        m_listedAt.reset();
        return player();
    }
    /// Both throw Error if that would give a member another scene than its crowd's.
    void setScene(const Scene &scene);
    void copyFrom(const Player &other);

    const Pose &pose() { return player().pose(); }
    /// It is built once for a frame's drawing, points and boxes. Throws Error if `placement` is not finite.
    const DrawList &drawList(const fliptween_matrix *placement);

    void advance(double seconds);
    /// After a step, polling starts again.
    void rewindEvents() { m_polledEvents = m_polledChanges = 0; }
    /// The last step's events and changes of state, merged in order.
    std::optional<fliptween_event> nextEvent();

    /// Makes it the crowd's last member. Throws Error if it is in a crowd already.
    void join(const std::shared_ptr<CrowdObject> &crowd);
    void moveTo(std::uint32_t member) { m_member = member; }
    /// Takes back the player that its crowd has removed.
    void leave(Player own);

private:
    Player &player() { return m_crowd ? m_crowd->crowd.player(m_member) : m_player; }

    /// Moved from, while it is in a crowd.
    Player m_player;
    std::shared_ptr<CrowdObject> m_crowd;
    std::uint32_t m_member = 0;
    DrawList m_list;
    std::optional<Matrix> m_listedAt;
    std::size_t m_polledEvents = 0;
    std::size_t m_polledChanges = 0;
};

/// Throws Error if it is not finite.
Matrix placementOf(const fliptween_matrix &matrix);

} // namespace fliptween::c
