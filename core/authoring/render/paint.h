#pragma once

#include <fliptween/draw_list.h>

#include <QImage>
#include <QTransform>

#include <functional>

class QPainter;

namespace fliptween {

class ImageStore;
struct Project;

inline QTransform toQTransform(const Matrix &m)
{
    return {m.a, m.b, m.c, m.d, m.e, m.f};
}

inline QPointF toQPoint(Vec2 point)
{
    return {point.x, point.y};
}

inline Vec2 toVec2(QPointF point)
{
    return {point.x(), point.y()};
}

/// False for NaN, and past the device pixels at which QPainter's fixed-point arithmetic overflows.
inline bool isPaintable(QPointF at)
{
    return std::abs(at.x()) < 1e7 && std::abs(at.y()) < 1e7;
}

/// Sees a copy of each item of a list, with its index, and may change it. Returns whether to draw it.
using ItemFilter = std::function<bool(DrawItem &, std::size_t)>;

/// The one way from a draw list to pixels. It draws under the painter's transform and opacity.
/// `project` is the one that the list's scene was compiled from, and says how to read its sheets.
void paintDrawList(QPainter &painter, const DrawList &list, const Project &project, const ImageStore &images,
                   const ItemFilter &filter = {});

/// The stage's picture of a pose, on its background if it has one.
QImage renderStage(const Pose &pose, const Project &project, const ImageStore &images, int scale = 1);

/// `known`, which may be null, grown to hold the pixels of that picture that are not wholly clear. It is quicker than
/// drawing the picture, as it passes over whatever lies inside `known`.
QRect drawnBounds(const Pose &pose, const Project &project, const ImageStore &images, int scale, QRect known);

} // namespace fliptween
