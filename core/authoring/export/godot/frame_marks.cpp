#include "authoring/export/godot/frame_marks.h"

#include "authoring/export/godot/text/naming.h"
#include "runtime/motion/basics.h"

#include <algorithm>
#include <set>

namespace fliptween::godot {
namespace {

AnimationPlayer::Drives drivesFrameOf(const Node &node)
{
    return [&node](const Motion &motion) { return motion.keysOf(node, Property::Frame) != nullptr; };
}

Value disabledIfHidden(const Value &isDisabled, const Value &visible)
{
    return visible == Value("true") ? isDisabled : "true";
}

} // namespace

Line FrameMarks::frameLine(const Motion &motion, const Node &node, const OfFrame &literalFor) const
{
    return motion.line(node, Property::Frame, [&](const KeyValue &value) {
        const FrameId id = std::get<FrameId>(value);
        return literalFor(id ? m_pages.entries.at(id).frame : nullptr);
    });
}

std::string FrameMarks::animateByFrame(const std::string &path, const Node &node, const OfFrame &literalFor)
{
    return m_player.animateSteps(
        path, [&](const Motion &motion) { return frameLine(motion, node, literalFor); }, drivesFrameOf(node));
}

void FrameMarks::add(const TreeNode &place, const std::vector<const Frame *> &frames, QStringList &warnings)
{
    std::set<std::string> points;
    std::set<std::string> boxes;
    for (const Frame *frame : frames) {
        std::ranges::move(namesOf(frame->points), std::inserter(points, points.end()));
        std::ranges::move(namesOf(frame->boxes), std::inserter(boxes, boxes.end()));
    }
    std::vector<std::string> wanted(points.begin(), points.end());
    wanted.insert(wanted.end(), boxes.begin(), boxes.end());
    const std::vector<std::string> names = allowedNames(wanted, NameKind::Node, warnings);
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (i < points.size())
            addPoint(place, wanted[i], names[i]);
        else
            addBox(place, wanted[i], names[i]);
    }
}

void FrameMarks::addJumpingParts(const TreeNode &group, const std::string &ride, Fields &fields)
{
    const Node &node = *group.node;
    for (const auto &[name, flip] :
         {std::pair("metadata/sign_x", Property::FlipX), {"metadata/sign_y", Property::FlipY}}) {
        const auto flips = [&, property = flip](const Motion &motion) {
            return motion.keysOf(node, property) != nullptr;
        };
        const auto sign = [&, property = flip](const Motion &motion) {
            return motion.line(node, property,
                               [](const KeyValue &value) { return std::get<bool>(value) ? -1.0 : 1.0; });
        };
        if (std::ranges::any_of(m_player.motions(), flips))
            fields.emplace_back(name, m_player.animateSteps(group.path() + ':' + name, sign, flips));
    }
    if (ride.empty() || !node.parent)
        return;
    for (const auto &[name, axis] : {std::pair("metadata/carry_x", &Vec2::x), {"metadata/carry_y", &Vec2::y}}) {
        const auto carry = [&, along = axis](const Frame *frame) {
            const NamedPoint *point = frame ? findByName(frame->points, ride) : nullptr;
            return literal(point ? (point->position - frame->pivotOrCentre()).*along : 0);
        };
        fields.emplace_back(name, animateByFrame(group.path() + ':' + name, *m_nodes.at(node.parent), carry));
    }
}

void FrameMarks::addPoint(const TreeNode &sprite, const std::string &point, const std::string &name)
{
    const auto find = [&](const Frame *frame) { return frame ? findByName(frame->points, point) : nullptr; };
    const auto position = [&](const Frame *frame) {
        return literal(find(frame) ? find(frame)->position - frame->pivotOrCentre() : Vec2{});
    };
    const auto visible = [&](const Frame *frame) { return boolean(find(frame) != nullptr); };
    const std::string path = sprite.path() + '/' + name;
    const auto rotation = [&](const Frame *frame) { return literal(find(frame) ? find(frame)->angle * pi / 180 : 0); };
    Fields fields{{"position", animateByFrame(path + ":position", *sprite.node, position)},
                  {"visible", animateByFrame(path + ":visible", *sprite.node, visible)}};
    setUnlessUsual(fields, "rotation", animateByFrame(path + ":rotation", *sprite.node, rotation), literal(0));
    m_file.addNode(m_file.dialect().marker, name, sprite.path(), fields);
}

std::string FrameMarks::animateDisabled(const std::string &path, const Node &node, const OfFrame &lacksBox)
{
    // In Godot 4 the player's script follows the nodes that come and go, as another animation may be hiding them.
    std::vector<const Node *> inTrack;
    std::vector<const Node *> inScript;
    for (const Node *link = &node; link; link = link->parent ? m_nodes.at(link->parent) : nullptr) {
        const auto changes = [&](const Motion &motion) {
            const KeyedCurve *curve = motion.keysOf(*link, Property::Visible);
            return curve && std::ranges::any_of(curve->keys, [&](const Key &key) {
                       return key.value != link->rest.get(Property::Visible);
                   });
        };
        (m_file.dialect().isFour() && std::ranges::any_of(m_player.motions(), changes) ? inScript : inTrack)
            .push_back(link);
    }
    const auto disabled = [&](const Motion &motion) {
        Line line = frameLine(motion, node, lacksBox);
        for (const Node *link : inTrack)
            line = combined(line, motion.line(*link, Property::Visible, switchLiteral), disabledIfHidden);
        return line;
    };
    const std::string rest = m_player.animateSteps(path, disabled, drivesFrameOf(node));
    if (!inScript.empty())
        m_player.addToReset(path, rest);
    const auto isHidden = [](const Node *link) { return !std::get<bool>(link->rest.get(Property::Visible)); };
    return std::ranges::any_of(inScript, isHidden) ? "true" : rest;
}

/// A square of one pixel, scaled: giving an area a new shape would make it leave and enter again.
void FrameMarks::addBox(const TreeNode &sprite, const std::string &box, const std::string &name)
{
    const auto find = [&](const Frame *frame) { return frame ? findByName(frame->boxes, box) : nullptr; };
    const auto position = [&](const Frame *frame) {
        const NamedBox *found = find(frame);
        return literal(found ? found->position + found->size * 0.5 - frame->pivotOrCentre() : Vec2{});
    };
    const auto scale = [&](const Frame *frame) { return literal(find(frame) ? find(frame)->size : Vec2{1, 1}); };
    const auto lacksBox = [&](const Frame *frame) { return boolean(!find(frame)); };
    if (m_square.empty()) {
        m_square = m_file.addInternal("RectangleShape2D", m_file.dialect().isFour()
                                                              ? Fields{{"size", literal(Vec2{1, 1})}}
                                                              : Fields{{"extents", literal(Vec2{0.5, 0.5})}});
    }
    const std::string area = sprite.path() + '/' + name;
    m_file.addNode("Area2D", name, sprite.path(), {});
    m_file.addNode("CollisionShape2D", "Shape", area,
                   {{"position", animateByFrame(area + "/Shape:position", *sprite.node, position)},
                    {"scale", animateByFrame(area + "/Shape:scale", *sprite.node, scale)},
                    {"shape", m_square},
                    {"disabled", animateDisabled(area + "/Shape:disabled", *sprite.node, lacksBox)}});
}

} // namespace fliptween::godot
