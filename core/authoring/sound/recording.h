#pragma once

#include "authoring/files/progress.h"
#include "runtime/model/problem.h"
#include "runtime/model/project.h"

#include <QByteArray>
#include <QString>

namespace fliptween {

namespace limits {
/// Samples in each channel of a sound: nearly seven minutes at 48 kHz.
inline constexpr std::size_t soundSamples = 20'000'000;
/// Samples a second.
inline constexpr int lowestSoundRate = 1000;
inline constexpr int highestSoundRate = 768'000;
} // namespace limits

/// A decoded sound.
struct Recording {
    /// Values of `loudness` a second.
    static constexpr double loudnessRate = 1000;

    /// Samples a second.
    int rate = 48'000;
    /// 1 or 2. More are mixed down to one.
    std::size_t channels = 1;
    /// From -1 to 1, the channels in turn. Never empty.
    std::vector<float> samples = {};
    /// The greatest sample in each millisecond, without its sign.
    std::vector<float> loudness = {};
    /// The rising times, in seconds, at which it is loudest after a rise, as at a hit or a note.
    std::vector<double> peaks = {};
    /// `audio/wav`, `audio/ogg` or `audio/mpeg`, by its content.
    std::string mediaType = {};
    /// Whether its file is of a kind that every engine reads: Vorbis, MP3, or plain PCM in one or two channels.
    bool isCommon = false;

    std::size_t length() const { return samples.size() / channels; }
    /// Seconds.
    double duration() const { return static_cast<double>(length()) / rate; }
};

/// By the ending of its name.
bool isSoundFile(const QString &file);
/// For a file dialog.
QString soundPatterns();

/// Reads WAV, Ogg or MP3. Throws Error, naming `file` and the cause, or Cancelled.
Recording decodeSound(const QByteArray &content, const QString &file, const Progress &progress = {});
Recording readSound(const QString &file, const Progress &progress = {});

/// As a 16-bit WAV file.
QByteArray plainWav(const Recording &sound);

/// The project's sounds that cannot be read.
std::vector<Problem> soundProblems(const Project &project);

} // namespace fliptween
