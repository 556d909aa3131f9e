#pragma once

#include "authoring/export/export.h"
#include "authoring/import/import_art.h"

// What each command does once its arguments are read. All throw Error for bad input.

namespace fliptween {

struct ImportCommand {
    std::vector<std::string> files;
    std::string output;
    ImportOptions options;

    void run() const;
};

struct CheckCommand {
    std::string project;

    void run() const;
};

struct SampleCommand {
    enum class Mode { At, Steps };

    std::string project;
    std::optional<std::string> animation;
    Mode mode = Mode::At;
    std::vector<double> times;

    void run() const;
};

struct ExportCommand {
    std::string project;
    std::string format;
    std::string output;
    ExportOptions options;

    void run() const;
};

} // namespace fliptween
