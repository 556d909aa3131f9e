#include "widgets/workspace/sound_playback.h"

#include "authoring/document/document.h"
#include "widgets/workspace/commands.h"
#include "widgets/workspace/transport.h"

namespace fliptween {
namespace {

/// Seconds that are heard at each stop of a scrub: enough to know a sound by.
constexpr double scrubGrain = 0.09;
/// Seconds. A step up to this long is a drag, which must not skip a short sound. A longer one is a jump.
constexpr double longestScrubStep = 0.25;

} // namespace

SoundPlayback::SoundPlayback(Document &document, Transport &transport, const Commands &commands)
    : library(document), m_document(document), m_transport(transport), m_commands(commands)
{
    connect(&transport, &Transport::eventFired, this, &SoundPlayback::hear);
    connect(&transport, &Transport::stateChanged, this, &SoundPlayback::followTransport);
    connect(&transport, &Transport::scrubbed, this, &SoundPlayback::scrub);
    connect(&library, &SoundLibrary::unreadable, &document, &Document::refused);
    // Ahead of the first event, as opening a device takes a moment.
    connect(&library, &SoundLibrary::changed, this, [this] {
        if (!m_commands.isOn(Command::Mute))
            speaker.open();
    });
    connect(&document, &Document::wasReset, this, [this] { speaker.silence(); });
    connect(&document, &Document::changed, this, [this] {
        if (std::exchange(m_animation, m_document.selection().animation) != m_animation && m_transport.isPlaying())
            speaker.silence();
    });
    commands.watch({Command::Mute, Command::Interact}, this, [this] {
        speaker.silence();
        if (m_transport.isPlaying())
            playFrom(m_transport.position(), SoundMixer::Options().seconds);
    });
}

void SoundPlayback::play(const SoundLibrary::Entry &sound, const SoundMixer::Options &options)
{
    if (!sound.recording || m_commands.isOn(Command::Mute))
        return;
    if (const QString failure = speaker.open(); !failure.isEmpty() && !std::exchange(m_hasNamedFailure, true))
        Q_EMIT m_document.notice(tr("Sounds are not heard, as there is no sound device: %1").arg(failure));
    speaker.play(sound.recording, options);
}

void SoundPlayback::hear(const QString &event)
{
    play(library.entryOf(event.toStdString()), {.speed = m_transport.speed()});
}

void SoundPlayback::playFrom(double position, double seconds)
{
    for (const SoundLibrary::Cue &cue : library.cues()) {
        // An event at the playhead itself fires when playing moves on.
        if (const double from = position - cue.time;
            cue.sound.recording && from > instant && from < cue.sound.recording->duration())
            play(cue.sound, {from, seconds, m_transport.isPlaying() ? m_transport.speed() : 1});
    }
}

void SoundPlayback::followTransport()
{
    if (std::exchange(m_wasPlaying, m_transport.isPlaying()) == m_wasPlaying)
        return;
    // At the animation's end the last sounds ring out.
    if (m_wasPlaying || m_transport.time() < m_transport.duration())
        speaker.silence();
    if (m_wasPlaying)
        playFrom(m_transport.position(), SoundMixer::Options().seconds);
}

void SoundPlayback::scrub(double from, double to)
{
    const double passedFrom = to > from && to - from <= longestScrubStep ? from + instant : to - instant;
    speaker.silence();
    for (const SoundLibrary::Cue &cue : library.cues()) {
        if (cue.sound.recording && cue.time <= to + instant
            && (cue.time >= passedFrom || to - cue.time < cue.sound.recording->duration()))
            play(cue.sound, {cue.time >= passedFrom ? 0 : to - cue.time, scrubGrain});
    }
}

} // namespace fliptween
