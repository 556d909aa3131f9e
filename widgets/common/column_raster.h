#pragma once

#include <QImage>
#include <QPolygonF>

namespace fliptween {

/// Draws graphs straight into an image, a column of pixels at a time. It is for crowds of curves
/// and keys, where a QPainter is many times too slow. Places are in the image's logical pixels.
class ColumnRaster {
public:
    /// `image` has 32 bits a pixel, opaque or premultiplied, and outlives this.
    explicit ColumnRaster(QImage &image);

    /// A thin line through points whose x never falls. Each column is filled from the lowest to
    /// the highest y within it, so a spike shows however narrow it is.
    void drawGraph(const QPolygonF &points, const QColor &color);
    /// A square of 3 pixels.
    void drawDot(QPointF at, QRgb premultiplied);

private:
    void fillColumn(int x, double top, double bottom, QRgb color);

    QRgb *m_pixels;
    QSize m_size;
    double m_scale;
};

} // namespace fliptween
