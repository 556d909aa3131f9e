#include "authoring/slice/background.h"

#include "authoring/render/images.h"

#include <map>

namespace fliptween {
namespace {

bool hasTransparency(const Pixels &pixels)
{
    for (int y = 0; y < pixels.height(); ++y) {
        if (std::any_of(pixels.row(y), pixels.row(y) + pixels.width(), [](QRgb pixel) { return qAlpha(pixel) == 0; }))
            return true;
    }
    return false;
}

/// The commonest colour of the border, and the commonest of the whole.
std::array<QRgb, 2> commonestColors(const Pixels &pixels)
{
    std::map<QRgb, int> border;
    for (int x = 0; x < pixels.width(); ++x) {
        ++border[pixels.at(x, 0)];
        ++border[pixels.at(x, pixels.height() - 1)];
    }
    for (int y = 0; y < pixels.height(); ++y) {
        ++border[pixels.at(0, y)];
        ++border[pixels.at(pixels.width() - 1, y)];
    }
    std::map<QRgb, int> whole;
    const std::int64_t area = areaOf(pixels.region());
    for (std::int64_t i = 0; i < std::min<std::int64_t>(area, 8192); ++i) {
        const std::int64_t at = i * 2654435761 % area; // A prime, so that no grid aliases with it.
        ++whole[pixels.at(static_cast<int>(at % pixels.width()), static_cast<int>(at / pixels.width()))];
    }
    const auto commonest = [](const std::map<QRgb, int> &counts) {
        return std::ranges::max_element(counts, {}, [](const auto &entry) { return entry.second; })->first;
    };
    return {commonest(border), commonest(whole)};
}

/// Whether most steps away from the background colour are faint, as JPEG's ringing is. A sprite begins
/// with a clear step.
bool isNoisy(const Pixels &pixels, QRgb background)
{
    int steps = 0;
    int faint = 0;
    for (int y = 0; y < pixels.height(); y += pixels.height() / 512 + 1) {
        for (int x = 1; x < pixels.width(); ++x) {
            const QRgb left = pixels.at(x - 1, y);
            const QRgb right = pixels.at(x, y);
            if ((left == background) != (right == background)) {
                ++steps;
                faint += colorDistance(left, right) <= 8 ? 1 : 0;
            }
        }
    }
    return faint * 3 > steps * 2;
}

/// The lines of one opaque colour from side to side, in bundles of at most four, if there are
/// several such bundles. `colorAt` takes a line and a place on it.
template<class ColorAt>
std::vector<int> ruledLines(int lines, int length, ColorAt colorAt)
{
    const auto isPlain = [&](int line) {
        int place = 0;
        while (place < length && colorAt(line, place) == colorAt(line, 0))
            ++place;
        return place == length;
    };
    std::map<QRgb, std::vector<int>> ruled;
    std::map<QRgb, int> bundles;
    for (int line = 0, end = 1; line < lines; line = end++) {
        const QRgb color = colorAt(line, 0);
        if (qAlpha(color) < 255 || !isPlain(line))
            continue;
        while (end < lines && colorAt(end, 0) == color && isPlain(end))
            ++end;
        // A colour that also lies in wide bands is background, or part of the picture.
        bundles[color] += end - line <= 4 ? 1 : -lines;
        for (int i = line; i < end; ++i)
            ruled[color].push_back(i);
    }
    const auto most = std::ranges::max_element(bundles, {}, [](const auto &entry) { return entry.second; });
    return most != bundles.end() && most->second > 1 ? ruled[most->first] : std::vector<int>();
}

/// How many stretches of lines hold something other than background.
int inkedBands(const std::vector<int> &ink)
{
    int bands = 0;
    for (std::size_t i = 0; i < ink.size(); ++i)
        bands += ink[i] > 0 && (i == 0 || ink[i - 1] == 0) ? 1 : 0;
    return bands;
}

/// Whether the colour lies around the sprites or between them. A sky, which lies only above the land,
/// does neither.
bool isBackground(const Pixels &pixels, Background background, const GridLines &rules)
{
    std::vector<int> columns(static_cast<std::size_t>(pixels.width()));
    std::vector<int> rows;
    std::int64_t ink = 0;
    std::int64_t innerInk = 0;
    for (int y = 0; y < pixels.height(); ++y) {
        const QRgb *row = pixels.row(y);
        int count = 0;
        int streak = 0;
        for (std::size_t x = 0; x < columns.size(); ++x) {
            const int isInk =
                row[x] != background.color && colorDistance(row[x], background.color) > background.noise ? 1 : 0;
            columns[x] += isInk;
            count += isInk;
            streak = (streak + 1) * isInk;
            innerInk += streak > 2 ? 1 : 0;
        }
        rows.push_back(count);
        ink += count;
    }
    const std::int64_t area = areaOf(pixels.region());
    const bool isOnlySpecks = ink * 20 < area && innerInk * 8 < ink;
    if (ink == 0 || isOnlySpecks)
        return false;
    // Magenta is a colour key wherever it lies. Pure blue, cyan and green may be sky, water and grass.
    if (colorDistance(background.color, 0xffff00ffU) <= 8 && (area - ink) * 50 > area)
        return true;

    // Ruled lines cover the background where it would show best.
    const auto clearGridLines = [](std::vector<int> &lines, const std::vector<int> &along,
                                   const std::vector<int> &crossing) {
        for (int &count : lines)
            count = std::max(0, count - static_cast<int>(crossing.size()));
        for (const int line : along)
            lines[static_cast<std::size_t>(line)] = 0;
    };
    if (!rules.rows.empty() && pixels.at(0, rules.rows.front()) != background.color) {
        clearGridLines(columns, rules.columns, rules.rows);
        clearGridLines(rows, rules.rows, rules.columns);
    }
    const int borderInk = rows.front() + rows.back() + columns.front() + columns.back();
    const int border = 2 * (pixels.width() + pixels.height());
    const bool showsOnAllSides = std::max(rows.front(), rows.back()) * 5 < pixels.width() * 4
                                 && std::max(columns.front(), columns.back()) * 5 < pixels.height() * 4;
    const bool surrounds = (showsOnAllSides && borderInk * 2 < border) || columns.back() == 0;
    const int across = inkedBands(columns);
    const int down = inkedBands(rows);
    const bool separates = (across > 1 && down > 1) || (std::max(across, down) > 1 && borderInk * 2 < border);
    // A colour that only rules thin lines is likely to be in the art as well.
    return (surrounds || separates) && (area - ink) * 6 > area;
}

} // namespace

GridLines findGridLines(const Pixels &pixels)
{
    GridLines rules{ruledLines(pixels.width(), pixels.height(), [&](int x, int y) { return pixels.at(x, y); }),
                    ruledLines(pixels.height(), pixels.width(), [&](int y, int x) { return pixels.at(x, y); })};
    // Lines that run one way only may be the ground under a strip of figures.
    return rules.columns.empty() || rules.rows.empty() ? GridLines() : rules;
}

bool isKeyColor(QRgb color)
{
    return std::ranges::any_of(std::array{0xffff00ffU, 0xff00ffffU, 0xff00ff00U, 0xff0000ffU},
                               [color](QRgb key) { return colorDistance(color, key) <= 8; });
}

std::optional<Background> findBackground(const Pixels &pixels)
{
    if (pixels.width() == 0 || hasTransparency(pixels))
        return {};
    const GridLines rules = findGridLines(pixels);
    std::array<QRgb, 2> colors = commonestColors(pixels);
    if (isKeyColor(colors[1]))
        std::swap(colors[0], colors[1]);
    for (const QRgb color : colors) {
        if (const Background background{color, isNoisy(pixels, color) ? jpegNoise : 0};
            isBackground(pixels, background, rules))
            return background;
    }
    return {};
}

QImage withoutBackground(const Pixels &pixels)
{
    const int width = pixels.width();
    const int height = pixels.height();
    const std::optional<Background> background = findBackground(pixels);
    const GridLines rules = findGridLines(pixels);
    if (!background && rules.rows.empty())
        return {};

    QImage bare(width, height, QImage::Format_ARGB32);
    bool isBlank = true;
    for (int y = 0; y < height && !bare.isNull(); ++y) {
        const std::span row(reinterpret_cast<QRgb *>(bare.scanLine(y)), static_cast<std::size_t>(width));
        std::transform(pixels.row(y), pixels.row(y) + width, row.begin(), [&](QRgb pixel) {
            return background && colorDistance(pixel, background->color) <= background->noise ? 0 : pixel;
        });
        for (const int x : rules.columns)
            row[static_cast<std::size_t>(x)] = 0;
        if (std::ranges::binary_search(rules.rows, y))
            std::ranges::fill(row, 0);
        isBlank = isBlank && std::ranges::all_of(row, [](QRgb pixel) { return qAlpha(pixel) == 0; });
    }
    return isBlank ? QImage() : bare;
}

std::optional<Background> findBackground(const QImage &image)
{
    return findBackground({image, {0, 0, image.width(), image.height()}});
}

} // namespace fliptween
