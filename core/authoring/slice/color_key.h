#pragma once

#include "authoring/slice/background.h"

namespace fliptween {

enum class Compression { Lossless, Lossy };

/// The background of an ARGB32 image, if making it transparent would take no art with it. In doubt there is
/// none, as a background that stays is seen and mended, and a hole in the art may go unnoticed.
std::optional<Background> findColorKey(const QImage &image, Compression compression);

} // namespace fliptween
