#pragma once

#include "authoring/files/progress.h"
#include "authoring/render/images.h"
#include "runtime/model/sprites.h"

#include <QImage>

namespace fliptween {

/// A part of an ARGB32 image, which must outlive it. Positions count from the part's corner.
class Pixels {
public:
    /// What lies outside the image is left out.
    Pixels(const QImage &image, PixelRect region);

    PixelRect region() const { return m_region; }
    int width() const { return m_region.width; }
    int height() const { return m_region.height; }
    const QRgb *row(int y) const { return m_corner + y * m_stride; }
    QRgb at(int x, int y) const { return row(y)[x]; }

private:
    PixelRect m_region;
    const QRgb *m_corner = nullptr;
    std::ptrdiff_t m_stride = 0;
};

/// The `colorDistance` from which two colours are plainly different.
inline constexpr int plainContrast = 48;

inline std::int64_t areaOf(PixelRect rect)
{
    return std::int64_t{rect.width} * rect.height;
}

inline PixelRect commonPart(PixelRect a, PixelRect b)
{
    const int x = std::max(a.x, b.x);
    const int y = std::max(a.y, b.y);
    return {x, y, std::max(0, std::min(a.x + a.width, b.x + b.width) - x),
            std::max(0, std::min(a.y + a.height, b.y + b.height) - y)};
}

inline PixelRect boundsOfBoth(PixelRect a, PixelRect b)
{
    const int x = std::min(a.x, b.x);
    const int y = std::min(a.y, b.y);
    return {x, y, std::max(a.x + a.width, b.x + b.width) - x, std::max(a.y + a.height, b.y + b.height) - y};
}

/// Which pixels are drawn, as runs along each row.
class Silhouette {
public:
    /// From `begin` up to, not including, `end`.
    struct Run {
        int begin = 0;
        int end = 0;
    };

    /// Of the pixels whose alpha is above `threshold`. Throws Cancelled.
    Silhouette(const Pixels &pixels, int threshold, const Progress &progress = {});

    int height() const { return static_cast<int>(m_rows.size()); }
    const std::vector<Run> &row(int y) const { return m_rows[static_cast<std::size_t>(y)]; }

    /// How many pixels are drawn.
    std::int64_t area() const { return m_area; }

    /// The bounds of the patches, in no order; nothing if there are more than a sheet may have frames.
    /// Pixels with at most `join` blank ones between them, across and down, are in one patch. So are
    /// patches of which one has most of its bounds inside the other's. Throws Cancelled.
    std::optional<std::vector<PixelRect>> patches(int join, const Progress &progress = {}) const;

private:
    std::vector<std::vector<Run>> m_rows;
    std::int64_t m_area = 0;
};

} // namespace fliptween
