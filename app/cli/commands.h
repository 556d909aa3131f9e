#pragma once

#include "app/cli/sample.h"
#include <optional>
#include <string>
#include <vector>

// What `check`, `sample` and `addon` do once their arguments are read. All throw Error for bad input.

namespace fliptween {

struct CheckCommand {
    std::string project;

    void run() const;
};

struct AddonCommand {
    std::string godotProject;

    void run() const;
};

struct SampleCommand {
    enum class Mode { At, Steps };

    std::string project;
    SampleChoice choice;
    Mode mode = Mode::At;
    std::vector<double> times;

    void run() const;
};

} // namespace fliptween
