#include "authoring/slice/detect.h"

#include "authoring/slice/background.h"
#include "authoring/slice/candidates.h"
#include "authoring/slice/grid.h"
#include "authoring/slice/grid_search.h"

#include <QRegularExpression>

#include <cmath>
#include <map>
#include <numeric>

namespace fliptween {
namespace {

constexpr std::size_t mostGuesses = 6;
/// The probability that the best guess needs to be sure. The model is too confident: on held-out
/// sheets, about a tenth of the guesses between 0.95 and 0.99 are wrong.
constexpr double sureShare = 0.98;

/// The cells that the hints suggest. In a name, `32x32` may be a cell and `8x2` the columns and
/// rows; `strip8` is GameMaker's count of frames.
std::vector<PixelPair> hintedCells(const DetectionHints &hints, PixelPair sheet)
{
    static const QRegularExpression size(QStringLiteral(R"((?<!\d)(\d{1,5}) ?[x×] ?(\d{1,5})(?!\d))"),
                                         QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression strip(QStringLiteral(R"(strip_?(\d{1,5})(?!\d))"),
                                          QRegularExpression::CaseInsensitiveOption);
    std::vector<PixelPair> cells;
    const auto addCount = [&](PixelPair count) {
        if (count.x > 0 && count.y > 0 && sheet.x % count.x == 0 && sheet.y % count.y == 0)
            cells.push_back({sheet.x / count.x, sheet.y / count.y});
    };
    const QString name = hints.fileName.section('/', -1).section('\\', -1);
    for (const QRegularExpressionMatch &match : size.globalMatch(name)) {
        const PixelPair pair{match.captured(1).toInt(), match.captured(2).toInt()};
        if (std::min(pair.x, pair.y) < 8)
            addCount(pair);
        else if (pair != sheet) // The sheet's own size says nothing of its cells.
            cells.push_back(pair);
    }
    addCount({strip.match(name).captured(1).toInt(), 1});
    // A hint in the name overrules the cell of the other sheets.
    if (hints.cell && cells.empty())
        cells.push_back(*hints.cell);
    return cells;
}

/// How many cells hold a drawn pixel.
int drawnCellCount(const Silhouette &drawn, QSize sheet, const Grid &grid)
{
    const PixelPair cells = gridCount(grid, sheet);
    int count = 0;
    for (int row = 0; row < cells.y; ++row) {
        // How many runs begin at each column of pixels, less those that end there.
        std::vector<int> changes(static_cast<std::size_t>(sheet.width()) + 1);
        const PixelRect first = gridCell(grid, sheet, 0, row);
        for (int y = first.y; y < first.y + first.height; ++y) {
            for (const Silhouette::Run &run : drawn.row(y)) {
                ++changes[static_cast<std::size_t>(run.begin)];
                --changes[static_cast<std::size_t>(run.end)];
            }
        }
        std::partial_sum(changes.begin(), changes.end(), changes.begin());
        for (int column = 0; column < cells.x; ++column) {
            const PixelRect cell = gridCell(grid, sheet, column, row);
            const auto left = changes.begin() + cell.x;
            count += std::any_of(left, left + cell.width, [](int runs) { return runs > 0; }) ? 1 : 0;
        }
    }
    return count;
}

Detection offerBest(const std::vector<Candidate> &candidates, const Silhouette &drawn, QSize sheet)
{
    std::multimap<double, const Candidate *, std::greater<>> ranking;
    for (const Candidate &candidate : candidates)
        ranking.emplace(candidate.evidence.score(), &candidate);
    // One place is kept for islands, which the user can fall back on if no grid is right.
    std::vector<PixelPair> offeredPitches;
    Detection detection;
    double odds = 0;
    for (const auto &[score, candidate] : ranking) {
        Guess guess{candidate->method, candidate->frames, std::exp(score - ranking.begin()->first)};
        if (const Grid *grid = std::get_if<Grid>(&guess.method)) {
            const PixelPair pitch = pitchOf(*grid, sheet);
            if (offeredPitches.size() + 1 == mostGuesses || std::ranges::count(offeredPitches, pitch) > 0)
                continue;
            offeredPitches.push_back(pitch);
            guess.frames = drawnCellCount(drawn, sheet, *grid);
        }
        odds += guess.odds;
        detection.guesses.push_back(guess);
    }
    // Some margin or spacing fits any two or three figures, however well it seems to.
    const bool restsOnChance = ranking.begin()->second->evidence[Clue::FewUneven] > 0.6;
    detection.isSure = odds * sureShare <= 1 && !restsOnChance;
    return detection;
}

/// `givenDrawn` is the silhouette of `given`, and not blank.
std::vector<Candidate> candidatesFor(const Pixels &given, const Silhouette &givenDrawn, const DetectionHints &hints,
                                     const Progress &progress)
{
    const PixelPair sheet{given.width(), given.height()};
    const QImage bare = withoutBackground(given);
    const Pixels pixels = bare.isNull() ? given : Pixels(bare, {0, 0, sheet.x, sheet.y});
    const std::optional<Silhouette> bareDrawn = bare.isNull() ? std::optional<Silhouette>() : Silhouette(pixels, 0);
    const Silhouette &drawn = bareDrawn ? *bareDrawn : givenDrawn;
    const std::vector<PixelRect> patches =
        Silhouette(pixels, faintAlpha, progress.part(1, 4)).patches(0).value_or(std::vector<PixelRect>());

    std::vector<Candidate> candidates =
        weighGrids(pixels, drawn, patches, hintedCells(hints, sheet), progress.part(2, 4));
    // Islands are cut from the image as it was given, where background would join them all.
    if (bare.isNull() && !patches.empty()) {
        if (const std::optional<Candidate> islands = guessIslands(pixels, drawn, patches, progress.part(3, 4)))
            candidates.push_back(*islands);
    }
    return candidates;
}

} // namespace

PixelPair pitchOf(const Grid &grid, QSize region)
{
    const auto along = [&](int PixelPair::*axis, int length) {
        const bool isSingle = grid.cell.*axis + 2 * (grid.margin.*axis) == length;
        return isSingle ? 0 : grid.cell.*axis + grid.spacing.*axis;
    };
    return {along(&PixelPair::x, region.width()), along(&PixelPair::y, region.height())};
}

std::vector<Candidate> weighCandidates(const QImage &image)
{
    const Pixels pixels(image, {0, 0, image.width(), image.height()});
    const Silhouette drawn(pixels, 0);
    return drawn.area() == 0 ? std::vector<Candidate>() : candidatesFor(pixels, drawn, {}, {});
}

Detection detectCuts(const QImage &image, PixelRect region, const DetectionHints &hints, const Progress &progress)
{
    const Pixels pixels(image, region);
    const Silhouette drawn(pixels, 0, progress.part(0, 4));
    if (drawn.area() == 0)
        return {};
    return offerBest(candidatesFor(pixels, drawn, hints, progress), drawn, {pixels.width(), pixels.height()});
}

} // namespace fliptween
