#include "authoring/export/pack.h"

#include <algorithm>
#include <cmath>
#include <span>

namespace {

/// In place of qsort, whose order among equal rectangles differs from one system to the next.
template<class Rect>
void stableSort(Rect *rects, int count, std::size_t /*size*/, int (*compare)(const void *, const void *))
{
    std::stable_sort(rects, rects + count, [compare](const Rect &a, const Rect &b) { return compare(&a, &b) < 0; });
}

} // namespace

#define STBRP_SORT stableSort
#define STBRP_STATIC
#define STB_RECT_PACK_IMPLEMENTATION
#include <stb_rect_pack.h>

namespace fliptween {

Packing pack(const std::vector<QSize> &sizes, int gap, int side)
{
    Packing result;
    result.spots.resize(sizes.size());
    std::vector<stbrp_rect> left;
    left.reserve(sizes.size());
    for (const QSize size : sizes)
        left.push_back({static_cast<int>(left.size()), size.width() + gap, size.height() + gap, 0, 0, 0});

    while (!left.empty()) {
        // Those too large for a page wait, so that they enlarge no page but their own.
        const auto large = std::ranges::stable_partition(
            left, [&](const stbrp_rect &rect) { return std::max(rect.w, rect.h) <= side + gap; });
        const std::span batch(left.begin(), large.size() == left.size() ? left.end() : large.begin());
        double area = 0;
        QSize largest(0, 0);
        for (const stbrp_rect &rect : batch) {
            area += static_cast<double>(rect.w) * rect.h;
            largest = largest.expandedTo({rect.w, rect.h});
        }
        const int width =
            std::max(largest.width(), static_cast<int>(std::min<double>(side + gap, std::sqrt(area) * 1.2)));
        std::vector<stbrp_node> nodes(static_cast<std::size_t>(width));
        stbrp_context context{};
        stbrp_init_target(&context, width, std::max(largest.height(), side + gap), nodes.data(), width);
        stbrp_setup_heuristic(&context, STBRP_HEURISTIC_Skyline_BL_sortHeight);
        stbrp_pack_rects(&context, batch.data(), static_cast<int>(batch.size()));

        QSize used(0, 0);
        for (const stbrp_rect &rect : left) {
            if (rect.was_packed != 0) {
                result.spots[static_cast<std::size_t>(rect.id)] = {result.pages.size(), {rect.x, rect.y}};
                used = used.expandedTo({rect.x + rect.w - gap, rect.y + rect.h - gap});
            }
        }
        result.pages.push_back(used);
        std::erase_if(left, [](const stbrp_rect &rect) { return rect.was_packed != 0; });
    }
    return result;
}

} // namespace fliptween
