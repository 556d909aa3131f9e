#pragma once

#include "runtime/model/animation.h"
#include "runtime/model/sprites.h"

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

    ClipTiming(const Clip &clip, const Track &track);

    const SharedList<ClipFrame> &frames() const { return m_frames; }
    /// The clip's own seconds until it ends or, if it never does, repeats.
    double length() const { return m_limit.value_or(m_starts.back()); }

    /// The index in `frames()` at `time`, in an animation that lasts `duration`.
    std::size_t entryAt(double time, double duration) const { return entryAt(time, duration, m_speed); }
    /// These two are for a copy that has a speed of its own.
    std::size_t entryAt(double time, double duration, double speed) const;
    ClipTiming withSpeed(double speed) const;
    /// Those that overlap [0, duration), in order. Absent if there would be more than `most`.
    std::optional<std::vector<Showing>> showings(double duration, std::size_t most) const;

private:
    SharedList<ClipFrame> m_frames;
    /// One cycle: there and back, for a ping-pong.
    std::vector<std::size_t> m_order;
    /// The start of each of those, then the cycle's end.
    std::vector<double> m_starts;
    std::optional<double> m_limit;
    double m_speed;
    double m_delay;
};

} // namespace fliptween
