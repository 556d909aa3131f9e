#pragma once

#include <array>
#include <cstddef>

namespace fliptween {

/// What speaks for or against a way to cut a sheet. docs/detection.md gives the reasoning.
/// A "strip" is a column or a row of cells.
enum class Clue {
    // Of one axis. A grid has the sum of its two.
    Divided,     ///< There is more than one drawn strip.
    Framed,      ///< A margin or a spacing makes the cells fit.
    Padded,      ///< The cells end early, in a size that is a power of two.
    Loose,       ///< The cells end early, for no known reason.
    Gaps,        ///< The size of the margin and spacing.
    LostInk,     ///< Ink outside the cells.
    CutInk,      ///< Ink that the cuts pass through.
    Valleys,     ///< How unlikely it is that cuts lie so well by chance.
    Seams,       ///< Colours change at the cuts more than beside them, as where tiles touch.
    Waists,      ///< Clean cuts or seams would divide the strips again, into equal masses.
    Rhythm,      ///< The strips have their edges at the same places.
    FinerRhythm, ///< So have their halves or their thirds.
    EmptyStrips, ///< The share of strips that are blank though later ones are drawn.
    Alternation, ///< Odd and even strips differ in colours or in mass, as the halves of a figure do.
    Echo,        ///< Edges recur one pitch away, more than at other distances.
    SharpEcho,   ///< They recur better at the pitch than just beside it.
    NearMiss,    ///< They recur better just beside it.
    FinerEcho,   ///< They recur at a fraction of the pitch.
    RoundSize,   ///< The cell's side is a multiple of 8.
    PowerSize,   ///< It is a power of two.
    Tiny,        ///< It is under 12.
    // Of a grid.
    BothWays,   ///< There are several columns and several rows.
    OneSided,   ///< There are, but only one axis has an echo to speak of.
    Square,     ///< The cells are square.
    Tall,       ///< The logarithm of their height over their width, if positive.
    Wide,       ///< The other way round.
    SameGaps,   ///< Both axes have the same margin and spacing, not 0.
    OtherGaps,  ///< They differ in margin or spacing.
    Straddling, ///< The share of the patches that cuts pass through.
    Crowding,   ///< The share of a cell's patches beside its largest.
    Company,    ///< The logarithm of their number, each counting by its size.
    Unevenness, ///< The spread of the figures' sizes.
    Holes,      ///< The share of cells that are blank though later ones in their row are drawn.
    Wandering,  ///< How far figures stray from a common place in their cells.
    Drift,      ///< How far that place moves from the first strip to the last.
    OffCentre,  ///< How far it is from the middle.
    Hinted,     ///< The file's name or its siblings suggest this cell.
    // Of islands.
    Irregular,  ///< Always 1.
    Variety,    ///< The spread of their sizes.
    Sparseness, ///< How little of the sheet their bounds cover.
    Count
};

/// How strongly each clue is present: 0 for not at all, and about 1 for plainly.
class Evidence {
public:
    double &operator[](Clue clue) { return m_amounts[static_cast<std::size_t>(clue)]; }
    double operator[](Clue clue) const { return m_amounts[static_cast<std::size_t>(clue)]; }

    Evidence &operator+=(const Evidence &other)
    {
        for (std::size_t i = 0; i < m_amounts.size(); ++i)
            m_amounts[i] += other.m_amounts[i];
        return *this;
    }

    /// The natural logarithm of the odds, up to a constant.
    double score() const;

private:
    std::array<double, static_cast<std::size_t>(Clue::Count)> m_amounts = {};
};

} // namespace fliptween
