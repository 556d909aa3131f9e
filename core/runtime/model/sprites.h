#pragma once

#include "runtime/model/value_types.h"

#include <fliptween/geometry.h>

#include <optional>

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

    bool operator==(const NamedPoint &) const = default;
};

struct NamedBox {
    std::string name;
    Vec2 position;
    Vec2 size;

    bool operator==(const NamedBox &) const = default;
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

    bool operator==(const Frame &) const = default;

    PixelPair uprightSize() const
    {
        return rotated == Rotation::None ? PixelPair{rect.width, rect.height} : PixelPair{rect.height, rect.width};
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

    bool operator==(const Grid &) const = default;
};

struct Sheet {
    SheetId id = {};
    std::string name = {};
    std::string image = {};
    std::optional<Color> colorKey = {};
    /// The file that `image` was made from, if another.
    std::string source = {};
    std::optional<Grid> slice = {};
    SharedList<Frame> frames = {};
    Extras extras = {};

    bool operator==(const Sheet &) const = default;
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

    bool operator==(const Clip &) const = default;
};

} // namespace fliptween
