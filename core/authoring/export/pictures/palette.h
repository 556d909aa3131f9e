#pragma once

#include <QHash>
#include <QRgb>

#include <functional>
#include <vector>

namespace fliptween {

/// How many pixels have each opaque colour.
using ColorCounts = QHash<QRgb, int>;

struct Palette {
    std::vector<QRgb> colors;
    /// For each colour that was counted, the index of the nearest of `colors`.
    QHash<QRgb, int> indexes;
};

/// The counted colours themselves if there are at most `size`, which is from 1 to 256. Otherwise
/// those that `isPrecious` or that fill an area stay exact, the commonest first, and the others share
/// at least a sixteenth of the palette.
Palette choosePalette(const ColorCounts &counts, std::size_t size, const std::function<bool(QRgb)> &isPrecious);

} // namespace fliptween
