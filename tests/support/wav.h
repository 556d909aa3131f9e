#pragma once

#include <QByteArray>
#include <QDataStream>

#include <cmath>
#include <functional>

namespace fliptween::test {

/// A 16-bit WAV file. `wave` gives a sample from -1 to 1 for a time and a channel.
inline std::string wavFile(double seconds, const std::function<double(double, int)> &wave, int rate = 48'000,
                           int channels = 1)
{
    const auto length = static_cast<int>(std::lround(seconds * rate));
    QByteArray file;
    QDataStream out(&file, QIODevice::WriteOnly);
    out.setByteOrder(QDataStream::LittleEndian);
    out.writeRawData("RIFF", 4);
    out << qint32(36 + 2 * channels * length);
    out.writeRawData("WAVEfmt ", 8);
    out << qint32(16) << qint16(1) << static_cast<qint16>(channels) << qint32(rate) << qint32(2 * channels * rate)
        << static_cast<qint16>(2 * channels) << qint16(16);
    out.writeRawData("data", 4);
    out << qint32(2 * channels * length);
    for (int i = 0; i < length * channels; ++i) {
        const int sample = i / channels;
        out << static_cast<qint16>(std::lround(32767 * wave(static_cast<double>(sample) / rate, i % channels)));
    }
    return file.toStdString();
}

/// Hits that each start at `loudness` and die away in a tenth of a second.
inline std::string hitsAt(const std::vector<double> &times, double seconds, double loudness = 0.5)
{
    return wavFile(seconds, [&](double time, int) {
        double sum = 0;
        for (const double start : times)
            sum += time >= start ? loudness * std::exp(-60 * (time - start)) * std::cos(4000 * (time - start)) : 0;
        return sum;
    });
}

} // namespace fliptween::test
