#include "authoring/render/paint.h"

#include "authoring/render/images.h"
#include "runtime/playback/scene_data.h"

#include <QPainter>

#include <map>

namespace fliptween {
namespace {

QImage tinted(QImage image, Color tint)
{
    for (QRgb &pixel : pixelsOf(image))
        pixel = qRgba(qRound(qRed(pixel) * tint.red), qRound(qGreen(pixel) * tint.green),
                      qRound(qBlue(pixel) * tint.blue), qAlpha(pixel));
    return image;
}

/// Frames as images of their own, each cut once. QPainter would read a neighbour's pixels past the
/// edge of a source rectangle that it scales, and of an image that borrows the sheet's lines.
class Cutouts {
public:
    Cutouts(const Project &project, ImageStore &images)
    {
        for (const Sheet &sheet : project.sheets)
            m_sheets.push_back(images.get(sheet).forPainting);
    }

    /// Null if the sheet has no image.
    const QImage &of(const SpriteArt &art)
    {
        const QImage &sheet = m_sheets[art.sheet];
        const auto [x, y, width, height] = art.source;
        const auto [frame, isNew] = m_frames.try_emplace({art.sheet, x, y, width, height});
        if (isNew)
            frame->second = toQRect(art.source) == sheet.rect() ? sheet : sheet.copy(toQRect(art.source));
        return frame->second;
    }

private:
    std::vector<QImage> m_sheets;
    std::map<std::tuple<std::size_t, int, int, int, int>, QImage> m_frames;
};

void paintSprite(QPainter &painter, const DrawItem &item, const QImage &frame)
{
    if (frame.isNull())
        painter.fillRect(QRectF(0, 0, item.size.x, item.size.y), QBrush(QColor(255, 80, 160), Qt::DiagCrossPattern));
    else if (item.tint == Color{})
        painter.drawImage(QPointF(), frame);
    else
        painter.drawImage(QPointF(), tinted(frame, item.tint));
}

/// By a bound that is quicker than mapping the corners.
bool isWithinReach(const Matrix &m, Vec2 size)
{
    return isPaintable({std::abs(m.e) + std::abs(m.a) * size.x + std::abs(m.c) * size.y,
                        std::abs(m.f) + std::abs(m.b) * size.x + std::abs(m.d) * size.y});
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
    Cutouts cutouts(detail::Access::data(scene).project, images);
    const QTransform given = painter.transform();
    const Matrix view{given.m11(), given.m12(), given.m21(), given.m22(), given.dx(), given.dy()};
    const double opacity = painter.opacity();
    const bool smooth = !scene.stage().pixelArt;

    painter.save();
    painter.setPen(Qt::NoPen);
    painter.setRenderHint(QPainter::SmoothPixmapTransform, smooth);
    for (const DrawItem &item : items) {
        const Matrix transform = view * item.transform;
        if (!isWithinReach(transform, item.size))
            continue;
        const auto *sprite = std::get_if<SpriteArt>(&item.art);
        painter.setTransform(toQTransform(transform));
        painter.setOpacity(opacity * item.opacity);
        if (const bool blends = smooth || !sprite; blends != painter.testRenderHint(QPainter::Antialiasing))
            painter.setRenderHint(QPainter::Antialiasing, blends);
        if (sprite)
            paintSprite(painter, item, cutouts.of(*sprite));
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
