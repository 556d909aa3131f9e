#pragma once

#include "authoring/import/import_art.h"

#include <CLI/CLI.hpp>

namespace fliptween {

struct ImportCommand {
    std::vector<std::string> files;
    std::string output;
    ImportOptions options;

    /// Throws Error for bad input.
    void run() const;
};

/// Adds `import` to `app`. Parsing it fills `command` and runs it.
void define(CLI::App &app, ImportCommand &command);

} // namespace fliptween
