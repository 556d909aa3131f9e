#include "app/files/autosave.h"

#include "app/files/file_flows.h"
#include "app/files/save_flow.h"
#include "authoring/files/recovery.h"
#include "widgets/common/question.h"
#include "widgets/workspace/workspace.h"

#include <QDir>
#include <QLocale>
#include <QStandardPaths>

namespace fliptween {
namespace {

/// From the first edit that is not yet kept. Later edits do not put it off.
constexpr std::chrono::seconds autosaveDelay(1);
constexpr std::chrono::seconds retryDelay(4);

QString recoveryFolder()
{
    return QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/recovery";
}

} // namespace

Autosave::Autosave(Workspace &workspace, const SaveFlow &saving, FileFlows &files, QWidget *window)
    : QObject(window), m_workspace(workspace), m_saving(saving), m_files(files), m_window(window),
      m_slot(std::make_unique<RecoverySlot>(recoveryFolder()))
{
    m_writer.setMaxThreadCount(1);
    m_timer.setSingleShot(true);
    connect(&m_timer, &QTimer::timeout, this, &Autosave::write);
    connect(&workspace.document.undoStack(), &QUndoStack::indexChanged, this, &Autosave::noteChange);
    connect(&workspace.document.undoStack(), &QUndoStack::cleanChanged, this, &Autosave::noteChange);
    workspace.commands.handle(Command::Recover, this, [this] {
        if (!offerAbandoned())
            Q_EMIT m_workspace.notice(tr("No crash has left unsaved work behind."));
    });
}

Autosave::~Autosave()
{
    m_writer.clear();
    m_writer.waitForDone();
    m_slot->clear();
}

void Autosave::noteChange()
{
    if (!m_workspace.document.isModified()) {
        m_timer.stop();
        m_writer.start([this] { m_slot->clear(); });
    } else if (!m_timer.isActive()) {
        m_timer.start(autosaveDelay);
    }
}

void Autosave::write()
{
    const Document &document = m_workspace.document;
    m_writer.clear(); // Whatever still waits is out of date.
    m_writer.start([this, work = UnsavedWork{document.committed(), m_saving.documentName(), document.stored()}] {
        if (const auto cause = causeOfFailure([&] { m_slot->keep(work); }))
            QMetaObject::invokeMethod(this, [this, cause] { noteFailure(*cause); });
    });
}

void Autosave::noteFailure(const QString &cause)
{
    if (!m_workspace.document.isModified())
        return;
    Q_EMIT m_workspace.document.refused(tr("Autosave failed, so save soon. %1").arg(cause));
    m_timer.start(retryDelay);
}

bool Autosave::offerAbandoned()
{
    auto abandoned = RecoverySlot::abandonedIn(recoveryFolder());
    for (std::unique_ptr<RecoverySlot> &slot : abandoned) {
        if (offer(slot))
            break;
    }
    return !abandoned.empty();
}

bool Autosave::offer(std::unique_ptr<RecoverySlot> &slot)
{
    using enum QMessageBox::ButtonRole;
    const Choice discard{tr("Discard"), DestructiveRole};
    const Choice later{tr("Not Now"), RejectRole};
    const QString time = QLocale().toString(slot->keptAt(), QLocale::ShortFormat);
    UnsavedWork work;
    if (const auto cause = causeOfFailure([&] { work = slot->read(); })) {
        if (ask(m_window, tr("The unsaved work of %1 cannot be restored.").arg(time), *cause, {discard, later})
            == DestructiveRole)
            slot->clear();
        return false;
    }

    const QString where = work.file.path.isEmpty()
                              ? tr("It was never saved.")
                              : tr("%1 stays as it is until you save.").arg(QDir::toNativeSeparators(work.file.path));
    const auto answer = ask(m_window, tr("Restore your unsaved work on %1?").arg(work.name),
                            tr("Fliptween ended without closing, and has a copy from %1. %2").arg(time, where),
                            {{tr("Restore"), AcceptRole}, discard, later});
    if (answer == DestructiveRole)
        slot->clear();
    if (answer != AcceptRole || !m_files.restore(work))
        return false;
    // Its copy becomes this editor's own, so there is no moment without one.
    m_writer.waitForDone();
    m_slot->clear();
    m_slot = std::move(slot);
    return true;
}

} // namespace fliptween
