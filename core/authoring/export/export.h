#pragma once

#include "authoring/files/progress.h"
#include "authoring/render/images.h"

#include <QFlags>
#include <QStringList>

#include <span>

namespace fliptween {

/// How frames are laid out in an atlas. Lengths are in pixels.
struct AtlasOptions {
    bool trim = true;
    bool mergeDuplicates = true;
    int padding = 2;
    int extrusion = 0;
    int maxSize = 4096;
};

struct ExportOptions {
    /// The first if absent.
    std::optional<std::string> animation;
    /// The stage's if absent.
    std::optional<double> fps;
    int scale = 1;
    /// Pixels and degrees; a tenth of it for scales and opacity.
    double tolerance = 0.05;
    AtlasOptions atlas;
};

/// The members of ExportOptions, to say which of them a format reads.
enum class ExportOption { Animation = 1, Fps = 2, Scale = 4, Tolerance = 8, Atlas = 16 };
Q_DECLARE_FLAGS(ExportOptionSet, ExportOption)
Q_DECLARE_OPERATORS_FOR_FLAGS(ExportOptionSet)

/// One export. It owns all that it reads, so that it can run on any thread.
struct ExportJob {
    Project project;
    /// Where the project is saved, if anywhere: it is named in errors and never overwritten.
    QString projectFile;
    QString output;
    ExportOptions options = {};
    ImageStore images = {};
    Progress progress = {};
    /// What the format could not carry, a sentence each.
    QStringList warnings = {};
};

struct ExportFormat {
    /// As on the command line.
    const char *name;
    QString title;
    QString description;
    /// Of the output file. Empty for a folder.
    QString suffix;
    ExportOptionSet options;
    /// Every image has been read, and every frame lies inside its image.
    void (*write)(ExportJob &);
};

std::span<const ExportFormat> exportFormats();

/// Writes everything or nothing, and returns the warnings. Throws Error, naming the file and the
/// cause, or Cancelled.
QStringList exportProject(const ExportFormat &format, ExportJob job);

} // namespace fliptween
