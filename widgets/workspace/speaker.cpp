#include "widgets/workspace/speaker.h"

#define SDL_MAIN_HANDLED
#include <SDL.h>

namespace fliptween {

Speaker::~Speaker()
{
    if (m_device == 0)
        return;
    SDL_CloseAudioDevice(m_device);
    SDL_QuitSubSystem(SDL_INIT_AUDIO);
}

QString Speaker::open()
{
    if (std::exchange(m_wasTried, true))
        return m_failure;
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1"); // Or Ctrl+C would no longer end the editor.
    SDL_SetHint(SDL_HINT_AUDIO_DEVICE_APP_NAME, "Fliptween");
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) != 0)
        return m_failure = QString::fromUtf8(SDL_GetError());

    SDL_AudioSpec wanted{};
    wanted.freq = SoundMixer::rate;
    wanted.format = AUDIO_F32SYS;
    wanted.channels = 2;
    wanted.samples = bufferSamples;
    wanted.userdata = this;
    wanted.callback = [](void *speaker, Uint8 *bytes, int size) {
        static_cast<Speaker *>(speaker)->pull(
            {reinterpret_cast<float *>(bytes), static_cast<std::size_t>(size) / sizeof(float)});
    };
    m_device = SDL_OpenAudioDevice(nullptr, 0, &wanted, nullptr, 0);
    m_isOpen = m_device != 0;
    if (m_isOpen) {
        SDL_PauseAudioDevice(m_device, 0);
    } else {
        m_failure = QString::fromUtf8(SDL_GetError());
        SDL_QuitSubSystem(SDL_INIT_AUDIO);
    }
    return m_failure;
}

void Speaker::play(std::shared_ptr<const Recording> sound, const SoundMixer::Options &options)
{
    const std::scoped_lock lock(m_lock);
    if (m_isOpen)
        m_mixer.play(std::move(sound), options);
}

void Speaker::silence()
{
    const std::scoped_lock lock(m_lock);
    m_mixer.silence();
}

void Speaker::pull(std::span<float> samples)
{
    const std::scoped_lock lock(m_lock);
    m_mixer.mix(samples);
}

} // namespace fliptween
