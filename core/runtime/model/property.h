#pragma once

#include "runtime/model/curve.h"

#include <array>

namespace fliptween {

/// What a track can drive. The numbers come first.
enum class Property {
    X,
    Y,
    Rotation,
    Scale,
    ScaleX,
    ScaleY,
    Stretch,
    Opacity,
    Progress,
    Tint,
    Frame,
    FlipX,
    FlipY,
    Visible
};

inline constexpr std::size_t numberPropertyCount = 9;
inline constexpr std::size_t propertyCount = 14;

constexpr ValueKind kindOf(Property property)
{
    if (property < Property::Tint)
        return ValueKind::Number;
    if (property == Property::Tint)
        return ValueKind::Color;
    return property == Property::Frame ? ValueKind::Frame : ValueKind::Switch;
}

/// A value for every property.
struct PropertyValues {
    std::array<double, numberPropertyCount> numbers{0, 0, 0, 1, 1, 1, 1, 1, 0};
    Color tint;
    FrameId frame;
    bool flipX = false;
    bool flipY = false;
    bool visible = true;

    bool operator==(const PropertyValues &) const = default;

    /// For the numbers only.
    double &operator[](Property property) { return numbers[static_cast<std::size_t>(property)]; }
    double operator[](Property property) const { return numbers[static_cast<std::size_t>(property)]; }

    KeyValue get(Property property) const
    {
        switch (property) {
        case Property::Tint: return tint;
        case Property::Frame: return frame;
        case Property::FlipX: return flipX;
        case Property::FlipY: return flipY;
        case Property::Visible: return visible;
        default: return (*this)[property];
        }
    }

    /// `value` is of the property's kind.
    void set(Property property, const KeyValue &value)
    {
        switch (property) {
        case Property::Tint: tint = std::get<Color>(value); break;
        case Property::Frame: frame = std::get<FrameId>(value); break;
        case Property::FlipX: flipX = std::get<bool>(value); break;
        case Property::FlipY: flipY = std::get<bool>(value); break;
        case Property::Visible: visible = std::get<bool>(value); break;
        default: (*this)[property] = std::get<double>(value);
        }
    }
};

inline constexpr auto allProperties = [] {
    std::array<Property, propertyCount> all{};
    for (std::size_t i = 0; i < all.size(); ++i)
        all[i] = static_cast<Property>(i);
    return all;
}();

} // namespace fliptween
