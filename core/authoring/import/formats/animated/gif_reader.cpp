#include "authoring/files/read_file.h"
#include "authoring/import/formats/animated/animated.h"
#include "authoring/import/formats/animated/animation_maker.h"
#include "authoring/import/formats/common/made_pages.h"
#include "authoring/import/formats/common/reading.h"

#include <QtEndian>

#include <gif_lib.h>

#include <algorithm>
#include <span>

// Qt's own reader takes a file that is cut short for a whole one, so giflib unpacks the pixels.

namespace fliptween {
namespace {

class GifReader {
public:
    explicit GifReader(QByteArrayView bytes) : m_size(bytes.size()), m_left(bytes)
    {
        if (!bytes.startsWith("GIF8"))
            fail(bytes.isEmpty() ? Text::tr("it is empty") : Text::tr("not a GIF"));
        int error = 0;
        m_gif.reset(DGifOpen(&m_left, takeBytes, &error));
        if (!m_gif)
            fail(Text::tr("it is cut short or damaged"));
    }

    Art read(const std::string &name, const Progress &progress)
    {
        QStringList warnings;
        AnimationMaker maker(name);
        for (GifRecordType type = UNDEFINED_RECORD_TYPE; type != TERMINATE_RECORD_TYPE;) {
            progress.report(m_size - m_left.size(), m_size);
            // Some writers end a block twice, and browsers pass over the second zero.
            while (m_left.startsWith('\0'))
                m_left = m_left.sliced(1);
            if (m_left.isEmpty()) {
                warnings << Text::tr("The GIF has no end mark, so frames may be missing.");
                break;
            }
            check(DGifGetRecordType(m_gif.get(), &type));
            if (type == EXTENSION_RECORD_TYPE)
                readExtension();
            else if (type == IMAGE_DESC_RECORD_TYPE)
                readingIn(Text::tr("frame %1").arg(maker.count() + 1), [&] { readFrame(maker); });
        }
        Art art = maker.finish(m_passes);
        art.warnings << warnings;
        return art;
    }

private:
    static constexpr GraphicsControlBlock noControl{DISPOSAL_UNSPECIFIED, false, 0, NO_TRANSPARENT_COLOR};

    struct Closer {
        void operator()(GifFileType *gif) const { DGifCloseFile(gif, nullptr); }
    };

    static int takeBytes(GifFileType *gif, GifByteType *into, int wanted)
    {
        QByteArrayView &left = *static_cast<QByteArrayView *>(gif->UserData);
        const qsizetype count = std::min<qsizetype>(wanted, left.size());
        std::copy_n(left.begin(), count, into);
        left = left.sliced(count);
        return static_cast<int>(count);
    }

    static void check(int result)
    {
        if (result == GIF_ERROR)
            fail(Text::tr("it is cut short or damaged"));
    }

    static bool isLoopExtension(QByteArrayView application)
    {
        return application.startsWith("NETSCAPE2.0") || application.startsWith("ANIMEXTS1.0");
    }

    void readExtension()
    {
        int code = 0;
        // Its length, then its bytes.
        GifByteType *block = nullptr;
        check(DGifGetExtension(m_gif.get(), &code, &block));
        if (block && code == GRAPHICS_EXT_FUNC_CODE)
            check(DGifExtensionToGCB(block[0], block + 1, &m_control));
        const bool isLoop =
            block && code == APPLICATION_EXT_FUNC_CODE && isLoopExtension(QByteArrayView(block + 1, block[0]));
        while (block) {
            check(DGifGetExtensionNext(m_gif.get(), &block));
            if (isLoop && block && block[0] >= 3 && block[1] == 1) {
                const int repeats = qFromLittleEndian<quint16>(block + 2);
                m_passes = repeats > 0 ? repeats + 1 : 0;
            }
        }
    }

    void readFrame(AnimationMaker &maker)
    {
        check(DGifGetImageDesc(m_gif.get()));
        const GifImageDesc &image = m_gif->Image;
        const QRect area(image.Left, image.Top, image.Width, image.Height);
        checkCanvas(area.size());
        // As in browsers, the first frame enlarges a screen that is too small for it.
        if (maker.count() == 0)
            maker.start(QSize(m_gif->SWidth, m_gif->SHeight).expandedTo({area.right() + 1, area.bottom() + 1}));

        const GraphicsControlBlock control = std::exchange(m_control, noControl);
        const Disposal disposal = control.DisposalMode == DISPOSE_PREVIOUS     ? Disposal::Restore
                                  : control.DisposalMode == DISPOSE_BACKGROUND ? Disposal::Clear
                                                                               : Disposal::Keep;
        maker.add(readPixels(area.size(), control.TransparentColor),
                  {area.topLeft(), browserDelay(control.DelayTime * 10), true, disposal});
    }

    QImage readPixels(QSize size, int transparent)
    {
        const ColorMapObject *map = m_gif->Image.ColorMap ? m_gif->Image.ColorMap : m_gif->SColorMap;
        if (!map)
            fail(Text::tr("it is damaged: it has no colours"));
        std::vector<QRgb> colors;
        for (const GifColorType &color : std::span(map->Colors, static_cast<std::size_t>(map->ColorCount)))
            colors.push_back(qRgb(color.Red, color.Green, color.Blue));
        colors.resize(256, qRgb(0, 0, 0));
        if (transparent != NO_TRANSPARENT_COLOR)
            colors[static_cast<GifPixelType>(transparent)] = 0;

        // The first row of each pass, and its stride.
        using Passes = std::vector<std::pair<int, int>>;
        const Passes passes = m_gif->Image.Interlace ? Passes{{0, 8}, {4, 8}, {2, 4}, {1, 2}} : Passes{{0, 1}};
        std::vector<GifPixelType> line(static_cast<std::size_t>(size.width()));
        QImage pixels = blankCanvas(size);
        for (const auto &[first, stride] : passes) {
            for (int y = first; y < size.height(); y += stride) {
                check(DGifGetLine(m_gif.get(), line.data(), size.width()));
                std::ranges::transform(line, reinterpret_cast<QRgb *>(pixels.scanLine(y)),
                                       [&](GifPixelType color) { return colors[color]; });
            }
        }
        return pixels;
    }

    qsizetype m_size = 0;
    QByteArrayView m_left;
    std::unique_ptr<GifFileType, Closer> m_gif;
    /// For the next frame.
    GraphicsControlBlock m_control = noControl;
    /// 0 is for ever. A GIF that says nothing plays once.
    int m_passes = 1;
};

} // namespace

bool isGif(const QString &file)
{
    return startOfFile(file, 4) == "GIF8";
}

Art readGif(QByteArrayView bytes, const std::string &name, const Progress &progress)
{
    return GifReader(bytes).read(name, progress);
}

} // namespace fliptween
