#pragma once

#include "runtime/compiled/part_indexes.h"
#include "runtime/compiled/scene_data.h"

#include <optional>
#include <span>

namespace fliptween {

/// What one animation counted towards `limits::prepared`. Work that is reused counts the same again.
struct AnimationCost {
    /// With its events.
    std::size_t ofTracks = 0;
    /// For each node that swings, at its `CompiledSwing::first`. Absent if that swing was left unsolved.
    std::vector<std::optional<std::size_t>> ofSwings;
};

struct Compilation {
    std::shared_ptr<const detail::SceneData> scene;
    /// One for each animation.
    std::vector<AnimationCost> costs;
    bool hasUnsolvedSwings = false;
};

/// Offers the parts of an earlier scene that compiling would make again, bit for bit. This base class has none.
/// Indexes are those of the project being compiled.
class EarlierWork {
public:
    struct Tracks {
        /// Its duration, loop, tracks and cues still hold.
        const CompiledAnimation *animation;
        std::size_t cost;
    };
    struct Swings {
        /// One for each copy of the node.
        std::span<const CopySwing> copies;
        std::size_t cost;
    };

    virtual ~EarlierWork() = default;

    virtual std::shared_ptr<const FrameTable> frames() { return nullptr; }
    virtual std::shared_ptr<const detail::CompiledCurve> curve(const SharedCurve & /*shared*/) { return nullptr; }
    virtual std::optional<Tracks> tracks(std::size_t /*animation*/) { return std::nullopt; }
    /// `within` has its duration and loop, and the track's node has that many copies.
    virtual const CompiledTrack *track(const Track & /*track*/, const CompiledAnimation & /*within*/,
                                       std::size_t /*copies*/)
    {
        return nullptr;
    }
    /// `scene` has its nodes, and `compiled` is the animation with its tracks.
    virtual std::optional<Swings> swings(const detail::SceneData & /*scene*/, std::size_t /*node*/,
                                         std::size_t /*animation*/, const CompiledAnimation & /*compiled*/)
    {
        return std::nullopt;
    }
};

/// `project` is valid, and the result does not refer to it.
/// Throws ProjectError if the project passes a limit on copies, events or following.
std::shared_ptr<const detail::SceneData> compileScene(const Project &project, const PartIndexes &indexes);

/// The same, with what `earlier` offers. If `swingsOnlyOf` is given, the other animations get only the swings that are
/// on offer, and the rest of theirs stand still.
Compilation compileScene(const Project &project, const PartIndexes &indexes, EarlierWork &earlier,
                         std::optional<AnimationId> swingsOnlyOf);

} // namespace fliptween
