#include "app/window/question.h"

#include <QPushButton>

namespace fliptween {

QMessageBox::ButtonRole ask(QWidget *window, const QString &question, const QString &detail,
                            std::initializer_list<Choice> choices)
{
    QMessageBox box(QMessageBox::NoIcon, QMessageBox::tr("Fliptween"), question + "\n\n" + detail,
                    QMessageBox::NoButton, window);
    box.setTextFormat(Qt::PlainText);
    for (const auto &[text, role] : choices) {
        QPushButton *button = box.addButton(text, role);
        if (!box.defaultButton() && role != QMessageBox::DestructiveRole)
            box.setDefaultButton(button);
    }
    box.exec();
    return box.buttonRole(box.clickedButton());
}

} // namespace fliptween
