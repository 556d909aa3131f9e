#include "authoring/files/png_chunks.h"
#include "authoring/files/read_image.h"
#include "authoring/import/formats/animated/animated.h"
#include "authoring/import/formats/animated/animation_maker.h"
#include "authoring/import/formats/common/byte_reader.h"
#include "authoring/import/formats/common/reading.h"

#include <QBuffer>
#include <QHash>

// Follows the third edition of the PNG specification. Qt reads only a PNG's still image, so each
// frame is handed to it as a PNG of its own.

namespace fliptween {
namespace {

class ApngReader {
public:
    explicit ApngReader(const std::string &name) : m_maker(name) {}

    Art read(QIODevice &png, const Progress &progress)
    {
        if (png.read(pngSignature.size()) != pngSignature)
            fail(png.size() == 0 ? Text::tr("it is empty") : Text::tr("not a PNG"));
        readHeader(readPngChunk(png));
        for (PngChunk chunk = readPngChunk(png); chunk.type != "IEND"; chunk = readPngChunk(png)) {
            progress.report(png.pos(), png.size());
            readChunk(chunk);
        }
        // A PNG without animation is one frame.
        if (!m_control && m_promisedFrames == 0)
            m_control.emplace();
        finishFrame();
        Art art = m_maker.finish(m_passes);
        if (m_maker.count() < m_promisedFrames)
            art.warnings << Text::tr("It holds only %1 of its %2 frames.").arg(m_maker.count()).arg(m_promisedFrames);
        return art;
    }

private:
    void readHeader(const PngChunk &chunk)
    {
        if (chunk.type != "IHDR" || chunk.data.size() != 13)
            fail(Text::tr("it is damaged: it has no header"));
        m_header = chunk;
        ByteReader in(chunk.data);
        const auto width = in.bigEndian<qint32>();
        m_maker.start({width, in.bigEndian<qint32>()});
    }

    void readChunk(const PngChunk &chunk)
    {
        ByteReader in(chunk.data);
        if (chunk.type == "PLTE" || chunk.type == "tRNS") {
            m_colors[chunk.type] = chunk.bytes();
        } else if (chunk.type == "acTL") {
            m_promisedFrames = in.bigEndian<quint32>();
            m_passes = in.bigEndian<quint32>();
        } else if (chunk.type == "fcTL") {
            finishFrame();
            readSequenceNumber(in);
            readingIn(Text::tr("frame %1").arg(m_maker.count() + 1), [&] { readControl(in); });
        } else if (chunk.type == "fdAT") {
            readSequenceNumber(in);
            m_pixels += in.rest();
        } else if (chunk.type == "IDAT") {
            m_pixels += chunk.data;
        }
    }

    void readSequenceNumber(ByteReader &in)
    {
        if (in.bigEndian<quint32>() != m_sequence++)
            fail(Text::tr("it is damaged: its frames are out of order, or one is missing"));
    }

    void readControl(ByteReader &in)
    {
        const QByteArrayView size = in.take(8);
        const auto x = in.bigEndian<quint32>();
        const auto y = in.bigEndian<quint32>();
        m_maker.checkArea(x, y, qFromBigEndian<quint32>(size.data()), qFromBigEndian<quint32>(size.data() + 4));
        m_header.data.replace(0, 8, size);
        const double numerator = in.bigEndian<quint16>();
        const double denominator = in.bigEndian<quint16>();
        const int disposal = in.byte();
        const int blend = in.byte();
        if (disposal > 2 || blend > 1)
            fail(Text::tr("it is damaged: its blending or disposal is unknown"));
        const double seconds = numerator / (denominator > 0 ? denominator : 100);
        // The format numbers its disposals as Disposal does.
        m_control = AnimationMaker::Control{{static_cast<int>(x), static_cast<int>(y)},
                                            seconds > 0 ? seconds : browserDelay(0),
                                            blend == 1,
                                            static_cast<Disposal>(disposal)};
    }

    /// Pixels that no control came before are the still image for other viewers, and no frame.
    void finishFrame()
    {
        const PngChunk pixels{"IDAT", std::exchange(m_pixels, {})};
        if (!m_control)
            return;
        const QByteArray png = pngSignature.toByteArray() + m_header.bytes() + m_colors["PLTE"] + m_colors["tRNS"]
                               + pixels.bytes() + PngChunk{"IEND"}.bytes();
        m_maker.add(decodeImage(png, Text::tr("frame %1").arg(m_maker.count() + 1)), *m_control);
    }

    AnimationMaker m_maker;
    /// With the size of the present frame.
    PngChunk m_header;
    /// The palette and the transparency, which all frames share, by their chunks' types.
    QHash<QByteArray, QByteArray> m_colors;
    std::optional<AnimationMaker::Control> m_control;
    /// Of the present frame, compressed.
    QByteArray m_pixels;
    quint32 m_sequence = 0;
    quint32 m_promisedFrames = 0;
    quint32 m_passes = 0;
};

} // namespace

bool isAnimatedPng(const QString &file)
{
    const QByteArray animation = findPngChunk(file, "acTL");
    return animation.size() >= 4 && qFromBigEndian<quint32>(animation.constData()) > 1;
}

Art readApng(QByteArrayView bytes, const std::string &name, const Progress &progress)
{
    QByteArray content = QByteArray::fromRawData(bytes.data(), bytes.size());
    QBuffer png(&content);
    png.open(QIODevice::ReadOnly);
    return ApngReader(name).read(png, progress);
}

} // namespace fliptween
