#pragma once

#include "runtime/model/animation.h"
#include "runtime/model/curve_kind.h"
#include "runtime/model/machine.h"
#include "runtime/model/node.h"
#include "runtime/model/sprites.h"

#include <string_view>

// The words that stand for values in a file.

namespace fliptween {

constexpr std::string_view nameOf(Rotation value)
{
    switch (value) {
    case Rotation::None: return "none";
    case Rotation::Clockwise: return "cw";
    case Rotation::CounterClockwise: return "ccw";
    }
    return {};
}

constexpr std::string_view nameOf(Alignment value)
{
    switch (value) {
    case Alignment::Feet: return "feet";
    case Alignment::Centre: return "centre";
    case Alignment::Overlap: return "overlap";
    }
    return {};
}

constexpr std::string_view nameOf(SourceKind value)
{
    switch (value) {
    case SourceKind::Atlas: return "atlas";
    case SourceKind::Aseprite: return "aseprite";
    case SourceKind::Gif: return "gif";
    case SourceKind::Images: return "images";
    case SourceKind::Apng: return "apng";
    case SourceKind::WebP: return "webp";
    case SourceKind::Picture: return "picture";
    case SourceKind::Layers: return "layers";
    case SourceKind::Photoshop: return "photoshop";
    case SourceKind::Parts: return "parts";
    }
    return {};
}

constexpr std::string_view nameOf(Direction value)
{
    switch (value) {
    case Direction::Forward: return "forward";
    case Direction::Reverse: return "reverse";
    case Direction::PingPong: return "pingpong";
    case Direction::PingPongReverse: return "pingpong-reverse";
    }
    return {};
}

constexpr std::string_view nameOf(Extrapolation value)
{
    switch (value) {
    case Extrapolation::Hold: return "hold";
    case Extrapolation::Loop: return "loop";
    case Extrapolation::PingPong: return "pingpong";
    case Extrapolation::Offset: return "offset";
    case Extrapolation::Linear: return "linear";
    }
    return {};
}

constexpr std::string_view nameOf(WaveShape value)
{
    switch (value) {
    case WaveShape::Sine: return "sine";
    case WaveShape::Triangle: return "triangle";
    case WaveShape::Saw: return "saw";
    case WaveShape::Square: return "square";
    }
    return {};
}

constexpr std::string_view nameOf(ShapeKind value)
{
    switch (value) {
    case ShapeKind::Ellipse: return "ellipse";
    case ShapeKind::Rectangle: return "rectangle";
    }
    return {};
}

constexpr std::string_view nameOf(StretchRule value)
{
    switch (value) {
    case StretchRule::Area: return "area";
    case StretchRule::Linear: return "linear";
    }
    return {};
}

constexpr std::string_view nameOf(Facing value)
{
    switch (value) {
    case Facing::Either: return "either";
    case Facing::Left: return "left";
    case Facing::Right: return "right";
    }
    return {};
}

constexpr std::string_view nameOf(Bend value)
{
    switch (value) {
    case Bend::Clockwise: return "cw";
    case Bend::CounterClockwise: return "ccw";
    }
    return {};
}

constexpr std::string_view nameOf(Blending value)
{
    switch (value) {
    case Blending::Normal: return "normal";
    case Blending::Add: return "add";
    }
    return {};
}

constexpr std::string_view nameOf(LoopMode value)
{
    switch (value) {
    case LoopMode::Once: return "once";
    case LoopMode::Loop: return "loop";
    case LoopMode::PingPong: return "pingpong";
    }
    return {};
}

constexpr std::string_view nameOf(MachineFacing::Art value)
{
    switch (value) {
    case MachineFacing::Art::Right: return "right";
    case MachineFacing::Art::Left: return "left";
    }
    return {};
}

constexpr std::string_view nameOf(BodyValue value)
{
    switch (value) {
    case BodyValue::None: return "none";
    case BodyValue::Speed: return "speed";
    case BodyValue::Vx: return "vx";
    case BodyValue::Vy: return "vy";
    case BodyValue::Grounded: return "grounded";
    case BodyValue::Jump: return "jump";
    }
    return {};
}

constexpr std::string_view nameOf(Playground::Body value)
{
    switch (value) {
    case Playground::Body::Platformer: return "platformer";
    case Playground::Body::TopDown: return "topDown";
    }
    return {};
}

/// The names of all of an enum's values. Each name's index is its value.
template<class Enum>
inline constexpr auto allNames = [] {
    constexpr auto values = enumValues<Enum>();
    std::array<std::string_view, values.size()> names{};
    for (std::size_t i = 0; i < values.size(); ++i)
        names[i] = nameOf(values[i]);
    return names;
}();

/// Reads `#rgb` or `#rrggbb`.
std::optional<Color> parseColor(std::string_view text);
std::string colorText(Color color);

} // namespace fliptween
