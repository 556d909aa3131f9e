#include "authoring/export/pictures/palette.h"

#include <algorithm>
#include <array>
#include <span>

namespace fliptween {
namespace {

/// A colour that has one pixel in this many fills an area, where any error would show.
constexpr qint64 areaShare = 100;
constexpr std::array channelShifts{16, 8, 0};

struct Swatch {
    QRgb color;
    int count;

    int channel(std::size_t axis) const { return static_cast<int>(color >> channelShifts.at(axis) & 0xff); }
};

/// Swatches that one colour will stand for.
struct Cluster {
    explicit Cluster(std::span<Swatch> members) : swatches(members)
    {
        for (std::size_t axis = 0; axis < 3; ++axis) {
            qint64 count = 0;
            qint64 sum = 0;
            for (const Swatch &swatch : swatches) {
                count += swatch.count;
                sum += qint64(swatch.count) * swatch.channel(axis);
            }
            mean.at(axis) = static_cast<double>(sum) / static_cast<double>(count);
            double spread = 0;
            for (const Swatch &swatch : swatches) {
                const double distance = swatch.channel(axis) - mean.at(axis);
                spread += swatch.count * distance * distance;
            }
            if (spread > error) {
                error = spread;
                widest = axis;
            }
        }
    }

    std::span<Swatch> swatches;
    std::array<double, 3> mean{};
    std::size_t widest = 0;
    /// The sum of squares along the widest channel.
    double error = 0;
};

/// Halves the cluster of the largest error at its mean, again and again. There are more swatches than `size`.
std::vector<QRgb> clusterMeans(std::span<Swatch> swatches, std::size_t size)
{
    std::vector clusters{Cluster(swatches)};
    while (clusters.size() < size) {
        Cluster &worst = *std::ranges::max_element(clusters, {}, &Cluster::error);
        const std::span<Swatch> upper = std::ranges::stable_partition(
            worst.swatches, [&](const Swatch &s) { return s.channel(worst.widest) < worst.mean.at(worst.widest); });
        worst = Cluster(worst.swatches.first(worst.swatches.size() - upper.size()));
        clusters.emplace_back(upper);
    }
    std::vector<QRgb> means;
    means.reserve(size);
    for (const Cluster &cluster : clusters)
        means.push_back(qRgb(qRound(cluster.mean[0]), qRound(cluster.mean[1]), qRound(cluster.mean[2])));
    return means;
}

int nearestIndex(const std::vector<QRgb> &colors, QRgb color)
{
    // The index rides in the low bits, which leaves a loop without branches.
    int best = std::numeric_limits<int>::max();
    int index = 0;
    for (const QRgb other : colors) {
        const int red = qRed(other) - qRed(color);
        const int green = qGreen(other) - qGreen(color);
        const int blue = qBlue(other) - qBlue(color);
        best = std::min(best, (red * red + green * green + blue * blue) << 8 | index++);
    }
    return best & 0xff;
}

} // namespace

Palette choosePalette(const ColorCounts &counts, std::size_t size, const std::function<bool(QRgb)> &isPrecious)
{
    std::vector<Swatch> swatches;
    qint64 pixels = 0;
    for (const auto &[color, count] : counts.asKeyValueRange()) {
        swatches.push_back({color, count});
        pixels += count;
    }
    // A hash's order differs from run to run.
    std::ranges::sort(swatches, {}, [](const Swatch &s) { return std::pair(-s.count, s.color); });

    std::size_t exact = swatches.size();
    if (exact > size) {
        const auto others = std::ranges::stable_partition(
            swatches, [&](const Swatch &s) { return s.count * areaShare >= pixels || isPrecious(s.color); });
        exact = std::min(swatches.size() - others.size(), size - std::max<std::size_t>(size / 16, 1));
    }
    Palette palette;
    for (const Swatch &swatch : std::span(swatches).first(exact))
        palette.colors.push_back(swatch.color);
    if (exact < swatches.size())
        std::ranges::copy(clusterMeans(std::span(swatches).subspan(exact), size - exact),
                          std::back_inserter(palette.colors));
    for (const Swatch &swatch : swatches)
        palette.indexes.insert(swatch.color, nearestIndex(palette.colors, swatch.color));
    return palette;
}

} // namespace fliptween
