#include "authoring/sound/sound_mixer.h"

#include <cmath>

namespace fliptween {
namespace {

/// Four milliseconds.
constexpr double fadeSamples = SoundMixer::rate / 250.0;

} // namespace

void SoundMixer::play(std::shared_ptr<const Recording> sound, const Options &options)
{
    std::erase_if(m_voices, [](const Voice &voice) { return voice.left <= 0; });
    if (m_voices.size() == mostVoices)
        m_voices.erase(m_voices.begin());
    const double from = std::max(0.0, options.from) * sound->rate;
    const double step = options.speed * sound->rate / rate;
    m_voices.push_back({std::move(sound), from, step, from > 0 ? 0 : fadeSamples, options.seconds * rate});
}

void SoundMixer::silence()
{
    for (Voice &voice : m_voices)
        voice.left = std::min(voice.left, fadeSamples);
}

void SoundMixer::mix(std::span<float> samples)
{
    std::ranges::fill(samples, 0.0F);
    for (Voice &voice : m_voices) {
        const Recording &sound = *voice.sound;
        const std::size_t length = sound.length();
        for (std::size_t at = 0; at + 1 < samples.size() && voice.left > 0; at += 2) {
            if (voice.position >= static_cast<double>(length)) {
                voice.left = 0;
                break;
            }
            const auto index = static_cast<std::size_t>(voice.position);
            const auto share = static_cast<float>(voice.position - static_cast<double>(index));
            const auto volume = static_cast<float>(std::min({voice.played, voice.left, fadeSamples}) / fadeSamples);
            for (std::size_t side = 0; side < 2; ++side) {
                const auto sample = [&](std::size_t i) {
                    return i < length ? sound.samples[i * sound.channels + side % sound.channels] : 0;
                };
                samples[at + side] += volume * std::lerp(sample(index), sample(index + 1), share);
            }
            voice.position += voice.step;
            ++voice.played;
            --voice.left;
        }
    }
    for (float &sample : samples)
        sample = std::clamp(sample, -1.0F, 1.0F);
}

} // namespace fliptween
