#include "authoring/render/paint.h"

#include "authoring/render/images.h"
#include "authoring/render/pixels.h"

#include <QPainter>

#include <map>

namespace fliptween {
namespace {

/// What becomes of each colour of an item's art.
struct Recolouring {
    Color tint;
    double flash;
    Color flashColor;
    /// Below 1 only for light.
    double strength;
    /// Light gets no more alpha than its brightest channel, so that black leaves a clear picture clear.
    bool isLight;

    bool changesNothing() const { return tint == Color{} && flash == 0 && !isLight; }
    /// For a premultiplied channel, and its alpha in the same unit.
    double of(double Color::*channel, double value, double alpha) const
    {
        return strength * (value * tint.*channel * (1 - flash) + alpha * flashColor.*channel * flash);
    }
};

/// `image` is premultiplied.
QImage recoloured(QImage image, const Recolouring &change)
{
    for (QRgb &pixel : pixelsOf(image)) {
        const int alpha = qAlpha(pixel);
        pixel = qRgba(qRound(change.of(&Color::red, qRed(pixel), alpha)),
                      qRound(change.of(&Color::green, qGreen(pixel), alpha)),
                      qRound(change.of(&Color::blue, qBlue(pixel), alpha)), alpha);
        if (change.isLight)
            pixel =
                qRgba(qRed(pixel), qGreen(pixel), qBlue(pixel), std::max({qRed(pixel), qGreen(pixel), qBlue(pixel)}));
    }
    return image;
}

struct Cutout {
    /// Null if the sheet has no image.
    QImage image;
    /// Of the image, in its frame.
    QPoint corner = {};
};

/// Without the clear margin, but for the rim of it that smoothing spreads an edge into.
Cutout trimmed(const QImage &frame, bool smooth)
{
    const QRect visible = visibleBounds(frame);
    const int rim = smooth ? 1 : 0;
    const QRect kept = visible.adjusted(-rim, -rim, rim, rim) & frame.rect();
    return visible.isNull() || kept == frame.rect() ? Cutout{frame} : Cutout{frame.copy(kept), kept.topLeft()};
}

/// Frames as images of their own, each cut once. QPainter would read a neighbour's pixels past the
/// edge of a source rectangle that it scales, and of an image that borrows the sheet's lines.
class Cutouts {
public:
    Cutouts(const Project &project, const ImageStore &images) : m_smooth(!project.stage.pixelArt)
    {
        for (const Sheet &sheet : project.sheets)
            m_sheets.push_back(images.get(sheet).forPainting);
    }

