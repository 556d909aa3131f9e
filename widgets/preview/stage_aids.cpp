#include "widgets/preview/stage_aids.h"

#include "authoring/edit/scene/nodes.h"
#include "authoring/render/paint.h"
#include "runtime/compiled/partial_pose.h"
#include "runtime/editing/compiled_project.h"
#include "widgets/workspace/workspace.h"

#include <QPainter>

namespace fliptween {
namespace {

constexpr int mostDots = 600;
/// Of the copies' trails, and of the straight pieces in each. A drag works them all out at every step.
constexpr std::size_t mostCopyTrails = 48;
constexpr int copyTrailSteps = 96;

/// Whether a track of the node or of one above it varies.
bool movesVariously(const CompiledProject &scene, const CompiledAnimation &animation, std::size_t node)
{
    const auto *tracks = node == noIndex ? nullptr : animation.tracksOf(node);
    return node != noIndex
           && ((tracks && tracks->varies) || movesVariously(scene, animation, scene.nodes()[node].parent));
}

} // namespace

std::set<std::string_view> familyNames(const Project &project, NodeId node)
{
    const std::set<NodeId> family = node ? edit::subtreeOf(project, node) : std::set<NodeId>();
    std::set<std::string_view> names;
    for (const Node &member : project.nodes) {
        if (family.contains(member.id))
            names.insert(member.name);
    }
    return names;
}

void StageAids::invalidate()
{
    m_scratch.reset();
    m_trail.reset();
    m_copyTrails.reset();
}

Pose &StageAids::scratch()
{
    return m_scratch ? *m_scratch : m_scratch.emplace(m_workspace.document.scene());
}

void StageAids::pin(bool pinned)
{
    m_pinned.reset();
    if (const Animation *animation = m_workspace.document.animation(); pinned && animation)
        m_pinned = {m_workspace.document.project(), Pose(m_workspace.document.scene()), animation->name};
}

void StageAids::paintGhost(QPainter &painter, const Project &project, const Pose &pose, double opacity, Color tint)
{
    Document &document = m_workspace.document;
    const std::set<std::string_view> names = familyNames(project, document.selection().node);
    m_list.build(pose);
    paintDrawList(painter, m_list, project, document.images(), [&](DrawItem &item, std::size_t) {
        item.tint = tint;
        item.opacity *= opacity;
        return names.empty() || names.contains(item.node);
    });
}

void StageAids::paintOnionSkins(QPainter &painter)
{
    const CompiledAnimation *animation = m_workspace.document.compiledAnimation();
    if (!animation)
        return;
    const double gap = std::clamp(animation->duration / 8, m_workspace.transport.frameDuration(), 0.1);
    for (const int steps : {-2, 2, -1, 1}) {
        const double time = m_workspace.transport.position() + steps * gap;
        if (!animation->repeats() && (time < 0 || time > animation->duration))
            continue;
        scratch().sample(m_workspace.document.animation()->name, time);
        paintGhost(painter, m_workspace.document.project(), scratch(), 0.4 / std::abs(steps),
                   steps < 0 ? Color{1, 0.5, 0.5} : Color{0.5, 0.8, 1});
    }
}

void StageAids::paintPinned(QPainter &painter)
{
    if (m_pinned) {
        m_pinned->pose.sample(m_pinned->animation, m_workspace.transport.shownTime(m_workspace.transport.position()));
        paintGhost(painter, m_pinned->project, m_pinned->pose, 0.5, {1, 0.85, 0.45});
    }
}

const std::vector<QLineF> &StageAids::copyTrails()
{
    if (m_copyTrails)
        return *m_copyTrails;
    std::vector<QLineF> &pieces = m_copyTrails.emplace();
    const Document &document = m_workspace.document;
    const CompiledProject &scene = document.compiled();
    const CompiledAnimation *animation = document.compiledAnimation();
    if (!document.node() || !animation || !movesVariously(scene, *animation, scene.indexOf(document.selection().node)))
        return pieces;
    const CompiledNode &node = scene.nodes()[scene.indexOf(document.selection().node)];
    const std::size_t count = std::min(node.instanceCount, mostCopyTrails);
    PartialPose pose(scene.sceneData());
    for (std::size_t i = 0; i < count; ++i) {
        const std::size_t instance = node.firstInstance + i * node.instanceCount / count;
        pose.focus(instance);
        std::optional<QPointF> last;
        for (int step = 0; step <= copyTrailSteps; ++step) {
            // In the copy's own time, and only while it shows.
            pose.sample(animation, animation->duration * step / copyTrailSteps, scene.instances()[instance].lag);
            const PosedInstance &copy = pose[instance];
            const QPointF at(copy.pose.world.e, copy.pose.world.f);
            if (last && copy.shown && copy.opacity > 0 && at != *last)
                pieces.emplace_back(*last, at);
            last = copy.shown && copy.opacity > 0 ? std::optional(at) : std::nullopt;
        }
    }
    return pieces;
}

const QPolygonF &StageAids::trail()
{
    if (m_trail)
        return *m_trail;
    QPolygonF &dots = m_trail.emplace();
    const Document &document = m_workspace.document;
    if (!document.node() || !document.animation() || !copyTrails().empty())
        return dots;
    const double frames =
        std::floor((m_workspace.transport.duration() + instant) / m_workspace.transport.frameDuration());
    const double stride = std::ceil(std::max(1.0, frames / mostDots));
    // The selected node and what moves it alone, so that a crowd does not slow a drag.
    const CompiledProject &scene = document.compiled();
    const std::size_t instance = scene.nodes()[scene.indexOf(document.selection().node)].firstInstance;
    PartialPose pose(scene.sceneData());
    pose.focus(instance);
    for (int i = 0; i * stride <= frames; ++i) {
        pose.sample(document.compiledAnimation(), i * stride * m_workspace.transport.frameDuration());
        const Matrix &world = pose[instance].pose.world;
        dots << QPointF(world.e, world.f);
    }
    if (dots.boundingRect().size().isNull())
        dots.clear(); // It stays in one place.
    return dots;
}

} // namespace fliptween
