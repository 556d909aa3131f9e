#include "widgets/common/number_prompt.h"

#include "widgets/common/controls.h"

#include <QDialog>
#include <QDialogButtonBox>

namespace fliptween {

void promptForNumber(QWidget *parent, Document &document, const NumberPrompt &prompt,
                     const std::function<QString(Project &, Selection &, double)> &edit)
{
    QDialog dialog(parent);
    dialog.setWindowTitle(prompt.title);
    dialog.setMinimumWidth(400);
    auto *field = new NumberField(prompt.label, prompt.spec);
    QLabel *result = makeLabel({});
    result->setWordWrap(true);
    auto *buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    auto *layout = new QVBoxLayout(&dialog);
    layout->setSpacing(12);
    layout->addLayout(makeRow({makeLabel(prompt.label), field}, 12));
    layout->addWidget(result);
    layout->addWidget(buttons);

    bool isShown = false;
    const auto show = [&](double value) {
        field->setValue(value);
        isShown = document.preview(
            [&](Project &project, Selection &selection) { result->setText(edit(project, selection, value)); });
    };
    QObject::connect(field, &NumberField::unreadable, &dialog, [&](const QString &message) {
        isShown = false;
        result->setText(message + '.');
    });
    QObject::connect(&document, &Document::refused, result, &QLabel::setText);
    QObject::connect(field, &NumberField::entered, &dialog, show);
    QObject::connect(field, &NumberField::scrubbed, &dialog, show);
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, [&] {
        field->clearFocus(); // Takes what was typed.
        if (isShown)
            dialog.accept();
        else
            field->setFocus();
    });
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    show(prompt.initial);
    field->setFocus();
    const bool accepted = dialog.exec() == QDialog::Accepted;
    field->disconnect();
    if (accepted)
        document.commit(prompt.title);
    else
        document.cancel();
}

} // namespace fliptween
