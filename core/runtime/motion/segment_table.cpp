#include "runtime/motion/segment_table.h"

#include <numeric>

namespace fliptween {

SegmentTable::SegmentTable(std::vector<double> times, double firstValue, double lastValue)
    : m_times(std::move(times)), m_eases(m_times.size() + 1), m_keysBefore(m_times.size() + 1),
      m_gapCount(m_times.size() - 1), m_lastCell(static_cast<double>(m_gapCount)),
      m_cellsPerSecond(m_lastCell / std::max(m_times.back() - m_times.front(), instant))
{
    m_segments.reserve(m_times.size() + 1);
    m_segments.push_back({.start = m_times.front(), .value = {firstValue}});
    for (std::size_t i = 0; i + 1 < m_times.size(); ++i)
        m_segments.push_back({m_times[i], 1 / std::max(m_times[i + 1] - m_times[i], instant)});
    m_segments.push_back({.start = m_times.back(), .value = {lastValue}});

    for (const double time : m_times)
        ++m_keysBefore[cellOf(time) + 1];
    std::partial_sum(m_keysBefore.begin(), m_keysBefore.end(), m_keysBefore.begin());
}

void SegmentTable::setBezier(std::size_t key, double x1, double x2, const Cubic &value)
{
    m_segments[key + 1].time = TimeCubic::of(x1, x2);
    m_segments[key + 1].value = PowerCubic::of(value);
}

void SegmentTable::setEased(std::size_t key, double from, double to, const Ease &ease)
{
    Segment &segment = m_segments[key + 1];
    const double rise = to - from;
    if (const auto *bezier = std::get_if<ease::CubicBezier>(&ease)) {
        setBezier(key, bezier->x1, bezier->x2, {0, rise * bezier->y1, rise * bezier->y2, rise});
        segment.value.constant = from;
    } else if (std::holds_alternative<ease::Hold>(ease)) {
        segment.value = {from};
    } else if (std::holds_alternative<ease::Linear>(ease)) {
        segment.value = {from, rise};
    } else {
        segment.value = {from, rise, 0, easeMark};
        m_eases[key + 1] = &ease;
    }
}

double SegmentTable::easedAt(std::size_t index, double u) const
{
    const PowerCubic &line = m_segments[index].value;
    return line.constant + line.linear * applyEase(*m_eases[index], u);
}

} // namespace fliptween
