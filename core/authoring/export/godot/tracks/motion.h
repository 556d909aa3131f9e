#pragma once

#include "authoring/export/godot/tracks/line.h"
#include "runtime/model/project.h"

#include <map>

namespace fliptween::godot {

using NodesById = std::map<NodeId, const Node *>;

NodesById nodesById(const Project &project);

/// "true" or "false".
Value switchLiteral(const KeyValue &value);

/// What one animation does to the baked nodes, over one period and in Godot's units. A ping-pong
/// is a loop of both ways, as Godot 3 has no other.
class Motion {
public:
    /// `baked` is what `bake` made of `source`. All three outlive it.
    Motion(const Animation &source, const NodesById &sourceNodes, const Animation &baked);

    const Animation &animation() const { return m_baked; }
    bool loops() const;
    /// Seconds.
    double period() const;
    /// In the order that they fire over one period.
    std::vector<Marker> events() const;
    /// Null if the property stays at rest.
    const KeyedCurve *keysOf(const Node &node, Property property) const;

    /// Any property, with its values as `convert` gives them.
    Line line(const Node &node, Property property, const std::function<Value(const KeyValue &)> &convert) const;
    /// Values that each hold from their time on, over one pass. The first is at 0.
    Line steps(const std::vector<std::pair<double, Value>> &changes) const;
    /// A number as Godot takes it: an angle in radians, a scale negated by its flip, opacity from 0 to 1.
    Line bakedNumber(const Node &node, Property property) const;
    /// The same by the source's own keys, if Godot can play those.
    std::optional<Line> exactNumber(const Node &node, Property property) const;

private:
    /// The only track that moves a baked property, unless something else moves it too.
    const Track *soleDriver(const Node &source, Property property) const;
    Line overPeriod(Line pass, LoopMode loop) const;

    const Animation &m_source;
    const NodesById &m_sourceNodes;
    const Animation &m_baked;
    std::map<NodeId, std::vector<const Track *>> m_sourceTracks;
    std::map<std::pair<NodeId, Property>, const KeyedCurve *> m_keys;
};

} // namespace fliptween::godot
