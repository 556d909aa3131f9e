#include "authoring/files/read_file.h"
#include "authoring/files/read_image.h"
#include "authoring/import/formats/animated/animated.h"
#include "authoring/import/formats/animated/animation_maker.h"
#include "authoring/import/formats/common/byte_reader.h"
#include "authoring/import/formats/common/reading.h"

// Follows RFC 9649. Qt's plug-in joins frames with a painter, which changes faint pixels, so each
// frame is handed to it as a still WebP.

namespace fliptween {
namespace {

constexpr char webPAnimationFlag = 0x02;
constexpr char webPAlphaFlag = 0x10;

struct RiffChunk {
    QByteArrayView type;
    QByteArrayView data;

    /// Data of an odd length is followed by a byte of padding.
    static RiffChunk read(ByteReader &in)
    {
        const RiffChunk chunk{in.take(4), in.take(in.dword())};
        in.take(in.isAtEnd() ? 0 : chunk.data.size() % 2);
        return chunk;
    }

    QByteArray bytes() const
    {
        QByteArray length(4, '\0');
        qToLittleEndian(static_cast<quint32>(data.size()), length.data());
        return type.toByteArray() + length + data.toByteArray() + QByteArray(data.size() % 2, '\0');
    }
};

bool startsAsWebP(QByteArrayView bytes)
{
    return bytes.size() >= 12 && bytes.startsWith("RIFF") && bytes.sliced(8).startsWith("WEBP");
}

ByteReader webPChunks(QByteArrayView bytes)
{
    ByteReader file(bytes);
    ByteReader chunks(RiffChunk::read(file).data);
    chunks.take(4);
    return chunks;
}

int threeBytes(ByteReader &in)
{
    const int low = in.word();
    return low + (in.byte() << 16);
}

/// The format stores each side less one.
QSize webPSize(ByteReader in)
{
    const int width = threeBytes(in) + 1;
    return {width, threeBytes(in) + 1};
}

/// `size` is as the format stores it, and `in` has the frame's own chunks.
QByteArray stillWebP(QByteArrayView size, ByteReader in)
{
    const QByteArray header = webPAlphaFlag + QByteArray(3, '\0') + size.toByteArray();
    QByteArray content = "WEBP" + RiffChunk{"VP8X", header}.bytes();
    while (!in.isAtEnd()) {
        if (const RiffChunk chunk = RiffChunk::read(in); chunk.type == "ALPH" || chunk.type.startsWith("VP8"))
            content += chunk.bytes();
    }
    return RiffChunk{"RIFF", content}.bytes();
}

void addWebPFrame(AnimationMaker &maker, ByteReader in)
{
    const int x = 2 * threeBytes(in);
    const int y = 2 * threeBytes(in);
    const QByteArrayView storedSize = in.take(6);
    const QSize size = webPSize(ByteReader(storedSize));
    const double duration = browserDelay(threeBytes(in));
    const int flags = in.byte();
    const QString place = Text::tr("frame %1").arg(maker.count() + 1);
    readingIn(place, [&] { maker.checkArea(x, y, size.width(), size.height()); });
    maker.add(decodeImage(stillWebP(storedSize, in), place),
              {{x, y}, duration, (flags & 2) == 0, (flags & 1) != 0 ? Disposal::Clear : Disposal::Keep});
}

} // namespace

bool isAnimatedWebP(const QString &file)
{
    const QByteArray start = startOfFile(file, 21);
    return start.size() == 21 && startsAsWebP(start) && start.sliced(12).startsWith("VP8X")
           && (start.back() & webPAnimationFlag) != 0;
}

Art readWebP(QByteArrayView bytes, const std::string &name, const Progress &progress)
{
    if (!startsAsWebP(bytes))
        fail(bytes.isEmpty() ? Text::tr("it is empty") : Text::tr("not a WebP"));
    ByteReader in = webPChunks(bytes);
    const RiffChunk header = RiffChunk::read(in);
    if (header.type != "VP8X" || header.data.size() < 10 || (header.data.front() & webPAnimationFlag) == 0)
        fail(Text::tr("it is not animated"));
    AnimationMaker maker(name);
    maker.start(webPSize(ByteReader(header.data.sliced(4))));
    int passes = 0;
    while (!in.isAtEnd()) {
        const RiffChunk chunk = RiffChunk::read(in);
        progress.report(chunk.data.data() - bytes.data(), static_cast<std::ptrdiff_t>(bytes.size()));
        ByteReader fields(chunk.data);
        if (chunk.type == "ANIM") {
            fields.take(4); // The background colour.
            passes = fields.word();
        } else if (chunk.type == "ANMF") {
            addWebPFrame(maker, fields);
        }
    }
    return maker.finish(passes);
}

QByteArray findWebPChunk(QByteArrayView bytes, QByteArrayView type)
{
    if (!startsAsWebP(bytes))
        return {};
    for (ByteReader in = webPChunks(bytes); !in.isAtEnd();) {
        if (const RiffChunk chunk = RiffChunk::read(in); chunk.type == type)
            return chunk.data.toByteArray();
    }
    return {};
}

} // namespace fliptween
