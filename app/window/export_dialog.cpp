#include "app/window/export_dialog.h"

#include "authoring/export/export.h"
#include "authoring/files/text.h"
#include "widgets/common/controls.h"
#include "widgets/document/document.h"

#include <QDialogButtonBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>

namespace fliptween {

ExportDialog::ExportDialog(Document &document, QString suggestion, QWidget *parent)
    : QDialog(parent), m_document(document), m_suggestion(std::move(suggestion)), m_formats(makeCombo(tr("Format"))),
      m_about(makeLabel({})), m_path(new QLineEdit), m_problem(makeLabel({}, Role::Warning))
{
    setWindowTitle(tr("Export"));
    setMinimumWidth(560);
    for (const ExportFormat &any : exportFormats())
        m_formats->addItem(any.title);
    m_path->setAccessibleName(tr("Export to"));
    m_about->setWordWrap(true);
    m_about->setMinimumHeight(2 * fontMetrics().lineSpacing());
    m_problem->setWordWrap(true);
    QToolButton *choose = makeButton(tr("Choose…"), tr("Choose where to export"));
    auto *buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    QPushButton *go = buttons->addButton(tr("Export"), QDialogButtonBox::AcceptRole);
    go->setDefault(true);

    auto *form = new QFormLayout(this);
    form->setContentsMargins(16, 16, 16, 16);
    form->setSpacing(10);
    form->addRow(makeLabel(tr("Format")), m_formats);
    form->addRow(QString(), m_about);
    form->addRow(makeLabel(tr("Export to")), makeRow({m_path, choose}));
    form->addRow(QString(), m_problem);
    form->addRow(buttons);

    connect(m_formats, &QComboBox::currentIndexChanged, this, &ExportDialog::showFormat);
    connect(m_path, &QLineEdit::textChanged, this, [this, go] {
        const bool replaces = QFileInfo(output()).isFile();
        go->setText(replaces ? tr("Replace") : tr("Export"));
        go->setEnabled(!m_path->text().trimmed().isEmpty());
        m_problem->setText(replaces ? tr("That file exists, and will be replaced.") : QString());
    });
    connect(choose, &QToolButton::clicked, this, &ExportDialog::browse);
    connect(buttons, &QDialogButtonBox::accepted, this, &ExportDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    showFormat();
    m_path->setFocus();
}

const ExportFormat &ExportDialog::format() const
{
    return exportFormats()[static_cast<std::size_t>(m_formats->currentIndex())];
}

QString ExportDialog::output() const
{
    const QString typed =
        QFileInfo(m_suggestion).dir().absoluteFilePath(QDir::fromNativeSeparators(m_path->text().trimmed()));
    return typed.endsWith(format().suffix, Qt::CaseInsensitive) ? typed : typed + format().suffix;
}

void ExportDialog::showFormat()
{
    m_about->setText(format().description);
    m_path->setText(QDir::toNativeSeparators(m_suggestion + (format().suffix.isEmpty() ? "-frames" : format().suffix)));
}

void ExportDialog::browse()
{
    const QString chosen = format().suffix.isEmpty()
                               ? QFileDialog::getExistingDirectory(this, windowTitle(), QFileInfo(output()).path())
                               : QFileDialog::getSaveFileName(this, windowTitle(), output(), "*" + format().suffix,
                                                              nullptr, QFileDialog::DontConfirmOverwrite);
    if (!chosen.isEmpty())
        m_path->setText(QDir::toNativeSeparators(chosen));
}

void ExportDialog::accept()
{
    try {
        exportProject(format(), {m_document.committed(), m_document.file(), output(), {}, m_document.images()});
        QDialog::accept();
    } catch (const Error &error) {
        m_problem->setText(qString(error.what()).section('\n', 0, 5));
    }
}

} // namespace fliptween
