#pragma once

#include "runtime/model/limits.h"
#include "runtime/motion/basics.h"

#include <fliptween/scene.h>

#include <bitset>
#include <vector>

namespace fliptween::detail {

/// What one player's inputs are now. Both lists have an entry for each of the scene's inputs.
struct InputValues {
    struct Trigger {
        static constexpr double runOut = -1;

        double secondsLeft = runOut;
        /// A bit for each machine that has used it up.
        std::bitset<limits::machines> usedBy = {};

        bool isPending() const { return secondsLeft >= -instant; }
        bool isPendingFor(std::size_t machine) const { return isPending() && !usedBy[machine]; }
    };

    explicit InputValues(std::span<const InputInfo> inputs) : triggers(inputs.size())
    {
        values.reserve(inputs.size());
        for (const InputInfo &input : inputs)
            values.push_back(input.initial);
    }

    /// What formulas read.
    std::vector<double> values;
    std::vector<Trigger> triggers;
    /// Whether any input has changed since the machines last chose their states.
    bool haveChanged = true;
};

} // namespace fliptween::detail
