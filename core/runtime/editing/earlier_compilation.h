#pragma once

#include "runtime/compiled/compiler/compile.h"

#include <unordered_map>

namespace fliptween {

/// Compares a project with an earlier one, and offers what that compiled to wherever nothing that it was made from has
/// changed. Parts are paired by id and then compared, so an unrelated project is safe too.
class EarlierCompilation final : public EarlierWork {
public:
    /// A project and its indexes, which must outlive this.
    struct Version {
        const Project &project;
        const PartIndexes &indexes;
    };

    /// `compiled` is what `was` compiled to.
    EarlierCompilation(Version was, const Compilation &compiled, Version now);

    std::shared_ptr<const FrameTable> frames() override;
    std::shared_ptr<const detail::CompiledCurve> curve(const SharedCurve &shared) override;
    std::optional<Tracks> tracks(std::size_t animation) override;
    const CompiledTrack *track(const Track &track, const CompiledAnimation &within, std::size_t copies) override;
    std::optional<Swings> swings(const detail::SceneData &scene, std::size_t node, std::size_t animation,
                                 const CompiledAnimation &compiled) override;

private:
    struct EarlierAnimation {
        /// `noIndex` if the animation is new.
        std::size_t index = noIndex;
        /// Whether it compiles to the same duration, tracks and cues.
        bool isSame = false;
    };

    /// A node that has a part in placing a tip, by its index in each project.
    struct Mover {
        std::size_t was;
        std::size_t now;
        /// Among the properties that could move the tip.
        PropertySet changedAtRest;
    };
    using Movers = std::optional<std::vector<Mover>>;

    bool playsSame(const Track &was, const Track &now) const;
    bool playsSame(const Animation &was, const Animation &now) const;
    /// Absent if they are other nodes than before, or are put together in another way.
    Movers findMovers(const detail::SceneData &scene, std::size_t node) const;
    bool movesSame(const Mover &mover, std::size_t animation, const CompiledAnimation &compiled) const;

    Version m_was;
    const Compilation &m_compiled;
    Version m_now;
    bool m_hasSameFrames;
    /// Formulas read the stage's size.
    bool m_hasSameStage;
    /// One for each animation of the new project.
    std::vector<EarlierAnimation> m_animations;
    /// The earlier tracks outside the animations that are the same, by the numbers of their ids: the animation's index
    /// and the track's in it.
    std::unordered_map<std::uint32_t, std::pair<std::size_t, std::size_t>> m_tracks;
    /// By the index of the node that swings. All animations share them.
    std::unordered_map<std::size_t, Movers> m_movers;
};

} // namespace fliptween
