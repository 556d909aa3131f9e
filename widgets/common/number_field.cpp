#include "widgets/common/number_field.h"

#include "authoring/edit/rounding.h"
#include "runtime/motion/formula.h"
#include "widgets/common/controls.h"

#include <fliptween/error.h>

#include <QMouseEvent>
#include <QRegularExpression>

#include <variant>

namespace fliptween {
namespace {

/// Reads the text as a formula, so that 1/12 is exact. Absent if it is none.
std::optional<double> evaluateTyped(QString text)
{
    try {
        return Expression(text.replace(u'−', '-').toStdString(), {}).at(0);
    } catch (const Error &) {
        return std::nullopt;
    }
}

/// A comma separates a function's arguments where that makes a formula. Otherwise it is a decimal comma, unless
/// it could as well group thousands. Returns the number, or else the rest of a sentence about the text.
std::variant<double, QString> readTyped(const QString &text)
{
    if (const std::optional<double> value = evaluateTyped(text))
        return *value;
    if (!text.contains(','))
        return NumberField::tr("is not a number");
    static const QRegularExpression thousands(R"((?<![\d.])([1-9]\d{0,2}),(\d{3})(?!\d))");
    const std::optional<double> value = evaluateTyped(QString(text).replace(',', '.'));
    if (!value) {
        return NumberField::tr(
            "is not a number. Use a point for decimals, and commas only between the arguments of a function");
    }
    if (const QRegularExpressionMatch match = thousands.match(text); match.hasMatch())
        return NumberField::tr("has an ambiguous comma. Type %1%2 or %1.%2").arg(match.captured(1), match.captured(2));
    return *value;
}

} // namespace

NumberField::NumberField(const QString &name, NumberSpec spec) : m_spec(std::move(spec))
{
    setAccessibleName(name);
    setToolTip(tr("%1: type a number, or drag sideways").arg(name));
    setCursor(Qt::SizeHorCursor);
    setFocusPolicy(Qt::TabFocus);
    showValue();
}

void NumberField::setValue(double value)
{
    m_value = value;
    if (!isModified() && !m_typing)
        showValue();
}

void NumberField::setSpec(NumberSpec spec)
{
    m_spec = std::move(spec);
}

void NumberField::showValue()
{
    const QString number = formatNumber(m_value * m_spec.shownScale, m_spec.decimals);
    if (const QString shown = m_typing ? number : number + m_spec.unit; shown != text() || isModified()) {
        setText(shown);
        setCursorPosition(0);
    }
    if (m_typing)
        selectAll();
}

double NumberField::valueOf(double shown) const
{
    return edit::snapToDecimal(std::clamp(m_spec.decimals == 0 ? std::round(shown) : shown, m_spec.least, m_spec.most)
                               / m_spec.shownScale);
}

void NumberField::takeText()
{
    if (!isModified())
        return;
    const QString typed = text().trimmed();
    const QString unit = m_spec.unit.trimmed();
    const std::variant<double, QString> read = readTyped(typed.chopped(typed.endsWith(unit) ? unit.size() : 0));
    setModified(false);
    if (const auto *number = std::get_if<double>(&read))
        Q_EMIT entered(valueOf(*number));
    else
        Q_EMIT unreadable(QString("\"%1\" %2").arg(typed, std::get<QString>(read)));
}

void NumberField::cancelDrag()
{
    if (const std::optional<Drag> drag = std::exchange(m_drag, std::nullopt))
        Q_EMIT scrubCancelled(drag->fromValue / m_spec.shownScale);
}

bool NumberField::event(QEvent *event)
{
    if (event->type() == QEvent::ShortcutOverride && m_drag) {
        event->accept(); // Nothing interrupts a drag.
        return true;
    }
    return QLineEdit::event(event);
}

void NumberField::mousePressEvent(QMouseEvent *event)
{
    if (hasFocus() || event->button() != Qt::LeftButton) {
        QLineEdit::mousePressEvent(event);
        return;
    }
    m_drag = {event->position().x(), m_value * m_spec.shownScale, std::nullopt};
    setFocus(Qt::MouseFocusReason); // So that Escape can cancel the drag.
}

void NumberField::mouseMoveEvent(QMouseEvent *event)
{
    if (!m_drag) {
        QLineEdit::mouseMoveEvent(event);
        return;
    }
    const double pixels = std::round(event->position().x() - m_drag->fromX);
    if (!m_drag->reached && std::abs(pixels) < 3)
        return;
    const double step = m_spec.step * (event->modifiers().testFlag(Qt::ShiftModifier) ? 0.1 : 1);
    m_drag->reached = valueOf((std::round(m_drag->fromValue / step) + pixels) * step);
    Q_EMIT scrubbed(*m_drag->reached);
}

void NumberField::mouseReleaseEvent(QMouseEvent *event)
{
    const std::optional<Drag> drag = std::exchange(m_drag, std::nullopt);
    if (!drag) {
        QLineEdit::mouseReleaseEvent(event);
    } else if (drag->reached) {
        Q_EMIT entered(*drag->reached);
        clearFocus();
    } else {
        m_typing = true;
        setCursor(Qt::IBeamCursor);
        showValue();
    }
}

void NumberField::keyPressEvent(QKeyEvent *event)
{
    const int key = event->key();
    if (key == Qt::Key_Escape) {
        setModified(false);
        cancelDrag();
        clearFocus();
        Q_EMIT editingFinished();
        event->setAccepted(!window()->isModal());
    } else if (key == Qt::Key_Return || key == Qt::Key_Enter) {
        clearFocus();
        Q_EMIT editingFinished();
        event->ignore(); // A dialog's default button acts on it too.
    } else if (!m_drag && (key == Qt::Key_Up || key == Qt::Key_Down)) {
        takeText();
        const double step = m_spec.decimals == 0 ? std::max(1.0, m_spec.step) : m_spec.step;
        Q_EMIT entered(valueOf(m_value * m_spec.shownScale + (key == Qt::Key_Up ? step : -step)));
        showValue();
    } else if (!m_drag) {
        QLineEdit::keyPressEvent(event);
    }
}

void NumberField::focusInEvent(QFocusEvent *event)
{
    QLineEdit::focusInEvent(event);
    if (!m_drag && !isModified()) {
        m_typing = true;
        showValue();
    }
}

void NumberField::focusOutEvent(QFocusEvent *event)
{
    QLineEdit::focusOutEvent(event);
    if (event->reason() == Qt::PopupFocusReason)
        return;
    cancelDrag();
    m_typing = false;
    takeText();
    setCursor(Qt::SizeHorCursor);
    showValue();
}

} // namespace fliptween
