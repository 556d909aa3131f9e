#include "runtime/compiled/swinging.h"

#include "fliptween/error.h"

#include "runtime/compiled/trail.h"
#include "runtime/model/limits.h"
#include "runtime/model/problem.h"
#include "runtime/motion/two_bones.h"

#include <map>

namespace fliptween {

// A swing is solved in two passes. The first cuts the way of the tip into straight pieces, which a spring follows in
// closed form. The second cuts the angle from the tip to that follower into straight pieces too, so that playing needs
// only a look-up.

namespace {

/// How far a probe may lie off its piece: a share of the tip's distance from the pivot, and degrees. Each piece that
/// passes is kept as four, so about a sixteenth of this remains.
constexpr double tipTolerance = 1e-3;
constexpr double angleTolerance = 0.05;

[[noreturn]] void failToSwing()
{
    throw Error("its tip moves in too much detail to swing: shorten the animation or slow the motion");
}

struct SwingSample {
    double time;
    Vec2 value;
};

/// Cuts a function of time into straight pieces. Two samples of one time are a jump.
class PieceCutter {
public:
    /// `quickest` is the seconds of the shortest ringing that the function could have after a break.
    PieceCutter(std::function<Vec2(double)> valueAt, double tolerance, double quickest)
        : m_valueAt(std::move(valueAt)), m_tolerance(tolerance), m_quickest(quickest)
    {}

    std::vector<SwingSample> run(const std::vector<double> &breaks)
    {
        m_samples.push_back(sample(0));
        for (std::size_t i = 1; i < breaks.size(); ++i) {
            const double from = breaks[i - 1];
            const double width = breaks[i] - from;
            // Ringing starts at a break, and may be over long before a probe in the middle.
            int levels = 0;
            while (std::ldexp(width, -2 * levels) > m_quickest)
                ++levels;
            for (; levels > 0; --levels)
                cut(m_samples.back(), sample(from + std::ldexp(width, -2 * levels)), false);

            const Vec2 before = m_valueAt(std::max(breaks[i] - inset(breaks[i]), m_samples.back().time));
            const SwingSample end = sample(breaks[i]);
            const bool jumps = isApart(before, end.value);
            cut(m_samples.back(), jumps ? SwingSample{end.time, before} : end, false);
            if (jumps)
                m_samples.push_back(end);
        }
        return std::move(m_samples);
    }

private:
    /// Seconds from a jump at which a curve is safely on one side of it.
    static double inset(double time) { return std::max(4 * instant, time * 1e-14); }

    SwingSample sample(double time) const { return {time, m_valueAt(time)}; }

    bool isApart(Vec2 a, Vec2 b) const
    {
        const double precision = 1e-12 * (std::abs(a.x) + std::abs(a.y));
        return std::max(std::abs(a.x - b.x), std::abs(a.y - b.y)) > m_tolerance + precision;
    }

    /// Adds the samples after `from`, up to `to`. A piece is done when it and the one that it was cut from are
    /// straight.
    void cut(SwingSample from, SwingSample to, bool wasStraight)
    {
        // Uneven, so that no period or symmetry hides a bend.
        constexpr double share = 0.4627;
        if (m_samples.size() >= limits::followPieces)
            failToSwing();
        if (to.time - from.time > 8 * inset(to.time)) {
            const SwingSample probe = sample(std::lerp(from.time, to.time, share));
            const bool isStraight = !isApart(probe.value, from.value + (to.value - from.value) * share);
            if (!isStraight || !wasStraight) {
                cut(from, probe, isStraight);
                cut(probe, to, isStraight);
                return;
            }
            m_samples.push_back(probe);
        } else if (isApart(from.value, to.value)) {
            m_samples.push_back({to.time, from.value});
        }
        m_samples.push_back(to);
    }

