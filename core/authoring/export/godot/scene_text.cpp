#include "authoring/export/godot/scene_text.h"

#include "authoring/export/baking/bake.h"
#include "authoring/export/baking/solved_motion.h"
#include "authoring/export/flat_rig.h"
#include "authoring/export/godot/animation_player.h"
#include "authoring/export/godot/materials.h"
#include "authoring/export/godot/naming.h"
#include "authoring/export/godot/node_tree.h"
#include "authoring/export/godot/skin_script.h"
#include "authoring/files/text.h"
#include "runtime/motion/basics.h"

namespace fliptween::godot {
namespace {

/// Each track with its own copy of a shared curve, since Godot has no place for those.
Project withCurvesInPlace(Project project, QStringList &warnings)
{
    std::set<CurveId> used;
    for (Animation &animation : project.animations) {
        for (Track &track : animation.tracks) {
            if (const auto *shared = std::get_if<CurveId>(&track.source)) {
                used.insert(*shared);
                track.source = *project.curveOf(track);
            }
        }
    }
    for (const SharedCurve &curve : std::exchange(project.curves, {})) {
        if (!used.contains(curve.id))
            warnings << Text::tr("The curve “%1” is left out, as no track uses it.").arg(qString(curve.name));
    }
    return project;
}

/// Godot plays a track's own keys where it can. A rotation that is solved must come from the baked keys instead.
void dropSolvedTracks(Project &source)
{
    const CompiledProject scene(source);
    const baking::SolvedMotion solved(scene);
    for (Animation &animation : source.animations) {
        std::erase_if(animation.tracks, [&](const Track &track) {
            return solved.propertiesOf(scene.indexOf(track.node))[bitOf(track.property)];
        });
    }
}

/// The x and y of each corner, from the pivot.
std::vector<double> outlineOf(const Shape &shape)
{
    const Vec2 radius = shape.size * 0.5;
    const Vec2 centre = radius - shape.pivot.value_or(radius);
    const Vec2 low = centre - radius;
    const Vec2 high = centre + radius;
    if (radius.x == 0 || radius.y == 0)
        return {}; // Godot would complain that it cannot cut it into triangles.
    if (shape.kind == ShapeKind::Rectangle)
        return {low.x, low.y, high.x, low.y, high.x, high.y, low.x, high.y};
    // A side of n strays r π² / 2n² from the ellipse: this keeps that under 0.05 px up to r = 600.
    const int sides =
        4 * static_cast<int>(std::clamp(std::ceil(2.5 * std::sqrt(std::max(radius.x, radius.y))), 8.0, 64.0));
    std::vector<double> outline;
    for (int i = 0; i < sides; ++i) {
        const double angle = 2 * pi * i / sides;
        outline.insert(outline.end(), {centre.x + radius.x * std::cos(angle), centre.y + radius.y * std::sin(angle)});
    }
    return outline;
}

/// Leaves out a value that Godot assumes.
void setUnlessUsual(Fields &fields, const char *key, std::string value, const std::string &usual)
{
    if (value != usual)
        fields.emplace_back(key, std::move(value));
}

Value switchLiteral(const KeyValue &value)
{
    return boolean(std::get<bool>(value));
}

class SceneWriter {
public:
    SceneWriter(const Project &source, const Project &baked, const SpritePages &pages, const Dialect &dialect,
                QStringList &warnings)
        : m_baked(baked), m_nodes(nodesById(baked)), m_pages(pages), m_warnings(warnings), m_file(dialect),
          m_textures(pages, m_file), m_player(source, baked, dialect)
    {}

    std::string write(const std::string &name, const std::vector<Skin> &skins, const Progress &progress)
    {
        Fields root;
        if (m_file.dialect().isFour())
            root.emplace_back("texture_filter", m_baked.stage.pixelArt ? "1" : "2");
        if (m_file.dialect().isFour() && !skins.empty())
            std::ranges::move(skinFields(skins, m_pages, m_textures, m_file, m_warnings), std::back_inserter(root));
        if (!m_baked.sounds.empty())
            root.emplace_back("metadata/sounds", soundList());
        m_file.addNode("Node2D", allowedName(name, NameKind::Node), {}, root);

        const auto hasFrames = [&](const Node &node) { return !framesOf(node).empty(); };
        const ArtPlaces art(
            m_baked, [&](const Node &node) { return node.shape || hasFrames(node); }, m_file.dialect().isFour(),
            progress.part(0, 100));
        const std::vector<TreeNode> tree = nodeTree(m_baked, art, hasFrames, m_warnings);
        for (std::size_t i = 0; i < tree.size(); ++i) {
            progress.report(i, tree.size());
            switch (tree[i].role) {
            case TreeNode::Role::Group: addGroup(tree[i]); break;
            case TreeNode::Role::Sprite: addSprite(tree[i], art); break;
            case TreeNode::Role::Shape: addShape(tree[i], art); break;
            }
        }
        m_player.write(m_file, m_warnings);
        return m_file.asScene();
    }

private:
    /// Makes a literal from a frame, which is null while the node shows none.
    using OfFrame = std::function<std::string(const Frame *)>;

