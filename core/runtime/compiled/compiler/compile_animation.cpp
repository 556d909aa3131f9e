#include "runtime/compiled/compiler/compile_animation.h"

#include "runtime/compiled/swinging.h"
#include "runtime/model/limits.h"
#include "runtime/model/problem.h"

#include <algorithm>
#include <map>

namespace fliptween {
namespace {

/// Impacts weaker than this share of the first fire no event: a ball has endlessly many.
constexpr double faintestImpact = 1e-3;

[[noreturn]] void failTooManyEvents(const Place &place)
{
    failAt(place, "fires more than " + std::to_string(limits::events) + " events in one pass");
}

/// The angles of a swing that is left unsolved.
std::shared_ptr<const SwingAngles> stillAngles()
{
    static const auto still = std::make_shared<const SwingAngles>(SwingAngles{{0}, {0}});
    return still;
}

class AnimationCompiler {
public:
    /// It fills in `cost`.
    AnimationCompiler(SceneUnderWay &whole, std::size_t index, AnimationCost &cost)
        : m_project(whole.project), m_indexes(whole.indexes), m_scene(whole.scene), m_earlier(whole.earlier),
          m_curves(whole.curves), m_swinging(whole.swinging), m_prepared(whole.prepared),
          m_hasUnsolvedSwings(whole.hasUnsolvedSwings), m_index(index), m_cost(cost),
          m_animation(whole.project.animations[index]), m_place(m_top, "animations", index)
    {}

    CompiledAnimation run(bool solvesSwings)
    {
        const std::size_t before = m_prepared;
        if (const auto known = m_earlier.tracks(m_index)) {
            m_out = *known->animation;
            prepare(known->cost);
        } else {
            addTracksAndCues();
        }
        m_cost.ofTracks = m_prepared - before;
        m_out.fade = m_animation.fade.value_or(m_project.fade);
        // Animations of no length that followed each other would never let time pass.
        m_out.next = m_out.duration >= limits::shortest ? m_indexes[m_animation.next] : noIndex;
        addSwings(solvesSwings);
        return std::move(m_out);
    }

private:
    void addTracksAndCues()
    {
        m_out.duration = m_animation.duration ? *m_animation.duration : contentLength();
        m_out.loop = m_animation.loop;
        m_out.tracks.reserve(m_animation.tracks.size());
        for (const Marker &marker : m_animation.events)
            addCue(marker.time, marker.name, noIndex);

        std::map<std::size_t, CompiledAnimation::NodeTracks> byNode;
        for (const Track &track : m_animation.tracks) {
            const std::size_t node = m_indexes[track.node];
            CompiledAnimation::NodeTracks &group = byNode[node];
            group.node = node;
            group.tracks.push_back(m_out.tracks.size());
            group.adds = group.adds || track.add;
            group.varies = group.varies || track.vary;
            group.drives.set(static_cast<std::size_t>(track.property));
            addTrack(track, {m_place, "tracks", m_out.tracks.size()});
        }
        for (auto &[node, group] : byNode)
            m_out.byNode.push_back(std::move(group));
        orderCues();
    }

    const Clip *clipOf(const Track &track) const
    {
        const auto *id = std::get_if<ClipId>(&track.source);
        return id ? &m_project.clips[m_indexes[*id]] : nullptr;
    }

    const Curve &curveOf(const Track &track) const
    {
        const auto *id = std::get_if<CurveId>(&track.source);
        return id ? m_project.curves[m_indexes[*id]].curve : std::get<Curve>(track.source);
    }

    std::size_t copiesOf(const Track &track) const { return m_scene.nodes[m_indexes[track.node]].instanceCount; }

    /// When the track's clip or its last key ends, if it is read at that speed. Absent for a curve without keys.
    std::optional<double> endOf(const Track &track, double speed) const
    {
        std::pair<double, double> span;
        if (const Clip *clip = clipOf(track)) {
            const double length = ClipTiming(*clip, track).length();
            span = {clip->repeat == 0 ? -length : 0, length};
        } else if (const KeyedCurve *keyed = curveOf(track).keyed()) {
            span = {keyed->keys.front().time, keyed->keys.back().time};
        } else {
            return std::nullopt;
        }
        return track.delay + (speed == 0 ? 0 : (speed < 0 ? span.first : span.second) / speed);
    }

