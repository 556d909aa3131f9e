#include "authoring/import/formats/aseprite/aseprite.h"
#include "authoring/import/formats/aseprite/aseprite_file.h"
#include "authoring/import/formats/common/byte_reader.h"
#include "authoring/import/formats/common/inflate.h"
#include "authoring/import/formats/common/made_pages.h"
#include "authoring/import/formats/common/reading.h"

// Follows docs/ase-file-specs.md of Aseprite 1.3.

namespace fliptween {
namespace {

enum class ChunkType : quint16 {
    OldPalette = 0x0004,
    SixBitPalette = 0x0011,
    Layer = 0x2004,
    Cel = 0x2005,
    CelExtra = 0x2006,
    Tags = 0x2018,
    Palette = 0x2019,
    UserData = 0x2020,
    Slice = 0x2022,
    Tileset = 0x2023,
};

enum class CelType : quint16 { Raw, Linked, Compressed, Tilemap };

QSize wordSize(ByteReader &in)
{
    const int width = in.word();
    return {width, in.word()};
}

class AsepriteParser {
public:
    AsepriteFile parse(QByteArrayView bytes)
    {
        if (!startsAsAseprite(bytes))
            fail(bytes.isEmpty() ? Text::tr("it is empty") : Text::tr("not an Aseprite file"));
        ByteReader in(bytes);
        const int frames = readHeader(ByteReader(in.take(128)));
        for (int i = 0; i < frames; ++i)
            readingIn(Text::tr("frame %1").arg(i + 1), [&] { readFrame(ByteReader(in.take(qint64{in.dword()} - 4))); });
        addCelEvents();
        return std::move(m_file);
    }

private:
    /// Gives the number of frames.
    int readHeader(ByteReader in)
    {
        in.take(6);
        const quint16 frames = in.word();
        if (frames == 0)
            fail(Text::tr("it has no frames"));
        m_file.size = wordSize(in);
        checkCanvas(m_file.size, frames);
        const int bits = in.word();
        if (bits != 8 && bits != 16 && bits != 32)
            fail(Text::tr("a colour depth of %1 bits is not supported").arg(bits));
        m_file.depth = static_cast<AsepriteFile::Depth>(bits / 8);
        const quint32 flags = in.dword();
        m_layersHaveOpacity = (flags & 1) != 0;
        m_file.composesGroups = (flags & 2) != 0;
        m_defaultMilliseconds = in.word();
        in.take(8);
        m_file.transparentIndex = in.byte();
        in.take(5);
        const int wide = in.byte();
        const int high = in.byte();
        if (wide != high && wide * high > 0)
            m_file.warnings << Text::tr("Its pixels are %1:%2, and were read as squares.").arg(wide).arg(high);
        return frames;
    }

    void readFrame(ByteReader in)
    {
        if (in.word() != 0xf1fa)
            fail(Text::tr("it is damaged: no frame starts here"));
        const quint16 shortCount = in.word();
        const int milliseconds = in.word();
        in.take(2);
        const quint32 longCount = in.dword();
        m_file.timeline.moments.push_back({(milliseconds > 0 ? milliseconds : m_defaultMilliseconds) / 1000.0});
        m_file.pictures.push_back(m_file.pictures.empty() ? AsepriteFile::Picture()
                                                          : AsepriteFile::Picture{{}, m_file.pictures.back().palette});
        for (quint32 left = longCount > 0 ? longCount : shortCount; left > 0; --left)
            readChunk(ByteReader(in.take(qint64{in.dword()} - 4)));
    }

    void readChunk(ByteReader in)
    {
        const auto type = static_cast<ChunkType>(in.word());
        const bool followsContent = m_followsContent;
        m_followsContent = followsContent && type == ChunkType::CelExtra;
        switch (type) {
        case ChunkType::OldPalette: return readOldPalette(in, 255);
        case ChunkType::SixBitPalette: return readOldPalette(in, 63);
        case ChunkType::Palette: return readPalette(in);
        case ChunkType::Layer: return readLayer(in);
        case ChunkType::Cel: return readCel(in);
        case ChunkType::Tags: return readTags(in);
        case ChunkType::Slice: return readSlice(in);
        case ChunkType::Tileset: return readTileset(in);
        case ChunkType::UserData:
            if (followsContent && (in.dword() & 1) != 0)
                m_file.contents.back().userData = in.string();
            return;
        default: return;
        }
    }

