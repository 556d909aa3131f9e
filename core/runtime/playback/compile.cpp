#include "runtime/playback/compile.h"

#include "runtime/json/project_json.h"
#include "runtime/model/limits.h"
#include "runtime/model/problem.h"
#include "runtime/playback/scene_data.h"

#include <map>

namespace fliptween {
namespace {

using detail::CompiledCurve;
using detail::SceneData;

/// Impacts weaker than this share of the first fire no event: a ball has endlessly many.
constexpr double faintestImpact = 1e-3;

[[noreturn]] void fail(const Place &place, const std::string &cause)
{
    throw ProjectError({Problem{place.text(), cause}});
}

[[noreturn]] void failTooManyEvents(const Place &place)
{
    fail(place, "fires more than " + std::to_string(limits::events) + " events in one pass");
}

Vec2 stageSize(const Project &project)
{
    return PixelPair{project.stage.width, project.stage.height}.toVec2();
}

void indexParts(SceneData &scene)
{
    const Project &project = scene.project;
    const auto index = [&](const auto &parts) {
        for (std::size_t i = 0; i < parts.size(); ++i)
            scene.indexes.emplace(parts[i].id.number, i);
    };
    index(project.clips);
    index(project.curves);
    index(project.nodes);
    index(project.animations);
    scene.nodeNames.assign(project.nodes);
    scene.animationNames.assign(project.animations);
    scene.curveNames.assign(project.curves);
    for (const Sheet &sheet : project.sheets) {
        for (const Frame &frame : sheet.frames) {
            scene.frames.emplace(frame.id.number, SceneData::PlacedFrame{scene.sheets.size(), &frame});
            scene.mostPoints = std::max(scene.mostPoints, frame.points.size());
            scene.mostBoxes = std::max(scene.mostBoxes, frame.boxes.size());
        }
        scene.sheets.push_back({sheet.name, sheet.image, sheet.colorKey, sheet.colorKeyTolerance});
    }
}

void addInstances(SceneData &scene, std::size_t index)
{
    SceneData::CompiledNode &node = scene.nodes[index];
    const Copies copies = scene.project.nodes[index].copies.value_or(Copies{});
    const auto count = static_cast<std::size_t>(copies.count);
    const SceneData::CompiledNode *parent = node.parent == noIndex ? nullptr : &scene.nodes[node.parent];
    node.firstInstance = scene.instances.size();
    node.instanceCount = count * (parent ? parent->instanceCount : 1);
    if (node.firstInstance + node.instanceCount > limits::instances)
        fail({Place(), "nodes", index},
             "with its copies, the scene has more than " + std::to_string(limits::instances) + " nodes");

    for (std::size_t i = 0; i < node.instanceCount; ++i) {
        const auto random = [&](int draw) {
            return seededRandom(copies.seed, 3 * static_cast<std::int64_t>(i) + draw);
        };
        const auto place = static_cast<double>(i % count);
        const std::size_t owner = parent ? parent->firstInstance + i / count : noIndex;
        const Vec2 scattered{copies.scatter.x * (random(0) - 0.5), copies.scatter.y * (random(1) - 0.5)};
        const double lag =
            place * copies.stagger + random(2) * copies.phase + (parent ? scene.instances[owner].lag : 0);
        scene.instances.push_back({index, owner, copies.step * place + scattered, lag});
    }
}

void compileNodes(SceneData &scene)
{
    const std::vector<Node> &nodes = scene.project.nodes;
    std::vector<std::vector<std::size_t>> children(nodes.size());
    std::vector<std::size_t> parentsFirst;
    scene.nodes.resize(nodes.size());
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        scene.nodes[i].parent = scene.indexOf(nodes[i].parent);
        (nodes[i].parent ? children[scene.nodes[i].parent] : parentsFirst).push_back(i);
        if (!nodes[i].path.empty())
            scene.nodes[i].path.emplace(parsePathData(nodes[i].path));
    }
    for (std::size_t i = 0; i < parentsFirst.size(); ++i) {
        const std::size_t node = parentsFirst[i];
        addInstances(scene, node);
        parentsFirst.insert(parentsFirst.end(), children[node].begin(), children[node].end());
    }
    if (scene.instances.size() * (scene.mostPoints + scene.mostBoxes) > limits::placedMarks)
        fail({Place(), "nodes"}, "with their copies, they could show more than " + std::to_string(limits::placedMarks)
                                     + " points and boxes");
}

/// What an earlier scene has compiled already.
class Earlier {
public:
    Earlier(const SceneData &scene, const Project &now) : m_scene(scene)
    {
        // Formulas read the stage's size.
        if (stageSize(scene.project) != stageSize(now))
            return;
        for (std::size_t a = 0; a < scene.animations.size(); ++a) {
            const std::vector<Track> &tracks = scene.project.animations[a].tracks;
            for (std::size_t t = 0; t < tracks.size(); ++t)
                m_tracks.emplace(tracks[t].id.number, std::pair(a, t));
        }
        for (std::size_t i = 0; i < scene.curves.size(); ++i)
            m_curves.emplace(scene.project.curves[i].id.number, i);
    }

