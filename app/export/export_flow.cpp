#include "app/export/export_flow.h"

#include "app/export/export_dialog.h"
#include "app/export/live_export.h"
#include "authoring/export/godot/addon.h"
#include "widgets/common/question.h"
#include "widgets/workspace/workspace.h"

#include <QApplication>
#include <QDir>
#include <QFileDialog>
#include <QMenu>
#include <QMessageBox>

namespace fliptween {

ExportFlow::ExportFlow(Workspace &workspace, QWidget *window, std::function<QString()> suggestion)
    : QObject(window), m_workspace(workspace), m_window(window), m_suggestion(std::move(suggestion)),
      m_live(new LiveExport(workspace, m_memory, this)), m_liveMenu(new QMenu(tr("Li&ve Exports"), window))
{
    connect(m_liveMenu, &QMenu::aboutToShow, this, [this] { m_live->fillMenu(*m_liveMenu); });
    workspace.commands.handle(Command::Live, this, [this](bool on) {
        if (on)
            goLive();
    });
    workspace.commands.handle(Command::Export, this, [this] { ask(); });
    workspace.commands.handle(Command::InstallAddon, this, [this] { installAddon(); });
    workspace.commands.handle(Command::ExportAgain, this, [this] { repeat(); });
    connect(&workspace.document, &Document::wasReset, this, [this] {
        m_memory = {};
        m_seenWarnings.clear();
    });
    window->installEventFilter(this);
}

bool ExportFlow::eventFilter(QObject * /*watched*/, QEvent *event)
{
    const auto name = event->type() == QEvent::Close ? m_unfinishedName.lock() : nullptr;
    if (!name)
        return false;
    QMessageBox box(QMessageBox::NoIcon, tr("Export"), tr("%1 is still being exported. Close without it?").arg(*name),
                    QMessageBox::Yes | QMessageBox::Cancel, m_window);
    box.setTextFormat(Qt::PlainText);
    box.setDefaultButton(QMessageBox::Cancel);
    event->setAccepted(box.exec() == QMessageBox::Yes);
    return !event->isAccepted();
}

void ExportFlow::prepare()
{
    if (QWidget *typing = QApplication::focusWidget(); typing && typing->inherits("QLineEdit"))
        typing->clearFocus(); // Takes what was typed.
    m_workspace.document.finishPendingEdits();
    m_memory.follow(m_workspace.document.file());
}

void ExportFlow::ask()
{
    prepare();
    ExportDialog dialog(m_workspace.document, m_memory, m_suggestion(), m_workspace.transport.skins(), m_window);
    const bool wasPlaying = m_workspace.transport.isPlaying();
    m_workspace.transport.setPlaying(false);
    const bool accepted = dialog.exec() == QDialog::Accepted;
    m_workspace.transport.setPlaying(wasPlaying);
    if (!accepted)
        return;
    m_memory.rememberRoute(dialog.engine(), dialog.route());
    if (const auto game = dialog.addonPlace(); game && !installAddonIn(*game))
        return;
    if (dialog.onlyInstalls()) {
        Q_EMIT m_workspace.notice(tr("The add-on is installed. Godot imports this project whenever it is saved."));
        return;
    }
    m_seenWarnings = dialog.warnings();
    m_memory.remember(dialog.choice());
    start(dialog.choice());
}

void ExportFlow::repeat()
{
    prepare();
    if (const auto last = m_memory.last())
        start(*last);
    else
        ask();
}

void ExportFlow::goLive()
{
    prepare();
    if (m_live->start())
        return;
    if (!m_memory.last())
        ask();
    if (m_memory.last())
        m_memory.setLive(*m_memory.last()->format, true);
    if (!m_live->start())
        m_workspace.commands[Command::Live]->setChecked(false);
}

void ExportFlow::installAddon()
{
    const QString file = QFileDialog::getOpenFileName(m_window, tr("Install Godot Add-on"),
                                                      QFileInfo(m_workspace.document.file()).path(),
                                                      tr("Godot projects (project.godot)"));
    if (!file.isEmpty() && installAddonIn(file))
        showMessage(
            m_window, tr("The add-on is installed, and turned on."),
            tr("Move this project's folder, with its art, into that Godot project, and Godot imports it as a scene. "
               "If Godot has the project open, reload it there."));
}

bool ExportFlow::installAddonIn(const QString &place)
{
    const auto cause = causeOfFailure([&] { godot::installAddon(place, QCoreApplication::applicationFilePath()); });
    if (cause)
        showMessage(m_window, tr("The add-on could not be installed."), *cause);
    return !cause;
}

void ExportFlow::start(const ExportChoice &choice)
{
    Document &document = m_workspace.document;
    const auto name = std::make_shared<const QString>(QFileInfo(choice.output).fileName());
    m_unfinishedName = name;
    ExportJob job{document.committed(), document.file(), choice.output, choice.options, document.images()};
    auto work = [this, format = choice.format, job = std::move(job)](const Progress &progress) mutable {
        job.progress = progress;
        return Jobs::Finish(
            [this, output = job.output, warnings = exportProject(*format, job)] { report(output, warnings); });
    };
    m_workspace.jobs.start({.title = tr("Exporting %1").arg(*name),
                            .work = std::move(work),
                            .failed =
                                [this, name](const QString &cause) {
                                    showMessage(m_window, tr("%1 could not be exported.").arg(*name), cause);
                                },
                            .kind = Jobs::Kind::Independent});
}

void ExportFlow::report(const QString &output, const QStringList &warnings)
{
    const QString key = m_workspace.commands[Command::ExportAgain]->shortcut().toString(QKeySequence::NativeText);
    Q_EMIT m_workspace.notice(tr("Exported %1.  %2 does it again.").arg(QDir::toNativeSeparators(output), key));
    const QStringList seen = std::exchange(m_seenWarnings, warnings);
    if (!std::ranges::all_of(warnings, [&](const QString &warning) { return seen.contains(warning); }))
        showMessage(m_window, tr("%1 was exported, with warnings.").arg(QFileInfo(output).fileName()),
                    warnings.join('\n'));
}

} // namespace fliptween