    /// A pixel can name only the first 256.
    void setColor(qint64 index, QRgb color)
    {
        if (QList<QRgb> &palette = m_file.pictures.back().palette; index < palette.size())
            palette[index] = color;
    }

    void readOldPalette(ByteReader &in, int full)
    {
        qint64 index = 0;
        for (int packets = m_hasNewPalette ? 0 : in.word(); packets > 0; --packets) {
            index += in.byte();
            const int count = in.byte();
            for (int i = 0; i < (count > 0 ? count : 256); ++i) {
                const auto channel = [&] { return (in.byte() * 255 + full / 2) / full; };
                const int red = channel();
                const int green = channel();
                setColor(index++, qRgb(red, green, channel()));
            }
        }
    }

    void readPalette(ByteReader &in)
    {
        m_hasNewPalette = true;
        in.take(4);
        const qint64 first = in.dword();
        const qint64 last = in.dword();
        in.take(8);
        for (qint64 index = first; index <= last; ++index) {
            const bool isNamed = (in.word() & 1) != 0;
            const QByteArrayView color = in.take(4);
            setColor(index, qRgba(color[0], color[1], color[2], color[3]));
            if (isNamed)
                in.string();
        }
    }

    void readLayer(ByteReader &in)
    {
        const int flags = in.word();
        const int type = in.word();
        const std::size_t level = in.word();
        in.take(4);
        const int mode = in.word();
        const int opacity = in.byte();
        in.take(3);
        const QString name = in.string();
        if (level > std::min(m_groups.size(), limits::nesting))
            fail(Text::tr("it is damaged: the layer \"%1\" is nested too deep").arg(name));
        m_groups.resize(level);

        AsepriteFile::Layer layer;
        layer.name = name;
        layer.isGroup = type == 1;
        if (level > 0)
            layer.parent = m_groups.back();
        const bool isReference = (flags & 64) != 0;
        layer.isShown = (flags & 1) != 0 && !isReference && (!layer.parent || m_file.layers[*layer.parent].isShown);
        layer.isBackground = (flags & 8) != 0;
        if (mode > static_cast<int>(BlendMode::Divide))
            m_file.warnings << Text::tr("The layer \"%1\" has an unknown blend mode, and was drawn plainly.").arg(name);
        else if (!layer.isBackground)
            layer.mode = static_cast<BlendMode>(mode);
        if (m_layersHaveOpacity && !layer.isBackground)
            layer.opacity = opacity;
        // Aseprite has no colour modes for grey sprites.
        if (m_file.depth == AsepriteFile::Depth::Grey && layer.mode >= BlendMode::Hue
            && layer.mode <= BlendMode::Luminosity)
            layer.mode = BlendMode::Normal;
        if (layer.isGroup)
            m_groups.push_back(m_file.layers.size());
        else if (type == 2)
            layer.tileset = in.dword();
        m_file.layers.push_back(layer);
    }

    void readCel(ByteReader &in)
    {
        const std::size_t layer = in.word();
        if (layer >= m_file.layers.size())
            fail(Text::tr("it is damaged: a cel lies on no layer"));
        AsepriteFile::Cel cel{{}, 0, 0, m_file.contents.size()};
        cel.position.rx() = in.signedWord();
        cel.position.ry() = in.signedWord();
        cel.opacity = in.byte();
        const auto type = static_cast<CelType>(in.word());
        cel.zIndex = in.signedWord();
        in.take(5);
        if (type == CelType::Linked) {
            const std::size_t frame = in.word();
            if (frame >= m_file.pictures.size() || !m_file.pictures[frame].cels.contains(layer))
                fail(Text::tr("it is damaged: a cel is linked to one that does not exist"));
            cel.content = m_file.pictures[frame].cels[layer].content;
        } else {
            readContent(in, type);
        }
        m_file.pictures.back().cels[layer] = cel;
    }