    /// A slanted sprite is drawn pixel by pixel, so it is trimmed. An upright one stays whole, as
    /// frames with different corners could round half a pixel differently, and jitter.
    const Cutout &of(const SpriteArt &art, const Matrix &transform)
    {
        const bool isSlanted = transform.a * transform.b != 0;
        const auto [x, y, width, height] = art.source;
        const auto [cutout, isNew] = m_frames.try_emplace({art.sheet, x, y, width, height, isSlanted});
        if (isNew) {
            const QImage &sheet = m_sheets[art.sheet];
            const QImage frame = toQRect(art.source) == sheet.rect() ? sheet : sheet.copy(toQRect(art.source));
            cutout->second = isSlanted ? trimmed(frame, m_smooth) : Cutout{frame};
        }
        return cutout->second;
    }

private:
    bool m_smooth;
    std::vector<QImage> m_sheets;
    std::map<std::tuple<std::size_t, int, int, int, int, bool>, Cutout> m_frames;
};

void paintSprite(QPainter &painter, const DrawItem &item, const Cutout &cutout, const Recolouring &change)
{
    if (cutout.image.isNull())
        painter.fillRect(QRectF(0, 0, item.size.x, item.size.y), QBrush(QColor(255, 80, 160), Qt::DiagCrossPattern));
    else if (change.changesNothing())
        painter.drawImage(QPointF(cutout.corner), cutout.image);
    else
        painter.drawImage(QPointF(cutout.corner), recoloured(cutout.image, change));
}

/// By a bound that is quicker than mapping the corners.
bool isWithinReach(const Matrix &m, Vec2 size)
{
    return isPaintable({std::abs(m.e) + std::abs(m.a) * size.x + std::abs(m.c) * size.y,
                        std::abs(m.f) + std::abs(m.b) * size.x + std::abs(m.d) * size.y});
}

void paintShape(QPainter &painter, const DrawItem &item, const ShapeArt &shape, const Recolouring &change)
{
    const QRectF target(0, 0, item.size.x, item.size.y);
    const Color color{change.of(&Color::red, shape.color.red, 1), change.of(&Color::green, shape.color.green, 1),
                      change.of(&Color::blue, shape.color.blue, 1)};
    const double alpha = change.isLight ? std::max({color.red, color.green, color.blue, 1e-9}) : 1;
    QColor brush = toQColor({color.red / alpha, color.green / alpha, color.blue / alpha});
    brush.setAlphaF(static_cast<float>(std::min(alpha, 1.0)));
    painter.setBrush(brush);
    if (shape.kind == ShapeKind::Ellipse)
        painter.drawEllipse(target);
    else
        painter.drawRect(target);
}

} // namespace

void paintDrawList(QPainter &painter, const DrawList &list, const Project &project, const ImageStore &images,
                   const ItemFilter &filter)
{
    Cutouts cutouts(project, images);
    const QTransform given = painter.transform();
    const Matrix view{given.m11(), given.m12(), given.m21(), given.m22(), given.dx(), given.dy()};
    const double opacity = painter.opacity();
    const bool smooth = !project.stage.pixelArt;

    painter.save();
    painter.setPen(Qt::NoPen);
    painter.setRenderHint(QPainter::SmoothPixmapTransform, smooth);
    Blending blend = Blending::Normal;
    for (std::size_t index = 0; index < list.items().size(); ++index) {
        DrawItem item = list.items()[index];
        if (filter && !filter(item, index))
            continue;
        const Matrix transform = view * item.transform;
        if (!isWithinReach(transform, item.size))
            continue;
        const auto *sprite = std::get_if<SpriteArt>(&item.art);
        painter.setTransform(toQTransform(transform));
        const DrawEffect effect = list.effectOf(index);
        const bool adds = effect.blend == Blending::Add;
        if (std::exchange(blend, effect.blend) != blend)
            painter.setCompositionMode(adds ? QPainter::CompositionMode_Plus : QPainter::CompositionMode_SourceOver);
        // QPainter would add at full strength, clip the sum at white, and only then apply the opacity.
        painter.setOpacity(adds ? 1 : opacity * item.opacity);
        const Recolouring change{item.tint, effect.flash, effect.flashColor, adds ? opacity * item.opacity : 1, adds};
        if (const bool blends = smooth || !sprite; blends != painter.testRenderHint(QPainter::Antialiasing))
            painter.setRenderHint(QPainter::Antialiasing, blends);
        if (sprite)
            paintSprite(painter, item, cutouts.of(*sprite, transform), change);
        else
            paintShape(painter, item, std::get<ShapeArt>(item.art), change);
    }
    painter.restore();
}

QImage renderStage(const Pose &pose, const Project &project, const ImageStore &images, int scale)
{
    const StageInfo &stage = pose.scene().stage();
    QImage image(QSize(stage.width, stage.height) * scale, QImage::Format_ARGB32_Premultiplied);
    image.fill(stage.background ? toQColor(*stage.background) : QColor(Qt::transparent));
    DrawList list;
    list.build(pose, Matrix::translation(stage.origin));
    QPainter painter(&image);
    painter.scale(scale, scale);
    paintDrawList(painter, list, project, images);
    return image;
}

} // namespace fliptween
