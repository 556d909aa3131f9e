#include "authoring/sound/recording.h"

#include "authoring/files/read_file.h"
#include "runtime/motion/basics.h"

#include <QBuffer>
#include <QDataStream>
#include <QtEndian>

#include <mutex>
#include <numeric>
#include <sndfile.h>
#include <span>

namespace fliptween {
namespace {

constexpr std::array soundSuffixes{"wav", "wave", "ogg", "oga", "mp3"};

/// A peak is the loudest moment this many milliseconds either way.
constexpr std::size_t peakReach = 40;
/// It has at least this share of the sound's greatest loudness, and this many times that of a moment just before, since
/// the last peak.
constexpr float faintestPeak = 0.2F;
constexpr float leastRise = 1.6F;
/// Milliseconds over which loudness is taken, so that a low note's own swings are not rises.
constexpr std::size_t riseWindow = 12;

/// Lets libsndfile read a `QBuffer`.
SF_VIRTUAL_IO bufferAccess()
{
    return {.get_filelen = [](void *buffer) -> sf_count_t { return static_cast<QBuffer *>(buffer)->size(); },
            .seek = [](sf_count_t offset, int whence, void *data) -> sf_count_t {
                auto &buffer = *static_cast<QBuffer *>(data);
                const qint64 from = whence == SEEK_CUR ? buffer.pos() : whence == SEEK_END ? buffer.size() : 0;
                buffer.seek(from + std::clamp<qint64>(offset, -from, buffer.size() - from));
                return buffer.pos();
            },
            .read = [](void *to, sf_count_t count, void *buffer) -> sf_count_t {
                return count > 0 ? static_cast<QBuffer *>(buffer)->read(static_cast<char *>(to), count) : 0;
            },
            .write = nullptr,
            .tell = [](void *buffer) -> sf_count_t { return static_cast<QBuffer *>(buffer)->pos(); }};
}

/// Empty for a kind that games and browsers do not play.
std::string mediaTypeOf(const SF_INFO &info)
{
    switch (info.format & SF_FORMAT_TYPEMASK) {
    case SF_FORMAT_WAV:
    case SF_FORMAT_RF64:
    case SF_FORMAT_WAVEX: return "audio/wav";
    case SF_FORMAT_OGG: return "audio/ogg";
    case SF_FORMAT_MPEG: return "audio/mpeg";
    default: return {};
    }
}

/// Bytes by which a WAV is shorter than its header says. 0 for other files.
qint64 missingFromWav(const QByteArray &content)
{
    return content.startsWith("RIFF") ? qFromLittleEndian<quint32>(content.constData() + 4) + qint64(8) - content.size()
                                      : 0;
}

/// libsndfile reads what is left of such a WAV, and says nothing. A program that wrote to a pipe states a size near the
/// greatest possible, and some miscount by their header.
bool isWavCutShort(const QByteArray &content)
{
    return missingFromWav(content) > 64 && missingFromWav(content) + content.size() < 0x7fff0000;
}

/// Taggers leave zeros before an MP3's first frame, after which libsndfile does not know it for one.
QByteArray withoutLeadIn(const QByteArray &content)
{
    constexpr qsizetype tagHeader = 10;
    qsizetype size = 0;
    const bool hasTag = content.startsWith("ID3") && content.size() > tagHeader;
    for (qsizetype i = tagHeader - 4; hasTag && i < tagHeader; ++i)
        size = size << 7 | (content[i] & 0x7f);
    qsizetype start = hasTag ? tagHeader + size : 0;
    while (start < content.size() && content[start] == '\0')
        ++start;
    return start < content.size() && content[start] == '\xff' ? content.sliced(start) : content;
}

bool isCommonKind(const SF_INFO &info, const QByteArray &content)
{
    constexpr std::array<int, 5> kinds{int{SF_FORMAT_WAV} | SF_FORMAT_PCM_U8, int{SF_FORMAT_WAV} | SF_FORMAT_PCM_16,
                                       int{SF_FORMAT_WAV} | SF_FORMAT_PCM_24, int{SF_FORMAT_OGG} | SF_FORMAT_VORBIS,
                                       int{SF_FORMAT_MPEG} | SF_FORMAT_MPEG_LAYER_III};
    return info.channels <= 2 && missingFromWav(content) <= 0 && std::ranges::count(kinds, info.format) > 0;
}

void readSamples(SNDFILE *source, std::size_t channels, Recording &sound, const QString &file, const Progress &progress)
{
    constexpr sf_count_t atOnce = 1024;
    std::vector<float> block(atOnce * channels);
    while (const auto count =
               static_cast<std::size_t>(std::max<sf_count_t>(0, sf_readf_float(source, block.data(), atOnce)))) {
        progress.report(0, 0);
        if (sound.length() + count > limits::soundSamples)
            fail(file, Text::tr("it is longer than the limit of %L1 samples").arg(limits::soundSamples));
        const std::size_t each = channels / sound.channels;
        for (std::size_t i = 0; i < count * sound.channels; ++i) {
            const auto group = std::span(block).subspan(i * each, each);
            const double mean = std::accumulate(group.begin(), group.end(), 0.0) / static_cast<double>(each);
            sound.samples.push_back(static_cast<float>(std::clamp(finiteOrZero(mean), -1.0, 1.0)));
        }
    }
}

std::vector<float> loudnessOf(const Recording &sound)
{
    const auto slotOfSample = [&](std::size_t i) {
        return i / sound.channels * 1000 / static_cast<std::size_t>(sound.rate);
    };
    std::vector<float> loudness(slotOfSample(sound.samples.size() - 1) + 1);
    for (std::size_t i = 0; i < sound.samples.size(); ++i) {
        float &level = loudness[slotOfSample(i)];
        level = std::max(level, std::abs(sound.samples[i]));
    }
    return loudness;
}

std::vector<double> peaksOf(const std::vector<float> &loudness)
{
    // Over the milliseconds before `end`. It is silent before the start.
    const auto loudest = [&](std::size_t end, std::size_t count) {
        const auto part = std::span(loudness)
                              .first(std::min(end, loudness.size()))
                              .subspan(std::min(end - std::min(end, count), loudness.size()));
        return part.empty() ? 0.0F : std::ranges::max(part);
    };
    const float least = faintestPeak * std::ranges::max(loudness);
    std::vector<double> peaks;
    for (std::size_t i = 0, last = 0; i < loudness.size(); ++i) {
        const float level = loudness[i];
        if (level <= least || level <= loudest(i, 1) || level <= loudest(i, peakReach)
            || level < loudest(i + 1 + peakReach, peakReach))
            continue;
        float before = level;
        const std::size_t farthest = peaks.empty() ? 4 * peakReach : std::min(4 * peakReach, i - last);
        for (std::size_t back = 0; back < farthest; back += riseWindow / 2)
            before = std::min(before, loudest(i - std::min(i, back), riseWindow));
        if (level >= leastRise * before) {
            peaks.push_back(static_cast<double>(i) / Recording::loudnessRate);
            last = i;
        }
    }
    return peaks;
}

} // namespace

bool isSoundFile(const QString &file)
{
    return std::ranges::count(soundSuffixes, QFileInfo(file).suffix().toLower()) > 0;
}

QString soundPatterns()
{
    QStringList patterns;
    for (const char *suffix : soundSuffixes)
        patterns << QString("*.") + suffix;
    return patterns.join(' ');
}

Recording decodeSound(const QByteArray &content, const QString &file, const Progress &progress)
{
    QBuffer buffer;
    buffer.setData(withoutLeadIn(content));
    buffer.open(QIODevice::ReadOnly);
    SF_VIRTUAL_IO access = bufferAccess();
    SF_INFO info{};
    static std::mutex opening; // libsndfile keeps the outcome of opening in one place for all threads.
    std::unique_lock lock(opening);
    const std::unique_ptr<SNDFILE, int (*)(SNDFILE *)> source(sf_open_virtual(&access, SFM_READ, &info, &buffer),
                                                              sf_close);
    lock.unlock();

    Recording sound{.rate = info.samplerate, .channels = info.channels == 2 ? 2U : 1U, .mediaType = mediaTypeOf(info)};
    if (!source || sound.mediaType.empty())
        fail(file, Text::tr("it is not a WAV, Ogg or MP3 sound, or it is damaged"));
    if (sound.rate < limits::lowestSoundRate || sound.rate > limits::highestSoundRate) {
        fail(file, Text::tr("it has %1 samples a second, and the limits are %2 and %3")
                       .arg(sound.rate)
                       .arg(limits::lowestSoundRate)
                       .arg(limits::highestSoundRate));
    }
    readSamples(source.get(), static_cast<std::size_t>(info.channels), sound, file, progress);
    sound.isCommon = isCommonKind(info, content);
    // An MP3 only estimates its length, and may end in tags or padding that are no sound.
    const bool isMp3 = sound.mediaType == "audio/mpeg" || (info.format & SF_FORMAT_SUBMASK) == SF_FORMAT_MPEG_LAYER_III;
    const bool endsEarly = std::cmp_less(sound.length(), info.frames) || sf_error(source.get()) != SF_ERR_NO_ERROR;
    if ((endsEarly && !isMp3) || isWavCutShort(content))
        fail(file, Text::tr("it is damaged or cut short, after %1 s").arg(sound.duration(), 0, 'f', 2));
    if (sound.samples.empty())
        fail(file, Text::tr("it holds no sound, or it is damaged"));
    sound.loudness = loudnessOf(sound);
    sound.peaks = peaksOf(sound.loudness);
    return sound;
}

Recording readSound(const QString &file, const Progress &progress)
{
    return decodeSound(readFile(file), file, progress);
}

QByteArray plainWav(const Recording &sound)
{
    const auto bytes = static_cast<quint32>(2 * sound.samples.size());
    const auto channels = static_cast<quint16>(sound.channels);
    QByteArray file;
    QDataStream out(&file, QIODevice::WriteOnly);
    out.setByteOrder(QDataStream::LittleEndian);
    out.writeRawData("RIFF", 4);
    out << 36 + bytes;
    out.writeRawData("WAVEfmt ", 8);
    out << quint32{16} << quint16{1} << channels << sound.rate << 2 * channels * sound.rate
        << static_cast<quint16>(2 * channels) << quint16{16};
    out.writeRawData("data", 4);
    out << bytes;
    for (const float sample : sound.samples)
        out << static_cast<qint16>(std::min(std::lround(32768 * sample), 32767L));
    return file;
}

std::vector<Problem> soundProblems(const Project &project)
{
    const Place top;
    std::vector<Problem> found;
    for (std::size_t i = 0; i < project.sounds.size(); ++i) {
        try {
            readSound(qString(project.sounds[i].file));
        } catch (const Error &error) {
            found.push_back({Place(Place(top, "sounds", i), "file").text(), error.what()});
        }
    }
    return found;
}

} // namespace fliptween
