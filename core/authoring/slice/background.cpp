#include "authoring/slice/background.h"

#include "authoring/render/images.h"
#include "authoring/slice/detect.h"

#include <map>

namespace fliptween {
namespace {

/// JPEG's ringing stays within this at the usual qualities.
constexpr int jpegNoise = 32;

/// Pure magenta, cyan, green and blue, which artists choose because no art uses them.
bool isKeyColor(QRgb color)
{
    return std::ranges::any_of(std::array{0xffff00ffU, 0xff00ffffU, 0xff00ff00U, 0xff0000ffU},
                               [color](QRgb key) { return colorDistance(color, key) <= 8; });
}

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
        const std::int64_t at = i * 2654435761 % area; // A prime, so that no grid keeps step with it.
        ++whole[pixels.at(static_cast<int>(at % pixels.width()), static_cast<int>(at / pixels.width()))];
    }
    const auto commonest = [](const std::map<QRgb, int> &counts) {
        return std::ranges::max_element(counts, {}, [](const auto &entry) { return entry.second; })->first;
    };
    return {commonest(border), commonest(whole)};
}

/// Where exact paper ends, sprites begin with a clear step, and ringing with a faint one.
bool isNoisy(const Pixels &pixels, QRgb paper)
{
    int steps = 0;
    int faint = 0;
    for (int y = 0; y < pixels.height(); y += pixels.height() / 512 + 1) {
        for (int x = 1; x < pixels.width(); ++x) {
            const QRgb left = pixels.at(x - 1, y);
            const QRgb right = pixels.at(x, y);
            if ((left == paper) != (right == paper)) {
                ++steps;
                faint += colorDistance(left, right) <= 8 ? 1 : 0;
            }
        }
    }
    return faint * 3 > steps * 2;
}

/// How many stretches of lines hold something other than paper.
int inkedBands(const std::vector<int> &ink)
{
    int bands = 0;
    for (std::size_t i = 0; i < ink.size(); ++i)
        bands += ink[i] > 0 && (i == 0 || ink[i - 1] == 0) ? 1 : 0;
    return bands;
}

/// Paper lies around the sprites or between them. A sky lies only above the land.
bool isPaper(const Pixels &pixels, Paper paper)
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
            const int isInk = row[x] != paper.color && colorDistance(row[x], paper.color) > paper.noise ? 1 : 0;
            columns[x] += isInk;
            count += isInk;
            streak = (streak + 1) * isInk;
            innerInk += streak > 2 ? 1 : 0;
        }
        rows.push_back(count);
        ink += count;
    }
    const std::int64_t area = areaOf(pixels.region());
    const bool isStarry = ink * 20 < area && innerInk * 8 < ink;
    if (ink == 0 || isStarry)
        return false;
    if (isKeyColor(paper.color) && (area - ink) * 50 > area)
        return true;

    const int borderInk = rows.front() + rows.back() + columns.front() + columns.back();
    const int border = 2 * (pixels.width() + pixels.height());
    const bool surrounds = borderInk * 10 <= border && (area - ink) * 5 > area;
    const int across = inkedBands(columns);
    const int down = inkedBands(rows);
    const bool separates = (across > 1 && down > 1) || (std::max(across, down) > 1 && borderInk * 2 < border);
    return surrounds || separates;
}

} // namespace

std::optional<Paper> findPaper(const Pixels &pixels)
{
    if (pixels.width() == 0 || hasTransparency(pixels))
        return {};
    std::array<QRgb, 2> colors = commonestColors(pixels);
    if (isKeyColor(colors[1]))
        std::swap(colors[0], colors[1]);
    for (const QRgb color : colors) {
        if (const Paper paper{color, isNoisy(pixels, color) ? jpegNoise : 0}; isPaper(pixels, paper))
            return paper;
    }
    return {};
}

std::optional<Color> detectBackground(const QImage &image)
{
    // A colour key is exact, so on noisy paper it would leave a cloud of specks around each sprite.
    const std::optional<Paper> paper = findPaper({image, {0, 0, image.width(), image.height()}});
    if (!paper || paper->noise > 0)
        return {};
    return toColor(QColor(paper->color));
}

} // namespace fliptween
