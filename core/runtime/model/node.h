#pragma once

#include "runtime/model/follow.h"
#include "runtime/model/property.h"

namespace fliptween {

struct Shape {
    ShapeKind kind = ShapeKind::Ellipse;
    Vec2 size = {16, 16};
    Color color = {};
    /// From the top left; the centre if absent.
    std::optional<Vec2> pivot = {};
    Extras extras = {};

    bool operator==(const Shape &) const = default;
};

/// Draws a node, with its children, many times.
struct Copies {
    int count = 1;
    /// From each copy to the next.
    Vec2 step = {};
    /// The size of the box, centred on its place, in which each copy lands at random.
    Vec2 scatter = {};
    /// Seconds that each copy lags the one before.
    double stagger = 0;
    /// The most seconds that each copy lags further, at random.
    double phase = 0;
    std::int64_t seed = 0;
    Extras extras = {};

    bool operator==(const Copies &) const = default;
};

enum class Facing { Either, Left, Right };

/// How a node moves when a game gives it a target.
struct Chase {
    FollowMethod method = {};
    /// Played on setting out, and on arriving.
    AnimationId moving = {};
    AnimationId arrived = {};
    /// The way the art looks; it is flipped while heading the other way.
    Facing faces = Facing::Either;
    Extras extras = {};

    bool operator==(const Chase &) const = default;
};

/// The way that a limb's lower bone turns from the line of its upper bone.
enum class Bend { Clockwise, CounterClockwise };

/// Inverse kinematics: turns a node, or it and its parent, so that its tip lands on another node.
struct Reach {
    NodeId target = {};
    /// In the node's own coordinates.
    Vec2 tip = {};
    /// 1 or 2.
    int bones = 2;
    Bend bend = Bend::Clockwise;
    Extras extras = {};

    bool operator==(const Reach &) const = default;
};

/// Turns a node so that its tip trails behind the motion of its parents.
struct Swing {
    /// In the node's own coordinates.
    Vec2 tip = {};
    /// Always a spring.
    FollowMethod method = {};
    Extras extras = {};

    bool operator==(const Swing &) const = default;
};

enum class StretchRule { Area, Linear };

struct Node {
    NodeId id = {};
    std::string name = {};
    NodeId parent = {};
    /// The point of the parent's frame that it rides, if any.
    std::string ride = {};
    /// Drawn while the node has no frame.
    std::optional<Shape> shape = {};
    PropertyValues rest = {};
    StretchRule stretchRule = StretchRule::Area;
    /// SVG path data, if any.
    std::string path = {};
    bool orient = false;
    std::optional<Copies> copies = {};
    std::optional<Chase> chase = {};
    /// For the editor: the stage neither picks nor drags it.
    bool isLocked = false;
    std::optional<Reach> reach = {};
    std::optional<Swing> swing = {};
    /// A rider is hidden while its parent's frame lacks the point.
    bool needsPoint = false;
    /// Its tint multiplies that of all below it.
    bool tintChildren = false;
    Blending blend = Blending::Normal;
    Extras extras = {};

    bool operator==(const Node &) const = default;

    /// Whether it draws anything at rest.
    bool hasArt() const { return rest.frame || shape; }
    /// Of a node that reaches: where its chain starts.
    NodeId firstBone() const { return reach && reach->bones == 2 ? parent : id; }
};

} // namespace fliptween
