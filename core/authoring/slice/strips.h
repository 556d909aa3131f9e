#pragma once

#include "authoring/slice/clues.h"
#include "authoring/slice/profile.h"

namespace fliptween {

/// One axis of a grid: its columns, or its rows.
struct Strips {
    /// Why the cells end where they do.
    enum class Fit {
        /// They divide the sheet.
        Even,
        /// They divide it with a margin or a spacing.
        Spaced,
        /// The rest is blank, up to a power of two.
        Padded,
        /// The rest is blank.
        Loose,
        /// They would divide a sheet that had one more pixel.
        Short
    };

    int cell = 0;
    int margin = 0;
    int spacing = 0;
    Fit fit = Fit::Even;
    Evidence evidence = {};

    int pitch() const { return cell + spacing; }
    int start(int strip) const { return margin + strip * pitch(); }
    /// How many strips there are, up to the last drawn one.
    int count(const Profile &profile) const;
    /// The share of the ink that lies in no strip.
    double lostInk(const Profile &profile) const;
    /// The mean of `Profile::severed` over the cuts between the strips.
    double cutInk(const Profile &profile) const;
};

/// How `strips` would fit the sheet, whatever their own `fit` says.
Strips::Fit fitOf(const Strips &strips, const Profile &profile);

/// Every way to lay strips of this pitch that loses next to no ink. Unless they divide the sheet
/// evenly, their cuts must be fairly clean too.
std::vector<Strips> stripsOfPitch(const Profile &profile, int pitch);

/// The ways to lay cells of a known size, with the small gaps that tools leave.
std::vector<Strips> stripsOfCell(const Profile &profile, int cell);

/// The same strips with the blank lines between solid tiles as spacing, or unchanged if the tiles
/// are not solid.
Strips tightened(const Strips &strips, const Profile &profile);

} // namespace fliptween