    void readContent(ByteReader &in, CelType type)
    {
        if (type > CelType::Tilemap)
            fail(Text::tr("cels of type %1 are not supported").arg(static_cast<int>(type)));
        AsepriteFile::Content &content = m_file.contents.emplace_back();
        content.size = wordSize(in);
        content.isCompressed = type != CelType::Raw;
        if (type == CelType::Tilemap) {
            const int bits = in.word();
            if (bits != 8 && bits != 16 && bits != 32)
                fail(Text::tr("tiles of %1 bits are not supported").arg(bits));
            content.tiles = AsepriteFile::TileBits{bits / 8, in.dword(), in.dword(), in.dword(), in.dword()};
            in.take(10);
        }
        content.data = in.rest();
        m_followsContent = true;
    }

    void readTags(ByteReader &in)
    {
        const int count = in.word();
        in.take(8);
        for (int i = 0; i < count; ++i) {
            Timeline::Range &range = m_file.timeline.ranges.emplace_back();
            range.from = in.word();
            range.to = in.word();
            // Aseprite numbers its directions as Direction does.
            if (const int direction = in.byte(); direction <= static_cast<int>(Direction::PingPongReverse))
                range.direction = static_cast<Direction>(direction);
            range.repeat = in.word();
            in.take(10);
            range.name = in.string().toStdString();
        }
    }

    void readSlice(ByteReader &in)
    {
        const quint32 count = in.dword();
        const quint32 flags = in.dword();
        in.take(4);
        Timeline::Slice &slice = m_file.timeline.slices.emplace_back();
        slice.name = in.string().toStdString();
        const auto pair = [&] {
            const auto pixels = [&] { return std::clamp(in.signedDword(), -limits::pixels, limits::pixels); };
            return PixelPair{pixels(), pixels()};
        };
        for (quint32 i = 0; i < count; ++i) {
            Timeline::SliceKey &key = slice.keys[in.dword()];
            const PixelPair corner = pair();
            const PixelPair size = pair();
            key.bounds = {corner.x, corner.y, size.x, size.y};
            if ((flags & 1) != 0)
                in.take(16); // The middle of a nine-patch.
            if ((flags & 2) != 0)
                key.pivot = pair().toVec2();
        }
    }

    void readTileset(ByteReader &in)
    {
        AsepriteFile::Tileset &tileset = m_file.tilesets[in.dword()] = {};
        const quint32 flags = in.dword();
        tileset.count = in.dword();
        tileset.tile = wordSize(in);
        checkCanvas(tileset.tile);
        in.take(16);
        in.string();
        if ((flags & 1) != 0)
            in.take(8); // Where it is in another file.
        if ((flags & 2) != 0) {
            const qint64 pixels = qint64{tileset.count} * tileset.tile.width() * tileset.tile.height();
            tileset.pixels = inflated(in.take(in.dword()), pixels * static_cast<int>(m_file.depth));
        }
    }

    /// A cel that is held by links fires only where it appears.
    void addCelEvents()
    {
        std::vector<std::optional<std::size_t>> lastShownIn(m_file.contents.size());
        for (std::size_t frame = 0; frame < m_file.pictures.size(); ++frame) {
            for (const auto &[layer, cel] : m_file.pictures[frame].cels) {
                if (std::exchange(lastShownIn[cel.content], frame) != frame - 1)
                    m_file.timeline.addEvents(frame, m_file.contents[cel.content].userData);
            }
        }
    }

    AsepriteFile m_file;
    bool m_layersHaveOpacity = false;
    int m_defaultMilliseconds = 0;
    /// Files that have one repeat it in the old form, without alpha.
    bool m_hasNewPalette = false;
    /// User data belongs to the chunk before it.
    bool m_followsContent = false;
    /// Those that a following layer may lie in, from the outermost.
    std::vector<std::size_t> m_groups;
};

} // namespace

AsepriteFile AsepriteFile::parse(QByteArrayView bytes)
{
    return AsepriteParser().parse(bytes);
}

} // namespace fliptween
