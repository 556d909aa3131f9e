#pragma once

#include "runtime/model/animation.h"
#include "runtime/model/machine.h"
#include "runtime/model/node.h"
#include "runtime/model/skin.h"
#include "runtime/model/sound.h"
#include "runtime/model/sprites.h"

#include <fliptween/scene.h>

namespace fliptween {

/// A value: copying is cheap, because its long lists are shared.
struct Project {
    StageInfo stage;
    Extras stageExtras;
    /// Seconds of cross-fade between animations.
    double fade = 0;
    std::vector<Sheet> sheets;
    std::vector<Clip> clips;
    std::vector<SharedCurve> curves;
    std::vector<Node> nodes;
    std::vector<Animation> animations;
    Extras extras;
    std::vector<Skin> skins = {};
    std::vector<Sound> sounds = {};
    /// For the editor: the y at which the stage draws a ground line.
    std::optional<double> ground = {};
    std::vector<Input> inputs = {};
    std::vector<Machine> machines = {};
    /// For the editor.
    std::optional<Playground> playground = {};
    std::uint32_t lastId = 0;

    template<class Part>
    Id<Part> newId()
    {
        return {++lastId};
    }

    /// Equal content, whatever the ids.
    bool operator==(const Project &other) const;
    /// Equal content under the same ids. Quick, when one is an edited copy of the other.
    bool isIdentical(const Project &other) const;

    /// For a part of a project, whose machines would refer to animations that it lacks.
    void dropMachines();

    /// Each of these is null if there is no such part.
    const Frame *frame(FrameId id) const;
    const Sheet *sheetOf(FrameId id) const;
    const Machine *machineOf(StateId id) const;
    Machine *machineOf(StateId id);
    const Track *track(TrackId id) const;
    Track *track(TrackId id);
    /// The track's own curve, or the shared one that it names.
    const Curve *curveOf(const Track &track) const;
    Curve *curveOf(Track &track);
    const Clip *clipOf(const Track &track) const;
};

} // namespace fliptween