    /// From the name of each event to its sound's file, which is beside the scene.
    std::string soundList()
    {
        Fields files;
        for (const Sound &sound : m_baked.sounds)
            files.emplace_back(allowedNames({sound.name}, NameKind::Text, m_warnings).front(), text(sound.file));
        return dictionary(files);
    }

    bool passesTint(const Node &node) const { return node.tintChildren && m_file.dialect().isFour(); }

    /// A group's `modulate` reaches all below it, its own art included. It has a track for each channel, beside that of
    /// its alpha.
    Color animatePassedTint(const TreeNode &place)
    {
        if (!passesTint(*place.node))
            return {};
        for (const auto &[name, channel] : {std::pair("r", &Color::red), {"g", &Color::green}, {"b", &Color::blue}}) {
            m_player.animate(
                place.path() + ":modulate:" + name, TrackKind::Smooth, [&, part = channel](const Motion &motion) {
                    return motion.line(*place.node, Property::Tint,
                                       [part](const KeyValue &value) { return std::get<Color>(value).*part; });
                });
        }
        return place.node->rest.color(Property::Tint);
    }

    /// Every frame that the node ever shows, in order of appearance.
    std::vector<const Frame *> framesOf(const Node &node) const
    {
        std::vector<const Frame *> frames;
        std::set<FrameId> seen;
        const auto add = [&](FrameId id) {
            if (id && seen.insert(id).second)
                frames.push_back(m_pages.entries.at(id).frame);
        };
        add(node.rest.frame);
        for (const Motion &motion : m_player.motions()) {
            if (const KeyedCurve *curve = motion.keysOf(node, Property::Frame)) {
                for (const Key &key : curve->keys)
                    add(std::get<FrameId>(key.value));
            }
        }
        return frames;
    }

    Line frameLine(const Motion &motion, const Node &node, const OfFrame &literalFor) const
    {
        return motion.line(node, Property::Frame, [&](const KeyValue &value) {
            const FrameId id = std::get<FrameId>(value);
            return literalFor(id ? m_pages.entries.at(id).frame : nullptr);
        });
    }

    std::string animateByFrame(const std::string &path, const Node &node, const OfFrame &literalFor)
    {
        return m_player.animate(path, TrackKind::Stepped,
                                [&](const Motion &motion) { return frameLine(motion, node, literalFor); });
    }

    void addGroup(const TreeNode &place)
    {
        using enum Property;
        const Node &node = *place.node;
        const auto number = [&](const char *key, Property property) {
            return m_player.animateNumber(place.path() + ':' + key, node, property);
        };
        const auto visible = [&](const Motion &motion) { return motion.line(node, Visible, switchLiteral); };
        Fields fields;
        setUnlessUsual(fields, "position", literal(Vec2{number("position:x", X), number("position:y", Y)}),
                       literal(Vec2{}));
        setUnlessUsual(fields, "rotation", literal(number("rotation", Rotation)), literal(0));
        setUnlessUsual(fields, "scale", literal(Vec2{number("scale:x", ScaleX), number("scale:y", ScaleY)}),
                       literal(Vec2{1, 1}));
        if (m_file.dialect().isFour())
            setUnlessUsual(fields, "skew", literal(number("skew", Skew)), literal(0));
        const Color tint = animatePassedTint(place);
        setUnlessUsual(fields, "modulate", literal(tint, number("modulate:a", Opacity)), literal(Color{}));
        setUnlessUsual(fields, "visible", m_player.animate(place.path() + ":visible", TrackKind::Stepped, visible),
                       "true");
        m_file.addNode("Node2D", place.name, place.parent, fields);
    }

    /// What a sprite and a shape both have. A node shows the one or the other.
    Fields artFields(const TreeNode &place, const ArtPlaces &art)
    {
        const auto tint = [&](const Motion &motion) {
            return motion.line(*place.node, Property::Tint,
                               [](const KeyValue &value) { return literal(std::get<Color>(value)); });
        };
        const auto isItsKind = [&](const Frame *frame) {
            return boolean((frame != nullptr) == (place.role == TreeNode::Role::Sprite));
        };
        const auto visible = [&](const Motion &motion) {
            return combined(frameLine(motion, *place.node, isItsKind), art.shownIn(motion, place.place),
                            [](const Value &a, const Value &b) { return a == Value("true") ? b : a; });
        };
        Fields fields;
        if (m_file.dialect().isFour())
            setUnlessUsual(fields, "material", m_materials.of(*place.node, place.path()), {});
        if (!passesTint(*place.node))
            setUnlessUsual(fields, "self_modulate",
                           m_player.animate(place.path() + ":self_modulate", TrackKind::Smooth, tint),
                           literal(Color{}));
        setUnlessUsual(fields, "visible", m_player.animate(place.path() + ":visible", TrackKind::Stepped, visible),
                       "true");
        return fields;
    }

