#pragma once

#include "authoring/slice/silhouette.h"

#include <unordered_map>

namespace fliptween {

/// How much a sheet resembles itself when shifted along one axis, from a fixed sample of its ink.
class Autocorrelation {
public:
    struct Sample {
        /// The position on the axis, and at right angles to it.
        int along = 0;
        int across = 0;
        QRgb color = 0;
        /// The colour one pixel back along the axis.
        QRgb before = 0;
    };

    /// `drawn` is of `pixels`, and not blank. The ink lies from `begin` up to `end` on the axis.
    Autocorrelation(const Pixels &pixels, const Silhouette &drawn, Qt::Orientation orientation, int begin, int end);

    /// From 0 to 1: the share of edges that have an edge `distance` pixels away. One between like colours
    /// counts most.
    double at(int distance);
    const std::vector<Sample> &inkSamples() const { return m_ink; }

private:
    /// Transparent outside the sheet.
    QRgb colorAt(int along, int across) const;
    Sample sampleAt(int along, int across) const;
    void sampleEdges();

    Pixels m_pixels;
    Qt::Orientation m_orientation;
    int m_begin;
    int m_end;
    std::vector<Sample> m_ink;
    std::vector<Sample> m_edges;
    std::unordered_map<int, double> m_known;
};

} // namespace fliptween
