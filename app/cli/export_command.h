#pragma once

#include "authoring/export/export.h"

#include <CLI/CLI.hpp>

namespace fliptween {

struct ExportCommand {
    std::string project;
    std::string format;
    std::string output;
    ExportOptions options;
    std::string depfile;
    bool watches = false;

    /// Throws Error for bad input, unless it `watches`: it then reports that, and never returns.
    void run() const;
};

/// Adds `export` to `app`. Parsing it fills `command` and runs it.
void define(CLI::App &app, ExportCommand &command);

} // namespace fliptween
