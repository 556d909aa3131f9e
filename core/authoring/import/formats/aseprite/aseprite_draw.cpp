#include "authoring/import/formats/aseprite/aseprite_file.h"
#include "authoring/import/formats/common/byte_reader.h"
#include "authoring/import/formats/common/inflate.h"
#include "authoring/import/formats/common/made_pages.h"

#include <algorithm>

namespace fliptween {
namespace {

class AsepritePainter {
public:
    AsepritePainter(const AsepriteFile &file, const AsepriteFile::Picture &picture, const Progress &progress)
        : m_file(file), m_picture(picture), m_progress(progress)
    {
        for (const auto &[layer, cel] : picture.cels) {
            if (file.layers[layer].isShown)
                addToStack(layer, &cel);
        }
    }

    /// `group` is absent for the whole sprite.
    QImage paint(std::optional<std::size_t> group = {}, int depth = 1)
    {
        if (qint64{depth} * m_file.size.width() * m_file.size.height() * 4 > mostBytesAtOnce)
            fail(Text::tr("its groups are nested too deep for a sprite of this size"));
        QImage canvas = blankCanvas(m_file.size);
        std::vector<Item> &stack = m_stacks[group];
        std::ranges::sort(stack, {}, [](const Item &item) {
            const int shift = item.cel ? item.cel->zIndex : 0;
            return std::pair(static_cast<qint64>(item.layer) + shift, shift);
        });
        for (const auto &[index, cel] : stack) {
            const AsepriteFile::Layer &layer = m_file.layers[index];
            if (cel) {
                m_progress.report(m_done++, m_picture.cels.size());
                paintCel(canvas, layer, *cel);
            } else {
                const QImage inner = paint(index, depth + 1);
                lay(canvas, canvas.rect(), layer.mode, layer.opacity,
                    [&](int x, int y) { return reinterpret_cast<const QRgb *>(inner.constScanLine(y))[x]; });
            }
        }
        return canvas;
    }

private:
    /// A group has no cel.
    struct Item {
        std::size_t layer = 0;
        const AsepriteFile::Cel *cel = nullptr;
    };

    void addToStack(std::size_t layer, const AsepriteFile::Cel *cel)
    {
        const auto group = m_file.composesGroups ? m_file.layers[layer].parent : std::nullopt;
        if (group && !m_stacks.contains(group))
            addToStack(*group, nullptr);
        m_stacks[group].push_back({layer, cel});
    }

    /// `pixelAt` counts from the corner of `area`, and is asked only for what is on the canvas.
    template<class PixelAt>
    static void lay(QImage &canvas, QRect area, BlendMode mode, int opacity, const PixelAt &pixelAt)
    {
        const QRect shown = area.isEmpty() ? QRect() : area & canvas.rect();
        for (int y = shown.top(); y <= shown.bottom(); ++y) {
            auto *row = reinterpret_cast<QRgb *>(canvas.scanLine(y));
            for (int x = shown.left(); x <= shown.right(); ++x) {
                if (const QRgb pixel = pixelAt(x - area.x(), y - area.y()); qAlpha(pixel) > 0)
                    row[x] = blendPixel(row[x], pixel, mode, opacity);
            }
        }
    }

    QRgb colorAt(QByteArrayView pixels, qint64 index, const AsepriteFile::Layer &layer) const
    {
        const auto *at = reinterpret_cast<const quint8 *>(pixels.data()) + index * static_cast<int>(m_file.depth);
        if (m_file.depth == AsepriteFile::Depth::Rgba)
            return qRgba(at[0], at[1], at[2], at[3]);
        if (m_file.depth == AsepriteFile::Depth::Grey)
            return qRgba(at[0], at[0], at[0], at[1]);
        return *at == m_file.transparentIndex && !layer.isBackground ? 0 : m_picture.palette[*at];
    }

    void paintCel(QImage &canvas, const AsepriteFile::Layer &layer, const AsepriteFile::Cel &cel) const
    {
        const AsepriteFile::Content &content = m_file.contents[cel.content];
        const qint64 width = content.size.width();
        const qint64 size =
            width * content.size.height() * (content.tiles ? content.tiles->bytes : static_cast<int>(m_file.depth));
        if (size == 0)
            return;
        const QByteArray data =
            content.isCompressed ? inflated(content.data, size) : ByteReader(content.data).take(size).toByteArray();
        const int opacity = timesByte(cel.opacity, layer.opacity);
        if (!content.tiles) {
            lay(canvas, {cel.position, content.size}, layer.mode, opacity,
                [&](int x, int y) { return colorAt(data, y * width + x, layer); });
            return;
        }

        const auto found = m_file.tilesets.find(layer.tileset);
        if (found == m_file.tilesets.end() || found->second.pixels.isEmpty())
            fail(Text::tr("a tilemap's tiles are not in this file"));
        const AsepriteFile::Tileset &tileset = found->second;
        const QSize tile = tileset.tile;
        const auto reach = [](qint64 pixels) { return static_cast<int>(std::min<qint64>(pixels, 1 << 20)); };
        const QSize covered(reach(width * tile.width()), reach(qint64{content.size.height()} * tile.height()));
        lay(canvas, {cel.position, covered}, layer.mode, opacity, [&](int x, int y) {
            const qint64 first = (y / tile.height() * width + x / tile.width()) * content.tiles->bytes;
            quint32 value = 0;
            for (int i = 0; i < content.tiles->bytes; ++i)
                value |= quint32{static_cast<quint8>(data[first + i])} << (8 * i);
            const auto index = indexInTileset(tileset, *content.tiles, value, {x % tile.width(), y % tile.height()});
            return index ? colorAt(tileset.pixels, *index, layer) : 0;
        });
    }

    /// Of the pixel that shows at `at` in a placed tile.
    static std::optional<qint64> indexInTileset(const AsepriteFile::Tileset &tileset,
                                                const AsepriteFile::TileBits &bits, quint32 value, QPoint at)
    {
        const QSize size = tileset.tile;
        if ((value & bits.flipX) != 0)
            at.rx() = size.width() - 1 - at.x();
        if ((value & bits.flipY) != 0)
            at.ry() = size.height() - 1 - at.y();
        if ((value & bits.transpose) != 0)
            at = at.transposed();
        const qint64 tile = value & bits.index;
        if (tile >= tileset.count || at.x() >= size.width() || at.y() >= size.height())
            return std::nullopt;
        return (tile * size.height() + at.y()) * size.width() + at.x();
    }

    const AsepriteFile &m_file;
    const AsepriteFile::Picture &m_picture;
    const Progress &m_progress;
    std::size_t m_done = 0;
    /// What lies directly in each group.
    std::map<std::optional<std::size_t>, std::vector<Item>> m_stacks;
};

} // namespace

QImage AsepriteFile::drawLayer(std::size_t frame, std::size_t layer) const
{
    const auto cel = pictures[frame].cels.find(layer);
    if (cel == pictures[frame].cels.end())
        return {};
    return AsepritePainter(*this, {{*cel}, pictures[frame].palette}, {}).paint();
}

QImage AsepriteFile::draw(std::size_t frame, const Progress &progress) const
{
    return AsepritePainter(*this, pictures[frame], progress).paint();
}

} // namespace fliptween
