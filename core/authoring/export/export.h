#pragma once

#include "authoring/files/progress.h"
#include "authoring/render/images.h"

#include <QFlags>
#include <QStringList>
#include <QThread>

#include <span>

namespace fliptween {

/// How frames are laid out in an atlas. Lengths are in pixels.
struct AtlasOptions {
    bool trim = true;
    bool mergeDuplicates = true;
    int padding = 2;
    int extrusion = 0;
    int maxSize = 4096;

    bool operator==(const AtlasOptions &) const = default;
};

struct ExportOptions {
    /// The first if absent, or all of them under `ExportOption::Animations`.
    std::optional<std::string> animation = {};
    /// The stage's if absent.
    std::optional<double> fps = {};
    int scale = 1;
    /// Pixels and degrees; a tenth of it for scales and opacity.
    double tolerance = 0.05;
    AtlasOptions atlas = {};
    /// Leaves out the stage's background.
    bool transparent = false;
    /// In place of the stage's, unless `transparent`.
    std::optional<Color> background = {};
    /// The animations that play after `animation`, in order.
    std::vector<std::string> followedBy = {};
    /// Keeps only the part of the stage that any picture draws on.
    bool crop = false;
    /// Plays for ever, even if the last animation plays once.
    bool loop = false;
    /// Seconds that the last picture stays before it plays again. Above 0, it implies `loop`.
    double pause = 0;
    /// Those that are on. The later wins.
    std::vector<std::string> skins = {};
    /// Bakes to Béziers, which are far fewer than straight keys, for a player that reads them.
    bool isFitted = false;
    /// Starts the first animation as soon as the scene is in a game.
    bool autoplays = true;

    bool operator==(const ExportOptions &) const = default;
};

/// What each number of ExportOptions may be, ends included.
namespace exportRange {
inline constexpr std::pair fps{1.0, 1000.0};
inline constexpr std::pair scale{1, 64};
inline constexpr std::pair pause{0.0, 60.0};
inline constexpr std::pair tolerance{0.0001, 100.0};
inline constexpr std::pair padding{0, 64};
inline constexpr std::pair extrusion{0, 64};
inline constexpr std::pair maxSize{16, 16384};
} // namespace exportRange

/// The members of ExportOptions, to say which of them a format reads.
enum class ExportOption {
    Animation = 1,
    Fps = 2,
    Scale = 4,
    Tolerance = 8,
    /// All of AtlasOptions but `mergeDuplicates`.
    Atlas = 16,
    /// `transparent` and `background`.
    Transparent = 32,
    Merge = 128,
    /// `followedBy`, `crop`, `loop` and `pause`.
    Sharing = 256,
    Skins = 512,
    Fitted = 1024,
    Autoplay = 2048,
    /// As `Animation`, for a format that holds every animation unless one is named.
    Animations = 64 | Animation,
};
Q_DECLARE_FLAGS(ExportOptionSet, ExportOption)
Q_DECLARE_OPERATORS_FOR_FLAGS(ExportOptionSet)

struct ExportCache;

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
    /// Null unless the export is one of a series, such as those of Live.
    std::shared_ptr<ExportCache> cache = {};
    /// How many cores it keeps busy, from 1. The files are the same for any number.
    int threads = QThread::idealThreadCount();
};

/// What best shows the result: the animation, the PNGs that are written, the GIF itself, or the
/// `Movie` that a format holds without loss.
enum class ExportPreview { Motion, Images, Gif, Movie };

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
    ExportPreview preview = ExportPreview::Motion;
    /// Pictures a second that its viewers can keep up with.
    double fastestRate = exportRange::fps.second;
    /// The properties that its writer handles. `exportProject` warns by name of any other that a project uses.
    PropertySet properties = {};
    /// Whether a game can switch skins in it. Unless it does, or draws the chosen ones, `exportProject` warns of them.
    bool hasSkins = false;
    /// Whether it has added light, and tints that pass down. A format with a frame rate has, without saying so.
    bool hasLight = false;
    bool hasSounds = false;
    /// Whether it holds inputs and machines. Any other is written without them.
    bool hasStates = false;
    /// Whether it is written without machines and chases, with warnings that say where Godot 4 can have them.
    bool leavesStatesToAddon = false;

    /// A format with a frame rate draws each pose, and so shows every property without listing any.
    PropertySet carriedProperties() const { return options.testFlag(ExportOption::Fps) ? ~PropertySet() : properties; }
};

std::span<const ExportFormat> exportFormats();
/// Null if there is none of that name.
const ExportFormat *findExportFormat(std::string_view name);

/// Writes everything or nothing, and returns the warnings. The options are within `exportRange`.
/// Throws Error, naming the file and the cause, or Cancelled.
QStringList exportProject(const ExportFormat &format, ExportJob job);

} // namespace fliptween