    /// Both are null unless it is unchanged.
    std::shared_ptr<const CompiledCurve> find(const SharedCurve &shared) const
    {
        const auto found = m_curves.find(shared.id.number);
        return found != m_curves.end() && m_scene.project.curves[found->second].curve == shared.curve
                   ? m_scene.curves[found->second]
                   : nullptr;
    }

    const CompiledTrack *find(const Track &track, const Curve &curve, const CompiledAnimation &within) const
    {
        const auto found = m_tracks.find(track.id.number);
        if (found == m_tracks.end())
            return nullptr;
        const auto [a, t] = found->second;
        const Track &was = m_scene.project.animations[a].tracks[t];
        const CompiledAnimation &animation = m_scene.animations[a];
        const bool isSame =
            was == track && *m_scene.project.curveOf(was) == curve
            && (!track.follow || (animation.duration == within.duration && animation.loop == within.loop));
        return isSame ? &animation.tracks[t] : nullptr;
    }

private:
    const SceneData &m_scene;
    /// By the number of their ids: an animation's index and the track's in it, and a curve's.
    std::unordered_map<std::uint32_t, std::pair<std::size_t, std::size_t>> m_tracks;
    std::unordered_map<std::uint32_t, std::size_t> m_curves;
};

class AnimationCompiler {
public:
    /// `prepared` counts towards `limits::prepared`.
    AnimationCompiler(const SceneData &scene, std::size_t index, const Earlier &earlier, std::size_t &prepared)
        : m_scene(scene), m_earlier(earlier), m_prepared(prepared), m_animation(scene.project.animations[index]),
          m_place(m_top, "animations", index)
    {}

    CompiledAnimation run()
    {
        m_out.duration = m_animation.duration ? *m_animation.duration : contentLength();
        m_out.loop = m_animation.loop;
        m_out.fade = m_animation.fade.value_or(m_scene.project.fade);
        // Animations of no length that followed each other would never let time pass.
        m_out.next = m_out.duration >= limits::shortest ? m_scene.indexOf(m_animation.next) : noIndex;
        for (const Marker &marker : m_animation.events)
            addCue(marker.time, marker.name, noIndex);

        std::map<std::size_t, CompiledAnimation::NodeTracks> byNode;
        for (const Track &track : m_animation.tracks) {
            const std::size_t node = m_scene.indexOf(track.node);
            CompiledAnimation::NodeTracks &group = byNode[node];
            group.node = node;
            group.tracks.push_back(m_out.tracks.size());
            group.adds = group.adds || track.add;
            group.drives.set(static_cast<std::size_t>(track.property));
            addTrack(track, {m_place, "tracks", m_out.tracks.size()});
        }
        for (auto &[node, group] : byNode)
            m_out.byNode.push_back(std::move(group));
        orderCues();
        return std::move(m_out);
    }

private:
    const Clip *clipOf(const Track &track) const
    {
        const auto *id = std::get_if<ClipId>(&track.source);
        return id ? &m_scene.project.clips[m_scene.indexOf(*id)] : nullptr;
    }

    const Curve &curveOf(const Track &track) const
    {
        const auto *id = std::get_if<CurveId>(&track.source);
        return id ? m_scene.project.curves[m_scene.indexOf(*id)].curve : std::get<Curve>(track.source);
    }

