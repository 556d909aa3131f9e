#include "widgets/inspector/ease_gallery.h"

#include "widgets/common/theme.h"
#include "widgets/workspace/workspace.h"

#include <QMouseEvent>
#include <QPainter>

namespace fliptween {
namespace {

constexpr int columns = 4;
constexpr int tileHeight = 42;
constexpr int rowPitch = 61;

QPolygonF plotOfEase(const Ease &ease, const QRectF &box)
{
    constexpr int samples = 96;
    QPolygonF line;
    for (int i = 0; i <= samples; ++i)
        line << QPointF(static_cast<double>(i) / samples, applyEase(ease, static_cast<double>(i) / samples));
    const QRectF reach = line.boundingRect().united({0, 0, 1, 1});
    for (QPointF &point : line)
        point = {box.left() + point.x() * box.width(),
                 box.bottom() - (point.y() - reach.top()) / reach.height() * box.height()};
    return line;
}

} // namespace

EaseGallery::EaseGallery(Workspace &workspace, const QString &name) : m_workspace(workspace)
{
    setAccessibleName(name);
    setMouseTracking(true);
    setFocusPolicy(Qt::TabFocus);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
}

void EaseGallery::setTiles(std::vector<Tile> tiles)
{
    point(std::nullopt);
    m_tiles = std::move(tiles);
    m_current.reset();
    setFixedHeight(rowPitch * ((static_cast<int>(m_tiles.size()) + columns - 1) / columns));
    update();
}

void EaseGallery::setCurrent(const Ease &ease, const std::function<bool(const Ease &)> &matches)
{
    const auto found = std::ranges::find_if(m_tiles, matches, &Tile::ease);
    const auto current =
        found == m_tiles.end() ? std::nullopt : std::optional(static_cast<std::size_t>(found - m_tiles.begin()));
    if (current != m_current || ease != m_currentEase)
        update();
    m_current = current;
    m_currentEase = ease;
}

QRect EaseGallery::tileRect(std::size_t index) const
{
    constexpr int gap = 5;
    const int pitch = (width() + gap) / columns;
    return {static_cast<int>(index) % columns * pitch, static_cast<int>(index) / columns * rowPitch + 1, pitch - gap,
            tileHeight};
}

std::optional<std::size_t> EaseGallery::tileAt(QPoint at) const
{
    for (std::size_t i = 0; i < m_tiles.size(); ++i) {
        if (tileRect(i).adjusted(-2, 0, 3, rowPitch - tileHeight).contains(at))
            return i;
    }
    return std::nullopt;
}

void EaseGallery::point(std::optional<std::size_t> index)
{
    if (std::exchange(m_pointed, index) == index)
        return;
    Document &document = m_workspace.document;
    if (index) {
        const Ease ease = easeOf(*index);
        document.preview(
            [&](Project &project, const Selection &selection) { edit::setEase(project, selection.keys, ease); });
        Q_EMIT m_workspace.hint(tr("Click to use %1.").arg(QString::fromStdString(easeText(ease))));
    } else {
        document.cancel();
        Q_EMIT m_workspace.hint({});
    }
    update();
}

bool EaseGallery::event(QEvent *event)
{
    if (event->type() == QEvent::Leave || event->type() == QEvent::FocusOut)
        point(std::nullopt);
    return QWidget::event(event);
}

void EaseGallery::paintEvent(QPaintEvent * /*event*/)
{
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setFont(theme::smallFont());
    for (std::size_t i = 0; i < m_tiles.size(); ++i) {
        const QRectF box = QRectF(tileRect(i)).adjusted(0.75, 0.75, -0.75, -0.75);
        const bool isCurrent = m_current == i;
        painter.setPen(QPen(isCurrent ? theme::accent : m_pointed == i ? theme::dim : theme::canvas, 1.5));
        painter.setBrush(theme::canvas);
        painter.drawRoundedRect(box, 5, 5);
        painter.setPen(QPen(isCurrent ? theme::accent : theme::text, 1.4));
        painter.drawPolyline(plotOfEase(easeOf(i), box.adjusted(9, 7, -9, -7)));
        painter.setPen(isCurrent ? theme::text : theme::dim);
        const QRectF label(box.left() - 2, box.bottom() + 2, box.width() + 4, 15);
        painter.drawText(label, Qt::AlignCenter,
                         painter.fontMetrics().elidedText(m_tiles[i].name, Qt::ElideRight, qRound(label.width())));
    }
}

void EaseGallery::mouseMoveEvent(QMouseEvent *event)
{
    point(tileAt(event->pos()));
}

void EaseGallery::mousePressEvent(QMouseEvent *event)
{
    if (const auto index = tileAt(event->pos()); index && event->button() == Qt::LeftButton) {
        m_pointed = index;
        Q_EMIT m_workspace.hint({});
        m_workspace.setEase(Ease(easeOf(*index)));
    }
}

void EaseGallery::keyPressEvent(QKeyEvent *event)
{
    const std::map<int, int> steps{
        {Qt::Key_Left, -1}, {Qt::Key_Right, 1}, {Qt::Key_Up, -columns}, {Qt::Key_Down, columns}};
    if (const auto step = steps.find(event->key()); step != steps.end() && !m_tiles.empty()) {
        const int from = static_cast<int>(m_pointed.value_or(m_current.value_or(0)));
        point(static_cast<std::size_t>(std::clamp(from + step->second, 0, static_cast<int>(m_tiles.size()) - 1)));
    } else if (m_pointed && (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)) {
        m_workspace.setEase(Ease(easeOf(*m_pointed)));
    } else if (event->key() == Qt::Key_Escape) {
        point(std::nullopt);
    } else {
        QWidget::keyPressEvent(event);
    }
}

void EaseGallery::contextMenuEvent(QContextMenuEvent *event)
{
    if (const auto index = tileAt(event->pos()))
        Q_EMIT menuRequested(*index, event->globalPos());
}

} // namespace fliptween
