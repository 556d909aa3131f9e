#include "widgets/preview/stage_overlay.h"

#include "authoring/files/text.h"
#include "authoring/render/paint.h"
#include "widgets/common/theme.h"
#include "widgets/preview/interaction.h"

#include <QPainter>

namespace fliptween {
namespace {

constexpr int flashMilliseconds = 450;
constexpr std::size_t mostFlashes = 4;

void paintChip(QPainter &painter, const QRectF &box)
{
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme::faded(theme::canvas, 0.88));
    painter.drawRoundedRect(box, box.height() / 2, box.height() / 2);
}

} // namespace

EventFlashes::EventFlashes()
{
    m_timer.setInterval(33);
    connect(&m_timer, &QTimer::timeout, this, [this] {
        std::erase_if(m_flashes, [](const auto &flash) { return flash.second.hasExpired(flashMilliseconds); });
        if (m_flashes.empty())
            m_timer.stop();
        Q_EMIT changed();
    });
}

void EventFlashes::flash(const QString &name)
{
    auto same = std::ranges::find_if(m_flashes, [&](const auto &flash) { return flash.first == name; });
    if (same == m_flashes.end())
        same = m_flashes.insert(same, {name, {}});
    same->second.start();
    if (m_flashes.size() > mostFlashes)
        m_flashes.pop_front();
    if (!m_timer.isActive())
        m_timer.start();
}

QStringList EventFlashes::names() const
{
    QStringList all;
    for (const auto &[name, age] : m_flashes)
        all << name;
    return all;
}

void EventFlashes::paint(QPainter &painter) const
{
    double top = 10;
    for (const auto &[name, age] : m_flashes) {
        const QRectF box(10, std::exchange(top, top + 26), painter.fontMetrics().horizontalAdvance(name) + 34, 22);
        painter.setOpacity(std::clamp(1.2 - 1.2 * static_cast<double>(age.elapsed()) / flashMilliseconds, 0.0, 1.0));
        paintChip(painter, box);
        theme::drawDiamond(painter, {box.left() + 13, box.center().y()}, 4.5, theme::event);
        painter.setPen(theme::text);
        painter.drawText(box.adjusted(23, 0, 0, 0), Qt::AlignVCenter, name);
    }
    painter.setOpacity(1);
}

void paintInteraction(QPainter &painter, Interaction &interaction, const QTransform &view, QSize size)
{
    painter.setBrush(Qt::NoBrush);
    for (const Vec2 target : interaction.targets()) {
        for (const QPen &pen : {QPen(theme::faded(theme::canvas, 0.6), 4), QPen(Qt::white, 1.6)}) {
            painter.setPen(pen);
            if (const QPointF at = view.map(toQPoint(target)); isPaintable(at))
                painter.drawEllipse(at, 4, 4);
        }
    }
    double top = 10;
    for (const auto &[name, weight] : interaction.weights()) {
        const QRectF box(size.width() - 130, std::exchange(top, top + 26), 120, 22);
        paintChip(painter, box);
        painter.setBrush(theme::selected);
        painter.drawRoundedRect(QRectF(box.topLeft(), QSizeF(box.width() * std::min(weight, 1.0), box.height())), 11,
                                11);
        painter.setPen(theme::text);
        painter.drawText(box.adjusted(10, 0, 0, 0), Qt::AlignVCenter,
                         painter.fontMetrics().elidedText(qString(name), Qt::ElideRight, 66));
        painter.drawText(box.adjusted(0, 0, -10, 0), Qt::AlignVCenter | Qt::AlignRight,
                         QString("%1%").arg(qRound(100 * weight)));
    }
}

void paintPlaygroundSign(QPainter &painter, const QString &text, QSize size)
{
    const QRectF box(10, size.height() - 30, painter.fontMetrics().horizontalAdvance(text) + 22, 22);
    paintChip(painter, box);
    painter.setPen(theme::text);
    painter.drawText(box, Qt::AlignCenter, text);
}

void paintAttachments(QPainter &painter, const DrawList &list, const QTransform &view, bool named)
{
    // More names would hide the character.
    constexpr std::size_t mostNames = 12;
    const bool showsNames = named && list.boxes().size() <= mostNames;
    const QPen pen = named ? QPen(QColor(0xf0, 0x3e, 0x2e), 1.5) : QPen(theme::faded(theme::warning, 0.8));
    const auto paintName = [&](QPointF corner, std::string_view name) {
        const QRectF tag(corner - QPointF(0, 15),
                         QSizeF(painter.fontMetrics().horizontalAdvance(qString(name)) + 6, 14));
        painter.fillRect(tag, theme::faded(theme::canvas, 0.55));
        painter.setPen(theme::text);
        painter.drawText(tag, Qt::AlignCenter, qString(name));
        painter.setPen(pen);
    };
    painter.setPen(pen);
    painter.setBrush(named ? QBrush(theme::faded(pen.color(), 0.1)) : Qt::NoBrush);
    for (const PlacedBox &box : list.boxes()) {
        QPolygonF corners;
        for (const Vec2 corner : box.corners)
            corners << view.map(toQPoint(corner));
        if (!std::ranges::all_of(corners, isPaintable))
            continue;
        painter.drawPolygon(corners);
        if (showsNames)
            paintName(corners.boundingRect().topLeft(), box.name);
    }
    for (const PlacedPoint &point : list.points()) {
        if (const QPointF at = view.map(toQPoint(point.position)); isPaintable(at))
            painter.drawEllipse(at, 3, 3);
    }
}

} // namespace fliptween
