#include "authoring/slice/detect.h"

#include "authoring/slice/silhouette.h"

namespace fliptween {
namespace {

/// The finest pitch that divides the axis with every cut between sprites. `joined` has, for each
/// line, how many of its pixels touch one on the line before.
int finestCleanPitch(const std::vector<int> &joined)
{
    const int most = std::ranges::max(joined);
    for (std::size_t pitch = 8; pitch < joined.size(); ++pitch) {
        bool isClean = joined.size() % pitch == 0;
        for (std::size_t cut = pitch; isClean && cut < joined.size(); cut += pitch)
            isClean = joined[cut] * 12 <= most && (joined[cut + pitch / 2] > 0 || joined[cut - pitch / 2] > 0);
        if (isClean)
            return static_cast<int>(pitch);
    }
    return static_cast<int>(joined.size());
}

} // namespace

Detection detectCuts(const QImage &image, PixelRect region, const DetectionHints &, const Progress &progress)
{
    const Pixels pixels(image, region);
    const auto patches = Silhouette(pixels, 0, progress).patches(0);
    if (patches && patches->empty())
        return {};
    std::vector<int> columns(static_cast<std::size_t>(pixels.width()));
    std::vector<int> rows(static_cast<std::size_t>(pixels.height()));
    for (int y = 1; y < pixels.height(); ++y) {
        for (int x = 1; x < pixels.width(); ++x) {
            if (qAlpha(pixels.at(x, y)) == 0)
                continue;
            columns[static_cast<std::size_t>(x)] += qAlpha(pixels.at(x - 1, y)) > 0 ? 1 : 0;
            rows[static_cast<std::size_t>(y)] += qAlpha(pixels.at(x, y - 1)) > 0 ? 1 : 0;
        }
    }
    const PixelPair cell{finestCleanPitch(columns), finestCleanPitch(rows)};
    Detection detection{{{Grid{cell}, pixels.width() / cell.x * (pixels.height() / cell.y)}}, false};
    if (patches)
        detection.guesses.push_back({Islands{}, static_cast<int>(patches->size()), 0.5});
    return detection;
}

} // namespace fliptween