    /// The speeds among which is the one that ends last: the slowest and fastest of the track's copies, each way.
    std::vector<double> extremeSpeeds(const Track &track) const
    {
        if (!track.vary || !track.vary->speed)
            return {track.speed};
        std::map<bool, std::pair<double, double>> byWay;
        for (std::size_t copy = 0, count = copiesOf(track); copy < count; ++copy) {
            const double speed = track.vary->readingOfCopy({}, copy, count).speed;
            auto &[least, most] = byWay.try_emplace(speed < 0, speed, speed).first->second;
            least = std::min(least, speed);
            most = std::max(most, speed);
        }
        std::vector<double> speeds;
        for (const auto &[isBackwards, ends] : byWay)
            speeds.insert(speeds.end(), {ends.first, ends.second});
        return speeds;
    }

    /// Up to the end of the longest clip or the last key, for the slowest copy, and with the longest lag if it plays
    /// once.
    double contentLength() const
    {
        double length = 0;
        for (const Track &track : m_animation.tracks) {
            for (const double speed : extremeSpeeds(track)) {
                if (const std::optional<double> end = endOf(track, speed))
                    length = std::max(length, *end + (m_animation.loop == LoopMode::Once ? longestLag(track.node) : 0));
            }
        }
        return std::min(length, limits::magnitude);
    }

    double longestLag(NodeId id) const
    {
        const CompiledNode &node = m_scene.nodes[m_indexes[id]];
        const auto copies = std::span(m_scene.instances).subspan(node.firstInstance, node.instanceCount);
        return std::ranges::max(copies, {}, &NodeInstance::lag).lag;
    }

    void addTrack(const Track &track, const Place &place)
    {
        if (!track.impactEvent.empty())
            addImpactCues(std::get<Bounce>(curveOf(track).source), track, place);
        // Compiling a clip also adds the cues of its frames.
        const CompiledTrack *known = clipOf(track) ? nullptr : m_earlier.track(track, m_out, copiesOf(track));
        m_out.tracks.push_back(known ? *known
                                     : CompiledTrack{track.property, slotOf(track.property), track.add, track.palette,
                                                     source(track, place)});
        if (track.vary)
            addVariation(track, place);

        if (const auto *following = std::get_if<Following>(&m_out.tracks.back().source))
            prepare(following->pieceCount());
        else if (const Clip *clip = clipOf(track))
            prepare(clip->frames.size());
        else if (curveOf(track).kind() == ValueKind::Color)
            prepare(curveOf(track).keyed()->keys.size());
    }

    /// For the track that was added last. Each follower is counted as it is made, so that memory stays bounded.
    void addVariation(const Track &track, const Place &place)
    {
        CompiledTrack &compiled = m_out.tracks.back();
        const std::size_t count = copiesOf(track);
        prepare(count);
        if (compiled.variation) {
            for (const Following &known : compiled.variation->followers)
                prepare(known.pieceCount());
            return;
        }
        Variation variation;
        variation.readings.reserve(count);
        for (std::size_t copy = 0; copy < count; ++copy) {
            const Reading &reading =
                variation.readings.emplace_back(track.vary->readingOfCopy(track.reading(), copy, count));
            if (const auto *own = std::get_if<Following>(&compiled.source))
                prepare(variation.followers.emplace_back(follower(own->target().withReading(reading), track, place))
                            .pieceCount());
        }
        compiled.variation = std::make_shared<const Variation>(std::move(variation));
    }

    void addSwings(bool solves)
    {
        prepare(m_scene.swingCount);
        m_out.swings.assign(m_scene.swingCount, {});
        m_cost.ofSwings.resize(m_scene.swingCount);
        std::optional<SwingSolver> solver;
        for (const std::size_t index : m_swinging) {
            const CompiledNode &node = m_scene.nodes[index];
            const std::size_t first = node.swing.value_or(CompiledSwing{}).first;
            const auto copies = std::span(m_out.swings).subspan(first, node.instanceCount);
            const std::size_t before = m_prepared;
            if (const auto known = m_earlier.swings(m_scene, index, m_index, m_out)) {
                std::ranges::copy(known->copies, copies.begin());
                prepare(known->cost);
            } else if (solves) {
                if (!solver)
                    solver.emplace(m_scene, m_out, [this](std::size_t count) { prepare(count); });
                solver->solve(index);
            } else {
                std::ranges::fill(copies, CopySwing{stillAngles()});
                m_hasUnsolvedSwings = true;
                continue;
            }
            m_cost.ofSwings[first] = m_prepared - before;
        }
    }

