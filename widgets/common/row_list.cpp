#include "widgets/common/row_list.h"

#include "widgets/common/controls.h"
#include "widgets/common/theme.h"

#include <QLineEdit>
#include <QMouseEvent>
#include <QPainter>
#include <QScopedValueRollback>
#include <QStyledItemDelegate>
#include <QToolTip>

namespace fliptween {
namespace {

constexpr int indent = 16;
constexpr int switchSide = 20;

} // namespace

class RowList::Delegate : public QStyledItemDelegate {
public:
    Delegate(RowList *list, int height) : QStyledItemDelegate(list), m_list(*list), m_height(height) {}

    QSize sizeHint(const QStyleOptionViewItem & /*option*/, const QModelIndex & /*index*/) const override
    {
        // Room is left for a scroll bar, so that the columns do not change when one comes.
        return {m_list.m_columnCount > 1 ? (m_list.width() - 10) / m_list.m_columnCount : 0, m_height};
    }

    void setModelData(QWidget *editor, QAbstractItemModel * /*model*/, const QModelIndex &index) const override
    {
        Q_EMIT m_list.renamed(rowAt(index).id, static_cast<QLineEdit *>(editor)->text().trimmed());
    }

    void updateEditorGeometry(QWidget *editor, const QStyleOptionViewItem &option,
                              const QModelIndex & /*index*/) const override
    {
        editor->setGeometry(option.rect.adjusted(4, 1, -4, -1));
    }

