#pragma once

#include <fliptween/scene.h>

namespace fliptween {

namespace detail {
struct PoseData;
}

/// One node at one instant, in its parent, with its path, stretch and flips folded in.
struct NodePose {
    double x = 0;
    double y = 0;
    double rotation = 0;
    double scaleX = 1;
    double scaleY = 1;
    /// As animated, so it may leave [0, 1]. The draw list clamps it.
    double opacity = 1;
    bool visible = true;
    Color tint;
    /// Empty if it shows none.
    std::string_view frame;
    /// Through all its parents, without its frame's pivot or the stage's origin.
    Matrix world;

    bool operator==(const NodePose &) const = default;
};

/// More of one node at one instant. Later releases add members here, so read them by name, and do not unpack it.
struct NodeDetails {
    double order = 0;
    /// Its `order` and its parents' together. The lowest is drawn first, and equal ones in the scene's order.
    double drawOrder = 0;
    /// Degrees by which its y axis is turned. `NodePose::world` includes it.
    double skew = 0;
    /// As animated, so it may leave [0, 1].
    double reachWeight = 1;
    /// Its own, as animated, so `flash` may leave [0, 1].
    double flash = 0;
    Color flashColor = {};
    /// The greatest `flash` among it and its parents, and that node's colour. Of equal ones, the nearest counts.
    double greatestFlash = 0;
    Color greatestFlashColor = {};
    /// The product of the tints of those of its parents that have `tintChildren`.
    Color inheritedTint = {};
};

/// Every node of a scene at one instant. Allocates only when constructed. One thread at a time.
class Pose {
public:
    /// The rest pose.
    explicit Pose(Scene scene);
    Pose(Pose &&other) noexcept;
    Pose &operator=(Pose &&other) noexcept;
    ~Pose();

    /// Takes the pose of `animation` at `time`, which wraps or stops as the animation does.
    void sample(std::string_view animation, double time);
    void sampleByIndex(AnimationIndex animation, double time);

    /// Throws Error if there is no such node or copy.
    const NodePose &node(std::string_view name, std::size_t copy = 0) const;
    const NodePose &nodeByIndex(NodeIndex index, std::size_t copy = 0) const;
    const NodeDetails &details(std::string_view name, std::size_t copy = 0) const;
    const NodeDetails &detailsByIndex(NodeIndex index, std::size_t copy = 0) const;

    /// Puts a skin on, over those that are on already, or takes it off. The pose shows it at once.
    /// Throws Error if there is no such skin.
    void setSkin(std::string_view name, bool isOn = true);
    void clearSkins();

    const Scene &scene() const;

private:
    friend struct detail::Access;
    std::unique_ptr<detail::PoseData> m_data;
};

} // namespace fliptween
