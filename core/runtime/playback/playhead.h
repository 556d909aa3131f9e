#pragma once

#include "runtime/compiled/compiled_animation.h"

#include <limits>

namespace fliptween {

/// How far a playhead goes. Never 0 unless `speed` is, even where the product underflows: a play that starts at its end
/// must move to fire its events and finish.
inline double distanceAt(double speed, double seconds)
{
    return speed == 0 ? 0
                      : std::copysign(std::max(std::abs(speed) * seconds, std::numeric_limits<double>::min()), speed);
}

/// A position in one animation, which finds the cues that it passes.
class Playhead {
public:
    /// Unless it `hasMoved`, its first move fires the cues at `time` too.
    Playhead(const CompiledAnimation &animation, double time, bool hasMoved = false) : m_animation(&animation)
    {
        seek(time);
        m_hasMoved = hasMoved;
    }

    /// In the animation's period, so on a ping-pong's way back it is past the duration.
    double position() const { return m_position; }
    double time() const { return m_animation->localTime(m_position); }
    /// Whether a `once` animation stands at the end that it last ran into.
    bool isFinished() const { return m_finished; }
    bool hasMoved() const { return m_hasMoved; }

    /// Goes back to what those three gave, as nearly as an animation that has changed since allows.
    void resume(double position, bool hasMoved, bool isFinished)
    {
        seek(position);
        if (m_animation->repeats() && position >= -instant && position < m_animation->period() - instant)
            m_position = position;
        m_hasMoved = hasMoved;
        m_finished = isFinished && std::min(distanceToEnd(1), distanceToEnd(-1)) <= instant;
    }

    /// The distance to the end that lies in `direction`. Infinite if there is none.
    double distanceToEnd(double direction) const
    {
        if (m_animation->loop != LoopMode::Once)
            return std::numeric_limits<double>::infinity();
        return direction > 0 ? m_animation->duration - m_position : m_position;
    }

    void seek(double time)
    {
        const double to =
            m_animation->repeats() ? splitCycles(time, m_animation->period()).remainder : m_animation->localTime(time);
        // A new place is a new start, so a rewound play fires its cues at 0 again.
        m_hasMoved = m_hasMoved && std::abs(to - m_position) <= instant;
        m_position = to;
        m_finished = false;
    }

    /// Calls `fire(cue, distance)` for each cue that the move reaches, in order, until that
    /// returns false.
    template<class Fire>
    void move(double by, Fire fire)
    {
        if (by == 0)
            return;
        const CompiledAnimation &animation = *m_animation;
        const double to = animation.repeats() ? m_position + by : animation.localTime(m_position + by);
        if (!animation.cues.empty()) {
            if (by > 0)
                fireForwards(to, fire);
            else
                fireBackwards(to, fire);
        }
        m_hasMoved = true;
        // Not snapped to the period's start, so that many small steps sum as one large one does.
        m_position = std::clamp(to - cycleOf(to) * animation.period(), -instant, animation.period());
        m_finished = distanceToEnd(by) <= instant;
    }

private:
    double cycleOf(double position) const
    {
        return m_animation->repeats() ? splitCycles(position, m_animation->period()).count : 0;
    }

    // A move covers the instant at which it ends, and not the one at which it starts; the first
    // move covers both. Laps are counted, as a sum of periods would drift by more than an instant.

    template<class Fire>
    void fireForwards(double to, Fire &fire) const
    {
        const std::vector<Cue> &cues = m_animation->cues;
        const double from = m_position + (m_hasMoved ? instant : -instant);
        auto cue = std::ranges::upper_bound(cues, from, {}, &Cue::time);
        for (double laps = 0;; ++cue) {
            if (cue == cues.end()) {
                if (!m_animation->repeats())
                    return;
                ++laps;
                cue = cues.begin();
            }
            const double time = laps * m_animation->period() + cue->time;
            if (time > to + instant || !fire(*cue, time - m_position))
                return;
        }
    }

    template<class Fire>
    void fireBackwards(double to, Fire &fire) const
    {
        const std::vector<Cue> &cues = m_animation->cues;
        const double from = m_position + (m_hasMoved ? -instant : instant);
        auto after = std::ranges::lower_bound(cues, from, {}, &Cue::time);
        for (double laps = 0;; --after) {
            if (after == cues.begin()) {
                if (!m_animation->repeats())
                    return;
                --laps;
                after = cues.end();
            }
            const double time = laps * m_animation->period() + (after - 1)->time;
            if (time < to - instant || (time < from && !fire(*(after - 1), m_position - time)))
                return;
        }
    }

    const CompiledAnimation *m_animation;
    double m_position = 0;
    bool m_hasMoved = false;
    bool m_finished = false;
};

} // namespace fliptween
