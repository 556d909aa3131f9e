#include "authoring/export/godot/scene_text.h"

#include "authoring/export/baking/bake.h"
#include "authoring/export/baking/solved_motion.h"
#include "authoring/export/flat_rig.h"
#include "authoring/export/godot/animation_player.h"
#include "authoring/export/godot/frame_marks.h"
#include "authoring/export/godot/materials.h"
#include "authoring/export/godot/node_tree.h"
#include "authoring/export/godot/scripts.h"
#include "authoring/export/godot/shape_outline.h"
#include "authoring/export/godot/skin_table.h"
#include "authoring/export/godot/text/naming.h"
#include "authoring/files/text.h"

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

/// The name of the point that each baked node rode, or nothing. Further copies follow the first, which keeps its id.
std::map<NodeId, std::string> ridesOf(const Project &source, const Project &baked)
{
    const NodesById sources = nodesById(source);
    std::map<NodeId, std::string> rides;
    std::string ride;
    for (const Node &node : baked.nodes) {
        if (const auto found = sources.find(node.id); found != sources.end())
            ride = found->second->ride;
        rides[node.id] = ride;
    }
    return rides;
}

class SceneWriter {
public:
    SceneWriter(const Project &source, const Project &baked, const SpritePages &pages, ResourceFile file,
                QStringList &warnings)
        : m_baked(baked), m_nodes(nodesById(baked)), m_rides(ridesOf(source, baked)), m_pages(pages),
          m_warnings(warnings), m_file(std::move(file)), m_textures(pages, m_file, Textures::Filter::OfNode),
          m_player(source, baked, m_file.dialect())
    {}

    std::string write(const std::string &name, const std::vector<Skin> &skins, bool autoplays, const Progress &progress)
    {
        Fields root;
        if (m_file.dialect().isFour())
            root = {{"texture_filter", m_baked.stage.pixelArt ? "1" : "2"},
                    {"script", addScript(m_file, rootScript())}};
        if (m_file.dialect().isFour() && !skins.empty())
            root.emplace_back("metadata/skins", skinTable(skins, m_pages, m_textures, m_warnings));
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
        m_player.write(m_file, autoplays, m_warnings);
        return m_file.asScene();
    }

private:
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
            m_player.animate(place.path() + ":modulate:" + name, [&, part = channel](const Motion &motion) {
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
        const auto drives = [&](const Motion &motion) { return motion.keysOf(node, Visible) != nullptr; };
        setUnlessUsual(fields, "visible", m_player.animateSteps(place.path() + ":visible", visible, drives), "true");
        if (m_file.dialect().isFour())
            m_marks.addJumpingParts(place, m_rides.at(node.id), fields);
        m_file.addNode("Node2D", place.name, place.parent, fields);
    }

    /// Art shows while its node has its kind of art, and stands in its place. Returns whether it does at rest.
    std::string animateArtVisible(const TreeNode &place, const ArtPlaces &art, Fields &fields)
    {
        const auto isItsKind = [&](const Frame *frame) {
            return boolean((frame != nullptr) == (place.role == TreeNode::Role::Sprite));
        };
        const auto visible = [&](const Motion &motion) {
            return combined(m_marks.frameLine(motion, *place.node, isItsKind), art.shownIn(motion, place.place),
                            [](const Value &a, const Value &b) { return a == Value("true") ? b : a; });
        };
        const bool moves = art.hasOthers(place.place);
        const auto orders = [&](const Motion &motion) { return moves && art.isOrderedBy(motion); };
        if (moves) {
            // A layer may decide one of the two and not the other, so the player's script needs them apart.
            fields.emplace_back("metadata/has_art",
                                m_marks.animateByFrame(place.path() + ":metadata/has_art", *place.node, isItsKind));
            fields.emplace_back("metadata/is_in_place",
                                m_player.animateSteps(
                                    place.path() + ":metadata/is_in_place",
                                    [&](const Motion &motion) { return art.shownIn(motion, place.place); }, orders));
        }
        return m_player.animateSteps(place.path() + ":visible", visible, [&](const Motion &motion) {
            return motion.keysOf(*place.node, Property::Frame) || orders(motion);
        });
    }

    /// What a sprite and a shape both have. A node shows the one or the other.
    Fields artFields(const TreeNode &place, const ArtPlaces &art)
    {
        const auto tint = [&](const Motion &motion) {
            return motion.line(*place.node, Property::Tint,
                               [](const KeyValue &value) { return literal(std::get<Color>(value)); });
        };
        Fields fields;
        if (m_file.dialect().isFour())
            setUnlessUsual(fields, "material", m_materials.of(*place.node, place.path()), {});
        if (!passesTint(*place.node))
            setUnlessUsual(fields, "self_modulate", m_player.animate(place.path() + ":self_modulate", tint),
                           literal(Color{}));
        const std::string visible = animateArtVisible(place, art, fields);
        setUnlessUsual(fields, "visible", visible, "true");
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
        fields.emplace_back("texture", m_marks.animateByFrame(place.path() + ":texture", *place.node, texture));
        m_file.addNode(m_file.dialect().sprite, place.name, place.parent, fields);

        if (art.places()[place.place].isHome)
            m_marks.add(place, frames, m_warnings);
    }

    const Project &m_baked;
    NodesById m_nodes;
    std::map<NodeId, std::string> m_rides;
    const SpritePages &m_pages;
    QStringList &m_warnings;
    ResourceFile m_file;
    Textures m_textures;
    AnimationPlayer m_player;
    Materials m_materials{m_nodes, m_player, m_file};
    FrameMarks m_marks{m_nodes, m_pages, m_player, m_file};
};

} // namespace

std::string sceneText(ExportJob &job, const std::string &name, const SpritePages &pages, ResourceFile file,
                      const Progress &progress)
{
    checkTreeSize(job.project);
    Project source = withCurvesInPlace(job.project, job.warnings);
    source.skins.clear(); // They change only pictures here, so every rider can be baked.
    Project baked =
        bake(source, {.tolerance = job.options.tolerance, .threads = job.threads}, progress.part(0, 2), &job.warnings);
    if (!file.dialect().isFour())
        baked = inRestOrder(std::move(baked), job.warnings);
    dropSolvedTracks(source);
    return SceneWriter(source, baked, pages, std::move(file), job.warnings)
        .write(name, job.project.skins, job.options.autoplays, progress.part(1, 2));
}

} // namespace fliptween::godot
