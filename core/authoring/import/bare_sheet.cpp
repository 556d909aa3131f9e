#include "authoring/import/bare_sheet.h"

#include "authoring/files/made_image.h"
#include "authoring/files/text.h"
#include "authoring/import/formats/common/reading.h"
#include "authoring/import/formats/picture.h"
#include "authoring/render/images.h"
#include "authoring/render/pixels.h"
#include "authoring/slice/color_key.h"
#include "authoring/slice/cut.h"
#include "authoring/slice/grid.h"

#include <QFileInfo>
#include <QImageReader>

namespace fliptween {
namespace {

std::int64_t visiblePixelsIn(const QImage &image, PixelRect area)
{
    std::int64_t visible = 0;
    for (int y = area.y; y < area.y + area.height; ++y) {
        const auto row =
            rowOf(image, y).subspan(static_cast<std::size_t>(area.x), static_cast<std::size_t>(area.width));
        visible += std::ranges::count_if(row, [](QRgb pixel) { return qAlpha(pixel) > 0; });
    }
    return visible;
}

/// Whether the grid's margin or first gap has pixels, as when lines are ruled around the cells.
bool hasDrawnGaps(const QImage &image, const Grid &grid, PixelRect region)
{
    const QRect first = toQRect(gridCell(grid, {region.width, region.height}, 0, 0)).translated(region.x, region.y);
    const QRect withGaps =
        QRect(QPoint(region.x, region.y), first.bottomRight() + QPoint(grid.spacing.x, grid.spacing.y))
        & toQRect(region);
    return visiblePixelsIn(image, toPixelRect(withGaps)) > visiblePixelsIn(image, toPixelRect(first & withGaps));
}

/// The visible pixels in the columns or rows after the grid's last cell. If lines are ruled in the grid's gaps,
/// a rest that is no wider than those is the last such line, and does not count.
std::int64_t pixelsBeyondCells(const QImage &image, const Grid &grid, PixelRect region)
{
    const QSize size(region.width, region.height);
    const PixelPair count = gridCount(grid, size);
    if (count.x == 0 || count.y == 0)
        return visiblePixelsIn(image, region);
    const PixelRect last = gridCell(grid, size, count.x - 1, count.y - 1);
    const bool isRuled = hasDrawnGaps(image, grid, region);
    const auto coveredOf = [isRuled](int length, int end, int gap) {
        return isRuled && length - end <= gap ? length : end;
    };
    const int width = coveredOf(region.width, last.x + last.width, std::max(grid.margin.x, grid.spacing.x));
    const int height = coveredOf(region.height, last.y + last.height, std::max(grid.margin.y, grid.spacing.y));
    return visiblePixelsIn(image, {region.x + width, region.y, region.width - width, height})
           + visiblePixelsIn(image, {region.x, region.y + height, region.width, region.height - height});
}

/// The grid of `count` cells. It has its margin on the far sides too, unless art is drawn there and the
/// cells fit without it.
Grid countedGrid(const QImage &image, const Grid &given, PixelPair count, PixelRect region)
{
    const QSize size(region.width, region.height);
    Grid best = gridWithCount(given, size, count);
    for (const QSize extra :
         {QSize(given.margin.x, 0), QSize(0, given.margin.y), QSize(given.margin.x, given.margin.y)}) {
        const Grid wider = gridWithCount(given, size + extra, count);
        if (!wider.count && gridCount(wider, size) == count
            && pixelsBeyondCells(image, wider, region) < pixelsBeyondCells(image, best, region))
            best = wider;
    }
    return best;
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
        m_warnings << named(Text::tr("%1 was taken for its background, so every pixel of that colour is transparent. "
                                     "To keep them, clear the colour key on the Slice tab. "
                                     "On the command line, use --color-key none.")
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
    CutMethod method = m_options.method.value_or(CutMethod{});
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
    Grid divided = countedGrid(m_pixels, *grid, wanted, region());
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
