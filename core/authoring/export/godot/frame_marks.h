#pragma once

#include "authoring/export/godot/animation_player.h"
#include "authoring/export/godot/node_tree.h"
#include "authoring/export/godot/textures.h"

namespace fliptween::godot {

/// Writes what changes with a node's frame: the points and boxes under its sprite, and any other such property.
class FrameMarks {
public:
    /// Makes a literal from a frame, which is null while the node shows none.
    using OfFrame = std::function<std::string(const Frame *)>;

    /// All four outlive it.
    FrameMarks(const NodesById &nodes, const SpritePages &pages, AnimationPlayer &player, ResourceFile &file)
        : m_nodes(nodes), m_pages(pages), m_player(player), m_file(file)
    {}

    Line frameLine(const Motion &motion, const Node &node, const OfFrame &literalFor) const;
    /// Returns the rest value.
    std::string animateByFrame(const std::string &path, const Node &node, const OfFrame &literalFor);
    /// Gives the sprite at `place` a child for each point and box of the `frames` that it ever shows.
    void add(const TreeNode &place, const std::vector<const Frame *> &frames, QStringList &warnings);
    /// Gives a group the parts of its scale and position that jump: the signs of its flips, and the point called `ride`
    /// of its parent's frame. Godot 4's player script keeps them out of fades.
    void addJumpingParts(const TreeNode &group, const std::string &ride, Fields &fields);

private:
    void addPoint(const TreeNode &sprite, const std::string &point, const std::string &name);
    void addBox(const TreeNode &sprite, const std::string &box, const std::string &name);
    std::string animateDisabled(const std::string &path, const Node &node, const OfFrame &lacksBox);

    const NodesById &m_nodes;
    const SpritePages &m_pages;
    AnimationPlayer &m_player;
    ResourceFile &m_file;
    std::string m_square;
};

} // namespace fliptween::godot
