#pragma once

#include "widgets/curves/plot.h"

#include <QImage>

namespace fliptween {

/// The picture of the curves behind the selected one. It is kept while they stay as they are, so
/// that a drag among a hundred curves repaints one.
class PlotLayer {
public:
    /// Makes the picture as large as `canvas`, and returns whether it has changed. `plots` point into `scene`.
    bool update(const QImage &canvas, std::span<const Plot> plots, const CompiledProject &scene, const TimeAxis &axis);
    /// Clear between the curves.
    const QImage &image() const { return m_image; }

private:
    QImage m_image;
    std::vector<Plot> m_plots;
    /// Keeps what they point into alive.
    CompiledProject m_scene;
    /// The times at x = 0 and x = 1.
    std::pair<double, double> m_times;
};

} // namespace fliptween
