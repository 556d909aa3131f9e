#pragma once

#include "authoring/files/text.h"
#include "runtime/model/limits.h"

#include <QFileInfo>

// What all the readers of art need.

namespace fliptween {

/// Of a picture that a reader draws on: 8192 × 8192.
inline constexpr qint64 mostCanvasPixels = qint64(1) << 26;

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

/// The file's name without its extension, and never empty.
inline std::string artNameOf(const QString &file)
{
    const QString name = QFileInfo(file).completeBaseName();
    return name.isEmpty() ? "sprite" : name.toStdString();
}

inline void checkFrameCount(std::size_t count)
{
    if (count > limits::frames)
        fail(Text::tr("it has more than %1 frames").arg(limits::frames));
}

} // namespace fliptween
