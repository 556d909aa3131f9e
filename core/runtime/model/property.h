#pragma once

#include "runtime/model/curve.h"
#include "runtime/model/enum_values.h"

#include <bitset>
#include <string_view>

namespace fliptween {

/// What a track can drive. Files and menus list properties in this order, and nothing else depends on it.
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
    Visible,
    Skew,
    Order,
    ReachWeight,
    Flash,
    FlashColor
};

/// How a property's values combine while several animations play.
enum class Mixing {
    /// Each animation adds its difference from the rest value, times its weight. For numbers and colours.
    Weighted,
    /// The animation with the greatest weight decides.
    Heaviest,
};

/// What a number measures. This decides how its field shows it, and how closely baking follows it.
enum class Unit {
    None,
    Pixels,
    Degrees,
    /// Multiplies a size.
    Factor,
    /// From 0 to 1, shown as a percentage.
    Share,
};

/// The section of the inspector that has a property's row.
enum class PropertyGroup { Motion, Node, Light, Path, Reach };

struct PropertyInfo {
    /// In files and on screen.
    std::string_view name;
    ValueKind kind;
    /// The value of a node that gives none.
    KeyValue rest;
    Mixing mixing;
    Unit unit;
    /// A change that is easy to see, which a new wave or noise starts with. Pixels are counted in eighths of the
    /// stage's height. A colour's is the number of palette entries that it passes through.
    double amplitude;
    /// 0xRRGGBB, of its curves and keys in the editor.
    std::uint32_t graphColor;
    PropertyGroup group;
    /// The format version that brought it.
    int since;
};

/// The table of properties. Storage, mixing, files, baking, export warnings and the editor's rows follow from it.
constexpr PropertyInfo infoOf(Property property)
{
    using Kind = ValueKind;
    using enum Mixing;
    using enum Unit;
    using In = PropertyGroup;
    // clang-format off
    switch (property) {
    case Property::X:        return {"x",        Kind::Number, 0.0,       Weighted, Pixels,  1,    0xff6b6b, In::Motion, 1};
    case Property::Y:        return {"y",        Kind::Number, 0.0,       Weighted, Pixels,  -1,   0x69db8b, In::Motion, 1};
    case Property::Rotation: return {"rotation", Kind::Number, 0.0,       Weighted, Degrees, 15,   0x5aa9ff, In::Motion, 1};
    case Property::Scale:    return {"scale",    Kind::Number, 1.0,       Weighted, Factor,  0.25, 0xffa05c, In::Motion, 1};
    case Property::ScaleX:   return {"scaleX",   Kind::Number, 1.0,       Weighted, Factor,  0.25, 0xff8fc7, In::Node,   1};
    case Property::ScaleY:   return {"scaleY",   Kind::Number, 1.0,       Weighted, Factor,  0.25, 0x4fd8d0, In::Node,   1};
    case Property::Stretch:  return {"stretch",  Kind::Number, 1.0,       Weighted, Factor,  0.25, 0xffc857, In::Motion, 1};
    case Property::Opacity:  return {"opacity",  Kind::Number, 1.0,       Weighted, Share,   -0.5, 0xaab2c0, In::Motion, 1};
    case Property::Progress: return {"progress", Kind::Number, 0.0,       Weighted, Share,   1,    0xb5e04f, In::Path,   1};
    case Property::Tint:     return {"tint",     Kind::Color,  Color{},   Weighted, None,    4,    0xe98bff, In::Light,  1};
    case Property::Frame:    return {"frame",    Kind::Frame,  FrameId{}, Heaviest, None,    1,    0x9aa5ff, In::Node,   1};
    case Property::FlipX:    return {"flipX",    Kind::Switch, false,     Heaviest, None,    1,    0xd9a58a, In::Node,   1};
    case Property::FlipY:    return {"flipY",    Kind::Switch, false,     Heaviest, None,    1,    0x8fc9a8, In::Node,   1};
    case Property::Visible:  return {"visible",  Kind::Switch, true,      Heaviest, None,    1,    0xe6e0a8, In::Node,   1};
    case Property::Skew:     return {"skew",     Kind::Number, 0.0,       Weighted, Degrees, 15,   0x7fd1ff, In::Node,   2};
    case Property::Order:    return {"order",    Kind::Number, 0.0,       Heaviest, None,    -1,   0xc9b27c, In::Node,   2};
    case Property::ReachWeight:
                             return {"reachWeight", Kind::Number, 1.0,    Weighted, Share,   -1,   0x5fe3b0, In::Reach,  2};
    case Property::Flash:    return {"flash",    Kind::Number, 0.0,       Weighted, Share,   1,    0xfff3b0, In::Light,  2};
    case Property::FlashColor:
                             return {"flashColor", Kind::Color, Color{},  Weighted, None,    4,    0xffb3a0, In::Light,  2};
    }
    // clang-format on
    return {};
}

