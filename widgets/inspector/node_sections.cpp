#include "authoring/edit/rig/pivots.h"
#include "authoring/edit/scene/nodes.h"
#include "authoring/edit/sprites/marks.h"
#include "authoring/files/text.h"
#include "runtime/model/limits.h"
#include "widgets/inspector/sections.h"
#include "widgets/workspace/workspace.h"

namespace fliptween {
namespace {

std::vector<Option> parentOptions(const Project &project, const Selection &selection)
{
    std::vector<Option> options;
    const Node *node = findById(project.nodes, selection.node);
    if (!node)
        return options;
    const auto add = [&](const QString &name, NodeId parent) {
        options.push_back({name, node->parent == parent,
                           [parent](Project &p, Selection &s) { edit::reparentNode(p, s.node, parent); }});
    };
    add(tr("None"), {});
    const std::set<NodeId> family = edit::subtreeOf(project, node->id);
    for (const Node &other : project.nodes) {
        if (!family.contains(other.id))
            add(qString(other.name), other.id);
    }
    return options;
}

/// The points that the node can ride. Empty unless the parent's frames have points.
std::vector<Option> rideOptions(const Project &project, const Selection &selection)
{
    const Node *node = findById(project.nodes, selection.node);
    std::vector<std::string> names =
        node && node->parent ? edit::pointsOfNode(project, node->parent) : std::vector<std::string>();
    if (node && !node->ride.empty() && std::ranges::count(names, node->ride) == 0)
        names.push_back(node->ride);
    if (!names.empty())
        names.insert(names.begin(), std::string());
    std::vector<Option> options;
    options.reserve(names.size());
    for (const std::string &name : names) {
        options.push_back({name.empty() ? tr("Its parent's pivot") : qString(name), node->ride == name,
                           [name](Project &p, Selection &s) { edit::ridePoint(edit::partOf(p.nodes, s.node), name); }});
    }
    return options;
}

/// The pivot of the node's rest frame. Setting it sets all the sheet's frames of that size, so
/// that a clip does not jitter.
Binding<Vec2> spritePivot()
{
    const auto frameOf = [](const Project &project, const Selection &selection) {
        const Node *node = findById(project.nodes, selection.node);
        return node ? project.frame(node->rest.frame) : nullptr;
    };
    return {[frameOf](const Project &project, const Selection &selection) {
                const Frame *frame = frameOf(project, selection);
                return frame ? std::optional(frame->pivotOrCentre()) : std::nullopt;
            },
            [frameOf](Project &project, Selection &selection, Vec2 pivot) {
                const Frame own = *frameOf(project, selection);
                // Each part of a layered file has a pivot of its own, and keeps its place in the picture.
                if (project.sheetOf(own.id)->isOfParts()) {
                    edit::movePivot(project, selection.node, pivot - own.pivotOrCentre());
                    return;
                }
                for (Frame &frame : edit::partOf(project.sheets, project.sheetOf(own.id)->id).frames.edit()) {
                    if (frame.fullSize() == own.fullSize() && frame.pivot == own.pivot)
                        frame.pivot = pivot;
                }
            }};
}

/// Choosing a shape takes the node's frame away, as a node has one or the other.
Binding<std::optional<ShapeKind>> shapeKindOf(const Binding<Node> &node)
{
    using Maybe = std::optional<ShapeKind>;
    return node.as<Maybe>(
        [](const Node &n) { return std::optional<Maybe>(std::in_place, n.shape ? Maybe(n.shape->kind) : Maybe()); },
        [](Node &n, Maybe kind) {
            if (!kind) {
                n.shape.reset();
                return;
            }
            n.rest.frame = {};
            n.shape = n.shape.value_or(Shape{});
            n.shape->kind = *kind;
        });
}

void addLookRows(InspectorPage &page)
{
    const Binding<Node> node = selectedNode();
    Section &section = page.add(tr("Node"));
    section.text(tr("Node name"), node[&Node::name]);
    section.choice(tr("Parent"), parentOptions);
    section.choice(tr("Rides"), rideOptions, tr("The point of its parent's frames that it moves with"));
    section.check(tr("Needs point"),
                  node.where([](const Project &, const Node &n) { return !n.ride.empty(); })[&Node::needsPoint],
                  tr("Hides it while its parent's frame lacks the point. Otherwise it then sits on the pivot"));
    section.choice(
        tr("Shape"),
        {{std::nullopt, tr("None")}, {ShapeKind::Ellipse, tr("Ellipse")}, {ShapeKind::Rectangle, tr("Rectangle")}},
        shapeKindOf(node));
    const Binding<Shape> shape = present(node[&Node::shape]);
    section.pair(tr("Shape size"), {0.5, {}, 0.01},
                 shape.as<Vec2>([](const Shape &s) { return s.size; },
                                [](Shape &s, Vec2 size) {
                                    if (s.pivot)
                                        s.pivot = Vec2{s.pivot->x * size.x / s.size.x, s.pivot->y * size.y / s.size.y};
                                    s.size = size;
                                }));
    section.pair(tr("Shape pivot"), {0.5},
                 shape.as<Vec2>([](const Shape &s) { return s.pivot.value_or(s.size * 0.5); },
                                [](Shape &s, Vec2 pivot) { s.pivot = pivot; }));
    section.color(tr("Colour"), shape[&Shape::color]);
    section.pair(tr("Pivot"), {0.25}, spritePivot(),
                 tr("The point of the frames that it stands on, turns and scales about"));
    section.choice(tr("Stretching"), {{StretchRule::Area, tr("Keeps its area")}, {StretchRule::Linear, tr("Linear")}},
                   node[&Node::stretchRule]);
    addChannels(page, section, PropertyGroup::Node);
}

void addLightRows(InspectorPage &page)
{
    const Binding<Node> node = selectedNode();
    Section &section = page.add(tr("Colour and light"));
    addChannels(page, section, PropertyGroup::Light);
    section.check(tr("Tint children"), node[&Node::tintChildren],
                  tr("Its tint multiplies that of all below it. A flash always covers them"));
    section.choice(tr("Blend"), {{Blending::Normal, tr("Normal")}, {Blending::Add, tr("Add light")}},
                   node[&Node::blend], tr("Added light brightens what lies behind it, as a glow or a spark does"));
}

void addPathRows(InspectorPage &page)
{
    const Binding<Node> node = selectedNode();
    const Binding<Node> pathed = node.where([](const Project &, const Node &n) { return !n.path.empty(); });
    Section &section = page.add(tr("Path"));
    section.check(
        tr("Has a path"),
        {node.as<bool>([](const Node &n) { return !n.path.empty(); }, [](Node &, bool) {}).get,
         [](Project &project, Selection &selection, bool on) {
             if (on)
                 edit::addPath(project, selection.node, selection.animation);
             else
                 edit::partOf(project.nodes, selection.node).path.clear();
         }},
        tr("The node travels it at constant speed as progress goes from 0 to 1. Drag its points on the stage."));
    section.text(tr("SVG data"), pathed[&Node::path]);
    section.check(tr("Orient"), pathed[&Node::orient], tr("Turns the node along the path"));
    addChannels(page, section, PropertyGroup::Path);
}

void setCopyCount(Node &node, double count)
{
    node.copies = node.copies.value_or(Copies{1, {node.shape ? node.shape->size.x + 4 : 24, 0}});
    node.copies->count = static_cast<int>(count);
    if (node.copies->count == 1)
        node.copies.reset();
}

void addCopyRows(InspectorPage &page)
{
    const Binding<Copies> copies = present(selectedNode()[&Node::copies]);
    Section &section = page.add(tr("Copies"));
    section.number(
        tr("Copies"), NumberSpec::whole(1, limits::instances),
        selectedNode().as<double>([](const Node &n) { return n.copies ? n.copies->count : 1; }, setCopyCount),
        tr("Draws the node, with its children, this many times"));
    section.pair(tr("Step"), {0.25}, copies[&Copies::step], tr("From each copy to the next"));
    section.pair(tr("Scatter"), {0.5, {}, 0}, copies[&Copies::scatter],
                 tr("The box in which each copy lands at random"));
    section.number(tr("Stagger"), {0.002, " s"}, copies[&Copies::stagger], tr("How far each copy lags the one before"));
    section.number(tr("Random lag"), NumberSpec::seconds(), copies[&Copies::phase],
                   tr("The most that each copy lags further, at random"));
    section.number(tr("Seed"), NumberSpec::whole(0), copies[&Copies::seed].cast<double>());
}

void addChaseRows(InspectorPage &page)
{
    const Binding<std::optional<Chase>> maybe = selectedNode()[&Node::chase];
    const Binding<Chase> chase = present(maybe);
    Section &section = page.add(tr("Chase"));
    section.setNote([](const Project &, const Selection &) { return tr("try it with Interact"); });
    addFollowRows(section, tr("To a target"), followMethodOf(maybe), true);
    section.choice(tr("On the way"), animationOptions(chase[&Chase::moving]), tr("Plays when it sets out"));
    section.choice(tr("On arrival"), animationOptions(chase[&Chase::arrived]));
    section.choice(tr("Art faces"),
                   {{Facing::Either, tr("Never flip")}, {Facing::Left, tr("Left")}, {Facing::Right, tr("Right")}},
                   chase[&Chase::faces], tr("It flips while heading the other way"));
}

} // namespace

void addNodeSections(InspectorPage &page)
{
    addLookRows(page);
    addLightRows(page);
    addPathRows(page);
    addCopyRows(page);
    addChaseRows(page);
}

} // namespace fliptween