    /// Up to the end of the longest clip or the last key, for the last copy if it plays once.
    double contentLength() const
    {
        double length = 0;
        for (const Track &track : m_animation.tracks) {
            std::pair<double, double> span;
            if (const Clip *clip = clipOf(track))
                span = {track.speed < 0 && clip->repeat == 0 ? -ClipTiming(*clip, track).length() : 0,
                        ClipTiming(*clip, track).length()};
            else if (const KeyedCurve *keyed = curveOf(track).keyed())
                span = {keyed->keys.front().time, keyed->keys.back().time};
            else
                continue;
            const double end = track.fromCurveTime(track.speed < 0 ? span.first : span.second);
            length = std::max(length, end + (m_animation.loop == LoopMode::Once ? longestLag(track.node) : 0));
        }
        return std::min(length, limits::magnitude);
    }

    double longestLag(NodeId id) const
    {
        const SceneData::CompiledNode &node = m_scene.nodes[m_scene.indexOf(id)];
        const auto copies = std::span(m_scene.instances).subspan(node.firstInstance, node.instanceCount);
        return std::ranges::max(copies, {}, &SceneData::Instance::lag).lag;
    }

    void addTrack(const Track &track, const Place &place)
    {
        if (!track.impactEvent.empty())
            addImpactCues(std::get<Bounce>(curveOf(track).source), track, place);
        if (const CompiledTrack *known = clipOf(track) ? nullptr : m_earlier.find(track, curveOf(track), m_out))
            m_out.tracks.push_back(*known);
        else
            m_out.tracks.push_back({track.property, track.add, track.palette, source(track, place)});

        if (const auto *following = std::get_if<Following>(&m_out.tracks.back().source))
            prepare(following->pieceCount());
        else if (const Clip *clip = clipOf(track))
            prepare(clip->frames.size());
        else if (curveOf(track).kind() == ValueKind::Color)
            prepare(curveOf(track).keyed()->keys.size());
    }

    void prepare(std::size_t count)
    {
        m_prepared += count;
        if (m_prepared > limits::prepared)
            fail(m_place, "with this one, the animations have more than " + std::to_string(limits::prepared)
                              + " events, clip frames, colour keys and pieces to follow");
    }

    decltype(CompiledTrack::source) source(const Track &track, const Place &place)
    {
        if (const Clip *clip = clipOf(track)) {
            ClipTiming timing(*clip, track);
            addFrameCues(timing, track, place);
            return timing;
        }
        const Curve &curve = curveOf(track);
        const auto signal = [&](double Color::*channel) {
            return Signal(std::make_shared<CompiledCurve>(curve, stageSize(m_scene.project), channel), track);
        };
        if (curve.kind() == ValueKind::Color)
            return ColorSignal{signal(&Color::red), signal(&Color::green), signal(&Color::blue)};

        const auto *shared = std::get_if<CurveId>(&track.source);
        Signal target = shared ? Signal(m_scene.curves[m_scene.indexOf(*shared)], track) : signal(&Color::red);
        if (!track.follow)
            return target;
        try {
            return Following(std::move(target), *track.follow, m_out.duration, m_out.loop);
        } catch (const Error &error) {
            fail({place, "follow"}, error.what());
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
                addCue(showing.start, name, m_scene.indexOf(track.node));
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
            addCue(track.fromCurveTime(ball.impactTime(impact)), track.impactEvent, m_scene.indexOf(track.node));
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

    const SceneData &m_scene;
    const Earlier &m_earlier;
    std::size_t &m_prepared;
    const Animation &m_animation;
    Place m_top;
    Place m_place;
    CompiledAnimation m_out;
};

} // namespace

Scene compile(Project project)
{
    return recompile(std::move(project), {});
}

Scene recompile(Project project, const Scene &earlier)
{
    auto scene = std::make_shared<SceneData>();
    scene->project = std::move(project);
    indexParts(*scene);
    compileNodes(*scene);
    const Earlier known(detail::Access::data(earlier), scene->project);
    for (const SharedCurve &shared : scene->project.curves) {
        const auto curve = known.find(shared);
        scene->curves.push_back(curve ? curve
                                      : std::make_shared<CompiledCurve>(shared.curve, stageSize(scene->project)));
    }
    std::size_t prepared = 0;
    for (std::size_t i = 0; i < scene->project.animations.size(); ++i)
        scene->animations.push_back(AnimationCompiler(*scene, i, known, prepared).run());
    return detail::Access::scene(std::move(scene));
}

Scene compile(Project project, const std::filesystem::path &file)
{
    try {
        return compile(std::move(project));
    } catch (const ProjectError &error) {
        throw ProjectError(error.problems(), pathText(file));
    }
}

} // namespace fliptween
