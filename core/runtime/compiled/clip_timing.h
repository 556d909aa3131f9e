#pragma once

#include "runtime/model/animation.h"
#include "runtime/model/sprites.h"
#include "runtime/motion/basics.h"

#include <algorithm>
#include <span>

namespace fliptween {

/// When each frame of a clip shows, as one track plays it.
class ClipTiming {
public:
    /// One stay of one of the clip's frames, in the animation's time.
    struct Showing {
        std::size_t entry;
        double start;
        double end;
    };

    /// From the animation's time to the clip's.
    struct Clock {
        double speed, delay;
        /// The clip's own seconds: the earliest and the latest that it shows, and those of one cycle.
        double earliest, latest, cycle;

        double inCycle(double time, double duration) const
        {
            // A boundary belongs to the frame that the playhead enters, except at the animation's end.
            const double nudge = instant * std::max(1.0, std::abs(speed));
            const double onwards = speed < 0 ? -nudge : nudge;
            const double atEnd = duration > 0 && speed != 0 ? -onwards : onwards;
            const double unbounded = speed * (time - delay) + (time >= duration - instant ? atEnd : onwards);
            const double clipTime = std::min(std::max(unbounded, earliest), latest);
            return clipTime - cycle * std::floor(clipTime / cycle);
        }
    };

    ClipTiming(const Clip &clip, const Track &track);

    const SharedList<ClipFrame> &frames() const { return m_frames; }
    /// The clip's own seconds until it ends or, if it never does, repeats.
    double length() const { return m_limit.value_or(m_starts.back()); }

    /// The index in `frames()` at `time`, in an animation that lasts `duration`.
    std::size_t entryAt(double time, double duration) const { return entryAt(time, duration, m_speed); }
    /// These two are for a copy that has a speed of its own.
    std::size_t entryAt(double time, double duration, double speed) const
    {
        return entryInCycle(clockAt(speed).inCycle(time, duration));
    }
    ClipTiming withSpeed(double speed) const;

    /// One cycle's indexes in `frames()`: there and back, for a ping-pong.
    std::span<const std::size_t> order() const { return m_order; }
    /// The start of each of those, then the cycle's end.
    std::span<const double> starts() const { return m_starts; }

    /// The two halves of `entryAt`.
    Clock clock() const { return clockAt(m_speed); }
    std::size_t entryInCycle(double seconds) const
    {
        // A binary search with no branch to mispredict, as each member of a crowd is at another frame.
        std::size_t first = 0;
        for (std::size_t count = m_order.size(); count > 1; count -= count / 2)
            first += count / 2 * static_cast<std::size_t>(m_starts[first + count / 2] <= seconds);
        return m_order[first];
    }

    /// Those that overlap [0, duration), in order. Absent if there would be more than `most`.
    std::optional<std::vector<Showing>> showings(double duration, std::size_t most) const;

private:
    Clock clockAt(double speed) const
    {
        constexpr double endless = std::numeric_limits<double>::infinity();
        return {speed, m_delay, m_limit ? 0 : -endless,
                m_limit ? *m_limit - std::max(instant, *m_limit * 1e-14) : endless, m_starts.back()};
    }

    SharedList<ClipFrame> m_frames;
    std::vector<std::size_t> m_order;
    std::vector<double> m_starts;
    std::optional<double> m_limit;
    double m_speed;
    double m_delay;
};

} // namespace fliptween