constexpr std::string_view nameOf(Property property)
{
    return infoOf(property).name;
}

inline constexpr auto allProperties = enumValues<Property>();
inline constexpr std::size_t propertyCount = allProperties.size();

constexpr bool hasSoundRow(Property property)
{
    const PropertyInfo info = infoOf(property);
    return info.kind == kindOf(info.rest) && (info.mixing == Mixing::Heaviest || !isDiscrete(info.kind))
           && info.since >= 1;
}
static_assert(std::ranges::all_of(allProperties, hasSoundRow),
              "A rest value must be of its property's kind, and switches and frames cannot be weighted.");

/// Where a property's value is kept in `PropertyValues`.
struct PropertySlot {
    ValueKind kind;
    /// Among the properties of that kind.
    std::uint8_t index;
};

inline constexpr auto propertySlots = [] {
    std::array<PropertySlot, propertyCount> all{};
    for (std::size_t i = 0; i < propertyCount; ++i) {
        all[i].kind = infoOf(allProperties[i]).kind;
        for (std::size_t earlier = 0; earlier < i; ++earlier) {
            if (all[earlier].kind == all[i].kind)
                ++all[i].index;
        }
    }
    return all;
}();

constexpr PropertySlot slotOf(Property property)
{
    return propertySlots[static_cast<std::size_t>(property)];
}

constexpr ValueKind kindOf(Property property)
{
    return slotOf(property).kind;
}

constexpr std::size_t countProperties(ValueKind kind)
{
    return static_cast<std::size_t>(std::ranges::count(propertySlots, kind, &PropertySlot::kind));
}

/// The rest values of the properties of one kind, by slot. `Value` is that kind's type.
template<class Value>
inline constexpr auto restValues = [] {
    std::array<Value, countProperties(kindOf(KeyValue(Value{})))> values{};
    for (const Property property : allProperties) {
        if (const KeyValue rest = infoOf(property).rest; std::holds_alternative<Value>(rest))
            values[slotOf(property).index] = std::get<Value>(rest);
    }
    return values;
}();

/// A value for every property, at rest by default.
struct PropertyValues {
    std::array<double, countProperties(ValueKind::Number)> numbers = restValues<double>;
    std::array<Color, countProperties(ValueKind::Color)> colors = restValues<Color>;
    FrameId frame;
    static_assert(countProperties(ValueKind::Frame) == 1, "A node shows one frame.");
    std::array<bool, countProperties(ValueKind::Switch)> switches = restValues<bool>;

    bool operator==(const PropertyValues &) const = default;

    /// Each of these takes only properties of its kind: numbers, colours, switches.
    double &operator[](Property property) { return numbers[slotOf(property).index]; }
    double operator[](Property property) const { return numbers[slotOf(property).index]; }
    Color &color(Property property) { return colors[slotOf(property).index]; }
    const Color &color(Property property) const { return colors[slotOf(property).index]; }
    bool &isOn(Property property) { return switches[slotOf(property).index]; }
    bool isOn(Property property) const { return switches[slotOf(property).index]; }

    KeyValue get(Property property) const
    {
        switch (kindOf(property)) {
        case ValueKind::Number: return (*this)[property];
        case ValueKind::Color: return color(property);
        case ValueKind::Frame: return frame;
        case ValueKind::Switch: return isOn(property);
        }
        return {};
    }

    /// `value` is of the property's kind.
    void set(Property property, const KeyValue &value)
    {
        switch (kindOf(property)) {
        case ValueKind::Number: (*this)[property] = std::get<double>(value); break;
        case ValueKind::Color: color(property) = std::get<Color>(value); break;
        case ValueKind::Frame: frame = std::get<FrameId>(value); break;
        case ValueKind::Switch: isOn(property) = std::get<bool>(value); break;
        }
    }
};

/// A bit for each property.
using PropertySet = std::bitset<propertyCount>;

constexpr std::size_t bitOf(Property property)
{
    return static_cast<std::size_t>(property);
}

constexpr PropertySet setOf(std::initializer_list<Property> properties)
{
    unsigned long long bits = 0;
    for (const Property property : properties)
        bits |= 1ULL << bitOf(property);
    return bits;
}

/// The properties that a file of this format version can hold.
inline PropertySet propertiesOfVersion(int version)
{
    PropertySet known;
    for (const Property property : allProperties)
        known[bitOf(property)] = infoOf(property).since <= version;
    return known;
}

} // namespace fliptween
