#include "runtime/compiled/compiled_animation.h"

#include "runtime/compiled/prefetch.h"
#include "runtime/vector/kernels.h"

namespace fliptween {
namespace {

/// With fewer copies, setting up a block costs more than it saves.
constexpr std::size_t fewestForBlock = 8;

} // namespace

Color CompiledTrack::paletteAt(double number) const
{
    const auto size = static_cast<double>(palette.size());
    const double index = std::fmod(std::floor(number + instant), size);
    return palette[static_cast<std::size_t>(index < 0 ? index + size : index)];
}

double CompiledTrack::numberAt(double time) const
{
    const auto *following = std::get_if<Following>(&source);
    return following ? following->at(time) : std::get<Signal>(source).at(time);
}

void CompiledTrack::sampleNumbers(std::span<const double> times, std::span<double> numbers) const
{
    if (const auto *following = std::get_if<Following>(&source))
        std::ranges::transform(times, numbers.begin(), [following](double time) { return following->at(time); });
    else
        std::get<Signal>(source).sample(times, numbers);
}

CompiledTrack CompiledTrack::ofCopy(std::size_t copy) const
{
    if (!variation)
        return *this;
    using Played = decltype(source);
    const Reading &reading = variation->readings[copy];
    const auto ofColor = [&](const ColorSignal &color) -> Played {
        return ColorSignal{color[0].withReading(reading), color[1].withReading(reading), color[2].withReading(reading)};
    };
    return {property, slot, add, palette,
            std::visit(Overloaded{[&](const Signal &signal) -> Played { return signal.withReading(reading); },
                                  [&](const Following &) -> Played { return variation->followers[copy]; }, ofColor,
                                  [&](const ClipTiming &clip) -> Played { return clip.withSpeed(reading.speed); }},
                       source)};
}

void CompiledTrack::applyVaried(double time, double duration, PropertyValues &values, std::size_t copy) const
{
    const Reading &reading = variation->readings[copy];
    std::visit(Overloaded{[&](const Signal &signal) { applyNumber(signal.at(time, reading), values); },
                          [&](const Following &) { applyNumber(variation->followers[copy].at(time), values); },
                          [&](const ColorSignal &color) {
                              values.colors[slot.index] = {color[0].at(time, reading), color[1].at(time, reading),
                                                           color[2].at(time, reading)};
                          },
                          [&](const ClipTiming &clip) {
                              values.frame = clip.frames()[clip.entryAt(time, duration, reading.speed)].frame;
                          }},
               source);
}

void CompiledTrack::apply(double time, double duration, PropertyValues &values, std::size_t copy) const
{
    if (variation && copy != noIndex) {
        applyVaried(time, duration, values, copy);
        return;
    }
    if (const auto *clip = std::get_if<ClipTiming>(&source)) {
        values.frame = clip->frames()[clip->entryAt(time, duration)].frame;
        return;
    }
    if (const auto *color = std::get_if<ColorSignal>(&source)) {
        values.colors[slot.index] = {(*color)[0].at(time), (*color)[1].at(time), (*color)[2].at(time)};
        return;
    }
    applyNumber(numberAt(time), values);
}

void CompiledTrack::apply(std::span<const double> times, double duration, std::span<PropertyValues> copies,
                          std::size_t first) const
{
    vectorised::Block block;
    const auto numbers = std::span(block).first(times.size());
    const bool varies = variation && first != noIndex;
    const auto sample = [&](const Signal &signal) {
        if (varies)
            signal.sample(times, std::span(variation->readings).subspan(first, times.size()), numbers);
        else
            signal.sample(times, numbers);
    };
    const PropertySlot target = slot;
    if (const auto *signal = std::get_if<Signal>(&source)) {
        sample(*signal);
        for (std::size_t i = 0; i < copies.size(); ++i)
            applyNumber(numbers[i], copies[i], target);
    } else if (const auto *color = std::get_if<ColorSignal>(&source)) {
        std::size_t index = 0;
        for (const auto channel : {&Color::red, &Color::green, &Color::blue}) {
            sample((*color)[index++]);
            for (std::size_t i = 0; i < copies.size(); ++i)
                copies[i].colors[target.index].*channel = numbers[i];
        }
    } else {
        for (std::size_t i = 0; i < copies.size(); ++i)
            apply(times[i], duration, copies[i], varies ? first + i : noIndex);
    }
}

const CompiledAnimation::NodeTracks *CompiledAnimation::tracksOf(std::size_t node, const NodeTracks *previous) const
{
    if (previous && previous != &byNode.back() && previous[1].node == node)
        return previous + 1;
    const auto found = std::ranges::lower_bound(byNode, node, {}, &NodeTracks::node);
    return found != byNode.end() && found->node == node ? &*found : nullptr;
}

void CompiledAnimation::apply(const NodeTracks &node, Moment moment, PropertyValues &values, std::size_t copy) const
{
    for (const std::size_t track : node.tracks)
        tracks[track].apply(moment.local, duration, values, copy);
}

void CompiledAnimation::apply(const NodeTracks &node, Moment moment, std::size_t first, std::span<const double> lags,
                              std::span<PropertyValues> copies) const
{
    prefetchAfter(node);
    if (copies.size() < fewestForBlock) {
        for (std::size_t i = 0; i < copies.size(); ++i)
            apply(node, lags[i] == 0 ? moment : momentAt(moment.time - lags[i]), copies[i], first + i);
        return;
    }

    vectorised::Block block;
    const auto times = std::span(block).first(lags.size());
    std::ranges::transform(lags, times.begin(), [moment](double lag) { return moment.time - lag; });
    if (repeats()) {
        vectorised::wrap(times, period(), times);
        if (loop == LoopMode::PingPong)
            std::ranges::transform(times, times.begin(), [this](double t) { return std::min(t, period() - t); });
    } else {
        std::ranges::transform(times, times.begin(), [this](double t) { return localTime(t); });
    }
    for (const std::size_t track : node.tracks)
        tracks[track].apply(times, duration, copies, first);
}

void CompiledAnimation::addSwings(std::size_t first, double time, std::span<PropertyValues> copies) const
{
    for (std::size_t i = 0; i < copies.size(); ++i)
        copies[i][Property::Rotation] += swings[first + i].angles->at(localTime(time - swings[first + i].lag));
}

/// In a program that has run for long, the lists of tracks and their curves lie all over the heap.
void CompiledAnimation::prefetchAfter(const NodeTracks &node) const
{
    constexpr std::size_t nodesAhead = 4;
    const std::span<const NodeTracks> later(&node, byNode.data() + byNode.size());
    if (later.size() <= 2 * nodesAhead)
        return;
    prefetch(later[2 * nodesAhead].tracks.front());
    for (const std::size_t track : later[nodesAhead].tracks) {
        if (const auto *signal = std::get_if<Signal>(&tracks[track].source))
            prefetch(signal->curve());
    }
}

} // namespace fliptween
