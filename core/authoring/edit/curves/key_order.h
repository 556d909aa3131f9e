#pragma once

#include "authoring/edit/curves/eases.h"
#include "authoring/edit/rounding.h"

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

/// Each key's time becomes shift.x + scale.x × time, and likewise its value if that is a number.
inline void remapKeys(std::vector<Key> &keys, Vec2 scale, Vec2 shift)
{
    for (Key &key : keys) {
        key.time = snapToDecimal(shift.x + scale.x * key.time);
        if (kindOf(key.value) == ValueKind::Number)
            key.value = snapToDecimal(shift.y + scale.y * key.number());
        for (std::optional<Vec2> *handle : {&key.in, &key.out}) {
            if (*handle)
                *handle = Vec2{(*handle)->x * scale.x, (*handle)->y * scale.y};
        }
        if (scale.x < 0)
            std::swap(key.in, key.out);
    }
    if (scale.x < 0)
        reverseOrder(keys);
}

} // namespace fliptween::edit
