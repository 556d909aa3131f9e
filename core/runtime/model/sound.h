#pragma once

#include "runtime/model/value_types.h"

#include <string>

namespace fliptween {

/// Is heard at each event of its name.
struct Sound {
    SoundId id = {};
    std::string name = {};
    /// A path, kept as those of images are.
    std::string file = {};
    Extras extras = {};

    bool operator==(const Sound &) const = default;
};

} // namespace fliptween
