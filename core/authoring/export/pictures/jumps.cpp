#include "authoring/export/pictures/jumps.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace fliptween {
namespace {

/// Whole numbers, so that a jump at a round time is found at exactly that time.
using Microseconds = qint64;

constexpr Microseconds finestWatchStep = 1000;
constexpr Microseconds mostWatchSteps = 1 << 20;
/// A loop is watched from this long before its start, to measure a frame that shows across the seam.
constexpr Microseconds loopLeadIn = 100'000;

double toSeconds(Microseconds time)
{
    return static_cast<double>(time) / 1e6;
}

/// What one copy of one node shows.
struct NodeLook {
    /// Empty while it is hidden.
    std::string_view frame;
    bool visible = false;
    std::array<double, 15> values{};
};

/// Follows one copy of one node through four poses in a row, and judges the change between the middle two.
class NodeWatch {
public:
    NodeWatch(std::string_view node, std::size_t copy) : m_node(node), m_copy(copy) {}

    void take(const Pose &pose)
    {
        std::shift_left(m_looks.begin(), m_looks.end(), 1);
        m_looks.back() = lookIn(pose);
    }

    bool jumps() const { return !hasJumped(m_looks[1]); }
    /// Whether the jump, if there is one, lies behind a pose that is between the middle two.
    bool hasJumpedIn(const Pose &pose) const { return hasJumped(lookIn(pose)); }

    /// Called at each jump, to measure the frame that ends there.
    void measureFrame(double time, Jumps &jumps)
    {
        const std::string_view ending = m_looks[1].frame;
        if (ending == m_looks[2].frame)
            return;
        const double stay = time - std::exchange(m_frameStart, time);
        if (!ending.empty() && stay < jumps.shortestStay) {
            jumps.shortestStay = stay;
            jumps.shortestFrame = ending;
        }
    }
    void startFrame(double time) { m_frameStart = time; }

private:
    NodeLook lookIn(const Pose &pose) const
    {
        const NodePose &node = pose.node(m_node, m_copy);
        if (!node.visible)
            return {};
        const NodeDetails &details = pose.details(m_node, m_copy);
        return {node.frame,
                true,
                {node.x, node.y, node.rotation, node.scaleX, node.scaleY, node.opacity, node.tint.red, node.tint.green,
                 node.tint.blue, details.skew, details.order, details.flash, details.flashColor.red,
                 details.flashColor.green, details.flashColor.blue}};
    }

    bool hasJumped(const NodeLook &look) const
    {
        const auto &[earlier, before, after, later] = m_looks;
        for (std::size_t i = 0; i < look.values.size(); ++i) {
            const bool isLevelAround = earlier.values[i] == before.values[i] && after.values[i] == later.values[i];
            if (isLevelAround && look.values[i] != after.values[i])
                return false;
        }
        return look.frame == after.frame && look.visible == after.visible;
    }

    std::string_view m_node;
    std::size_t m_copy;
    std::array<NodeLook, 4> m_looks;
    double m_frameStart = -std::numeric_limits<double>::infinity();
};

/// The first time after `before`, and at most `after`, at which all of them have jumped.
Microseconds timeOfJump(Film &film, const std::vector<NodeWatch *> &jumping, Microseconds before, Microseconds after)
{
    while (after - before > 1) {
        const Microseconds middle = before + (after - before) / 2;
        const Pose &pose = film.poseAt(toSeconds(middle));
        const bool isPast =
            std::ranges::all_of(jumping, [&](const NodeWatch *node) { return node->hasJumpedIn(pose); });
        (isPast ? after : before) = middle;
    }
    return after;
}

} // namespace

Jumps findJumps(Film &film, const Progress &progress)
{
    const Scene &scene = film.poseAt(0).scene();
    std::vector<NodeWatch> nodes;
    for (const std::string &name : scene.nodes()) {
        for (std::size_t copy = 0; copy < scene.copyCount(name); ++copy) {
            nodes.emplace_back(name, copy);
            if (!film.repeats())
                nodes.back().startFrame(0);
        }
    }
    const auto watchAt = [&](Microseconds time) {
        const Pose &pose = film.poseAt(toSeconds(time));
        for (NodeWatch &node : nodes)
            node.take(pose);
    };

    const Microseconds length = std::llround(film.length() * 1e6);
    const Microseconds step = std::max(finestWatchStep, length / mostWatchSteps);
    const Microseconds start = film.repeats() ? -loopLeadIn : 0;
    for (const Microseconds time : {start - step, start, start + step})
        watchAt(time);
    Jumps jumps;
    std::vector<NodeWatch *> jumping;
    for (Microseconds before = start; before <= length; before += step) {
        progress.report(before - start, length - start);
        watchAt(before + 2 * step);
        jumping.clear();
        for (NodeWatch &node : nodes) {
            if (node.jumps())
                jumping.push_back(&node);
        }
        if (jumping.empty())
            continue;
        const Microseconds time = timeOfJump(film, jumping, before, before + step);
        for (NodeWatch *node : jumping)
            node->measureFrame(toSeconds(time), jumps);
        if (time > 0 && time < length)
            jumps.times.push_back(toSeconds(time));
    }
    return jumps;
}

} // namespace fliptween
