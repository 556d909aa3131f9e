#pragma once

#include "authoring/sound/sound_mixer.h"

#include <QString>

#include <mutex>

namespace fliptween {

/// The sound device, which plays what its mixer gives from a thread of its own.
class Speaker {
public:
    /// Samples in each channel that the device takes at once: 5 ms, the most by which a sound waits for it.
    static constexpr int bufferSamples = 256;

    Speaker() = default;
    ~Speaker();
    Q_DISABLE_COPY_MOVE(Speaker)

    /// Tries once. Returns why there is no device, or nothing if there is one.
    QString open();
    /// In place of `open`: the caller then stands in for the device, and calls `pull`.
    void openStandIn() { m_isOpen = m_wasTried = true; }

    /// These two do nothing without a device.
    void play(std::shared_ptr<const Recording> sound, const SoundMixer::Options &options);
    void silence();
    /// As `SoundMixer::mix`.
    void pull(std::span<float> samples);

private:
    std::mutex m_lock;
    SoundMixer m_mixer;
    /// SDL's id for it, or 0.
    std::uint32_t m_device = 0;
    bool m_wasTried = false;
    bool m_isOpen = false;
    QString m_failure;
};

} // namespace fliptween
