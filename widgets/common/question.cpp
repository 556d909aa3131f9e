#include "widgets/common/question.h"

#include <QAction>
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

void showMessage(QWidget *window, const QString &what, const QString &details, QAction *remedy)
{
    constexpr int linesShown = 8;
    QMessageBox box(QMessageBox::NoIcon, QMessageBox::tr("Fliptween"),
                    what + "\n\n" + details.section('\n', 0, linesShown - 1), QMessageBox::Ok, window);
    box.setTextFormat(Qt::PlainText);
    box.setEscapeButton(QMessageBox::Ok);
    if (details.count('\n') >= linesShown)
        box.setDetailedText(details);
    const QPushButton *offer = remedy ? box.addButton(remedy->iconText(), QMessageBox::ActionRole) : nullptr;
    box.exec();
    if (offer && box.clickedButton() == offer)
        remedy->trigger();
}

} // namespace fliptween
