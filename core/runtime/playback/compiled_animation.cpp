#include "runtime/playback/compiled_animation.h"

namespace fliptween {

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

void CompiledTrack::apply(double time, double duration, PropertyValues &values) const
{
    if (const auto *clip = std::get_if<ClipTiming>(&source)) {
        values.frame = clip->frames()[clip->entryAt(time, duration)].frame;
        return;
    }
    if (const auto *color = std::get_if<ColorSignal>(&source)) {
        values.tint = {(*color)[0].at(time), (*color)[1].at(time), (*color)[2].at(time)};
        return;
    }

    const double number = numberAt(time);
    switch (kindOf(property)) {
    case ValueKind::Number: values[property] = number + (add ? values[property] : 0); break;
    case ValueKind::Switch: values.set(property, number >= 0.5); break;
    case ValueKind::Frame: values.frame = {static_cast<std::uint32_t>(number)}; break;
    case ValueKind::Color: {
        const auto size = static_cast<double>(palette.size());
        const double index = std::fmod(std::floor(number + instant), size);
        values.tint = palette[static_cast<std::size_t>(index < 0 ? index + size : index)];
        break;
    }
    }
}

double CompiledAnimation::localTime(double time) const
{
    if (!repeats())
        return std::clamp(time, 0.0, duration);
    const double inPeriod = splitCycles(time, period()).remainder;
    return inPeriod > duration ? period() - inPeriod : inPeriod;
}

const CompiledAnimation::NodeTracks *CompiledAnimation::tracksOf(std::size_t node) const
{
    const auto found = std::ranges::lower_bound(byNode, node, {}, &NodeTracks::node);
    return found != byNode.end() && found->node == node ? &*found : nullptr;
}

void CompiledAnimation::apply(const NodeTracks &node, double time, PropertyValues &values) const
{
    const double local = localTime(time);
    for (const std::size_t track : node.tracks)
        tracks[track].apply(local, duration, values);
}

} // namespace fliptween
