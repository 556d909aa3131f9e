#include "authoring/export/pictures/gif_writer.h"

#include "authoring/export/pictures/palette.h"
#include "authoring/files/text.h"
#include "authoring/render/images.h"
#include "authoring/render/pixels.h"

#include <gif_lib.h>

#include <QIODevice>

#include <bit>

namespace fliptween {
namespace {

/// The 256th index leaves a pixel as it was.
constexpr std::size_t gifColors = 255;
constexpr int longestDelay = 0xffff;

int writeGifBytes(GifFileType *gif, const GifByteType *bytes, int count)
{
    static_cast<QIODevice *>(gif->UserData)->write(reinterpret_cast<const char *>(bytes), count);
    return count;
}

QImage clearImage(QSize size)
{
    QImage image(size, QImage::Format_ARGB32);
    image.fill(0);
    return image;
}

ColorCounts countChanges(const QImage &picture, const QImage &screen, QRect area)
{
    ColorCounts counts;
    for (int y = area.top(); y <= area.bottom(); ++y) {
        const auto now = rowOf(picture, y);
        const auto before = rowOf(screen, y);
        for (std::size_t x = 0; x < now.size(); ++x) {
            if (now[x] != before[x])
                ++counts[now[x]];
        }
    }
    return counts;
}

} // namespace

void GifWriter::Closer::operator()(GifFileType *gif) const
{
    EGifCloseFile(gif, nullptr);
}

GifWriter::GifWriter(QIODevice &device, Setup setup)
    : m_setup(std::move(setup)), m_gif(EGifOpen(&device, writeGifBytes, nullptr)), m_screen(clearImage(m_setup.size)),
      m_patches(m_setup.threads, [this](Patch patch) { write(std::move(patch)); }, Stages::Two)
{
    if (!m_gif)
        throw std::bad_alloc();
    EGifSetGifVersion(m_gif.get(), true);
    check(EGifPutScreenDesc(m_gif.get(), m_setup.size.width(), m_setup.size.height(), 8, 0, nullptr));
    if (m_setup.loops) {
        constexpr std::string_view application = "NETSCAPE2.0";
        constexpr std::array<GifByteType, 3> forEver{1, 0, 0};
        check(EGifPutExtensionLeader(m_gif.get(), APPLICATION_EXT_FUNC_CODE));
        check(EGifPutExtensionBlock(m_gif.get(), application.size(), application.data()));
        check(EGifPutExtensionBlock(m_gif.get(), forEver.size(), forEver.data()));
        check(EGifPutExtensionTrailer(m_gif.get()));
    }
}

void GifWriter::check(int status) const
{
    if (status != GIF_OK)
        fail(Text::tr("the GIF cannot be encoded: %1").arg(GifErrorString(m_gif->Error)));
}

void GifWriter::add(QImage picture, int delay)
{
    for (QRgb &pixel : pixelsOf(picture)) {
        m_losses.translucency |= qAlpha(pixel) != 0 && qAlpha(pixel) != 255;
        pixel = qAlpha(pixel) < 128 ? 0 : pixel | 0xff000000U;
    }
    if (m_first.isNull()) {
        m_first = picture;
    } else if (picture != m_waiting || m_delay + delay > longestDelay) {
        store(picture);
        m_delay = 0;
    }
    m_waiting = std::move(picture);
    m_delay += delay;
}

GifWriter::Losses GifWriter::finish()
{
    store(m_setup.loops ? m_first : m_waiting);
    m_patches.finish();
    m_gif.reset();
    return m_losses;
}

void GifWriter::store(const QImage &next)
{
    const QRect vanishing = boundsWhere(m_waiting, next, [](QRgb now, QRgb then) { return now != 0 && then == 0; });
    QRect area = m_hasStored ? vanishing | boundsWhere(m_waiting, m_screen, std::not_equal_to()) : m_screen.rect();
    if (area.isNull())
        area = {0, 0, 1, 1};
    m_patches.add([this, patch = Patch{area, m_delay, !vanishing.isNull()}, picture = m_waiting, screen = m_screen] {
        return indexed(patch, picture, screen);
    });

    m_hasStored = true;
    m_screen = m_waiting;
    if (!vanishing.isNull())
        stamp(m_screen, clearImage(area.size()), area.topLeft(), 0);
}

GifWriter::Patch GifWriter::indexed(Patch patch, const QImage &picture, const QImage &screen) const
{
    const QRect area = patch.area;
    const ColorCounts counts = countChanges(picture, screen, area);
    const Palette palette = choosePalette(counts, gifColors, m_setup.isPrecious);
    patch.colors = palette.colors;
    patch.losesColors = std::cmp_greater(counts.size(), gifColors);
    const auto unchanged = static_cast<int>(palette.colors.size());
    const auto width = static_cast<std::size_t>(area.width());
    patch.indexes.reserve(width * static_cast<std::size_t>(area.height()));
    for (int y = area.top(); y <= area.bottom(); ++y) {
        const auto now = rowOf(picture, y).subspan(static_cast<std::size_t>(area.x()));
        const auto before = rowOf(screen, y).subspan(static_cast<std::size_t>(area.x()));
        for (std::size_t x = 0; x < width; ++x)
            patch.indexes.push_back(
                static_cast<std::uint8_t>(now[x] == before[x] ? unchanged : palette.indexes.value(now[x])));
    }
    return patch;
}

void GifWriter::write(Patch patch)
{
    m_losses.colors |= patch.losesColors;
    std::vector<GifColorType> table;
    table.reserve(patch.colors.size());
    for (const QRgb color : patch.colors)
        table.push_back({GifByteType(qRed(color)), GifByteType(qGreen(color)), GifByteType(qBlue(color))});
    const auto unchanged = static_cast<int>(table.size());
    table.resize(std::bit_ceil(std::max<std::size_t>(table.size() + 1, 2)));
    const ColorMapObject map{static_cast<int>(table.size()), std::countr_zero(table.size()), false, table.data()};

    const GraphicsControlBlock control{patch.isCleared ? DISPOSE_BACKGROUND : DISPOSE_DO_NOT, false, patch.delay,
                                       unchanged};
    std::array<GifByteType, 4> extension{};
    EGifGCBToExtension(&control, extension.data());
    check(EGifPutExtension(m_gif.get(), GRAPHICS_EXT_FUNC_CODE, extension.size(), extension.data()));
    const QRect area = patch.area;
    check(EGifPutImageDesc(m_gif.get(), area.x(), area.y(), area.width(), area.height(), false, &map));
    check(EGifPutLine(m_gif.get(), patch.indexes.data(), static_cast<int>(patch.indexes.size())));
}

} // namespace fliptween
