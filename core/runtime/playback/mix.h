#pragma once

#include "runtime/playback/blocks.h"
#include "runtime/playback/machines.h"

#include <cstdint>
#include <utility>

// How the machines' animations and the game's plays combine, as a list of steps that start from the rest pose.
// `Mix` runs them on a block of one character's nodes, and a crowd on one node of many characters.

namespace fliptween {

struct MixStep {
    enum class Kind : std::uint8_t {
        /// Gives exactly what sampling the animation alone does. It can only be the first.
        Replace,
        /// A state's animation, which adds its difference from the rest pose.
        Add,
        /// Remembers the pose so far, for `Cover`.
        Keep,
        /// A state's animation, which adds its difference from the kept pose, in the properties that it drives.
        Cover,
        /// Takes the machines' pose a share `weight` of the way to the rest pose.
        Yield,
        /// One of the game's plays, which adds its difference from the rest pose.
        Blend,
        /// Comes before the first `Layer`. `weight` is what a layer must reach to win.
        StartLayers,
        /// Like `Blend`, but it wins only properties that it drives, and only if it is the heaviest so far.
        Layer,
    };

    Kind kind;
    /// Whether it decides the properties that cannot be weighted: for a `Blend` all, and else those that it drives.
    bool wins;
    /// Null for `Keep`, `Yield` and `StartLayers`.
    const CompiledAnimation *animation;
    CompiledAnimation::Moment moment;
    double weight;
};

/// Whether `weight` takes a property from `heaviest`. Rounding in a fade must not decide between two equal weights, so
/// the later play wins.
inline bool outweighs(double weight, double heaviest)
{
    return weight >= heaviest - 1e-9;
}

template<class Visit>
void forEachStepOf(const StatePlay &play, MixStep::Kind kind, bool isPresent, const detail::SceneData &scene,
                   Visit &visit)
{
    const auto add = [&](std::size_t index, double share, bool wins) {
        const double weight = play.fade.weight() * share;
        if (index == noIndex || (weight <= 0 && !wins))
            return;
        const CompiledAnimation &animation = scene.animations[index];
        visit(MixStep{kind, wins, &animation, animation.momentAt(play.playheadIn(animation).position()), weight});
    };
    add(play.lead, 1 - play.partnerShare, isPresent);
    add(play.partner, play.partnerShare, false);
}

template<class Visit>
void forEachStepOf(const detail::MachineRun &run, const detail::SceneData &scene, Visit &visit)
{
    using enum MixStep::Kind;
    const bool covers = run.index > 0 && !scene.machines[run.index].adds;
    if (covers)
        visit(MixStep{Keep, false, nullptr, {}, 0});
    for (const StatePlay &play : run.plays())
        forEachStepOf(play, covers ? Cover : Add, &play == &run.present(), scene, visit);
}

/// Calls `visit` with each step of one player's mix, in order.
template<class Visit>
void forEachMixStep(const detail::SceneData &scene, const detail::Machines &machines, std::span<const Play> plays,
                    Visit visit)
{
    using enum MixStep::Kind;
    const double total = baseWeight(plays);
    const auto shareOf = [total](const Play &play) {
        return play.role == Play::Role::Base ? play.fade.weight() / std::max(total, 1.0) : 0;
    };
    const auto add = [&](MixStep::Kind kind, const Play &play, double weight, bool wins) {
        const CompiledAnimation &animation = scene.animations[play.animation];
        visit(MixStep{kind, wins, &animation, animation.momentAt(play.playhead.position()), weight});
    };

    double heaviest = 0;
    std::span<const Play> blended = plays;
    if (const auto whole = std::ranges::find(plays, 1.0, shareOf); whole != plays.end()) {
        add(Replace, *whole, 1, true);
        heaviest = 1;
        blended = {whole + 1, plays.end()};
    } else if (!machines.runs.empty()) {
        for (const detail::MachineRun &run : machines.runs)
            forEachStepOf(run, scene, visit);
        // The machines' pose has the weight that the plays leave.
        heaviest = 1 - std::min(total, 1.0);
        if (heaviest < 1)
            visit(MixStep{Yield, false, nullptr, {}, 1 - heaviest});
    }
    for (const Play &play : blended) {
        if (const double weight = shareOf(play); weight > 0) {
            const bool wins = outweighs(weight, heaviest);
            heaviest = wins ? weight : heaviest;
            add(Blend, play, weight, wins);
        }
    }
    bool hasLayers = false;
    for (const Play &play : plays) {
        if (play.role != Play::Role::Layer || play.fade.weight() <= 0)
            continue;
        if (!std::exchange(hasLayers, true))
            visit(MixStep{StartLayers, false, nullptr, {}, heaviest});
        add(Layer, play, play.fade.weight(), false);
    }
}

/// One player's steps at one instant. It is made for each pose, and allocates nothing.
class Mix {
public:
    Mix(const detail::SceneData &scene, const detail::Machines &machines, std::span<const Play> plays);

    /// Takes a block's values from rest to the mix, and returns the properties that tracks drive in any of them.
    /// `room` is twice as long as `values`.
    PropertySet mixInto(const CopyBlock &block, std::span<PropertyValues> values, std::span<PropertyValues> room) const;
    PropertySet mixInto(const NodeBlock &block, std::span<PropertyValues> values, std::span<PropertyValues> room) const;

private:
    template<class Block>
    PropertySet mixBlock(const Block &block, std::span<PropertyValues> values, std::span<PropertyValues> room) const;

    const detail::SceneData &m_scene;
    const detail::Machines &m_machines;
    std::span<const Play> m_plays;
    /// A mix with more steps than these works them out again for each block.
    std::array<MixStep, 24> m_steps;
    std::size_t m_stepCount = 0;
};

} // namespace fliptween
