#pragma once

#include "authoring/files/text.h"
#include "runtime/model/limits.h"

// What all the readers of art need.

namespace fliptween {

/// Runs `read`, and puts `place` before the message of an Error that it throws.
template<class Read>
auto readingIn(const QString &place, const Read &read)
{
    try {
        return read();
    } catch (const Error &error) {
        fail(place, qString(error.what()));
    }
}

inline void checkFrameCount(std::size_t count)
{
    if (count > limits::frames)
        fail(Text::tr("it has more than %1 frames").arg(limits::frames));
}

} // namespace fliptween
