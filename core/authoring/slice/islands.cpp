#include "authoring/slice/islands.h"

#include "authoring/files/text.h"
#include "authoring/slice/silhouette.h"
#include "runtime/model/limits.h"

namespace fliptween {
namespace {

using IslandIterator = std::vector<PixelRect>::iterator;

/// In half pixels.
int middleHeight(PixelRect rect)
{
    return 2 * rect.y + rect.height;
}

/// They share more than half the width of the narrower one, so they cannot be in one row.
bool areStacked(PixelRect a, PixelRect b)
{
    return 2 * (std::min(a.x + a.width, b.x + b.width) - std::max(a.x, b.x)) > std::min(a.width, b.width);
}

/// Where the first row ends among islands sorted by their middles: between the first two that are
/// stacked, at the largest step down.
IslandIterator endOfRow(IslandIterator begin, IslandIterator end)
{
    for (auto lower = begin + 1; lower != end; ++lower) {
        for (auto upper = lower; upper != begin;) {
            if (!areStacked(*--upper, *lower))
                continue;
            const auto stepTo = [](IslandIterator it) { return middleHeight(*it) - middleHeight(*(it - 1)); };
            auto best = lower;
            for (auto it = upper + 1; it != lower; ++it)
                best = stepTo(it) > stepTo(best) ? it : best;
            return best;
        }
    }
    return end;
}

void sortForReading(std::vector<PixelRect> &islands)
{
    std::ranges::sort(islands, {}, &PixelRect::y);
    for (auto row = islands.begin(); row != islands.end();) {
        // No row crosses a line that no island crosses. Between such lines, rows may interlock.
        auto bandEnd = row;
        for (int bottom = row->y + 1; bandEnd != islands.end() && bandEnd->y < bottom; ++bandEnd)
            bottom = std::max(bottom, bandEnd->y + bandEnd->height);
        std::ranges::sort(row, bandEnd, {}, [](PixelRect rect) { return std::pair(middleHeight(rect), rect.x); });
        while (row != bandEnd) {
            const auto rowEnd = endOfRow(row, bandEnd);
            std::ranges::sort(row, rowEnd, {}, &PixelRect::x);
            row = rowEnd;
        }
    }
}

} // namespace

std::vector<PixelRect> findIslands(const QImage &image, const Islands &islands, PixelRect region,
                                   const Progress &progress)
{
    const Pixels pixels(image, region);
    const Silhouette silhouette(pixels, islands.threshold, progress.part(0, 2));
    std::optional<std::vector<PixelRect>> found = silhouette.patches(islands.join, progress.part(1, 2));
    if (!found) {
        fail(Text::tr("there are more than %1 islands: raise the threshold, or join pieces that lie further apart")
                 .arg(limits::frames));
    }
    for (PixelRect &rect : *found) {
        rect.x += pixels.region().x;
        rect.y += pixels.region().y;
    }
    sortForReading(*found);
    return std::move(*found);
}

} // namespace fliptween
