#pragma once

#include "authoring/export/engines/quoting.h"
#include "authoring/export/export.h"

#include <functional>

namespace fliptween {

/// Some lines for one of a game's files.
struct CodeSample {
    /// Where they go, as in "main.lua".
    QString title;
    QString text;
};

/// How a game's code names an exported file.
enum class FileAddress {
    /// By its name alone.
    Name,
    /// The same as a relative URL.
    Url,
    /// From `res://`, which is the folder with `project.godot`.
    GodotResource,
    /// From the folder with `main.lua`.
    LoveFile,
    /// From the folder `assets`.
    BevyAsset,
};

/// How an engine loads an export. The tests hold its lines to those of the manual, which they run.
struct Loading {
    /// Of the manual, from `docs/`.
    QString page;
    /// What else to do first, in a sentence or two.
    QString advice;
    CodeLanguage language;
    FileAddress address;
    /// `$FILE` and `$ANIMATION` stand for string literals. A line with the second is left out if states choose the
    /// animations, or if there is none. `$WIDTH`, `$HEIGHT`, `$ORIGIN` and `$PIXEL_ART` are the stage's.
    std::vector<CodeSample> samples;
    /// The names of the project's animations in the game. Empty if they stay as they are.
    std::function<std::vector<std::string>(const Project &)> animationNames = {};
};

/// One way into an engine: a format, and how to load it there.
struct ExportRoute {
    const ExportFormat *format;
    /// These three are the format's, unless the engine needs others.
    QString title = format->title;
    QString description = format->description;
    QString suffix = format->suffix;
    std::optional<Loading> loading = {};
    /// For a project that has not been exported in this format yet.
    ExportOptions options = {};
    /// Whether the Godot add-on goes into the Godot project around the output.
    bool installsAddon = false;
};

struct Engine {
    /// As the settings remember it.
    const char *name;
    QString title;
    /// The usual one first. No two have the same format.
    std::vector<ExportRoute> routes;
};

/// Every format is among their routes.
std::span<const Engine> engines();
/// Null if there is none of that name.
const Engine *findEngine(std::string_view name);

} // namespace fliptween
