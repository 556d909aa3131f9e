#pragma once

#include "authoring/edit/curves/key_set.h"
#include "runtime/model/project.h"
#include "tests/support/dice.h"

#include <cmath>

namespace fliptween::test::random_edits {

/// Picks what an edit works on. Throws Error if there is nothing to pick.
class Picker : public test::Dice {
public:
    using Dice::Dice;

    template<class Enum>
    Enum upTo(Enum last)
    {
        return static_cast<Enum>(below(static_cast<std::size_t>(last) + 1));
    }

    /// Half of them on a coarse grid, so that keys often meet.
    double between(double low, double high)
    {
        const std::size_t steps = below(2) == 0 ? 10 : 9973;
        return std::lerp(low, high, static_cast<double>(below(steps + 1)) / static_cast<double>(steps));
    }

    KeyValue value(const Project &project, ValueKind kind)
    {
        switch (kind) {
        case ValueKind::Switch: return below(2) == 0;
        case ValueKind::Frame: return from(from(project.sheets).frames).id;
        case ValueKind::Color: return Color{static_cast<double>(below(256)) / 255, 0, 1};
        default: return between(-10, 10);
        }
    }

    TrackId track(const Project &project)
    {
        std::vector<TrackId> all;
        for (const Animation &animation : project.animations) {
            for (const Track &one : animation.tracks)
                all.push_back(one.id);
        }
        return from(all);
    }

    /// From one or two tracks.
    edit::KeySet keys(Project &project)
    {
        std::vector<edit::KeySet::Entry> picked;
        const std::vector<Track> tracks = from(project.animations).tracks;
        for (int round = 0; round < 2; ++round) {
            const Track one = from(tracks);
            if (const Curve *curve = project.curveOf(one); curve && curve->keyed()) {
                for (std::size_t i = below(6); i < 6; ++i)
                    picked.push_back({from(curve->keyed()->keys).id, one.id});
            }
        }
        return edit::KeySet(picked);
    }
};

} // namespace fliptween::test::random_edits
