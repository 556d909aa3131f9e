#pragma once

#include "authoring/document/sound_library.h"
#include "widgets/workspace/speaker.h"

namespace fliptween {

class Commands;
class Transport;

/// Makes events heard as the playhead passes them, and while it is scrubbed.
class SoundPlayback : public QObject {
    Q_OBJECT

public:
    SoundPlayback(Document &document, Transport &transport, const Commands &commands);

    SoundLibrary library;
    Speaker speaker;

    /// Plays the event's sound, if it has one, from its start.
    void hear(const QString &event);

private:
    void followTransport();
    /// Each sound that is under way at `position`, from there on.
    void playFrom(double position, double seconds);
    void scrub(double from, double to);
    void play(const SoundLibrary::Entry &sound, const SoundMixer::Options &options);

    Document &m_document;
    Transport &m_transport;
    const Commands &m_commands;
    bool m_wasPlaying = false;
    bool m_hasNamedFailure = false;
    AnimationId m_animation;
};

} // namespace fliptween
