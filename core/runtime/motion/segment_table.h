#pragma once

#include "runtime/motion/bezier.h"
#include "runtime/motion/ease.h"

#include <algorithm>
#include <cstdint>
#include <span>

namespace fliptween {

/// A curve in pieces, which holds its values before the first and after the last. Immutable, so
/// copies and threads share it.
class SegmentTable {
public:
    /// Aligned on 32-bit systems too, as the vector path indexes a list of them by doubles.
    struct alignas(sizeof(double)) Segment {
        double start = 0;
        /// One over its length.
        double rate = 1;
        /// Under an ease it is a line, but for `easeMark` as its `cube`, and `time` is uniform.
        PowerCubic value = {};
        TimeCubic time = {};

        /// How much of it has passed, from 0 to 1.
        double shareAt(double seconds) const { return clampRarely((seconds - start) * rate); }
    };

    /// `times` never fall, and there is at least one. Each segment between two must be set.
    SegmentTable(std::vector<double> times, double firstValue, double lastValue);

    /// These shape the segment that starts at `times()[key]`.
    void setBezier(std::size_t key, double x1, double x2, const Cubic &value);
    /// `ease` must outlive the table.
    void setEased(std::size_t key, double from, double to, const Ease &ease);

    const std::vector<double> &times() const { return m_times; }
    /// One more than the times: the first and the last are the held values.
    std::span<const Segment> segments() const { return m_segments; }

    /// A time within an instant of a segment's start is in it.
    std::size_t indexAt(double time) const
    {
        time += instant;
        const std::size_t cell = cellOf(time);
        const double *keys = m_times.data();
        return static_cast<std::size_t>(std::upper_bound(keys + m_keysBefore[cell], keys + m_keysBefore[cell + 1], time)
                                        - keys);
    }

    double at(double time) const { return inSegment(indexAt(time), time); }

    /// Whether `index`, which may be any number, is `indexAt(time)` and not that of a held end.
    bool isBetweenKeys(std::size_t index, double time) const
    {
        return index - 1 < m_gapCount && m_segments[index].start <= time + instant
               && time + instant < m_segments[index + 1].start;
    }

    double inSegment(std::size_t index, double time) const
    {
        const Segment &segment = m_segments[index];
        const double u = segment.shareAt(time);
        if (segment.time.isUniform())
            return std::isnan(segment.value.cube) ? easedAt(index, u) : segment.value.at(u);
        return segment.value.at(segment.time.parameterAt(u));
    }

private:
    /// Marks an eased segment. The vector path then gets NaN for a value, and leaves it to `at`.
    static constexpr double easeMark = std::numeric_limits<double>::quiet_NaN();

    double easedAt(std::size_t index, double u) const;
    std::size_t cellOf(double time) const
    {
        return static_cast<std::uint32_t>(clampFromZero((time - m_times.front()) * m_cellsPerSecond, m_lastCell));
    }

    std::vector<double> m_times;
    std::vector<Segment> m_segments;
    /// For each segment; null where the cubics say all.
    std::vector<const Ease *> m_eases;
    /// Time is cut into as many equal cells as there are keys. This has an entry for each border.
    std::vector<std::uint32_t> m_keysBefore;
    /// Between keys.
    std::size_t m_gapCount;
    double m_lastCell;
    double m_cellsPerSecond;
};

} // namespace fliptween
