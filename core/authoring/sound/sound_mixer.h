#pragma once

#include "authoring/sound/recording.h"

#include <span>

namespace fliptween {

/// Adds up the sounds that are playing. One thread at a time.
class SoundMixer {
public:
    /// Samples a second, in each of two channels.
    static constexpr int rate = 48'000;
    /// One more replaces the oldest.
    static constexpr std::size_t mostVoices = 24;

    struct Options {
        /// Seconds into the sound.
        double from = 0;
        /// The most seconds to play for.
        double seconds = std::numeric_limits<double>::infinity();
        /// Above 0. It changes the pitch too.
        double speed = 1;
    };

    void play(std::shared_ptr<const Recording> sound, const Options &options);
    /// Fades all out within a few milliseconds, as a sudden end would click.
    void silence();
    /// Fills in the next samples, left and right in turn. It neither allocates nor frees.
    void mix(std::span<float> samples);

private:
    struct Voice {
        std::shared_ptr<const Recording> sound;
        /// In samples of the sound.
        double position;
        double step;
        /// In samples of the output. A voice that starts at the sound's start needs no fade, and counts as old.
        double played;
        double left;
    };

    std::vector<Voice> m_voices;
};

} // namespace fliptween
