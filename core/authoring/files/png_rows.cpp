#include "authoring/files/png_rows.h"

#include <QScopeGuard>
#include <QtEndian>

#include <zlib.h>

#include <algorithm>
#include <array>
#include <limits>
#include <span>
#include <vector>

namespace fliptween {
namespace {

using PngRow = std::vector<std::uint8_t>;

constexpr std::size_t pngPixelSize = 4;

/// Of a byte, from those to its left, above it, and above that to its left.
std::uint8_t paethGuess(std::uint8_t left, std::uint8_t above, std::uint8_t corner)
{
    // In 16 bits, of which a vector holds twice as many.
    const auto size = [](int difference) {
        return std::max(static_cast<std::int16_t>(difference), static_cast<std::int16_t>(-difference));
    };
    const std::int16_t fromLeft = size(above - corner);
    const std::int16_t fromAbove = size(left - corner);
    const std::int16_t fromCorner = size(left + above - 2 * corner);
    const std::uint8_t nearer = fromAbove < fromLeft ? above : left;
    return fromCorner < std::min(fromLeft, fromAbove) ? corner : nearer;
}

/// Picks for each row the filter that leaves the least sum of magnitudes, and the first of equal ones.
class RowFilter {
public:
    explicit RowFilter(int width)
        : m_size(pngPixelSize * static_cast<std::size_t>(width)), m_row(pngPixelSize + m_size), m_above(m_row),
          m_best(1 + m_size), m_trial(m_best)
    {}

    /// The filter's number, and then the filtered bytes. It lasts until the next call.
    PngRow &next(const QRgb *pixels)
    {
        using Byte = std::uint8_t;
        std::swap(m_row, m_above);
        Byte *to = m_row.data() + pngPixelSize;
        for (const QRgb pixel : std::span(pixels, m_size / pngPixelSize)) {
            qToLittleEndian((pixel & 0xff00ff00U) | (pixel >> 16 & 0xffU) | (pixel & 0xffU) << 16, to);
            to += pngPixelSize;
        }
        m_leastSum = std::numeric_limits<std::uint32_t>::max();
        attempt(0, [](Byte, Byte, Byte) { return 0; });
        attempt(1, [](Byte left, Byte, Byte) { return left; });
        attempt(2, [](Byte, Byte above, Byte) { return above; });
        attempt(3, [](Byte left, Byte above, Byte) { return (left + above) / 2; });
        attempt(4, [](Byte left, Byte above, Byte corner) { return paethGuess(left, above, corner); });
        return m_best;
    }

private:
    template<class Guess>
    void attempt(std::uint8_t filter, Guess guess)
    {
        if (m_leastSum == 0)
            return;
        const std::uint8_t *row = m_row.data();
        const std::uint8_t *above = m_above.data();
        std::uint8_t *out = m_trial.data() + 1;
        const std::size_t size = m_size;
        for (std::size_t i = 0; i < size; ++i)
            out[i] =
                static_cast<std::uint8_t>(row[i + pngPixelSize] - guess(row[i], above[i + pngPixelSize], above[i]));
        // In blocks whose sums fit in 16 bits.
        constexpr std::size_t block = 448;
        std::uint32_t sum = 0;
        for (std::size_t start = 0; start < size && sum < m_leastSum; start += block) {
            std::uint16_t part = 0;
            for (const std::uint8_t byte : std::span(out + start, std::min(block, size - start)))
                part = static_cast<std::uint16_t>(part + std::min(byte, static_cast<std::uint8_t>(-byte)));
            sum += part;
        }
        if (sum < m_leastSum) {
            m_leastSum = sum;
            m_trial.front() = filter;
            std::swap(m_trial, m_best);
        }
    }

    /// Bytes in a row.
    std::size_t m_size;
    /// Both start with a pixel of zeros, which is to the left of the first.
    PngRow m_row;
    PngRow m_above;
    PngRow m_best;
    PngRow m_trial;
    std::uint32_t m_leastSum = 0;
};

} // namespace

QByteArray compressedPngRows(const QImage &image)
{
    constexpr int memoryLevel = 8;
    z_stream stream{};
    if (deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, MAX_WBITS, memoryLevel, Z_FILTERED) != Z_OK)
        throw std::bad_alloc();
    const auto ending = qScopeGuard([&] { deflateEnd(&stream); });

    QByteArray compressed;
    std::array<Bytef, 16384> buffer{};
    const auto feed = [&](std::span<std::uint8_t> bytes, int flush) {
        stream.next_in = bytes.data();
        stream.avail_in = static_cast<uInt>(bytes.size());
        do {
            stream.next_out = buffer.data();
            stream.avail_out = buffer.size();
            deflate(&stream, flush); // It cannot fail on a sound stream.
            compressed.append(QByteArrayView(buffer.data(), stream.next_out));
        } while (stream.avail_out == 0);
    };
    RowFilter filter(image.width());
    for (int y = 0; y < image.height(); ++y)
        feed(filter.next(reinterpret_cast<const QRgb *>(image.constScanLine(y))), Z_NO_FLUSH);
    feed({}, Z_FINISH);
    return compressed;
}

} // namespace fliptween
