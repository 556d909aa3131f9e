#pragma once

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QMenu>
#include <QToolButton>

// Ready-made controls in the theme's look.

namespace fliptween {

/// How the style sheet draws a control.
enum class Role { Plain, Header, Rule, Title, Dim, Warning, Flat, Link, Tab, Primary, Rows, Popup, Setup, Live };

void setRole(QWidget *widget, Role role);

QLabel *makeLabel(const QString &text, Role role = Role::Dim);
/// Shows the action's icon if it has one, and else its short text.
QToolButton *makeButton(QAction *action, Role role = Role::Plain);
QToolButton *makeButton(const QString &text, const QString &tip, Role role = Role::Plain);
QToolButton *makeMenuButton(const QString &text, const QString &tip, QMenu *menu, Role role = Role::Plain);
/// It takes its share of a row whatever its items, and ignores the wheel, which scrolls the panel.
QComboBox *makeCombo(const QString &name);
/// Refills it only if the items differ, so that an open list stays open.
void setItems(QComboBox *combo, const QStringList &items, int current);
QWidget *makeRule();

/// Null stands for a stretch.
QHBoxLayout *makeRow(std::initializer_list<QWidget *> widgets, int spacing = 6);

/// Shows a row of controls, with a scroll bar if they do not fit.
QWidget *makeScrollingRow(QHBoxLayout *row);

/// A label that shortens its text rather than widen its panel.
class ElidedLabel : public QLabel {
public:
    explicit ElidedLabel(Role role = Role::Dim);

protected:
    void paintEvent(QPaintEvent *event) override;
};

/// A panel with the bar that serves as its dock's title.
class Panel : public QWidget {
public:
    explicit Panel(const QString &title);

    /// The dock that shows it takes it over.
    QWidget *header() const { return m_header; }

protected:
    /// Null stands for a stretch.
    void addToHeader(std::initializer_list<QWidget *> widgets);
    QLabel *titleLabel() const { return m_title; }
    QVBoxLayout *body() const { return m_body; }

private:
    QWidget *m_header;
    QLabel *m_title;
    QVBoxLayout *m_body;
};

/// Marks a widget that dialogs with a live preview should not cover.
void keepInView(QWidget &widget);
/// Moves a dialog to the corner of its parent's window in which it covers the least of those.
void placeOutOfTheWay(QWidget &dialog);

/// At most `decimals` places, without trailing zeros, and with a true minus sign.
QString formatNumber(double value, int decimals = 3);

/// Restores a window that is minimised, raises it, and gives it the keyboard.
void bringToFront(QWidget &window);

} // namespace fliptween
