#include "widgets/common/controls.h"

#include <QAbstractItemView>
#include <QPainter>
#include <QStyle>
#include <QWheelEvent>

#include <QScrollArea>
#include <QStylePainter>
#include <algorithm>
#include <array>

namespace fliptween {
namespace {

class QuietCombo : public QComboBox {
protected:
    void wheelEvent(QWheelEvent *event) override { event->ignore(); }

    /// Names often differ only at their ends.
    void paintEvent(QPaintEvent * /*event*/) override
    {
        QStylePainter painter(this);
        QStyleOptionComboBox look;
        initStyleOption(&look);
        const int room =
            style()->subControlRect(QStyle::CC_ComboBox, &look, QStyle::SC_ComboBoxEditField, this).width();
        look.currentText = fontMetrics().elidedText(look.currentText, Qt::ElideMiddle, room);
        painter.drawComplexControl(QStyle::CC_ComboBox, look);
        painter.drawControl(QStyle::CE_ComboBoxLabel, look);
    }
};

/// Its dock sizes it by its hint alone.
class HeaderBar : public QWidget {
public:
    using QWidget::QWidget;
    QSize sizeHint() const override { return {QWidget::minimumSizeHint().width(), 32}; }
    QSize minimumSizeHint() const override { return sizeHint(); }
};

QToolButton *plainButton(Role role)
{
    auto *button = new QToolButton;
    button->setFocusPolicy(Qt::TabFocus);
    button->setIconSize({16, 16});
    setRole(button, role);
    return button;
}

void addAll(QBoxLayout *layout, std::initializer_list<QWidget *> widgets)
{
    for (QWidget *widget : widgets) {
        if (widget)
            layout->addWidget(widget);
        else
            layout->addStretch();
    }
}

} // namespace

void setRole(QWidget *widget, Role role)
{
    constexpr std::array names{"plain", "header", "rule",    "title", "dim",   "warning", "flat",
                               "link",  "tab",    "primary", "rows",  "popup", "setup",   "live"};
    widget->setProperty("role", names.at(static_cast<std::size_t>(role)));
    if (widget->testAttribute(Qt::WA_WState_Polished))
        widget->style()->polish(widget);
}

QLabel *makeLabel(const QString &text, Role role)
{
    auto *label = new QLabel(text);
    label->setTextFormat(Qt::PlainText);
    setRole(label, role);
    return label;
}

QToolButton *makeButton(QAction *action, Role role)
{
    QToolButton *button = plainButton(role);
    button->setDefaultAction(action);
    button->setAccessibleName(action->iconText());
    return button;
}

QToolButton *makeButton(const QString &text, const QString &tip, Role role)
{
    QToolButton *button = plainButton(role);
    button->setText(text);
    button->setToolTip(tip);
    button->setAccessibleName(text);
    return button;
}

QToolButton *makeMenuButton(const QString &text, const QString &tip, QMenu *menu, Role role)
{
    QToolButton *button = makeButton(text, tip, role);
    button->setAccessibleName(tip);
    button->setMenu(menu);
    button->setPopupMode(QToolButton::InstantPopup);
    // The menu took the pointer, so the button never hears that it left.
    QObject::connect(menu, &QMenu::aboutToHide, button, [button] { button->setAttribute(Qt::WA_UnderMouse, false); });
    return button;
}

QComboBox *makeCombo(const QString &name)
{
    auto *combo = new QuietCombo;
    combo->setAccessibleName(name);
    combo->setFocusPolicy(Qt::TabFocus);
    combo->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    combo->setMinimumContentsLength(2);
    combo->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    combo->setMaxVisibleItems(18);
    return combo;
}

QWidget *makeScrollingRow(QHBoxLayout *row)
{
    auto *controls = new QWidget;
    controls->setLayout(row);
    auto *scroller = new QScrollArea;
    scroller->setWidget(controls);
    scroller->setWidgetResizable(true);
    scroller->setFocusPolicy(Qt::NoFocus);
    scroller->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    scroller->setFixedHeight(36);
    return scroller;
}

void setItems(QComboBox *combo, const QStringList &items, int current)
{
    if (combo->property("items").toStringList() != items) {
        combo->setProperty("items", items);
        combo->clear();
        combo->addItems(items);
        combo->view()->setMinimumWidth(combo->view()->sizeHintForColumn(0) + 24);
    }
    combo->setCurrentIndex(current);
}

QWidget *makeRule()
{
    auto *rule = new QWidget;
    rule->setFixedHeight(1);
    setRole(rule, Role::Rule);
    return rule;
}

QHBoxLayout *makeRow(std::initializer_list<QWidget *> widgets, int spacing)
{
    auto *row = new QHBoxLayout;
    row->setContentsMargins({});
    row->setSpacing(spacing);
    addAll(row, widgets);
    return row;
}

ElidedLabel::ElidedLabel(Role role)
{
    setRole(this, role);
    setTextFormat(Qt::PlainText);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    QSizePolicy policy = sizePolicy();
    policy.setHorizontalStretch(1);
    setSizePolicy(policy);
}

void ElidedLabel::paintEvent(QPaintEvent * /*event*/)
{
    QPainter(this).drawText(contentsRect(), static_cast<int>(alignment()),
                            fontMetrics().elidedText(text(), Qt::ElideRight, contentsRect().width()));
}

Panel::Panel(const QString &title)
    : m_header(new HeaderBar(this)), m_title(makeLabel(title, Role::Title)), m_body(new QVBoxLayout(this))
{
    setWindowTitle(title);
    setRole(m_header, Role::Header);
    m_header->setLayout(makeRow({m_title}, 4));
    m_header->layout()->setContentsMargins(12, 0, 8, 0);
    m_title->setContentsMargins(0, 0, 6, 0);
    m_body->setContentsMargins({});
    m_body->setSpacing(0);
}

void Panel::addToHeader(std::initializer_list<QWidget *> widgets)
{
    addAll(static_cast<QBoxLayout *>(m_header->layout()), widgets);
}

void keepInView(QWidget &widget)
{
    widget.setProperty("staysInView", true);
}

void placeOutOfTheWay(QWidget &dialog)
{
    const QWidget &window = *dialog.parentWidget()->window();
    QRegion precious;
    for (const QWidget *widget : window.findChildren<QWidget *>()) {
        if (widget->isVisible() && widget->property("staysInView").toBool())
            precious += QRect(widget->mapToGlobal(QPoint()), widget->size());
    }
    dialog.adjustSize();
    // It has no frame yet, so there must be room for one.
    const QSize size = dialog.size() + QSize(8, 40);
    const QRect room = window.geometry();
    const int right = std::max(room.left(), room.right() - size.width());
    const int bottom = std::max(room.top(), room.bottom() - size.height());
    const std::array corners{QPoint(right, bottom), QPoint(right, room.top()), QPoint(room.left(), bottom),
                             room.topLeft()};
    dialog.move(std::ranges::min(corners, {}, [&](QPoint corner) {
        const QRect covered = precious.intersected(QRect(corner, size)).boundingRect();
        return covered.width() * covered.height();
    }));
}

QString formatNumber(double value, int decimals)
{
    const double scale = std::pow(10.0, decimals);
    const double rounded = std::abs(value) < 1e15 ? std::round(value * scale) / scale + 0.0 : value;
    // Few digits before an exponent, or a narrow field would cut that off.
    return (std::abs(rounded) < 1e12 ? QString::number(rounded, 'f', QLocale::FloatingPointShortest)
                                     : QString::number(rounded, 'g', 3))
        .replace('-', u'−');
}

void bringToFront(QWidget &window)
{
    window.setWindowState(window.windowState() & ~Qt::WindowMinimized);
    window.raise();
    window.activateWindow();
}

} // namespace fliptween
