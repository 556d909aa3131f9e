#pragma once

#include <QLineEdit>

#include <optional>

namespace fliptween {

struct NumberSpec {
    /// The change for one pixel of dragging or one arrow key, in the unit that is shown.
    double step = 1;
    QString unit = {};
    /// The limits, in the unit that is shown.
    double least = -1e9;
    double most = 1e9;
    int decimals = 3;
    /// What is shown is the value times this: 100 for a percentage.
    double shownScale = 1;

    static NumberSpec whole(double least, double most = 1e9, const QString &unit = {})
    {
        return {0.125, unit, least, most, 0};
    }
    static NumberSpec seconds(double least = 0) { return {0.01, " s", least}; }
};

/// A number that is typed, or dragged sideways.
class NumberField : public QLineEdit {
    Q_OBJECT

public:
    NumberField(const QString &name, NumberSpec spec);

    /// Leaves the text alone while it is being typed.
    void setValue(double value);
    void setSpec(NumberSpec spec);

    QSize sizeHint() const override { return {56, QLineEdit::sizeHint().height()}; }
    QSize minimumSizeHint() const override { return {34, sizeHint().height()}; }

Q_SIGNALS:
    /// A value was typed, stepped with an arrow key, or reached at the end of a drag.
    void entered(double value);
    /// During a drag.
    void scrubbed(double value);
    /// `value` is the one that the drag started from.
    void scrubCancelled(double value);
    /// `message` quotes the text and says what is wrong with it.
    void unreadable(const QString &message);

protected:
    bool event(QEvent *event) override;
    void mousePressEvent(QMouseEvent *event) override;
    void mouseMoveEvent(QMouseEvent *event) override;
    void mouseReleaseEvent(QMouseEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;
    void focusInEvent(QFocusEvent *event) override;
    void focusOutEvent(QFocusEvent *event) override;

private:
    struct Drag {
        double fromX;
        double fromValue;
        std::optional<double> reached;
    };

    /// From a shown number to a value, within the limits.
    double valueOf(double shown) const;
    void showValue();
    void takeText();
    void cancelDrag();

    NumberSpec m_spec;
    double m_value = 0;
    std::optional<Drag> m_drag;
    bool m_typing = false;
};

} // namespace fliptween