    void paint(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const override
    {
        const Row &row = rowAt(index);
        const bool isHovered = option.state.testFlag(QStyle::State_MouseOver);
        const bool isSelected = option.state.testFlag(QStyle::State_Selected);
        painter->save();
        painter->setRenderHint(QPainter::Antialiasing);
        painter->setPen(isSelected && m_list.hasFocus() ? theme::faded(theme::accent, 0.5) : QColor(Qt::transparent));
        const QColor idle = isHovered || row.isOpen ? theme::header : theme::panel;
        painter->setBrush(isSelected ? theme::selected : row.isSelected ? theme::faded(theme::selected, 0.65) : idle);
        painter->drawRoundedRect(QRectF(option.rect).adjusted(4.5, 1.5, -4.5, -1.5), 4, 4);

        if (row.isLit) {
            painter->setPen(theme::live);
            painter->setBrush(theme::faded(theme::live, 0.16));
            painter->drawRoundedRect(QRectF(option.rect).adjusted(4.5, 1.5, -4.5, -1.5), 4, 4);
        }

        QRect room = option.rect.adjusted(12 + indent * row.depth, 0, -12, 0);
        for (std::size_t i = 0; i < row.switches.size(); ++i) {
            if (!isHovered && !row.switches[i].isOn)
                continue;
            const QRect box = m_list.switchRect(static_cast<std::size_t>(index.row()), i);
            painter->setOpacity(row.switches[i].isOn ? 1 : 0.45);
            theme::icon(row.switches[i].icon).paint(painter, box.adjusted(2, 2, -2, -2));
            room.setRight(std::min(room.right(), box.left() - 4));
        }
        painter->setOpacity(row.isDimmed ? 0.45 : 1);
        paintLead(*painter, row, room);
        paintWords(*painter, row, room, option.font);
        painter->restore();
    }

private:
    const Row &rowAt(const QModelIndex &index) const { return m_list.m_rows.at(static_cast<std::size_t>(index.row())); }

    void paintLead(QPainter &painter, const Row &row, QRect &room) const
    {
        const double middle = QRectF(room).center().y();
        if (row.isOpen) {
            theme::icon(*row.isOpen ? "down" : "right")
                .paint(&painter, QRect(room.left() - 3, qRound(middle) - 7, 14, 14));
            room.setLeft(room.left() + 16);
            return;
        }
        if (row.picture.paint) {
            const int side = m_height > 28 ? 24 : 16;
            row.picture.paint(painter, {static_cast<double>(room.left()), middle - side / 2.0, 1.0 * side, 1.0 * side});
            room.setLeft(room.left() + side + 8);
            return;
        }
        if (row.stripe.isValid()) {
            painter.setPen(Qt::NoPen);
            painter.setBrush(row.stripe);
            painter.drawRoundedRect(QRectF(room.left(), middle - 8, 3, 16), 1.5, 1.5);
        }
        room.setLeft(room.left() + (m_list.m_columnCount > 1 ? 0 : 12));
    }

    static void paintWords(QPainter &painter, const Row &row, QRect room, QFont font)
    {
        if (!row.subtitle.isEmpty()) {
            const QRect lower = room.adjusted(0, room.height() / 2, 0, -2);
            painter.setFont(theme::smallFont());
            painter.setPen(theme::dim);
            painter.drawText(lower, Qt::AlignVCenter,
                             painter.fontMetrics().elidedText(row.subtitle, Qt::ElideRight, lower.width()));
            room.adjust(0, 2, 0, 1 - room.height() / 2);
        }
        font.setWeight(row.isOpen ? QFont::DemiBold : QFont::Normal);
        painter.setFont(font);
        font.setWeight(QFont::Normal);
        painter.setPen(theme::text);
        const QString text = painter.fontMetrics().elidedText(row.text, Qt::ElideMiddle, room.width());
        painter.drawText(room, Qt::AlignVCenter, text);
        room.setLeft(room.left() + painter.fontMetrics().horizontalAdvance(text) + 10);
        font.setPixelSize(12);
        painter.setFont(font);
        painter.setPen(row.detailColor.isValid() ? row.detailColor : theme::dim);
        if (room.width() > std::min(24, painter.fontMetrics().horizontalAdvance(row.detail)))
            painter.drawText(room, Qt::AlignVCenter | Qt::AlignRight,
                             painter.fontMetrics().elidedText(row.detail, Qt::ElideRight, room.width()));
    }

    RowList &m_list;
    int m_height;
};

RowList::RowList(const QString &name, int rowHeight, Abilities abilities) : m_abilities(abilities)
{
    setAccessibleName(name);
    setRole(this, Role::Rows);
    setItemDelegate(new Delegate(this, rowHeight));
    setUniformItemSizes(true);
    setEditTriggers(NoEditTriggers);
    setVerticalScrollMode(ScrollPerPixel);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setMouseTracking(true);
    viewport()->setAttribute(Qt::WA_Hover);
    connect(this, &QListWidget::itemSelectionChanged, this, [this] {
        if (!m_isFilling && !selectedItems().isEmpty())
            Q_EMIT picked(m_rows.at(static_cast<std::size_t>(row(selectedItems().first()))).id);
    });
}

void RowList::setRows(std::vector<Row> rows, std::uint32_t current)
{
    const QScopedValueRollback filling(m_isFilling, true);
    while (static_cast<std::size_t>(count()) > rows.size())
        delete takeItem(count() - 1);
    if (rows != m_rows)
        viewport()->update();
    const std::optional<int> wasLit = litRow();
    m_rows = std::move(rows);
    int currentIndex = -1;
    for (int i = 0; i < std::ssize(m_rows); ++i) {
        const Row &shown = m_rows[static_cast<std::size_t>(i)];
        if (i == count()) {
            auto *added = new QListWidgetItem(this);
            added->setFlags(added->flags() | Qt::ItemIsEditable);
        }
        item(i)->setText(shown.text);
        currentIndex = shown.id == current ? i : currentIndex;
    }
    if (currentIndex < 0)
        clearSelection();
    else if (!item(currentIndex)->isSelected())
        setCurrentRow(currentIndex);
    // The rows stand still under the pointer, and while one is renamed.
    if (litRow() != wasLit && !underMouse() && state() != EditingState)
        revealLitRow();
}

std::optional<int> RowList::litRow() const
{
    const auto lit = std::ranges::find_if(m_rows, &Row::isLit);
    return lit == m_rows.end() ? std::nullopt : std::optional(static_cast<int>(lit - m_rows.begin()));
}

void RowList::revealLitRow()
{
    if (const std::optional<int> lit = litRow())
        scrollToItem(item(*lit));
}

void RowList::setAdvice(const QString &text)
{
    m_advice = text;
    viewport()->update();
}

void RowList::renameCurrent()
{
    if (m_abilities.testFlag(Ability::Rename) && !selectedItems().isEmpty())
        editItem(selectedItems().first());
}

void RowList::setColumnCount(int count)
{
    m_columnCount = count;
    setUniformItemSizes(false);
    setFlow(LeftToRight);
    setWrapping(true);
    setResizeMode(Adjust);
}

void RowList::showInsertion(std::optional<std::size_t> row)
{
    m_insertion = row;
    viewport()->update();
}

QRect RowList::switchRect(std::size_t row, std::size_t index) const
{
    const QRect whole = rowRect(row);
    return {whole.right() - 8 - switchSide * static_cast<int>(index + 1), whole.center().y() - switchSide / 2 + 1,
            switchSide, switchSide};
}

std::optional<std::pair<std::size_t, std::size_t>> RowList::switchAt(QPoint at) const
{
    const auto row = static_cast<std::size_t>(indexAt(at).row());
    for (std::size_t i = 0; row < m_rows.size() && i < m_rows[row].switches.size(); ++i) {
        if (switchRect(row, i).contains(at))
            return std::pair(row, i);
    }
    return std::nullopt;
}

bool RowList::viewportEvent(QEvent *event)
{
    if (event->type() != QEvent::ToolTip) {
        const bool isHandled = QListWidget::viewportEvent(event);
        if (event->type() == QEvent::Resize && !selectedItems().isEmpty())
            scrollToItem(selectedItems().first());
        else if (event->type() == QEvent::Resize)
            revealLitRow();
        return isHandled;
    }
    const auto *help = static_cast<QHelpEvent *>(event);
    const auto found = switchAt(help->pos());
    const auto row = static_cast<std::size_t>(indexAt(help->pos()).row());
    // Users' names are no markup.
    const QString tip =
        row < m_rows.size() && !m_rows[row].tip.isEmpty() ? "<p>" + m_rows[row].tip.toHtmlEscaped() : QString();
    QToolTip::showText(help->globalPos(), found ? m_rows[found->first].switches[found->second].name : tip, this);
    return true;
}

void RowList::paintEvent(QPaintEvent *event)
{
    QListWidget::paintEvent(event);
    QPainter painter(viewport());
    if (m_rows.empty()) {
        painter.setPen(theme::dim);
        painter.drawText(viewport()->rect().adjusted(12, 8, -12, 0), Qt::TextWordWrap, m_advice);
    }
    const auto target = m_insertion ? std::pair(*m_insertion, Drop::Before) : m_drag ? m_drag->target : std::nullopt;
    if (!target || target->first >= m_rows.size())
        return;
    const auto [row, where] = *target;
    const QRectF box = QRectF(rowRect(row)).adjusted(5, 1, -5, -1);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(theme::accent, 2));
    if (where == Drop::Onto)
        painter.drawRoundedRect(box, 4, 4);
    else
        painter.drawLine(QLineF(box.left() + indent * m_rows[row].depth, 0, box.right(), 0)
                             .translated(0, where == Drop::Before ? box.top() : box.bottom()));
}

bool RowList::isOnArrow(QPoint at) const
{
    const auto row = static_cast<std::size_t>(indexAt(at).row());
    return row < m_rows.size() && m_rows[row].isOpen && at.x() < 26 + indent * m_rows[row].depth;
}

bool RowList::pickSeveral(std::size_t row, Qt::KeyboardModifiers held)
{
    if (!m_abilities.testFlag(Ability::PickSeveral) || !(held & (Qt::ControlModifier | Qt::ShiftModifier)))
        return false;
    if (held.testFlag(Qt::ControlModifier) || selectedItems().isEmpty()) {
        Q_EMIT toggled(m_rows[row].id);
        return true;
    }
    std::vector<std::uint32_t> ids;
    for (auto i = static_cast<std::size_t>(currentRow()); i != row; i = i < row ? i + 1 : i - 1)
        ids.push_back(m_rows[i].id);
    ids.push_back(m_rows[row].id);
    Q_EMIT pickedRange(ids);
    return true;
}

void RowList::mousePressEvent(QMouseEvent *event)
{
    if (const auto found = switchAt(event->pos()); found && event->button() == Qt::LeftButton) {
        Q_EMIT switched(m_rows[found->first].id, found->second);
        return;
    }
    const auto row = static_cast<std::size_t>(indexAt(event->pos()).row());
    const std::uint32_t id = row < m_rows.size() ? m_rows[row].id : 0;
    if (event->button() == Qt::LeftButton && isOnArrow(event->pos())) {
        Q_EMIT folded(id);
        return;
    }
    if (id != 0 && event->button() == Qt::LeftButton && pickSeveral(row, event->modifiers()))
        return;
    if (id != 0 && event->button() == Qt::LeftButton && m_abilities.testFlag(Ability::Reorder))
        m_drag = {id, event->pos(), std::nullopt};
    // One of several selected rows is picked alone only at the release, as the press may start a drag of them all.
    if (id == 0 || !(item(static_cast<int>(row))->isSelected() || m_rows[row].isSelected))
        Q_EMIT picked(id);
}

void RowList::mouseDoubleClickEvent(QMouseEvent *event)
{
    if (switchAt(event->pos()) || isOnArrow(event->pos()) || event->modifiers() != Qt::NoModifier
        || !indexAt(event->pos()).isValid())
        mousePressEvent(event);
    else if (m_abilities.testFlag(Ability::Rename))
        renameCurrent();
    else
        Q_EMIT opened(m_rows[static_cast<std::size_t>(indexAt(event->pos()).row())].id);
}

void RowList::mouseMoveEvent(QMouseEvent *event)
{
    if (!m_drag || m_rows.empty() || (!m_drag->target && (event->pos() - m_drag->start).manhattanLength() < 6))
        return;
    const bool isOutside = event->pos().x() < 0 || event->pos().x() >= width();
    if (std::exchange(m_drag->isOutside, isOutside) || isOutside)
        Q_EMIT draggedOutside(isOutside ? std::optional(event->globalPosition().toPoint()) : std::nullopt);
    if (isOutside) {
        m_drag->target.reset();
        viewport()->update();
        return;
    }
    const double place = static_cast<double>(event->pos().y() - rowRect(0).top()) / rowRect(0).height();
    const auto row =
        static_cast<std::size_t>(std::clamp(std::floor(place), 0.0, static_cast<double>(m_rows.size() - 1)));
    const double within = place - static_cast<double>(row);
    const double edge = m_abilities.testFlag(Ability::Nest) ? 0.25 : 0.5;
    m_drag->target = {row, within < edge ? Drop::Before : within < 1 - edge ? Drop::Onto : Drop::After};
    scrollToItem(item(static_cast<int>(row)));
    viewport()->update();
}

void RowList::mouseReleaseEvent(QMouseEvent *event)
{
    const std::optional<Drag> drag = std::exchange(m_drag, std::nullopt);
    if (drag && drag->isOutside) {
        Q_EMIT draggedOutside(std::nullopt);
        Q_EMIT droppedOutside(drag->id, event->globalPosition().toPoint());
    } else if (drag && drag->target && drag->target->first < m_rows.size()
               && m_rows[drag->target->first].id != drag->id) {
        Q_EMIT dropped(drag->id, m_rows[drag->target->first].id, drag->target->second);
    } else if (drag && !drag->target && std::ranges::any_of(m_rows, &Row::isSelected)) {
        Q_EMIT picked(drag->id);
    }
    viewport()->update();
}

void RowList::keyPressEvent(QKeyEvent *event)
{
    if (event->key() == Qt::Key_Escape && std::exchange(m_drag, std::nullopt)) {
        Q_EMIT draggedOutside(std::nullopt);
        viewport()->update();
    } else {
        QListWidget::keyPressEvent(event);
    }
}

} // namespace fliptween
