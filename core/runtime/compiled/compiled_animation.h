#pragma once

#include "runtime/compiled/clip_timing.h"
#include "runtime/compiled/following.h"
#include "runtime/compiled/swing_angles.h"

namespace fliptween {

/// Red, green and blue.
using ColorSignal = std::array<Signal, 3>;

/// What a track that varies has for each copy of its node.
struct Variation {
    std::vector<Reading> readings;
    /// Empty unless the track follows.
    std::vector<Following> followers;
};

struct CompiledTrack {
    Property property;
    /// `slotOf(property)`, kept here so that posing needs no look-up.
    PropertySlot slot;
    bool add;
    std::vector<Color> palette;
    std::variant<Signal, Following, ColorSignal, ClipTiming> source;
    /// Null unless it varies. `source` is then the track's own reading, which the editor shows.
    std::shared_ptr<const Variation> variation = {};

    /// A track that does not vary, and plays what this one does for that copy.
    CompiledTrack ofCopy(std::size_t copy) const;

    /// For a source that gives numbers, switches or keyed frames.
    double numberAt(double time) const;
    /// `numberAt` for many times, in any order. The spans have one size, and may be the same.
    void sampleNumbers(std::span<const double> times, std::span<double> numbers) const;
    /// Gives the track's property what that number stands for.
    void applyNumber(double number, PropertyValues &values) const { applyNumber(number, values, slot); }
    /// `time` is from 0 to `duration`. Without a copy, it takes the track's own reading.
    void apply(double time, double duration, PropertyValues &values, std::size_t copy = noIndex) const;
    /// The same for a block of copies, from the copy `first` on, each at its time.
    void apply(std::span<const double> times, double duration, std::span<PropertyValues> copies,
               std::size_t first = noIndex) const;

private:
    /// `own` is the track's slot. It is passed by value so that it stays in registers through a loop over copies.
    void applyNumber(double number, PropertyValues &values, PropertySlot own) const
    {
        if (own.kind == ValueKind::Number)
            values.numbers[own.index] = number + (add ? values.numbers[own.index] : 0);
        else if (own.kind == ValueKind::Switch)
            values.switches[own.index] = number >= 0.5;
        else if (own.kind == ValueKind::Frame)
            values.frame = {static_cast<std::uint32_t>(number)};
        else
            values.colors[own.index] = paletteAt(number);
    }
    Color paletteAt(double number) const;
    void applyVaried(double time, double duration, PropertyValues &values, std::size_t copy) const;
};

/// An event at one time of an animation.
struct Cue {
    double time;
    std::string name;
    /// `noIndex` for the animation's own.
    std::size_t node;
};

struct CompiledAnimation {
    struct NodeTracks {
        std::size_t node;
        std::vector<std::size_t> tracks;
        PropertySet drives;
        /// Whether any of them adds to its property.
        bool adds = false;
        /// Whether any of them differs among its copies.
        bool varies = false;
    };

    /// Any time, with its `localTime`, which all nodes that do not lag share.
    struct Moment {
        double time;
        double local;
    };

    double duration = 0;
    LoopMode loop = LoopMode::Once;
    double fade = 0;
    std::size_t next = noIndex;
    /// In the project's order.
    std::vector<CompiledTrack> tracks;
    /// In order of node.
    std::vector<NodeTracks> byNode;
    /// Over one period, in order: a ping-pong has its way back here too.
    std::vector<Cue> cues;
    /// One for each copy of each node that swings.
    std::vector<CopySwing> swings;

    /// Seconds until it repeats.
    double period() const { return loop == LoopMode::PingPong ? 2 * duration : duration; }
    bool repeats() const { return loop != LoopMode::Once && duration > instant; }
    /// Any time, wrapped or clamped to [0, duration].
    double localTime(double time) const
    {
        if (time > 0 && time + instant < duration)
            return time;
        if (!repeats())
            return std::clamp(time, 0.0, duration);
        const double inPeriod = splitCycles(time, period()).remainder;
        return inPeriod > duration ? period() - inPeriod : inPeriod;
    }
    Moment momentAt(double time) const { return {time, localTime(time)}; }
    /// Null if the animation has no tracks for that node. A caller that visits nodes in order can pass its last result
    /// as `previous`, which usually saves the search.
    const NodeTracks *tracksOf(std::size_t node, const NodeTracks *previous = nullptr) const;
    /// Applies a node's tracks.
    void apply(const NodeTracks &node, Moment moment, PropertyValues &values, std::size_t copy = noIndex) const;
    /// The same for a block of its copies, from the copy `first` on, each at that moment less its lag.
    void apply(const NodeTracks &node, Moment moment, std::size_t first, std::span<const double> lags,
               std::span<PropertyValues> copies) const;

    /// Adds to the rotations of a block of copies, whose swings start at `first`. `time` is any time.
    void addSwings(std::size_t first, double time, std::span<PropertyValues> copies) const;

private:
    void prefetchAfter(const NodeTracks &node) const;
};

} // namespace fliptween