    void prepare(std::size_t count)
    {
        m_prepared += count;
        if (m_prepared > limits::prepared)
            failAt(m_place, "with this one, the animations have more than " + std::to_string(limits::prepared)
                                + " events, clip frames, colour keys, varied copies and pieces to follow or swing");
    }

    decltype(CompiledTrack::source) source(const Track &track, const Place &place)
    {
        if (const Clip *clip = clipOf(track)) {
            ClipTiming timing(*clip, track);
            addFrameCues(timing, track, place);
            return timing;
        }
        const Curve &curve = curveOf(track);
        const auto signal = [&](double Color::*channel) { return Signal(m_curves.compile(curve, channel), track); };
        if (curve.kind() == ValueKind::Color)
            return ColorSignal{signal(&Color::red), signal(&Color::green), signal(&Color::blue)};

        const auto *shared = std::get_if<CurveId>(&track.source);
        Signal target = shared ? Signal(m_scene.curves[m_indexes[*shared]].compiled, track) : signal(&Color::red);
        if (!track.follow)
            return target;
        return follower(std::move(target), track, place);
    }

    Following follower(Signal target, const Track &track, const Place &place) const
    {
        try {
            return {std::move(target), *track.follow, m_out.duration, m_out.loop};
        } catch (const Error &error) {
            failAt({place, "follow"}, error.what());
        }
    }

    void addCue(double time, const std::string &name, std::size_t node)
    {
        if (m_out.cues.size() >= limits::events)
            failTooManyEvents(m_place);
        prepare(1);
        if (time >= -instant && time <= m_out.duration + instant)
            m_out.cues.push_back({std::clamp(time, 0.0, m_out.duration), name, node});
    }

    void addFrameCues(const ClipTiming &timing, const Track &track, const Place &place)
    {
        if (std::ranges::all_of(timing.frames(), [](const ClipFrame &entry) { return entry.events.empty(); }))
            return;
        const auto showings = timing.showings(m_out.duration, limits::events);
        if (!showings)
            failTooManyEvents(place);
        for (const ClipTiming::Showing &showing : *showings) {
            for (const std::string &name : timing.frames()[showing.entry].events)
                addCue(showing.start, name, m_indexes[track.node]);
        }
    }

    void addImpactCues(const Bounce &ball, const Track &track, const Place &place)
    {
        if (track.speed == 0)
            return;
        const double a = ball.lastImpact(track.toCurveTime(0));
        const double b = ball.lastImpact(track.toCurveTime(m_out.duration));
        const double first = std::max(0.0, std::min(a, b));
        for (std::size_t i = 0; first + static_cast<double>(i) <= std::max(a, b); ++i) {
            const double impact = first + static_cast<double>(i);
            if (ball.impactStrength(impact) < faintestImpact)
                break;
            if (i > limits::events)
                failTooManyEvents(place);
            addCue(track.fromCurveTime(ball.impactTime(impact)), track.impactEvent, m_indexes[track.node]);
        }
    }

    void orderCues()
    {
        // Those of one instant keep the file's order, whatever rounding did to their times.
        std::vector<Cue> &cues = m_out.cues;
        std::ranges::stable_sort(cues, {}, [](const Cue &cue) { return std::round(cue.time / instant); });
        for (std::size_t i = 1; i < cues.size(); ++i)
            cues[i].time = std::max(cues[i].time, cues[i - 1].time);
        if (m_out.loop != LoopMode::PingPong)
            return;
        for (std::size_t i = cues.size(); i-- > 0;) {
            if (cues[i].time > instant && cues[i].time < m_out.duration - instant)
                cues.push_back({m_out.period() - cues[i].time, cues[i].name, cues[i].node});
        }
    }

    const Project &m_project;
    const PartIndexes &m_indexes;
    const detail::SceneData &m_scene;
    EarlierWork &m_earlier;
    CurvePool &m_curves;
    const std::vector<std::size_t> &m_swinging;
    std::size_t &m_prepared;
    bool &m_hasUnsolvedSwings;
    std::size_t m_index;
    AnimationCost &m_cost;
    const Animation &m_animation;
    Place m_top;
    Place m_place;
    CompiledAnimation m_out;
};

} // namespace

CompiledAnimation compileAnimation(SceneUnderWay &whole, std::size_t index, bool solvesSwings, AnimationCost &cost)
{
    return AnimationCompiler(whole, index, cost).run(solvesSwings);
}

} // namespace fliptween
