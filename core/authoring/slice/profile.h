#pragma once

#include "authoring/slice/silhouette.h"

namespace fliptween {

/// The projection profile of a sheet along one axis: sums over each of its columns, or over each of its rows.
/// The unit is one opaque pixel.
class Profile {
public:
    struct Line {
        double ink = 0;
        /// Ink that touches ink on the line before.
        double joined = 0;
        /// The part of `joined` whose colour differs from that on the line before.
        double seam = 0;
        /// `seam`, and the outlines between this line and the one before.
        double edges = 0;

        /// The ink that a cut before this line would pass through. Sprites and tiles that only touch differ
        /// in colour where they meet, so a seam hardly counts.
        double unbroken() const { return joined - 0.8 * seam; }
    };

    /// Along x, then along y. `drawn` is of `pixels`, and not blank. Throws Cancelled.
    static std::array<Profile, 2> measure(const Pixels &pixels, const Silhouette &drawn, const Progress &progress);

    int length() const { return static_cast<int>(m_lines.size()); }
    const Line &operator[](int line) const { return m_lines[static_cast<std::size_t>(line)]; }
    /// The ink of the lines from `begin` up to `end`, which may lie past the last.
    double ink(int begin, int end) const { return inkBefore(end) - inkBefore(begin); }
    double allInk() const { return m_inkBefore.back(); }
    /// The first drawn line, and one past the last, leaving out lines with next to no ink.
    int inkBegin() const { return m_inkBegin; }
    int inkEnd() const { return m_inkEnd; }
    /// How much of a typical figure a cut before `line` passes through, from 0 to 1.
    double severed(int line) const { return std::min(1.0, (*this)[line].unbroken() / m_typicalUnbroken); }

    /// The side of one pixel of art that was enlarged, or 1.
    int pixelSize() const { return m_pixelSize; }
    /// Every line is like the one before.
    bool isPlain() const;

private:
    explicit Profile(std::vector<Line> lines);

    double inkBefore(int line) const { return m_inkBefore[static_cast<std::size_t>(std::min(line, length()))]; }

    std::vector<Line> m_lines;
    std::vector<double> m_inkBefore;
    int m_inkBegin = 0;
    int m_inkEnd = 0;
    int m_pixelSize = 1;
    /// The mean of `Line::unbroken`, with each line counting by its ink.
    double m_typicalUnbroken = 1;
};

} // namespace fliptween
