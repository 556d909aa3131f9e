#pragma once

#include "authoring/export/export.h"
#include "authoring/export/pack.h"

#include <QImage>

#include <map>

namespace fliptween {

/// Pixels of a sheet, to be turned upright.
struct SpritePicture {
    QImage sheet;
    PixelRect rect;
    Rotation rotated = Rotation::None;

    /// By which reading of an image they are, and not by its pixels.
    bool operator==(const SpritePicture &other) const
    {
        return sheet.cacheKey() == other.sheet.cacheKey() && rect == other.rect && rotated == other.rotated;
    }
};

/// Sprites on pages for a game.
struct PackedSprites {
    std::vector<SpritePicture> pictures;
    Packing packing;
    /// A PNG file for each page.
    std::vector<QByteArray> pages;
};

/// What exports that are repeated keep from one time to the next, so that unchanged art is not packed again.
/// One export at a time.
struct ExportCache {
    /// All that a format which holds only art reads.
    struct Art {
        std::vector<Sheet> sheets;
        std::vector<Clip> clips;
        std::vector<qint64> readings;
        bool isPixelArt = false;
        ExportOptions options;

        bool operator==(const Art &) const = default;
    };

    /// The most recently used last.
    std::vector<std::shared_ptr<const PackedSprites>> packed;
    /// By output: what it was last written from, and its warnings.
    std::map<QString, std::pair<Art, QStringList>> artOutputs;
};

} // namespace fliptween
