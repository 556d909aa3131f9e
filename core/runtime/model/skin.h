#pragma once

#include "runtime/model/value_types.h"

#include <string>

namespace fliptween {

/// Other art for the same motion, such as a recolour or an outfit.
struct Skin {
    /// While the skin is on, `to` stands in for `from`, with its own pivot, points and boxes.
    struct Swap {
        FrameId from = {};
        FrameId to = {};

        bool operator==(const Swap &) const = default;
    };

    SkinId id = {};
    std::string name = {};
    SharedList<Swap> frames = {};
    Extras extras = {};

    bool operator==(const Skin &) const = default;
};

} // namespace fliptween
