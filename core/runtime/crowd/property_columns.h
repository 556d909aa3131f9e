#pragma once

#include "runtime/crowd/lanes.h"
#include "runtime/model/property.h"

#include <cmath>
#include <utility>

namespace fliptween {

/// A property has a channel for each number that it takes: three for a colour, and else one. A switch is 0 or 1, and a
/// frame its id's number.
constexpr std::size_t channelCountOf(Property property)
{
    return kindOf(property) == ValueKind::Color ? 3 : 1;
}

/// For each property its first channel, and then the count of all.
inline constexpr auto firstChannels = [] {
    std::array<std::size_t, propertyCount + 1> first{};
    for (std::size_t i = 0; i < propertyCount; ++i)
        first[i + 1] = first[i] + channelCountOf(allProperties[i]);
    return first;
}();
inline constexpr std::size_t channelCount = firstChannels.back();

constexpr std::size_t channelOf(Property property)
{
    return firstChannels[bitOf(property)];
}

/// `PropertyValues`, by channel.
using Channels = std::array<double, channelCount>;

inline void copyChannels(const PropertyValues &values, Property property, Channels &channels)
{
    double *own = &channels[channelOf(property)];
    switch (kindOf(property)) {
    case ValueKind::Number: *own = values[property]; break;
    case ValueKind::Switch: *own = values.isOn(property) ? 1 : 0; break;
    case ValueKind::Frame: *own = values.frame.number; break;
    case ValueKind::Color:
        own[0] = values.color(property).red;
        own[1] = values.color(property).green;
        own[2] = values.color(property).blue;
        break;
    }
}

inline Channels channelsOf(const PropertyValues &values)
{
    Channels channels{};
    for (const Property property : allProperties)
        copyChannels(values, property, channels);
    return channels;
}

/// One node's `PropertyValues` in each lane.
class PropertyColumns {
public:
    /// One lane, which reads as `PropertyValues` does.
    struct Lane {
        const PropertyColumns &columns;
        std::size_t index;

        double operator[](Property property) const { return columns[channelOf(property)][index]; }
        bool isOn(Property property) const { return (*this)[property] != 0; }
        Color color(Property property) const
        {
            const std::size_t red = channelOf(property);
            return {columns[red][index], columns[red + 1][index], columns[red + 2][index]};
        }
    };

    PropertyColumns() { m_shared.fill(std::nan("")); }

    /// Gives all lanes the values at rest. Most channels are the same from node to node, and those are not filled
    /// again.
    void reset(const Channels &rest)
    {
        for (std::size_t channel = 0; channel < channelCount; ++channel) {
            if (std::exchange(m_shared[channel], rest[channel]) != rest[channel])
                forEachLane(crowdLanes,
                            [&own = m_columns[channel], to = rest[channel]](std::size_t i) { own[i] = to; });
        }
    }

    const Column &operator[](std::size_t channel) const { return m_columns[channel]; }
    Lane lane(std::size_t index) const { return {*this, index}; }
    Column &change(std::size_t channel)
    {
        m_shared[channel] = std::nan("");
        return m_columns[channel];
    }
    /// Since the last `reset`.
    bool hasChanged(std::size_t channel) const { return std::isnan(m_shared[channel]); }

    /// Lets `move` change a lane's position, rotation and flip in x, as `PropertyValues`. It may read its progress too.
    template<class Move>
    void moveLane(std::size_t index, Move move)
    {
        using enum Property;
        PropertyValues values;
        for (const Property property : {X, Y, Rotation, Progress})
            values[property] = lane(index)[property];
        values.isOn(FlipX) = lane(index).isOn(FlipX);
        move(values);
        for (const Property property : {X, Y, Rotation})
            change(channelOf(property))[index] = values[property];
        change(channelOf(FlipX))[index] = values.isOn(FlipX) ? 1 : 0;
    }

private:
    std::array<Column, channelCount> m_columns;
    /// For each channel, the value that all its lanes hold, or NaN if they may differ.
    Channels m_shared;
};

} // namespace fliptween
