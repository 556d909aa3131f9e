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
        const Key key{art.sheet, x, y, width, height, isSlanted};
        if (m_last && m_last->first == key)
            return m_last->second;
        const auto [cutout, isNew] = m_frames.try_emplace(key);
        m_last = &*cutout;
        if (isNew) {
            const QImage &sheet = m_sheets[art.sheet];
            const QImage frame = toQRect(art.source) == sheet.rect() ? sheet : sheet.copy(toQRect(art.source));
            cutout->second = isSlanted ? trimmed(frame, m_smooth) : Cutout{frame};
        }
        return cutout->second;
    }

private:
    using Key = std::tuple<std::size_t, int, int, int, int, bool>;

    bool m_smooth;
    std::vector<QImage> m_sheets;
    std::map<Key, Cutout> m_frames;
    /// Copies and particles come in runs of one frame.
    const std::pair<const Key, Cutout> *m_last = nullptr;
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

DrawList stageList(const Pose &pose)
{
    DrawList list;
    list.build(pose, Matrix::translation(pose.scene().stage().origin));
    return list;
}

QImage stagePicture(const StageInfo &stage, const DrawList &list, const Project &project, const ImageStore &images,
                    int scale, const ItemFilter &filter)
{
    QImage image(QSize(stage.width, stage.height) * scale, QImage::Format_ARGB32_Premultiplied);
    if (image.isNull())
        throw std::bad_alloc();
    image.fill(stage.background ? toQColor(*stage.background) : QColor(Qt::transparent));
    QPainter painter(&image);
    painter.scale(scale, scale);
    paintDrawList(painter, list, project, images, filter);
    return image;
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
    // Asking the painter for each item would cost a call into Qt.
    bool antialiases = painter.testRenderHint(QPainter::Antialiasing);
    double painterOpacity = opacity;
    DrawItem filtered;
    for (std::size_t index = 0; index < list.items().size(); ++index) {
        if (filter) {
            filtered = list.items()[index];
            if (!filter(filtered, index))
                continue;
        }
        const DrawItem &item = filter ? filtered : list.items()[index];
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
        if (const double wanted = adds ? 1 : opacity * item.opacity; std::exchange(painterOpacity, wanted) != wanted)
            painter.setOpacity(wanted);
        const Recolouring change{item.tint, effect.flash, effect.flashColor, adds ? opacity * item.opacity : 1, adds};
        if (const bool blends = smooth || !sprite; std::exchange(antialiases, blends) != blends)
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
    return stagePicture(pose.scene().stage(), stageList(pose), project, images, scale, {});
}

QRect drawnBounds(const Pose &pose, const Project &project, const ImageStore &images, int scale, QRect known)
{
    const StageInfo &stage = pose.scene().stage();
    const QRect whole(0, 0, stage.width * scale, stage.height * scale);
    if (stage.background)
        return whole;
    // No item takes alpha away, so the others alone decide what shows outside `known`.
    const auto mayShowOutside = [&](const DrawItem &item, std::size_t /*index*/ = 0) {
        // Pixels by which smoothing and rounding could pass an item's outline, with room to spare.
        constexpr double rim = 2;
        const QTransform toPicture = toQTransform(item.transform) * QTransform::fromScale(scale, scale);
        const QRectF reach =
            toPicture.mapRect(QRectF(0, 0, item.size.x, item.size.y)).adjusted(-rim, -rim, rim, rim) & QRectF(whole);
        return !reach.isEmpty() && !QRectF(known).contains(reach);
    };
    const DrawList list = stageList(pose);
    if (std::ranges::none_of(list.items(), mayShowOutside))
        return known;
    return known | visibleBounds(stagePicture(stage, list, project, images, scale, mayShowOutside));
}

} // namespace fliptween
