#include "bindings/c/objects.h"

#include "bindings/c/boundary.h"

#include <cmath>

namespace fliptween::c {

const DrawList &PlayerObject::drawList(const fliptween_matrix *placement)
{
    const Matrix m = placement
                         ? Matrix{placement->a, placement->b, placement->c, placement->d, placement->e, placement->f}
                         : Matrix();
    if (!std::isfinite(m.a + m.b + m.c + m.d + m.e + m.f))
        throw Error("the placement must be finite");
    if (m_listedAt != m) {
        m_listedAt.reset();
        m_list.build(m_player.pose(), m);
        m_listedAt = m;
    }
    return m_list;
}

void PlayerObject::advance(double seconds)
{
    m_events = change().advance(seconds);
    m_changes = m_player.stateEvents();
    m_polledEvents = 0;
}

std::optional<fliptween_event> PlayerObject::nextEvent()
{
    static_assert(static_cast<int>(EventKind::Named) == FLIPTWEEN_NAMED
                  && static_cast<int>(EventKind::Finished) == FLIPTWEEN_FINISHED
                  && static_cast<int>(EventKind::Interrupted) == FLIPTWEEN_INTERRUPTED
                  && static_cast<int>(EventKind::Arrived) == FLIPTWEEN_ARRIVED);
    if (!m_changes.empty() && (m_changes.front().eventsBefore <= m_polledEvents || m_events.empty())) {
        const StateEvent &next = m_changes.front();
        m_changes = m_changes.subspan(1);
        const int eventKind = next.kind == StateEventKind::Left ? FLIPTWEEN_LEFT : FLIPTWEEN_ENTERED;
        return fliptween_event{0, zeroEnded(next.state), "", "", zeroEnded(next.machine), eventKind};
    }
    if (m_events.empty())
        return std::nullopt;
    const Event &next = m_events.front();
    m_events = m_events.subspan(1);
    ++m_polledEvents;
    return fliptween_event{static_cast<fliptween_play>(next.play),
                           zeroEnded(next.name),
                           zeroEnded(next.node),
                           zeroEnded(next.animation),
                           "",
                           static_cast<std::int32_t>(next.kind)};
}

} // namespace fliptween::c