    void addShape(const TreeNode &place, const ArtPlaces &art)
    {
        Fields fields = artFields(place, art);
        fields.emplace_back("color", literal(place.node->shape->color));
        fields.emplace_back("polygon", numbers(m_file.dialect().vectors, outlineOf(*place.node->shape)));
        m_file.addNode("Polygon2D", place.name, place.parent, fields);
    }

    void addSprite(const TreeNode &place, const ArtPlaces &art)
    {
        const std::vector<const Frame *> frames = framesOf(*place.node);
        Fields fields = artFields(place, art);
        // Godot skips a key that is null, so a hidden sprite keeps a texture.
        const auto texture = [&](const Frame *frame) { return m_textures.of((frame ? frame : frames.front())->id); };
        fields.emplace_back("texture", animateByFrame(place.path() + ":texture", *place.node, texture));
        m_file.addNode(m_file.dialect().sprite, place.name, place.parent, fields);

        if (!art.places()[place.place].isHome)
            return;

        std::set<std::string> points;
        std::set<std::string> boxes;
        for (const Frame *frame : frames) {
            std::ranges::move(namesOf(frame->points), std::inserter(points, points.end()));
            std::ranges::move(namesOf(frame->boxes), std::inserter(boxes, boxes.end()));
        }
        std::vector<std::string> wanted(points.begin(), points.end());
        wanted.insert(wanted.end(), boxes.begin(), boxes.end());
        const std::vector<std::string> names = allowedNames(wanted, NameKind::Node, m_warnings);
        for (std::size_t i = 0; i < names.size(); ++i) {
            if (i < points.size())
                addPoint(place, wanted[i], names[i]);
            else
                addBox(place, wanted[i], names[i]);
        }
    }

    void addPoint(const TreeNode &sprite, const std::string &point, const std::string &name)
    {
        const auto find = [&](const Frame *frame) { return frame ? findByName(frame->points, point) : nullptr; };
        const auto position = [&](const Frame *frame) {
            return literal(find(frame) ? find(frame)->position - frame->pivotOrCentre() : Vec2{});
        };
        const auto visible = [&](const Frame *frame) { return boolean(find(frame) != nullptr); };
        const std::string path = sprite.path() + '/' + name;
        const auto rotation = [&](const Frame *frame) {
            return literal(find(frame) ? find(frame)->angle * pi / 180 : 0);
        };
        Fields fields{{"position", animateByFrame(path + ":position", *sprite.node, position)},
                      {"visible", animateByFrame(path + ":visible", *sprite.node, visible)}};
        setUnlessUsual(fields, "rotation", animateByFrame(path + ":rotation", *sprite.node, rotation), literal(0));
        m_file.addNode(m_file.dialect().marker, name, sprite.path(), fields);
    }

    /// A square of one pixel, scaled: giving an area a new shape would make it leave and enter again.
    void addBox(const TreeNode &sprite, const std::string &box, const std::string &name)
    {
        const auto find = [&](const Frame *frame) { return frame ? findByName(frame->boxes, box) : nullptr; };
        const auto position = [&](const Frame *frame) {
            const NamedBox *found = find(frame);
            return literal(found ? found->position + found->size * 0.5 - frame->pivotOrCentre() : Vec2{});
        };
        const auto scale = [&](const Frame *frame) { return literal(find(frame) ? find(frame)->size : Vec2{1, 1}); };
        const auto orHidden = [](const Value &isOff, const Value &visible) {
            return visible == Value("true") ? isOff : "true";
        };
        const auto disabled = [&](const Motion &motion) {
            Line line = frameLine(motion, *sprite.node, [&](const Frame *frame) { return boolean(!find(frame)); });
            for (const Node *node = sprite.node; node; node = node->parent ? m_nodes.at(node->parent) : nullptr)
                line = combined(line, motion.line(*node, Property::Visible, switchLiteral), orHidden);
            return line;
        };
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
                        {"disabled", m_player.animate(area + "/Shape:disabled", TrackKind::Stepped, disabled)}});
    }

    const Project &m_baked;
    NodesById m_nodes;
    const SpritePages &m_pages;
    QStringList &m_warnings;
    ResourceFile m_file;
    Textures m_textures;
    AnimationPlayer m_player;
    Materials m_materials{m_nodes, m_player, m_file};
    std::string m_square;
};

} // namespace

std::string sceneText(ExportJob &job, const std::string &name, const SpritePages &pages, const Dialect &dialect,
                      const Progress &progress)
{
    checkTreeSize(job.project);
    Project source = withCurvesInPlace(job.project, job.warnings);
    source.skins.clear(); // They change only pictures here, so every rider can be baked.
    Project baked = bake(source, {job.options.tolerance}, progress.part(0, 2), &job.warnings);
    if (!dialect.isFour())
        baked = inRestOrder(std::move(baked), job.warnings);
    dropSolvedTracks(source);
    return SceneWriter(source, baked, pages, dialect, job.warnings).write(name, job.project.skins, progress.part(1, 2));
}

} // namespace fliptween::godot
