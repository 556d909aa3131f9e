#include "authoring/sound/sound_mixer.h"
#include "tests/fuzz/fuzzing.h"
#include "tests/fuzz/targets.h"

namespace fliptween::fuzz {

void fuzzSound(std::string_view bytes)
{
    const auto sound = accepted([&] { return decodeSound(QByteArrayView(bytes).toByteArray(), "sound"); });
    if (!sound)
        return;
    require(sound->length() > 0 && !sound->loudness.empty(), "a sound is not empty");
    require(std::ranges::is_sorted(sound->peaks) && (sound->peaks.empty() || sound->peaks.back() <= sound->duration()),
            "peaks rise, and lie within the sound");
    SoundMixer mixer;
    const auto shared = std::make_shared<const Recording>(*sound);
    mixer.play(shared, {});
    mixer.play(shared, {.from = sound->duration() - 0.001, .speed = 4});
    std::array<float, 1024> samples{};
    mixer.mix(samples);
    require(std::ranges::all_of(samples, [](float sample) { return std::abs(sample) <= 1; }),
            "samples are from -1 to 1");
}

} // namespace fliptween::fuzz
