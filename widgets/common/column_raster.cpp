#include "widgets/common/column_raster.h"

#include <QColor>

namespace fliptween {
namespace {

/// All four channels times `share` / 256, two at a time.
inline QRgb scaled(QRgb color, unsigned share)
{
    return (((color & 0xff00ff) * share >> 8) & 0xff00ff) | (((color >> 8) & 0xff00ff) * share & 0xff00ff00);
}

inline void blend(QRgb &pixel, QRgb premultiplied)
{
    pixel = premultiplied + scaled(pixel, 256 - (premultiplied >> 24));
}

} // namespace

ColumnRaster::ColumnRaster(QImage &image)
    : m_pixels(reinterpret_cast<QRgb *>(image.bits())), m_size(image.size()), m_scale(image.devicePixelRatio())
{}

void ColumnRaster::fillColumn(int x, double top, double bottom, QRgb color)
{
    top = std::max(0.0, top - m_scale / 2);
    bottom = std::min(m_size.height() - 1e-6, bottom + m_scale / 2);
    if (x < 0 || x >= m_size.width() || top >= bottom)
        return;
    const auto covered = [color](double share) { return scaled(color, static_cast<unsigned>(256 * share)); };
    const auto first = static_cast<qsizetype>(top);
    const auto last = static_cast<qsizetype>(bottom);
    const qsizetype stride = m_size.width();
    QRgb *column = m_pixels + x;
    blend(column[first * stride], covered(std::min(bottom, static_cast<double>(first + 1)) - top));
    for (qsizetype y = first + 1; y < last; ++y)
        blend(column[y * stride], color);
    if (last > first)
        blend(column[last * stride], covered(bottom - static_cast<double>(last)));
}

void ColumnRaster::drawGraph(const QPolygonF &points, const QColor &color)
{
    if (points.isEmpty())
        return;
    const QRgb ink = qPremultiply(color.rgba());
    QPointF from = points.front() * m_scale;
    int column = static_cast<int>(std::floor(from.x()));
    double top = from.y();
    double bottom = from.y();
    for (const QPointF point : points) {
        const QPointF to = point * m_scale;
        for (; to.x() >= column + 1; ++column) {
            const double edge = from.y() + (to.y() - from.y()) * (column + 1 - from.x()) / (to.x() - from.x());
            fillColumn(column, std::min(top, edge), std::max(bottom, edge), ink);
            top = bottom = edge;
        }
        top = std::min(top, to.y());
        bottom = std::max(bottom, to.y());
        from = to;
    }
    fillColumn(column, top, bottom, ink);
}

void ColumnRaster::drawDot(QPointF at, QRgb premultiplied)
{
    const int side = qRound(3 * m_scale);
    const QPointF corner = at * m_scale - QPointF(side - 1, side - 1) / 2;
    if (corner.x() < 0 || corner.y() < 0 || corner.x() + side > m_size.width() || corner.y() + side > m_size.height())
        return;
    QRgb *row = m_pixels + static_cast<qsizetype>(corner.y()) * m_size.width() + static_cast<qsizetype>(corner.x());
    for (int y = 0; y < side; ++y, row += m_size.width()) {
        for (int x = 0; x < side; ++x)
            blend(row[x], premultiplied);
    }
}

} // namespace fliptween
