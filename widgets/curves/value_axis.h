#pragma once

#include "widgets/curves/plot.h"

namespace fliptween {

/// Gives each plot its map to y. Curves are scaled to lie from -1 to 1, each alone or all
/// together, and the view pans and zooms over that. A scale is kept while it still suits its
/// curve, so that the picture holds still through small edits.
class ValueAxis {
public:
    /// With `frozen`, new curves get a scale and the others keep theirs.
    void place(std::vector<Plot> &plots, const Project &project, bool normalise, bool frozen, int height);

    void reset();
    void pan(double pixels);
    void zoom(double y, double factor);
    /// Fills the view with what lies between these two y now.
    void fit(double top, double bottom);

private:
    struct Scale {
        double middle = 0;
        double half = 0;
        /// The half-height of the curve that it was made for.
        double fitted = 0;
    };

    static void update(Scale &scale, std::pair<double, double> range, double usualHalf, bool frozen);
    double pixelsPerUnit() const;

    /// The scale that all curves share is stored under the null id.
    std::map<TrackId, Scale> m_scales;
    double m_centre = 0;
    double m_zoom = 1;
    int m_height = 1;
};

} // namespace fliptween
