#include "widgets/states/formula_field.h"

#include "authoring/edit/states/conditions.h"
#include "authoring/files/text.h"
#include "runtime/motion/formula.h"
#include "widgets/common/controls.h"

#include <QAbstractItemView>
#include <QCompleter>
#include <QKeyEvent>
#include <QStringListModel>

namespace fliptween {

namespace {

/// What the States panel says in words can be typed so too.
Binding<std::string> takingWords(const Binding<std::string> &formula)
{
    return {formula.get, [formula](Project &project, Selection &selection, const std::string &typed) {
                formula.set(project, selection, edit::withSignsForWords(typed, project.inputs));
            }};
}

} // namespace

FormulaField::FormulaField(Fields &fields, const QString &name, const Binding<std::string> &binding,
                           const QString &placeholder)
    : m_document(fields.document()), m_line(fields.text(name, takingWords(binding), placeholder)),
      m_error(makeLabel({}, Role::Warning)), m_completer(new QCompleter(new QStringListModel(this), this))
{
    m_error->setAccessibleName(tr("%1 error").arg(name));
    m_error->setWordWrap(true);
    m_error->setMinimumWidth(1);
    auto *column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(2);
    column->addWidget(m_line);
    column->addWidget(m_error);

    m_completer->setWidget(m_line);
    m_completer->setCaseSensitivity(Qt::CaseInsensitive);
    setRole(m_completer->popup(), Role::Popup);
    m_completer->popup()->installEventFilter(this);
    connect(m_completer, qOverload<const QString &>(&QCompleter::activated), this, &FormulaField::takeWord);
    connect(m_line, &QLineEdit::textEdited, this, &FormulaField::offerWords);
    connect(m_line, &QLineEdit::textChanged, this, &FormulaField::showError);
    fields.keepFresh(this, [this](const Project &, const Selection &) {
        showError();
        return !m_line->isHidden();
    });
}

QString FormulaField::wordAtCursor() const
{
    QString word = m_line->text().left(m_line->cursorPosition());
    while (!word.isEmpty() && !edit::isIdentifier(word.toStdString()))
        word.remove(0, 1);
    return word;
}

void FormulaField::offerWords()
{
    QStringList words;
    for (const Input &input : m_document.project().inputs) {
        if (input.kind != InputKind::Trigger && edit::isIdentifier(input.name))
            words << qString(input.name);
    }
    for (const std::string_view function : functionNames())
        words << qString(function) + '(';
    words << "true" << "false" << "and" << "or" << "not" << "above" << "below";
    static_cast<QStringListModel *>(m_completer->model())->setStringList(words);

    // A word that is whole needs no list, which would take the Enter that was meant for the formula.
    const QString word = wordAtCursor();
    m_completer->setCompletionPrefix(word);
    if (word.isEmpty() || words.contains(word) || m_completer->completionCount() == 0) {
        m_completer->popup()->hide();
    } else {
        m_completer->complete();
        m_completer->popup()->setCurrentIndex(m_completer->completionModel()->index(0, 0));
    }
    showError();
}

void FormulaField::takeWord(const QString &word)
{
    m_line->cursorBackward(true, static_cast<int>(wordAtCursor().size()));
    m_line->insert(word);
    m_completer->popup()->hide();
}

bool FormulaField::eventFilter(QObject * /*watched*/, QEvent *event)
{
    const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent *>(event)->key() : 0;
    if (key == Qt::Key_Return || key == Qt::Key_Enter || key == Qt::Key_Tab)
        takeWord(m_completer->popup()->currentIndex().data().toString());
    else if (key == Qt::Key_Escape)
        m_completer->popup()->hide();
    else
        return false;
    return true;
}

void FormulaField::showError()
{
    const std::vector<Input> &inputs = m_document.project().inputs;
    m_line->setToolTip(m_line->text().isEmpty() ? QString() : "<p>" + m_line->text().toHtmlEscaped());
    const std::string text = m_line->text().trimmed().toStdString();
    const auto parse = [&] { return Expression(edit::withSignsForWords(text, inputs), {}, infosOf(inputs)); };
    // Half a word is no mistake while the list offers the rest.
    const std::optional<QString> cause =
        text.empty() || m_completer->popup()->isVisible() ? std::nullopt : causeOfFailure(parse);
    m_error->setText(cause.value_or(QString()).section(": ", 1));
    m_error->setVisible(cause.has_value());
}

} // namespace fliptween
