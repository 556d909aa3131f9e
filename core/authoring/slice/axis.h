#pragma once

#include "authoring/slice/echoes.h"
#include "authoring/slice/strips.h"

namespace fliptween {

/// Weighs the ways to cut a sheet along one axis.
class SheetAxis {
public:
    SheetAxis(const Pixels &pixels, const Silhouette &drawn, Heading heading, Profile profile);

    const Profile &profile() const { return m_profile; }

    /// The most promising ways, the undivided axis, and all that have one of `hintedCells`.
    /// Throws Cancelled.
    std::vector<Strips> shortlist(const std::vector<int> &hintedCells, const Progress &progress);

    /// `strips`, with all their evidence.
    Strips weighed(Strips strips);

private:
    void weighProfile(Strips &strips) const;
    void weighEchoes(Strips &strips);

    Profile m_profile;
    Echoes m_echoes;
};

} // namespace fliptween
