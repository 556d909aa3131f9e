#pragma once

#include "authoring/files/progress.h"
#include "runtime/model/sprites.h"

#include <QImage>

namespace fliptween {

struct Guess {
    /// A grid's margin counts from the corner of the region.
    CutMethod method;
    /// How many frames it gives.
    int frames = 0;
    /// Its probability over that of the best guess: 1 for the best, down to 0.
    double odds = 1;
};

struct Detection {
    /// The best first. There are at most six, and none only if the region is blank.
    std::vector<Guess> guesses;
    /// False if a runner-up is nearly as good as the best.
    bool isSure = true;
};

struct DetectionHints {
    /// It may hold a size, as `Run (32x32).png` does.
    QString fileName = {};
    /// The cell of the character's other sheets.
    std::optional<PixelPair> cell = {};
};

/// Ways to cut a region of an ARGB32 image whose background is transparent. Throws Cancelled.
Detection detectCuts(const QImage &image, PixelRect region, const DetectionHints &hints = {},
                     const Progress &progress = {});

} // namespace fliptween
