#include "authoring/slice/detect.h"

#include "authoring/slice/background.h"
#include "authoring/slice/figures.h"
#include "authoring/slice/grid_search.h"

#include <QRegularExpression>

#include <cmath>
#include <map>
#include <numeric>

namespace fliptween {
namespace {

constexpr int mostGuesses = 6;
/// The share of the odds that the best guess needs to be sure.
constexpr double sureShare = 0.9;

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
    // What its own name says goes before what its neighbours do.
    if (hints.cell && cells.empty())
        cells.push_back(*hints.cell);
    return cells;
}

/// How many cells hold a drawn pixel.
int drawnCellCount(const Silhouette &drawn, int width, const Grid &grid)
{
    const PixelPair pitch{grid.cell.x + grid.spacing.x, grid.cell.y + grid.spacing.y};
    const int columns = (width - grid.margin.x + grid.spacing.x) / pitch.x;
    int count = 0;
    for (int top = grid.margin.y; top + grid.cell.y <= drawn.height(); top += pitch.y) {
        // How many runs begin at each column of pixels, less those that end there.
        std::vector<int> changes(static_cast<std::size_t>(width) + 1);
        for (int y = top; y < top + grid.cell.y; ++y) {
            for (const Silhouette::Run &run : drawn.row(y)) {
                ++changes[static_cast<std::size_t>(run.begin)];
                --changes[static_cast<std::size_t>(run.end)];
            }
        }
        std::partial_sum(changes.begin(), changes.end(), changes.begin());
        for (int column = 0; column < columns; ++column) {
            const auto left = changes.begin() + (grid.margin.x + column * pitch.x);
            count += std::any_of(left, left + grid.cell.x, [](int runs) { return runs > 0; }) ? 1 : 0;
        }
    }
    return count;
}

/// Grids of one pitch give the same frames but for their blank borders.
bool isSameChoice(const Guess &a, const Guess &b, PixelPair sheet)
{
    const Grid *first = std::get_if<Grid>(&a.method);
    const Grid *second = std::get_if<Grid>(&b.method);
    if (!first || !second)
        return false;
    const auto agree = [&](int PixelPair::*axis) {
        const auto pitchOf = [&](const Grid *grid) {
            const bool isSingle = grid->cell.*axis + 2 * (grid->margin.*axis) == sheet.*axis;
            return isSingle ? 0 : grid->cell.*axis + grid->spacing.*axis;
        };
        return pitchOf(first) == pitchOf(second);
    };
    return agree(&PixelPair::x) && agree(&PixelPair::y);
}

Detection offerBest(const std::vector<Candidate> &candidates, const Silhouette &drawn, PixelPair sheet)
{
    std::multimap<double, const Candidate *, std::greater<>> ranking;
    for (const Candidate &candidate : candidates)
        ranking.emplace(candidate.evidence.score(), &candidate);
    // A place is kept for islands, which are the way out where no grid is right.
    int gridsToOffer = mostGuesses - 1;
    Detection detection;
    double odds = 0;
    for (const auto &[score, candidate] : ranking) {
        Guess guess{candidate->method, candidate->frames, std::exp(score - ranking.begin()->first)};
        if (const Grid *grid = std::get_if<Grid>(&guess.method)) {
            const auto isSame = [&](const Guess &other) { return isSameChoice(guess, other, sheet); };
            if (gridsToOffer == 0 || std::ranges::any_of(detection.guesses, isSame))
                continue;
            --gridsToOffer;
            guess.frames = drawnCellCount(drawn, sheet.x, *grid);
        }
        odds += guess.merit;
        detection.guesses.push_back(guess);
    }
    detection.isSure = odds * sureShare <= 1;
    return detection;
}

} // namespace

Detection detectCuts(const QImage &image, PixelRect region, const DetectionHints &hints, const Progress &progress)
{
    const Pixels given(image, region);
    const PixelPair sheet{given.width(), given.height()};
    const Silhouette givenDrawn(given, 0, progress.part(0, 4));
    if (givenDrawn.area() == 0)
        return {};

    const QImage bare = withoutBackground(given);
    const Pixels pixels = bare.isNull() ? given : Pixels(bare, {0, 0, sheet.x, sheet.y});
    const std::optional<Silhouette> bareDrawn = bare.isNull() ? std::optional<Silhouette>() : Silhouette(pixels, 0);
    const Silhouette &drawn = bareDrawn ? *bareDrawn : givenDrawn;
    const std::vector<PixelRect> patches =
        Silhouette(pixels, hazeAlpha, progress.part(1, 4)).patches(0).value_or(std::vector<PixelRect>());

    std::vector<Candidate> candidates =
        weighGrids(pixels, drawn, patches, hintedCells(hints, sheet), progress.part(2, 4));
    // Islands are cut from the image as it was given, where background would join them all.
    if (bare.isNull() && !patches.empty()) {
        if (const std::optional<Candidate> islands = guessIslands(pixels, drawn, patches, progress.part(3, 4)))
            candidates.push_back(*islands);
    }
    return offerBest(candidates, givenDrawn, sheet);
}

} // namespace fliptween
