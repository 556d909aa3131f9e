#pragma once

#include "authoring/export/godot/art_places.h"
#include "runtime/model/project.h"

#include <QStringList>

#include <functional>

namespace fliptween::godot {

/// One node of the Godot scene.
struct TreeNode {
    /// A group has the node's transform, opacity and visibility. Its art is a child of it.
    enum class Role { Group, Sprite, Shape };

    const Node *node;
    Role role;
    std::string name;
    /// A path from the root, which is ".".
    std::string parent;
    /// Of art: its index among the `ArtPlaces`.
    std::size_t place = 0;

    std::string path() const { return parent == "." ? name : parent + '/' + name; }
};

/// Throws Error if the tree would be too large or deep, before baking takes the memory for it.
void checkTreeSize(const Project &source);

/// The baked nodes, parents first, in an order in which Godot draws their art as Fliptween does.
///
/// Godot draws a whole branch at once. A z index would reorder it among the game's other nodes
/// too, so where something comes between a node's parts, its group is repeated as `NAME-layer`.
/// Throws Error if that makes too many nodes.
std::vector<TreeNode> nodeTree(const Project &baked, const ArtPlaces &art,
                               const std::function<bool(const Node &)> &hasFrames, QStringList &warnings);

} // namespace fliptween::godot
