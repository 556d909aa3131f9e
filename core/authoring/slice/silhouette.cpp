#include "authoring/slice/silhouette.h"

#include "runtime/model/limits.h"

#include <bit>

namespace fliptween {
namespace {

/// Most labels end up merged into others, so there may be more of them than frames.
constexpr std::size_t mostLabels = 64 * limits::frames;

/// A bit for each of up to 32 pixels, in a form that compilers turn into vector instructions.
std::uint32_t drawnBits(const QRgb *pixels, int count, int threshold)
{
    static constexpr auto bitOf = [] {
        std::array<std::uint32_t, 32> bits = {};
        for (std::size_t i = 0; i < bits.size(); ++i)
            bits[i] = 1U << i;
        return bits;
    }();
    std::uint32_t bits = 0;
    for (std::size_t i = 0; i < static_cast<std::size_t>(count); ++i)
        bits |= bitOf[i] & (0U - static_cast<std::uint32_t>(qAlpha(pixels[i]) > threshold));
    return bits;
}

/// Disjoint sets of runs, each with its bounds.
class Labels {
public:
    static constexpr std::size_t none = SIZE_MAX;

    std::size_t count() const { return m_labels.size(); }

    /// Merges two sets, and returns the root of the result. `root` is a root, or `none`.
    std::size_t unite(std::size_t root, std::size_t label)
    {
        while (m_labels[label].parent != label)
            label = m_labels[label].parent = m_labels[m_labels[label].parent].parent;
        if (root == none || root == label)
            return label;
        const auto [older, newer] = std::minmax(root, label);
        m_labels[newer].parent = older;
        return add(older, m_labels[newer].bounds);
    }

    /// Grows the bounds of a set, or starts a set if `root` is `none`. Returns its root.
    std::size_t add(std::size_t root, PixelRect bounds)
    {
        if (root == none)
            return m_labels.emplace_back(Label{m_labels.size(), bounds}).parent;
        m_labels[root].bounds = boundsOfBoth(m_labels[root].bounds, bounds);
        return root;
    }

    std::vector<PixelRect> bounds() const
    {
        std::vector<PixelRect> all;
        for (std::size_t i = 0; i < m_labels.size(); ++i) {
            if (m_labels[i].parent == i)
                all.push_back(m_labels[i].bounds);
        }
        return all;
    }

private:
    struct Label {
        std::size_t parent;
        PixelRect bounds;
    };

