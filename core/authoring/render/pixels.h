#pragma once

#include <QImage>

#include <span>

// Every image here has 32 bits a pixel, with alpha. None goes through a painter, which would
// premultiply it and so change its faint pixels.

namespace fliptween {

inline std::span<const QRgb> rowOf(const QImage &image, int y)
{
    return {reinterpret_cast<const QRgb *>(image.constScanLine(y)), static_cast<std::size_t>(image.width())};
}

/// Around the places where `test` holds for the pixels of two images of one size. Null if there are none.
template<class Test>
QRect boundsWhere(const QImage &first, const QImage &second, Test test)
{
    QRect bounds;
    for (int y = 0; y < first.height(); ++y) {
        const auto a = rowOf(first, y);
        const auto b = rowOf(second, y);
        std::size_t left = 0;
        std::size_t right = a.size();
        while (left < right && !test(a[left], b[left]))
            ++left;
        while (left < right && !test(a[right - 1], b[right - 1]))
            --right;
        if (left < right)
            bounds |= QRect(static_cast<int>(left), y, static_cast<int>(right - left), 1);
    }
    return bounds;
}

/// Around the pixels that are not wholly clear.
inline QRect visibleBounds(const QImage &image)
{
    return boundsWhere(image, image, [](QRgb pixel, QRgb) { return qAlpha(pixel) != 0; });
}

/// Copies `piece` to `position`, and repeats its edge outwards for `extrusion` pixels, or to the page's edge.
inline void stamp(QImage &page, const QImage &piece, QPoint position, int extrusion)
{
    const QRect inner(position, piece.size());
    const QRect outer = inner.adjusted(-extrusion, -extrusion, extrusion, extrusion) & page.rect();
    for (int y = outer.top(); y <= outer.bottom(); ++y) {
        const auto row = rowOf(piece, std::clamp(y - inner.top(), 0, piece.height() - 1));
        QRgb *to = reinterpret_cast<QRgb *>(page.scanLine(y)) + outer.left();
        to = std::fill_n(to, inner.left() - outer.left(), row.front());
        to = std::ranges::copy(row, to).out;
        std::fill_n(to, outer.right() - inner.right(), row.back());
    }
}

} // namespace fliptween
