#pragma once

#include <QPoint>
#include <QSize>

#include <vector>

namespace fliptween {

struct Packing {
    struct Spot {
        std::size_t page = 0;
        QPoint position;
    };

    std::vector<QSize> pages;
    /// One for each size given.
    std::vector<Spot> spots;
};

/// Places rectangles `gap` pixels apart, on pages of at most `side` pixels each way, or the size
/// of the largest rectangle if that is more.
Packing pack(const std::vector<QSize> &sizes, int gap, int side);

} // namespace fliptween
