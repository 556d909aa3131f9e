#include "authoring/import/bare_sheet.h"

#include "authoring/files/made_image.h"
#include "authoring/files/text.h"
#include "authoring/import/formats/common/reading.h"
#include "authoring/import/formats/picture.h"
#include "authoring/render/images.h"
#include "authoring/slice/color_key.h"
#include "authoring/slice/cut.h"
#include "authoring/slice/grid.h"

#include <QFileInfo>
#include <QImageReader>

namespace fliptween {
namespace {

/// The visible pixels in the columns or rows after the grid's last cell. A rest that is no wider than
/// the grid's own gaps is its far margin, and does not count.
std::int64_t pixelsBeyondCells(const QImage &image, const Grid &grid, PixelRect region)
{
    const QSize size(region.width, region.height);
    const PixelPair count = gridCount(grid, size);
    const PixelRect last = gridCell(grid, size, count.x - 1, count.y - 1);
    const auto coveredOf = [](int length, int end, int gap) { return length - end > gap ? end : length; };
    const int width = coveredOf(region.width, last.x + last.width, std::max(grid.margin.x, grid.spacing.x));
    const int height = coveredOf(region.height, last.y + last.height, std::max(grid.margin.y, grid.spacing.y));
    const Pixels pixels(image, region);
    std::int64_t visible = 0;
    for (int y = 0; y < region.height; ++y) {
        visible += std::count_if(pixels.row(y) + (y < height ? width : 0), pixels.row(y) + region.width,
                                 [](QRgb pixel) { return qAlpha(pixel) > 0; });
    }
    return visible;
}

} // namespace

BareSheet::BareSheet(QString file, ImportOptions options, const Progress &progress)
    : m_file(std::move(file)), m_options(std::move(options))
{
    QStringList notCarried;
    m_pixels = readPicture(m_file, &notCarried);
    for (const QString &sentence : std::as_const(notCarried))
        m_warnings << named(sentence);

    const QFileInfo info(m_file);
    m_sheet.name = info.completeBaseName().isEmpty() ? "sheet" : info.completeBaseName().toStdString();
    m_sheet.image = info.canonicalFilePath().toStdString();
    // A game could not show such a file as it is, so the project gets a PNG of its own.
    if (isStillPicture(m_file)) {
        m_sheet.source = Source{SourceKind::Picture, {m_sheet.image}};
        m_sheet.image += ".png"; // Until it is saved.
        m_sheet.madeImage = encodeMadeImage(m_pixels);
    }
    chooseColorKey();
    applyColorKey(m_pixels, m_sheet);

    if (m_options.region && !m_pixels.rect().contains(toQRect(*m_options.region))) {
        fail(m_file, Text::tr("the region reaches outside the image, which is %1 × %2")
                         .arg(m_pixels.width())
                         .arg(m_pixels.height()));
    }
    if (!m_options.method)
        detect(m_options.usualCell, progress);
}

void BareSheet::chooseColorKey()
{
    const QByteArray format = QImageReader::imageFormat(m_file);
    if (m_options.colorKey) {
        m_sheet.colorKey = m_options.colorKey;
        m_sheet.colorKeyTolerance = format == "jpeg" ? jpegNoise : 0;
        return;
    }
    const Compression compression = format == "jpeg" || format == "webp" ? Compression::Lossy : Compression::Lossless;
    if (const auto key = m_options.findsColorKey ? findColorKey(m_pixels, compression) : std::nullopt) {
        const QColor color(key->color);
        m_sheet.colorKey = toColor(color);
        m_sheet.colorKeyTolerance = key->noise;
        m_warnings << named(Text::tr("%1 was taken for its background, and made transparent. To keep it, clear the "
                                     "colour key, or import with --color-key none.")
                                .arg(color.name()));
    }
}

void BareSheet::detect(std::optional<PixelPair> usualCell, const Progress &progress)
{
    m_detection = detectCuts(m_pixels, region(), {QFileInfo(m_file).fileName(), usualCell}, progress);
}

std::optional<PixelPair> BareSheet::detectedCell() const
{
    const Guess *best = m_detection.guesses.empty() ? nullptr : &m_detection.guesses.front();
    const Grid *grid = best && best->frames > 1 ? std::get_if<Grid>(&best->method) : nullptr;
    return grid ? std::optional(grid->cell) : std::nullopt;
}

PixelRect BareSheet::region() const
{
    return regionOf({.region = m_options.region}, m_pixels.size());
}

QString BareSheet::named(const QString &sentence) const
{
    return QFileInfo(m_file).fileName() + ": " + sentence;
}

/// The user's method, with a grid made to fit this sheet.
CutMethod BareSheet::givenMethod() const
{
    const CutMethod method = m_options.method.value_or(CutMethod{});
    const Grid *grid = std::get_if<Grid>(&method);
    if (!grid)
        return method;
    const QSize size = toQRect(region()).size();
    if (!grid->count) {
        // Short cells need a newer version of the format, which blank ones are not worth.
        const Grid withShort = gridWithShortCells(*grid, size);
        const bool gainsFrames =
            withShort.count
            && pixelsBeyondCells(m_pixels, *grid, region()) > pixelsBeyondCells(m_pixels, withShort, region());
        return gainsFrames ? withShort : *grid;
    }
    const PixelPair wanted = *grid->count;
    const Grid divided = gridWithCount(*grid, size, wanted);
    if (const PixelPair count = gridCount(divided, size); count.x < wanted.x || count.y < wanted.y) {
        fail(Text::tr("%1 × %2 cells do not fit in %3 × %4 pixels")
                 .arg(wanted.x)
                 .arg(wanted.y)
                 .arg(size.width())
                 .arg(size.height()));
    }
    return divided;
}

BareSheet::Result BareSheet::cut() const
{
    Result result{m_sheet, {}, m_warnings};
    readingIn(m_file, [&] {
        if (m_options.method || !m_detection.guesses.empty())
            result.sheet.slice = {
                {m_options.method ? givenMethod() : m_detection.guesses.front().method, m_options.region}};
        result.frames = cutFrames(m_pixels, result.sheet.slice);
    });
    if (result.frames.empty())
        fail(m_file, Text::tr("every cell is transparent"));
    const Grid *grid = std::get_if<Grid>(&result.sheet.slice.front().method);
    if (const std::int64_t lost = grid ? pixelsBeyondCells(m_pixels, *grid, region()) : 0; lost > 0) {
        result.warnings << named(Text::tr("Cells of %1 × %2 do not reach its right or bottom edge. Drawn pixels that "
                                          "are in no frame: %3.")
                                     .arg(grid->cell.x)
                                     .arg(grid->cell.y)
                                     .arg(lost));
    }
    return result;
}

} // namespace fliptween
