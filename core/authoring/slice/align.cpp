#include "authoring/slice/islands.h"
#include "authoring/slice/silhouette.h"

#include <numeric>

namespace fliptween {
namespace {

/// The line that halves a figure's mass. Lines count by the square of what they hold, so that the
/// trunk decides, and an arm or a sword hardly moves it.
int trunkLine(const std::vector<double> &lines)
{
    const double half = std::inner_product(lines.begin(), lines.end(), lines.begin(), 0.0) / 2;
    double sum = 0;
    int line = 0;
    for (const double ink : lines) {
        sum += ink * ink;
        if (sum > half)
            return line;
        ++line;
    }
    return line / 2;
}

PixelPair trunkOf(const Pixels &figure, int threshold)
{
    std::vector<double> columns(static_cast<std::size_t>(figure.width()));
    std::vector<double> rows(static_cast<std::size_t>(figure.height()));
    for (int y = 0; y < figure.height(); ++y) {
        for (int x = 0; x < figure.width(); ++x) {
            if (const int alpha = qAlpha(figure.at(x, y)); alpha > threshold) {
                columns[static_cast<std::size_t>(x)] += alpha;
                rows[static_cast<std::size_t>(y)] += alpha;
            }
        }
    }
    return {trunkLine(columns), trunkLine(rows)};
}

/// How thick the figure is at a pixel: across or down, whichever is less, and at most 8.
int thicknessAt(const Pixels &figure, PixelPair pixel, int threshold)
{
    const auto reach = [&](int stepX, int stepY) {
        int steps = 0;
        for (int x = pixel.x, y = pixel.y; steps < 8; x += stepX, y += stepY, ++steps) {
            if (x < 0 || y < 0 || x >= figure.width() || y >= figure.height() || qAlpha(figure.at(x, y)) <= threshold)
                break;
        }
        return steps;
    };
    return std::min({8, reach(-1, 0) + reach(1, 0) - 1, reach(0, -1) + reach(0, 1) - 1});
}

/// How well a figure covers the one before it. Thick parts count most, as thin ones swing.
class OverlapScore {
public:
    OverlapScore(const Pixels &before, const Pixels &figure, int threshold) : m_before(before), m_threshold(threshold)
    {
        // A large figure is sampled at about a thousand pixels, on a slanted lattice so that they meet every column.
        const auto step = static_cast<int>(areaOf(figure.region()) / 1024 + 1);
        for (int y = 0; y < figure.height(); ++y) {
            for (int x = y * 7 % step; x < figure.width(); x += step) {
                if (qAlpha(figure.at(x, y)) > threshold)
                    m_samples.push_back({x, y, figure.at(x, y), thicknessAt(figure, {x, y}, threshold)});
            }
        }
    }

    /// The overlap with the figure's corner at `corner` in the one before. A pixel of like colour counts more.
    int at(PixelPair corner) const
    {
        int sum = 0;
        for (const Sample &sample : m_samples) {
            const int x = sample.x + corner.x;
            const int y = sample.y + corner.y;
            if (x < 0 || y < 0 || x >= m_before.width() || y >= m_before.height())
                continue;
            if (const QRgb under = m_before.at(x, y); qAlpha(under) > m_threshold)
                sum += sample.weight * (colorDistance(under, sample.color) < 24 ? 3 : 2);
        }
        return sum;
    }

    /// The corner with the best overlap, by hill climbing from `corner` in ever smaller steps.
    PixelPair bestFrom(PixelPair corner) const
    {
        int best = at(corner);
        for (int step = std::max(1, std::max(m_before.width(), m_before.height()) / 8); step > 0;) {
            const PixelPair from = corner;
            const int reach = step == 1 ? 2 : step;
            for (int y = from.y - reach; y <= from.y + reach; y += step) {
                for (int x = from.x - reach; x <= from.x + reach; x += step) {
                    if (const int sum = at({x, y}); sum > best) {
                        best = sum;
                        corner = {x, y};
                    }
                }
            }
            if (corner == from)
                step /= 2;
        }
        return corner;
    }

private:
    struct Sample {
        int x;
        int y;
        QRgb color;
        int weight;
    };

    Pixels m_before;
    int m_threshold;
    std::vector<Sample> m_samples;
};

/// For each island, the point that stays still, counted from its corner.
std::vector<PixelPair> anchorsOf(const QImage &image, const Islands &islands, const std::vector<PixelRect> &bounds)
{
    std::vector<PixelPair> anchors;
    PixelPair trunkBefore;
    for (std::size_t i = 0; i < bounds.size(); ++i) {
        if (islands.align == Alignment::Centre) {
            anchors.push_back({bounds[i].width / 2, bounds[i].height / 2});
            continue;
        }
        const Pixels figure(image, bounds[i]);
        const PixelPair trunk = trunkOf(figure, islands.threshold);
        if (islands.align == Alignment::Feet || i == 0) {
            anchors.push_back({trunk.x, bounds[i].height});
        } else {
            const PixelPair corner = OverlapScore({image, bounds[i - 1]}, figure, islands.threshold)
                                         .bestFrom({trunkBefore.x - trunk.x, trunkBefore.y - trunk.y});
            anchors.push_back({anchors.back().x - corner.x, anchors.back().y - corner.y});
        }
        trunkBefore = trunk;
    }
    return anchors;
}

} // namespace

std::vector<Frame> alignIslands(const QImage &image, const Islands &islands, const std::vector<PixelRect> &bounds)
{
    const std::vector<PixelPair> anchors = anchorsOf(image, islands, bounds);
    PixelPair before;
    PixelPair after;
    for (std::size_t i = 0; i < bounds.size(); ++i) {
        before = {std::max(before.x, anchors[i].x), std::max(before.y, anchors[i].y)};
        after = {std::max(after.x, bounds[i].width - anchors[i].x), std::max(after.y, bounds[i].height - anchors[i].y)};
    }
    std::vector<Frame> frames;
    frames.reserve(bounds.size());
    for (std::size_t i = 0; i < bounds.size(); ++i) {
        frames.push_back({.rect = bounds[i],
                          .size = PixelPair{before.x + after.x, before.y + after.y},
                          .offset = {before.x - anchors[i].x, before.y - anchors[i].y},
                          .pivot = before.toVec2()});
    }
    return frames;
}

} // namespace fliptween
