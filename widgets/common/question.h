#pragma once

#include <QMessageBox>

namespace fliptween {

struct Choice {
    QString text;
    QMessageBox::ButtonRole role;
};

/// Returns the role of the button that was pressed. Escape presses the one that rejects, and Enter
/// the first that destroys nothing.
QMessageBox::ButtonRole ask(QWidget *window, const QString &question, const QString &detail,
                            std::initializer_list<Choice> choices);

/// Shows the first lines of `details`, and the rest on request. `remedy` is offered as a button.
void showMessage(QWidget *window, const QString &what, const QString &details, QAction *remedy = nullptr);

} // namespace fliptween
