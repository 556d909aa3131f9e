#pragma once

#include "authoring/slice/autocorrelation.h"
#include "authoring/slice/strips.h"

namespace fliptween {

/// Weighs the ways to cut a sheet along one axis.
class SheetAxis {
public:
    SheetAxis(const Pixels &pixels, const Silhouette &drawn, Qt::Orientation orientation, Profile profile);

    const Profile &profile() const { return m_profile; }

    /// The best-scoring ways to cut it, the undivided axis, and every way whose cell is in `hintedCells`.
    /// Throws Cancelled.
    std::vector<Strips> shortlist(const std::vector<int> &hintedCells, const Progress &progress);

    /// `strips`, with all their evidence.
    Strips weighed(Strips strips);

private:
    void weighProfile(Strips &strips) const;
    void weighCorrelation(Strips &strips);

    Profile m_profile;
    Autocorrelation m_autocorrelation;
};

} // namespace fliptween
