#include "authoring/render/paint.h"

#include "authoring/render/images.h"
#include "runtime/playback/scene_data.h"

#include <QPainter>

namespace fliptween {
namespace {

/// Past this many device pixels, QPainter's fixed-point arithmetic overflows.
constexpr double farthest = 1e7;

QImage tinted(QImage image, Color tint)
{
    for (QRgb &pixel : pixelsOf(image))
        pixel = qRgba(qRound(qRed(pixel) * tint.red), qRound(qGreen(pixel) * tint.green),
                      qRound(qBlue(pixel) * tint.blue), qAlpha(pixel));
    return image;
}

void paintSprite(QPainter &painter, const DrawItem &item, const QImage &sheet, QRect source)
{
    const QRectF target(0, 0, item.size.x, item.size.y);
    if (sheet.isNull()) {
        painter.fillRect(target, QBrush(QColor(255, 80, 160), Qt::DiagCrossPattern));
        return;
    }
    // Cut out, because QPainter reads a neighbour's pixels past the edge of a source rectangle that it scales.
    QImage frame = source == sheet.rect() ? sheet : sheet.copy(source);
    painter.drawImage(target, item.tint == Color{} ? frame : tinted(std::move(frame), item.tint));
}

void paintShape(QPainter &painter, const DrawItem &item, const ShapeArt &shape)
{
    const QRectF target(0, 0, item.size.x, item.size.y);
    painter.setBrush(toQColor(
        {shape.color.red * item.tint.red, shape.color.green * item.tint.green, shape.color.blue * item.tint.blue}));
    if (shape.kind == ShapeKind::Ellipse)
        painter.drawEllipse(target);
    else
        painter.drawRect(target);
}

} // namespace

void paintDrawItems(QPainter &painter, std::span<const DrawItem> items, const Scene &scene, ImageStore &images)
{
    std::vector<QImage> sheets;
    for (const Sheet &sheet : detail::Access::data(scene).project.sheets)
        sheets.push_back(images.get(sheet).forPainting);
    const QTransform view = painter.transform();
    const double opacity = painter.opacity();
    const bool smooth = !scene.stage().pixelArt;

    painter.save();
    painter.setPen(Qt::NoPen);
    painter.setRenderHint(QPainter::SmoothPixmapTransform, smooth);
    for (const DrawItem &item : items) {
        const QTransform transform = toQTransform(item.transform) * view;
        if (!QRectF(-farthest, -farthest, 2 * farthest, 2 * farthest)
                 .contains(transform.mapRect(QRectF(0, 0, item.size.x, item.size.y))))
            continue;
        const auto *sprite = std::get_if<SpriteArt>(&item.art);
        painter.setTransform(transform);
        painter.setOpacity(opacity * item.opacity);
        painter.setRenderHint(QPainter::Antialiasing, smooth || !sprite);
        if (sprite)
            paintSprite(painter, item, sheets[sprite->sheet], toQRect(sprite->source));
        else
            paintShape(painter, item, std::get<ShapeArt>(item.art));
    }
    painter.restore();
}

QImage renderStage(const Pose &pose, ImageStore &images, int scale)
{
    const StageInfo &stage = pose.scene().stage();
    QImage image(QSize(stage.width, stage.height) * scale, QImage::Format_ARGB32_Premultiplied);
    image.fill(stage.background ? toQColor(*stage.background) : QColor(Qt::transparent));
    DrawList list;
    list.build(pose, Matrix::translation(stage.origin));
    QPainter painter(&image);
    painter.scale(scale, scale);
    paintDrawItems(painter, list.items(), pose.scene(), images);
    return image;
}

} // namespace fliptween
