#include "authoring/edit/recipes/effect_nodes.h"

#include "authoring/edit/recipes/catalogue.h"
#include "authoring/edit/rig/bones.h"
#include "authoring/edit/rounding.h"
#include "authoring/edit/scene/nodes.h"
#include "authoring/edit/tracks/recipe_settings.h"
#include "authoring/edit/tracks/tracks.h"
#include "authoring/render/paint.h"
#include "runtime/editing/compiled_project.h"

namespace fliptween::edit {

namespace {

/// Around the first copy of the node and of all that shows below it, at rest. In the coordinates of `space`, or of the
/// scene if that is no id.
QRectF restBounds(const Project &project, NodeId id, NodeId space)
{
    const auto scene = CompiledProject::withoutSwings(project);
    const Pose rest(scene.scene());
    const auto worldOf = [&](NodeId node) {
        return node ? toQTransform(rest.node(partOf(project.nodes, node).name).world) : QTransform();
    };
    const QTransform intoSpace = worldOf(space).inverted();
    QRectF bounds;
    for (const NodeId member : subtreeOf(project, id)) {
        const Node &node = partOf(project.nodes, member);
        if (member != id && node.rest[Property::Opacity] <= 0)
            continue;
        QRectF art;
        if (const Frame *frame = project.frame(node.rest.frame))
            art = drawnBounds(*frame).translated(-toQPoint(frame->pivotOrCentre()));
        else if (const auto &shape = node.shape)
            art = {-toQPoint(shape->pivot.value_or(shape->size * 0.5)), QSizeF(shape->size.x, shape->size.y)};
        bounds |= (worldOf(member) * intoSpace).mapRect(art);
    }
    const double side = project.stage.height / 4.0;
    const bool isUsable = !bounds.isEmpty() && isPaintable(bounds.topLeft()) && isPaintable(bounds.bottomRight());
    return isUsable ? bounds : QRectF(-side / 2, -side, side, side);
}

/// `share` of the mean of its sides, in whole pixels, and enough to be seen on the stage.
double sizeFor(const Project &project, const QRectF &bounds, double share)
{
    return std::round(
        std::max({2.0, share * project.stage.height / 12, share * std::sqrt(bounds.width() * bounds.height())}));
}

/// It is clear at rest.
Node &addSpeck(Project &project, const std::string &name, NodeId parent, QPointF at, Shape shape)
{
    Node &speck = partOf(project.nodes, addNode(project, name, parent));
    speck.shape = std::move(shape);
    speck.rest[Property::X] = std::round(at.x()) + 0.0;
    speck.rest[Property::Y] = std::round(at.y()) + 0.0;
    speck.rest[Property::Opacity] = 0;
    return speck;
}

template<class Wanted>
bool anyTrack(const Project &project, Wanted wanted)
{
    return std::ranges::any_of(
        project.animations, [&](const Animation &animation) { return std::ranges::any_of(animation.tracks, wanted); });
}

/// Sixteen copies of anything larger would be one heap.
bool isTooLargeToFly(const Project &project, NodeId node)
{
    return recipeSubject(project, node, 1).height > project.stage.height / 4.0;
}

bool canBecomeParticle(const Project &project, AnimationId animation, const Node &node)
{
    const auto movesElsewhere = [&](const Animation &other) {
        return other.id != animation && std::ranges::count(other.tracks, node.id, &Track::node) > 0;
    };
    const Sheet *sheet = project.sheetOf(node.rest.frame);
    return node.hasArt() && !node.copies && !node.reach && node.rest[Property::Opacity] == 1
           && !(sheet && sheet->isOfParts() && node.parent) && subtreeOf(project, node.id).size() == 1
           && !isTooLargeToFly(project, node.id) && std::ranges::none_of(project.animations, movesElsewhere);
}

/// Beside the node, with its art and its clip. For a whole character or an empty node, they are plain sparks.
NodeId addPieces(Project &project, AnimationId animation, NodeId id)
{
    const Node original = partOf(project.nodes, id);
    const QRectF art = restBounds(project, id, original.parent);
    const double size = std::max(2.0, std::round(project.stage.height / 16.0));
    const bool hasOwnArt = original.hasArt() && subtreeOf(project, id).size() == 1;
    const bool shrinks = hasOwnArt && isTooLargeToFly(project, id);
    const double shrinking = shrinks ? 2 * size / recipeSubject(project, id, 1).height : 1;
    Node &pieces = addSpeck(project, hasOwnArt ? original.name + " pieces" : "sparks", original.parent, art.center(),
                            {ShapeKind::Ellipse, {size / 2, size / 2}, {1, 0.8, 0.4}});
    if (!hasOwnArt)
        return pieces.id;
    pieces.shape = original.shape;
    pieces.blend = original.blend;
    pieces.ride = original.ride;
    const PropertyValues middle = std::exchange(pieces.rest, original.rest);
    pieces.rest[Property::Scale] = snapToDecimal(original.rest[Property::Scale] * shrinking);
    for (const Property axis : {Property::X, Property::Y})
        pieces.rest[axis] = shrinks && original.ride.empty() ? middle[axis] : original.rest[axis];

    std::optional<Track> clip;
    for (const Animation &any : project.animations) {
        for (const Track &track : any.tracks) {
            if (track.node == id && project.clipOf(track) && (!clip || any.id == animation))
                clip = Track{project.newId<Track>(), pieces.id, Property::Frame, track.source, 1, 0, track.speed};
        }
    }
    if (clip)
        partOf(project.animations, animation).tracks.push_back(*clip);
    return pieces.id;
}

} // namespace

NodeId makeParticle(Project &project, AnimationId animation, NodeId node)
{
    const double length = durationOf(project, animation);
    if (!canBecomeParticle(project, animation, partOf(project.nodes, node)))
        node = addPieces(project, animation, node);
    partOf(project.nodes, node).rest[Property::Opacity] = 0;

    // The length must not depend on a clip whose speed is left to chance.
    Animation &shown = partOf(project.animations, animation);
    const bool keepsLength = durationOf(project, animation) == length;
    Project without = project;
    for (Track &track : shown.tracks) {
        if (track.node == node && project.clipOf(track)) {
            track.vary = Vary{.speed = Interval{track.speed, snapToDecimal(2.5 * track.speed)}, .seed = 3};
            removeTrack(without, track.id);
        }
    }
    if (!keepsLength || durationOf(without, animation) != length)
        shown.duration = length;
    return node;
}

void clearParticles(Project &project, NodeId node, bool wasAdded)
{
    if (anyTrack(project, [node](const Track &track) {
            return track.node == node && track.recipe && makesParticles(*track.recipe);
        }))
        return;
    if (wasAdded
        && !anyTrack(project, [&](const Track &track) { return track.node == node && !project.clipOf(track); })) {
        removeNode(project, node);
        return;
    }
    Node &particle = partOf(project.nodes, node);
    particle.copies.reset();
    if (particle.rest[Property::Opacity] == 0)
        particle.rest[Property::Opacity] = 1;
    for (Animation &animation : project.animations) {
        for (Track &track : animation.tracks) {
            if (track.node == node && project.clipOf(track))
                track.vary.reset();
        }
    }
}

NodeId addSparkles(Project &project, AnimationId /*animation*/, NodeId node)
{
    const QRectF art = restBounds(project, node, node);
    const double length = sizeFor(project, art, 0.4);
    const Color warm{1, 0.8, 0.4};
    const Shape ray = project.stage.pixelArt ? Shape{ShapeKind::Rectangle, {std::ceil(length / 10), length}, warm}
                                             : Shape{ShapeKind::Ellipse, {length / 5, length}, warm};
    Node &star = addSpeck(project, "sparkles", node, art.center(), ray);
    star.blend = Blending::Add;
    star.copies = Copies{.scatter = {std::round(art.width()), std::round(art.height())}};
    const NodeId id = star.id;
    Node &cross = partOf(project.nodes, addNode(project, "cross", id));
    cross.shape = ray;
    cross.blend = Blending::Add;
    cross.rest[Property::Rotation] = 90;
    return id;
}

NodeId addDust(Project &project, AnimationId /*animation*/, NodeId node)
{
    const NodeId parent = partOf(project.nodes, node).parent;
    const QRectF art = restBounds(project, node, parent);
    const double size = sizeFor(project, art, 0.26);
    return addSpeck(project, "dust", parent, {art.center().x(), art.bottom()},
                    {project.stage.pixelArt ? ShapeKind::Rectangle : ShapeKind::Ellipse, {size, size}, {0.8, 0.8, 0.8}})
        .id;
}

NodeId screenNode(Project &project, AnimationId /*animation*/, NodeId /*node*/)
{
    if (std::ranges::count(project.nodes, NodeId{}, &Node::parent) == 1)
        return std::ranges::find(project.nodes, NodeId{}, &Node::parent)->id;
    const Node screen{project.newId<Node>(), freeNameIn(project.nodes, "screen")};
    for (Node &other : project.nodes)
        other.parent = other.parent ? other.parent : screen.id;
    return project.nodes.insert(project.nodes.begin(), screen)->id;
}

void clearScreen(Project &project, NodeId node)
{
    const Node screen = partOf(project.nodes, node);
    if (screen != Node{node, screen.name}
        || anyTrack(project, [node](const Track &track) { return track.node == node; }))
        return;
    for (Node &other : project.nodes)
        other.parent = other.parent == node ? NodeId{} : other.parent;
    removeNode(project, node);
}

} // namespace fliptween::edit
