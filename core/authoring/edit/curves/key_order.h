#pragma once

#include "authoring/edit/curves/eases.h"

namespace fliptween::edit {

/// After their times were mirrored: each segment's ease goes to the key that now starts it.
inline void reverseOrder(std::vector<Key> &keys)
{
    std::ranges::reverse(keys);
    const Ease onward = keys.front().ease;
    for (std::size_t i = 0; i + 1 < keys.size(); ++i)
        keys[i].ease = reversedEase(keys[i + 1].ease);
    keys.back().ease = onward;
}

} // namespace fliptween::edit
