#pragma once

#include "authoring/import/formats/common/timeline.h"

#include <functional>

// Aseprite lists the tags, layers and slices of all sprites on a sheet one sprite after another,
// and does not say where each sprite's part ends.

namespace fliptween {

struct Owners {
    /// The index of a sprite for each item.
    std::vector<std::size_t> sprites;
    /// Whether other owners would fit as well.
    bool isGuess = false;
};

/// Whether one sprite could list these tags in this order, which is by their first frames and then the longest first.
bool isTagOrderOfOneSprite(const std::vector<Timeline::Range> &tags);

/// `fits` says whether a tag can be a sprite's, by their indexes. Nothing if no owners fit.
std::optional<Owners> ownersOfTags(const std::vector<Timeline::Range> &tags, std::size_t spriteCount,
                                   const std::function<bool(std::size_t, std::size_t)> &fits);

/// For layers or slices. A name that comes again starts the next sprite's. If that does not give every
/// sprite a part, all go to the first sprite, as a guess.
Owners ownersOfNames(const QStringList &names, std::size_t spriteCount);

} // namespace fliptween
