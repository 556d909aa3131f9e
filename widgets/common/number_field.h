#pragma once

#include <QLineEdit>

#include <optional>

namespace fliptween {

struct NumberSpec {
    /// Of one pixel of dragging or one arrow key, as shown.
    double step = 1;
    QString unit = {};
    /// As shown.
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
    /// Typed, stepped, or at the end of a drag.
    void entered(double value);
    /// On the way.
    void scrubbed(double value);
    /// With the value that it started from.
    void scrubCancelled(double value);
    void unreadable(const QString &text);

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
