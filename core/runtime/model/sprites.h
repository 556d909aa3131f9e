#pragma once

#include "runtime/model/value_types.h"

#include <fliptween/geometry.h>

#include <algorithm>
#include <optional>
#include <variant>

namespace fliptween {

struct PixelPair {
    int x = 0;
    int y = 0;

    bool operator==(const PixelPair &) const = default;
    Vec2 toVec2() const { return {static_cast<double>(x), static_cast<double>(y)}; }
};

/// How a frame was turned to lie in its image.
enum class Rotation { None, Clockwise, CounterClockwise };

struct NamedPoint {
    std::string name;
    Vec2 position;
    /// Degrees, which a rider adds to its rotation.
    double angle = 0;

    bool operator==(const NamedPoint &) const = default;
};

struct NamedBox {
    std::string name;
    Vec2 position;
    Vec2 size;

    bool operator==(const NamedBox &) const = default;
};

/// What a frame or a clip was in its sheet's source, when that was last read.
struct Origin {
    std::string name = {};
    /// A hash of what the source said about it, or 0 if it said nothing. A reload compares it with the
    /// source and with the project, to learn which of the two has changed.
    std::int64_t digest = 0;
    Extras extras = {};

    bool operator==(const Origin &) const = default;
};

struct Frame {
    FrameId id = {};
    std::string name = {};
    PixelRect rect = {};
    Rotation rotated = Rotation::None;
    /// Untrimmed; absent if nothing was trimmed.
    std::optional<PixelPair> size = {};
    PixelPair offset = {};
    /// The centre if absent. It, the points and the boxes are in untrimmed pixels.
    std::optional<Vec2> pivot = {};
    std::vector<NamedPoint> points = {};
    std::vector<NamedBox> boxes = {};
    Extras extras = {};
    /// Drawn or changed by hand, so that cutting the sheet again leaves it alone.
    bool byHand = false;
    /// If absent, its source knows it by its own name.
    std::optional<Origin> origin = {};

    bool operator==(const Frame &) const = default;

    PixelPair uprightSize() const
    {
        return rotated == Rotation::None ? PixelPair{rect.width, rect.height} : PixelPair{rect.height, rect.width};
    }
    bool hasAngledPoint() const
    {
        return std::ranges::any_of(points, [](const NamedPoint &point) { return point.angle != 0; });
    }
    PixelPair fullSize() const { return size.value_or(uprightSize()); }
    Vec2 pivotOrCentre() const { return pivot.value_or(fullSize().toVec2() * 0.5); }

    /// From the pixels of `rect`, counted from its corner, to the upright, untrimmed frame.
    Matrix toUpright() const
    {
        const Vec2 at = offset.toVec2();
        const Vec2 upright = uprightSize().toVec2();
        if (rotated == Rotation::Clockwise)
            return {0, -1, 1, 0, at.x, at.y + upright.y};
        if (rotated == Rotation::CounterClockwise)
            return {0, 1, -1, 0, at.x + upright.x, at.y};
        return Matrix::translation(at);
    }
};

struct Grid {
    PixelPair cell = {};
    /// Before the first cell.
    PixelPair margin = {};
    /// Between cells.
    PixelPair spacing = {};
    Extras extras = {};
    /// If present, the region has this many columns and rows, at a pitch that need not be whole.
    std::optional<PixelPair> count = {};

    bool operator==(const Grid &) const = default;
};

/// How islands of different sizes are placed in one untrimmed frame, so that they don't jitter.
enum class Alignment { Feet, Centre, Overlap };

/// Each connected patch of pixels is a frame.
struct Islands {
    /// A pixel belongs to a patch if its alpha, from 0 to 255, is above this.
    int threshold = 0;
    /// Patches with at most this many blank pixels between them are one frame.
    int join = 0;
    Alignment align = Alignment::Feet;
    Extras extras = {};

    bool operator==(const Islands &) const = default;
};

using CutMethod = std::variant<Grid, Islands>;

/// How a part of a sheet is made into frames. Where regions overlap, the later cut holds.
struct Cut {
    CutMethod method = {};
    /// The whole image if absent. A grid's margin counts from its corner.
    std::optional<PixelRect> region = {};
    /// Each of these pixels takes away the cell or island that holds it: it was deleted or changed.
    std::vector<PixelPair> omit = {};
    Extras extras = {};

    bool operator==(const Cut &) const = default;
};

/// A `Picture` is one still picture that is cut like a bare sheet, in a file that is no plain image.
/// `Layers` is an atlas whose frames are layers, which the import merges. `Parts` is a layered file, or several
/// images, whose layers each became a node.
enum class SourceKind { Atlas, Aseprite, Gif, Images, Apng, WebP, Picture, Layers, Photoshop, Parts };

/// The files that a sheet's frames were read from, and are read from again when they change.
struct Source {
    SourceKind kind = SourceKind::Atlas;
    /// One, except for numbered images, for `Parts` that are images, and for `Layers`, whose data file is followed by
    /// its images.
    std::vector<std::string> files = {};
    /// The names of its clips when it was last read, so that a deleted one does not come back.
    std::vector<std::string> clips = {};
    Extras extras = {};

    bool operator==(const Source &) const = default;
    /// An atlas brings its own images; for the others, the import makes one.
    bool needsMadeImage() const { return kind != SourceKind::Atlas; }
    bool givesFrames() const { return kind != SourceKind::Picture; }
};

struct Sheet {
    SheetId id = {};
    std::string name = {};
    std::string image = {};
    std::optional<Color> colorKey = {};
    /// How far each channel, of 255, may be from the key's.
    int colorKeyTolerance = 0;
    std::optional<Source> source = {};
    std::vector<Cut> slice = {};
    SharedList<Frame> frames = {};
    Extras extras = {};
    /// In the editor, the PNG that an import made, which saving writes to `image`. It is held here
    /// so that an untitled project needs no folder, and undo brings back the pixels too.
    SharedList<char> madeImage = {};

    bool operator==(const Sheet &) const = default;
    /// Whether its frames are cut or drawn in the editor, and not given by a source.
    bool hasOwnFrames() const { return !source || !source->givesFrames(); }
    bool isOfParts() const { return source && source->kind == SourceKind::Parts; }
};

enum class Direction { Forward, Reverse, PingPong, PingPongReverse };

struct ClipFrame {
    FrameId frame = {};
    double duration = 0.1;
    std::vector<std::string> events = {};
    Extras extras = {};

    bool operator==(const ClipFrame &) const = default;
};

struct Clip {
    ClipId id = {};
    std::string name = {};
    Direction direction = Direction::Forward;
    /// Passes; 0 is for ever.
    int repeat = 0;
    SharedList<ClipFrame> frames = {};
    Extras extras = {};
    /// The tag, or run of numbered frames, that an import made it from.
    std::optional<Origin> origin = {};

    bool operator==(const Clip &) const = default;
};

} // namespace fliptween
