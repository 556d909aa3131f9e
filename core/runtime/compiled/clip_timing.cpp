#include "runtime/compiled/clip_timing.h"

#include <numeric>

namespace fliptween {

ClipTiming::ClipTiming(const Clip &clip, const Track &track)
    : m_frames(clip.frames), m_order(clip.frames.size()), m_starts{0}, m_speed(track.speed), m_delay(track.delay)
{
    const std::size_t count = m_frames.size();
    const bool turns = clip.direction == Direction::PingPong || clip.direction == Direction::PingPongReverse;
    std::iota(m_order.begin(), m_order.end(), 0);
    if (clip.direction == Direction::Reverse || clip.direction == Direction::PingPongReverse)
        std::ranges::reverse(m_order);
    for (std::size_t i = count - 1; turns && i > 1; --i)
        m_order.push_back(m_order[i - 1]);
    for (const std::size_t entry : m_order)
        m_starts.push_back(m_starts.back() + m_frames[entry].duration);

    if (clip.repeat > 0) {
        // After the first pass of a ping-pong, each leaves out the end that it starts from.
        const auto passes = static_cast<std::size_t>(clip.repeat);
        const std::size_t shown = turns ? 1 + passes * (count - 1) : passes * count;
        const std::size_t cycles = shown / m_order.size();
        m_limit = static_cast<double>(cycles) * m_starts.back() + m_starts[shown % m_order.size()];
    }
}

ClipTiming ClipTiming::withSpeed(double speed) const
{
    ClipTiming other = *this;
    other.m_speed = speed;
    return other;
}

std::optional<std::vector<ClipTiming::Showing>> ClipTiming::showings(double duration, std::size_t most) const
{
    if (m_speed == 0)
        return std::vector<Showing>{{entryAt(0, 0), 0, duration}};

    double from = std::min(-m_speed * m_delay, m_speed * (duration - m_delay));
    double to = from + std::abs(m_speed) * duration;
    if (m_limit) {
        from = std::max(from, 0.0);
        to = std::min(to, *m_limit);
    }
    const double cycle = m_starts.back();
    const double first = std::floor(from / cycle);
    if ((to - from) / cycle * static_cast<double>(m_order.size()) > static_cast<double>(most))
        return std::nullopt;

    std::vector<Showing> result;
    for (int n = 0; n <= std::floor(to / cycle) - first; ++n) {
        for (std::size_t i = 0; i < m_order.size(); ++i) {
            const double start = (first + n) * cycle + m_starts[i];
            const double a = m_delay + start / m_speed;
            const double b = m_delay + ((first + n) * cycle + m_starts[i + 1]) / m_speed;
            const Showing showing{m_order[i], std::min(a, b), std::max(a, b)};
            if (showing.end > instant && showing.start < duration - instant
                && (!m_limit || start <= *m_limit - instant))
                result.push_back(showing);
        }
    }
    if (m_speed < 0)
        std::ranges::reverse(result);
    return result;
}

} // namespace fliptween
