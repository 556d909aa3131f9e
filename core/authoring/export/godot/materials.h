#pragma once

#include "authoring/export/godot/animation_player.h"

namespace fliptween::godot {

/// The materials that flash art and make it add light, in Godot 4. Art with the same blend mode and the same flashing
/// nodes above it shares one. Each instance of the scene has its own, so that one character flashes alone.
class Materials {
public:
    /// All three outlive it.
    Materials(const NodesById &nodes, AnimationPlayer &player, ResourceFile &file)
        : m_nodes(nodes), m_player(player), m_file(file)
    {}

    /// The literal for the node's art, which is at `path` in the scene. Empty if it needs none.
    std::string of(const Node &node, const std::string &path);

private:
    bool flashes(const Node &node) const;
    std::string addFlashing(const std::vector<const Node *> &sources, Blending blend, const std::string &path);

    const NodesById &m_nodes;
    AnimationPlayer &m_player;
    ResourceFile &m_file;
    std::map<std::pair<std::vector<const Node *>, Blending>, std::string> m_materials;
    /// By the number of flashes that each chooses among.
    std::map<std::pair<std::size_t, Blending>, std::string> m_shaders;
};

} // namespace fliptween::godot
