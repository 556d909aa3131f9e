#include "bindings/c/objects.h"

#include "bindings/c/boundary.h"
#include "runtime/model/arguments.h"

namespace fliptween::c {

Matrix placementOf(const fliptween_matrix &matrix)
{
    const auto [a, b, c, d, e, f] = matrix;
    return detail::checkedPlacement({a, b, c, d, e, f}, "the placement");
}

void PlayerObject::setScene(const Scene &scene)
{
    if (m_crowd)
        throw Error("a member plays its crowd's scene; give the crowd the new one");
    change().setScene(scene);
}

void PlayerObject::copyFrom(const Player &other)
{
    // Copies of a scene share their data.
    if (m_crowd && &other.scene().stage() != &m_crowd->crowd.scene().stage())
        throw Error("a member plays its crowd's scene, and cannot copy a player of another");
    change() = other;
}

void PlayerObject::join(const std::shared_ptr<CrowdObject> &crowd)
{
    if (m_crowd)
        throw Error("the player is in a crowd already");
    m_member = crowd->crowd.addPlayer(std::move(m_player));
    m_crowd = crowd;
}

void PlayerObject::leave(Player own)
{
    m_player = std::move(own);
    m_crowd.reset();
    m_listedAt.reset();
}

const DrawList &PlayerObject::drawList(const fliptween_matrix *placement)
{
    const Matrix m = placement ? placementOf(*placement) : Matrix();
    if (m_listedAt != m || m_crowd) { // A crowd moves its members without telling them.
        m_listedAt.reset();
        m_list.build(pose(), m);
        m_listedAt = m;
    }
    return m_list;
}

void PlayerObject::advance(double seconds)
{
    change().advance(seconds);
    rewindEvents();
}

std::optional<fliptween_event> PlayerObject::nextEvent()
{
    static_assert(static_cast<int>(EventKind::Named) == FLIPTWEEN_NAMED
                  && static_cast<int>(EventKind::Finished) == FLIPTWEEN_FINISHED
                  && static_cast<int>(EventKind::Interrupted) == FLIPTWEEN_INTERRUPTED
                  && static_cast<int>(EventKind::Arrived) == FLIPTWEEN_ARRIVED);
    const std::span<const Event> events = read().events();
    const std::span<const StateEvent> changes = read().stateEvents();
    if (m_polledChanges < changes.size() && changes[m_polledChanges].eventsBefore <= m_polledEvents) {
        const StateEvent &next = changes[m_polledChanges++];
        const int eventKind = next.kind == StateEventKind::Left ? FLIPTWEEN_LEFT : FLIPTWEEN_ENTERED;
        return fliptween_event{0, zeroEnded(next.state), "", "", zeroEnded(next.machine), eventKind};
    }
    if (m_polledEvents >= events.size())
        return std::nullopt;
    const Event &next = events[m_polledEvents++];
    return fliptween_event{static_cast<fliptween_play>(next.play),
                           zeroEnded(next.name),
                           zeroEnded(next.node),
                           zeroEnded(next.animation),
                           "",
                           static_cast<std::int32_t>(next.kind)};
}

} // namespace fliptween::c