    std::function<Vec2(double)> m_valueAt;
    double m_tolerance;
    double m_quickest;
    std::vector<SwingSample> m_samples;
};

Trail trailOf(const std::vector<SwingSample> &way, double Vec2::*axis, const Spring &spring,
              const CompiledAnimation &animation)
{
    std::vector<Trail::Piece> pieces;
    for (std::size_t i = 0; i + 1 < way.size(); ++i) {
        if (const double width = way[i + 1].time - way[i].time; width > 0)
            pieces.push_back(
                {way[i].time, {way[i].value.*axis, (way[i + 1].value.*axis - way[i].value.*axis) / width}});
    }
    pieces.push_back({way.back().time, {way.back().value.*axis, 0}});
    return {
        std::move(pieces), spring, {way.front().value.*axis, 0}, animation.duration, animation.loop == LoopMode::Loop};
}

} // namespace

SwingSolver::SwingSolver(const detail::SceneData &scene, CompiledAnimation &animation,
                         std::function<void(std::size_t)> count)
    : m_scene(scene), m_animation(animation), m_count(std::move(count)), m_pose(scene)
{}

void SwingSolver::solve(std::size_t node)
{
    try {
        if (const CompiledNode &swinging = m_scene.nodes[node]; swinging.swing)
            solveCopies(swinging, *swinging.swing);
    } catch (const ProjectError &) {
        throw;
    } catch (const Error &error) {
        failAt({Place({}, "nodes", node), "swing"}, error.what());
    }
}

void SwingSolver::solveCopies(const CompiledNode &node, const CompiledSwing &swing)
{
    std::map<std::vector<double>, std::shared_ptr<const SwingAngles>> solved;
    std::vector<CopySwing> copies;
    for (std::size_t instance = node.firstInstance; copies.size() < node.instanceCount; ++instance) {
        m_pose.focus(instance);
        m_count(m_pose.members().size());
        const double lead = leastLag();
        std::shared_ptr<const SwingAngles> &angles = solved[sharingKey(lead)];
        if (!angles)
            angles = anglesOf(instance, swing, lead);
        copies.push_back({angles, lead});
    }
    std::ranges::move(copies, m_animation.swings.begin() + static_cast<std::ptrdiff_t>(swing.first));
}

/// Among the members that have tracks. A ping-pong's swing turns round when that one does.
double SwingSolver::leastLag() const
{
    std::optional<double> least;
    for (const std::size_t member : m_pose.members()) {
        if (const NodeInstance &copy = m_scene.instances[member]; m_animation.tracksOf(copy.node))
            least = std::min(least.value_or(copy.lag), copy.lag);
    }
    return least.value_or(0);
}

/// The numbers by which the copy in focus may move unlike another, so copies with equal keys share one solution. Where
/// and when the whole character plays does not count.
std::vector<double> SwingSolver::sharingKey(double lead) const
{
    const NodeInstance &first = m_scene.instances[m_pose.members().front()];
    std::vector<double> numbers;
    for (const std::size_t member : m_pose.members()) {
        const NodeInstance &copy = m_scene.instances[member];
        const Vec2 offset = copy.parent == noIndex ? copy.offset - first.offset : copy.offset;
        const auto *tracks = m_animation.tracksOf(copy.node);
        numbers.insert(numbers.end(), {offset.x, offset.y, tracks ? copy.lag - lead : 0,
                                       tracks && tracks->varies ? static_cast<double>(member) : 0});
    }
    return numbers;
}

std::shared_ptr<const SwingAngles> SwingSolver::anglesOf(std::size_t instance, const CompiledSwing &swing, double lead)
{
    const auto breaks = m_pose.breaks(m_animation, m_animation.duration, limits::followPieces, lead);
    if (!breaks)
        failToSwing();
    const Matrix &world = m_pose[instance].pose.world;
    const auto tipAt = [&](double time) {
        m_count(1 + m_pose.members().size() / 16);
        m_pose.sample(&m_animation, time, lead);
        return world.map(swing.tip);
    };
    // The greatest, as a node may start out scaled to nothing.
    double length = 1e-3;
    for (const double share : {0.0, 0.31, 0.67, 1.0}) {
        const Vec2 tip = tipAt(share * m_animation.duration);
        length = std::max(length, std::hypot(tip.x - world.e, tip.y - world.f));
    }
    const double quickest = std::clamp(swing.spring.duration() / 4, limits::shortest, 0.05);
    const std::vector<SwingSample> way = PieceCutter(tipAt, tipTolerance * length, quickest).run(*breaks);
    const Trail x = trailOf(way, &Vec2::x, swing.spring, m_animation);
    const Trail y = trailOf(way, &Vec2::y, swing.spring, m_animation);

    // Measured in the parent, where the node turns: a mirror or a squash above it changes angles.
    const std::size_t parent = m_scene.instances[instance].parent;
    const auto angleAt = [&](double time) {
        const Vec2 inScene = tipAt(time);
        const Matrix space = parent == noIndex ? Matrix{} : m_pose[parent].pose.world;
        const Vec2 pivot{m_pose[instance].pose.x, m_pose[instance].pose.y};
        const auto tip = unmap(space, inScene);
        const auto follower = unmap(space, {x.at(time), y.at(time)});
        const bool hasLength = std::hypot(inScene.x - world.e, inScene.y - world.f) > 1e-6 * length;
        return Vec2{tip && follower && hasLength ? angleBetween(*tip - pivot, *follower - pivot) : 0, 0};
    };
    auto angles = std::make_shared<SwingAngles>();
    for (const SwingSample &sample : PieceCutter(angleAt, angleTolerance, quickest).run(*breaks)) {
        angles->times.push_back(sample.time);
        angles->degrees.push_back(sample.value.x);
    }
    return angles;
}

} // namespace fliptween
