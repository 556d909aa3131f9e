#pragma once

#include "authoring/slice/silhouette.h"

#include <unordered_map>

namespace fliptween {

enum class Heading { Across, Down };

/// How much a sheet resembles itself when shifted along one axis, from a fixed sample of its ink.
class Echoes {
public:
    struct Sample {
        /// On the axis, and at right angles to it.
        int along = 0;
        int aside = 0;
        QRgb color = 0;
        /// One step back along the axis.
        QRgb before = 0;
    };

    /// `drawn` is of `pixels`, and not blank. The ink lies from `begin` up to `end` on the axis.
    Echoes(const Pixels &pixels, const Silhouette &drawn, Heading heading, int begin, int end);

    /// From 0 to 1: how many edges meet an edge `distance` pixels away, best between like colours.
    double at(int distance);
    const std::vector<Sample> &inkSamples() const { return m_ink; }

private:
    /// Transparent outside the sheet.
    QRgb colorAt(int along, int aside) const;
    Sample sampleAt(int along, int aside) const;
    void sampleEdges();

    Pixels m_pixels;
    Heading m_heading;
    int m_begin;
    int m_end;
    std::vector<Sample> m_ink;
    std::vector<Sample> m_edges;
    std::unordered_map<int, double> m_known;
};

} // namespace fliptween
