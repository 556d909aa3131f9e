#pragma once

#include "runtime/model/project.h"
#include "runtime/motion/path.h"
#include "runtime/playback/compiled_animation.h"
#include "runtime/vector/kernels.h"

#include <fliptween/pose.h>

#include <unordered_map>

namespace fliptween {

/// Names in order, with a look-up that does not allocate.
class NameTable {
public:
    NameTable() = default;
    NameTable(const NameTable &) = delete;
    NameTable &operator=(const NameTable &) = delete;

    template<class List>
    void assign(const List &parts)
    {
        for (const auto &part : parts)
            m_names.push_back(part.name);
        for (const std::string &name : m_names)
            m_indexes.emplace(name, m_indexes.size());
    }

    const std::vector<std::string> &names() const { return m_names; }
    /// Throws Error, calling it a `kind`, if it is not there.
    std::size_t indexOf(std::string_view name, std::string_view kind) const;

private:
    std::vector<std::string> m_names;
    std::unordered_map<std::string_view, std::size_t> m_indexes;
};

/// Folds a node's path into its position and rotation.
void followPath(PropertyValues &values, const MotionPath &path, bool orient);

namespace detail {

struct SceneData {
    struct CompiledNode {
        std::size_t parent = noIndex;
        std::optional<MotionPath> path;
        /// Its copies are `instances[firstInstance]` and the ones after it.
        std::size_t firstInstance = 0;
        std::size_t instanceCount = 1;
    };

    /// One copy of one node.
    struct Instance {
        std::size_t node;
        /// An earlier instance, or `noIndex`.
        std::size_t parent;
        Vec2 offset;
        /// Seconds, with its parents' included.
        double lag;
    };

    struct PlacedFrame {
        std::size_t sheet;
        const Frame *frame;
    };

    /// `nodes`, `animations` and `curves` are in its order.
    Project project;
    std::vector<SheetInfo> sheets;
    NameTable nodeNames, animationNames, curveNames;
    std::vector<CompiledNode> nodes;
    std::vector<Instance> instances;
    std::vector<CompiledAnimation> animations;
    std::vector<std::shared_ptr<const CompiledCurve>> curves;
    /// By the number of their ids.
    std::unordered_map<std::uint32_t, PlacedFrame> frames;
    std::unordered_map<std::uint32_t, std::size_t> indexes;
    std::size_t mostPoints = 0;
    std::size_t mostBoxes = 0;

    /// The position of a node, animation, clip or shared curve in its list; `noIndex` for none.
    template<class Part>
    std::size_t indexOf(Id<Part> id) const
    {
        const auto found = indexes.find(id.number);
        return found == indexes.end() ? noIndex : found->second;
    }

    const PlacedFrame *frame(FrameId id) const { return id ? &frames.at(id.number) : nullptr; }
};

struct PoseData {
    struct Placed {
        NodePose pose;
        const SceneData::PlacedFrame *frame = nullptr;
        /// Both through all its parents.
        double opacity = 1;
        bool shown = true;
        /// Along its node's path.
        double progress = 0;
    };

    Scene scene;
    /// One for every instance.
    std::vector<Placed> placed;
    /// Room for a block of copies, twice: mixing needs the second.
    std::vector<PropertyValues> block, spareBlock;

    /// What `animate` did to a block.
    struct Animated {
        /// The properties in which its copies may differ.
        PropertySet varying;
        /// Whether it would give the same again without being handed the values at rest.
        bool overwrites = false;
    };

    /// Poses every instance, a block of one node's copies at a time. `animate(node, lags, values)`
    /// changes their values from those at rest, and returns `Animated`.
    template<class Animate>
    void update(const SceneData &data, Animate animate)
    {
        vectorised::Block lags;
        Animated last;
        for (std::size_t first = 0; first < placed.size();) {
            const std::size_t node = data.instances[first].node;
            const std::size_t end = data.nodes[node].firstInstance + data.nodes[node].instanceCount;
            const auto values = std::span(block).first(std::min(block.size(), end - first));
            for (std::size_t i = 0; i < values.size(); ++i)
                lags[i] = data.instances[first + i].lag;
            if (first == data.nodes[node].firstInstance || !last.overwrites || data.nodes[node].path)
                std::ranges::fill(values, data.project.nodes[node].rest);
            last = animate(node, std::span<const double>(lags).first(values.size()), values);
            place(first, values, last.varying);
            first += values.size();
        }
    }

private:
    void place(std::size_t first, std::span<PropertyValues> values, PropertySet varying);
};

/// The inside of the public types, for the runtime and the editor.
struct Access {
    static Scene scene(std::shared_ptr<const SceneData> data) { return Scene(std::move(data)); }
    static const SceneData &data(const Scene &scene) { return *scene.m_data; }
    static PoseData &data(Pose &pose) { return *pose.m_data; }
    static const PoseData &data(const Pose &pose) { return *pose.m_data; }
};

} // namespace detail

} // namespace fliptween