    std::vector<Label> m_labels;
};

/// A run of columns whose lowest drawn pixel so far is in row `y`. The next row need only be compared
/// with these, as higher pixels that are near enough have the same label already.
struct LowestRun {
    int begin;
    int end;
    int y;
    std::size_t label;
};

/// Gives `out` the runs of `fresh`, and the parts of the runs of `old` that they do not cover. Runs
/// above row `top` are dropped. All three lists go from left to right.
void overlayRuns(const std::vector<LowestRun> &old, const std::vector<LowestRun> &fresh, int top,
                 std::vector<LowestRun> &out)
{
    out.clear();
    auto next = fresh.begin();
    int covered = 0;
    for (const LowestRun &lowest : old) {
        if (lowest.y < top)
            continue;
        const auto showUpTo = [&](int end) {
            if (const int begin = std::max(lowest.begin, covered); begin < end)
                out.push_back({begin, end, lowest.y, lowest.label});
        };
        for (; next != fresh.end() && next->begin < lowest.end; ++next) {
            showUpTo(next->begin);
            out.push_back(*next);
            covered = next->end;
        }
        showUpTo(lowest.end);
    }
    out.insert(out.end(), next, fresh.end());
}

/// Merges each rectangle into a larger one that holds most of it, as that frame would show it anyway.
std::vector<PixelRect> absorbInner(std::vector<PixelRect> rects)
{
    PixelRect all;
    for (const PixelRect &rect : rects)
        all = boundsOfBoth(all, rect);
    // What holds most of a rectangle holds its centre, so only the centre's tile is searched.
    constexpr int tile = 64;
    const int across = all.width / tile + 1;
    const auto tileAt = [across](int x, int y) { return static_cast<std::size_t>(std::int64_t{y} * across + x); };

    std::ranges::stable_sort(rects, std::greater(), areaOf);
    std::vector<std::vector<std::size_t>> tiles(tileAt(0, all.height / tile + 1));
    std::vector<PixelRect> kept;
    for (const PixelRect &rect : rects) {
        const auto &near = tiles[tileAt((rect.x + rect.width / 2) / tile, (rect.y + rect.height / 2) / tile)];
        const auto host = std::ranges::find_if(
            near, [&](std::size_t i) { return 2 * areaOf(commonPart(kept[i], rect)) > areaOf(rect); });
        if (host != near.end()) {
            kept[*host] = boundsOfBoth(kept[*host], rect);
            continue;
        }
        for (int y = rect.y / tile; y <= (rect.y + rect.height) / tile; ++y) {
            for (int x = rect.x / tile; x <= (rect.x + rect.width) / tile; ++x)
                tiles[tileAt(x, y)].push_back(kept.size());
        }
        kept.push_back(rect);
    }
    return kept;
}

} // namespace

Pixels::Pixels(const QImage &image, PixelRect region)
    : m_region(commonPart(region, {0, 0, image.width(), image.height()})), m_stride(image.bytesPerLine() / 4)
{
    if (areaOf(m_region) == 0)
        m_region = {};
    else
        m_corner = reinterpret_cast<const QRgb *>(image.constScanLine(m_region.y)) + m_region.x;
}

Silhouette::Silhouette(const Pixels &pixels, int threshold, const Progress &progress)
{
    std::vector<Run> runs;
    for (int y = 0; y < pixels.height(); ++y) {
        progress.report(y, pixels.height());
        runs.clear();
        bool isInside = false;
        for (int x = 0; x < pixels.width(); x += 32) {
            const std::uint32_t bits = drawnBits(pixels.row(y) + x, std::min(32, pixels.width() - x), threshold);
            for (std::uint32_t changes = bits ^ (bits << 1U | (isInside ? 1U : 0U)); changes != 0;
                 changes &= changes - 1) {
                const int at = x + std::countr_zero(changes);
                if (isInside)
                    runs.back().end = at;
                else
                    runs.push_back({at, pixels.width()});
                isInside = !isInside;
            }
        }
        for (const Run &run : runs)
            m_area += run.end - run.begin;
        m_rows.push_back(runs);
    }
}

std::optional<std::vector<PixelRect>> Silhouette::patches(int join, const Progress &progress) const
{
    Labels labels;
    std::vector<LowestRun> above;
    std::vector<LowestRun> fresh;
    std::vector<LowestRun> spare;
    for (int y = 0; y < height(); ++y) {
        progress.report(y, height());
        fresh.clear();
        for (const Run &run : row(y)) {
            if (!fresh.empty() && run.begin - fresh.back().end <= join)
                fresh.back().end = run.end;
            else
                fresh.push_back({run.begin, run.end, y, Labels::none});
        }
        auto first = above.begin();
        for (LowestRun &run : fresh) {
            while (first != above.end() && run.begin - first->end > join)
                ++first;
            for (auto lowest = first; lowest != above.end() && lowest->begin - run.end <= join; ++lowest)
                run.label = labels.unite(run.label, lowest->label);
            run.label = labels.add(run.label, {run.begin, y, run.end - run.begin, 1});
        }
        if (labels.count() > mostLabels)
            return {};
        overlayRuns(above, fresh, y - join, spare);
        above.swap(spare);
    }

    std::vector<PixelRect> found = labels.bounds();
    // Bounds that grew may now hold others.
    for (std::size_t before = 0; before != found.size();) {
        progress.report(1, 1);
        before = found.size();
        found = absorbInner(std::move(found));
    }
    if (found.size() > limits::frames)
        return {};
    return found;
}

} // namespace fliptween
