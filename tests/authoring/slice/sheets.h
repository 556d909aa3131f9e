#pragma once

#include "runtime/model/sprites.h"
#include "tests/support/dice.h"

#include <QImage>
#include <QPainter>

namespace fliptween::test {

inline QColor anyColor(Dice &dice)
{
    return QColor::fromHsv(dice.roll(0, 359), 160, 200);
}

/// One pose of a figure in one piece that stands in `box`: a trunk, a head, and limbs that swing.
inline void drawWalker(QPainter &painter, QRectF box, QColor color, Dice &dice)
{
    const auto at = [&](double x, double y) { return box.topLeft() + QPointF(x * box.width(), y * box.height()); };
    const double bob = dice.roll(0, 8) / 100.0;
    const double stride = dice.roll(5, 30) / 100.0;
    painter.setPen(
        QPen(color.darker(), std::max(2.0, std::min(box.width(), box.height()) / 8), Qt::SolidLine, Qt::RoundCap));
    painter.drawLine(at(0.5, 0.6), at(0.5 - stride, 0.9));
    painter.drawLine(at(0.5, 0.6), at(0.5 + stride, 0.9));
    painter.drawLine(at(0.5, 0.45), at(0.6 + stride * 0.9, 0.5 - bob));
    painter.setPen(Qt::NoPen);
    QLinearGradient shading(at(0.3, 0.3), at(0.7, 0.7));
    shading.setStops({{0, color.lighter()}, {1, color}});
    painter.setBrush(shading);
    painter.drawRect(QRectF(at(0.3, 0.25 + bob), at(0.7, 0.7)));
    painter.setBrush(QColor(240, 200, 160));
    painter.drawEllipse(QRectF(at(0.25, 0.02 + bob), at(0.75, 0.36 + bob)));
}

inline QRect cellOf(const Grid &grid, int columns, int index)
{
    return {grid.margin.x + index % columns * (grid.cell.x + grid.spacing.x),
            grid.margin.y + index / columns * (grid.cell.y + grid.spacing.y), grid.cell.x, grid.cell.y};
}

/// Transparent, with the margin on all sides.
inline QImage blankSheet(const Grid &grid, int columns, int frames)
{
    const QRect last = cellOf(grid, columns, (frames + columns - 1) / columns * columns - 1);
    QImage image(last.right() + 1 + grid.margin.x, last.bottom() + 1 + grid.margin.y, QImage::Format_ARGB32);
    image.fill(0);
    return image;
}

/// Poses of one walker, in reading order.
inline QImage walkerSheet(const Grid &grid, int columns, int frames, Dice &dice)
{
    QImage image = blankSheet(grid, columns, frames);
    QPainter painter(&image);
    const QColor color = anyColor(dice);
    const int inset = dice.roll(1, std::min(grid.cell.x, grid.cell.y) / 8);
    for (int i = 0; i < frames; ++i)
        drawWalker(painter, cellOf(grid, columns, i).adjusted(inset, inset, -inset, -1), color, dice);
    painter.end();
    return image;
}

inline QImage onBackground(const QImage &image, QRgb background)
{
    QImage opaque = image;
    opaque.fill(background);
    QPainter(&opaque).drawImage(0, 0, image);
    return opaque;
}

} // namespace fliptween::test
