#include "app/files/save_flow.h"

#include "app/files/examples.h"
#include "app/files/recent_files.h"
#include "authoring/files/file_name.h"
#include "authoring/files/text.h"
#include "widgets/common/question.h"
#include "widgets/workspace/workspace.h"

#include <QApplication>
#include <QFileDialog>

namespace fliptween {

SaveFlow::SaveFlow(Workspace &workspace, QWidget *window) : QObject(window), m_workspace(workspace), m_window(window)
{
    workspace.commands.handle(Command::Save, this, [this] { save(); });
    workspace.commands.handle(Command::SaveAs, this, [this] { saveAs(); });
}

bool SaveFlow::mayDiscard()
{
    if (QWidget *typing = QApplication::focusWidget())
        typing->clearFocus(); // Takes what was typed into a field.
    Document &document = m_workspace.document;
    document.finishPendingEdits();
    if (!document.isModified())
        return true;
    QMessageBox box(QMessageBox::NoIcon, tr("Fliptween"), tr("Save the changes to %1?").arg(documentName()),
                    QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, m_window);
    box.setTextFormat(Qt::PlainText);
    box.setDefaultButton(QMessageBox::Save);
    const int answer = box.exec();
    if (answer != QMessageBox::Save)
        return answer == QMessageBox::Discard;
    save();
    document.finishPendingEdits();
    return !document.isModified();
}

void SaveFlow::save()
{
    // The file to save to is not known until an earlier Save As has ended.
    if (Jobs &jobs = m_workspace.document.editJobs(); jobs.has(Jobs::Kind::Save))
        m_workspace.document.finishPendingEdits();
    const QString file = m_workspace.document.file();
    // A folder that was moved is not made again, which would part the project from its art.
    if (file.isEmpty() || !QFileInfo(file).dir().exists())
        saveAs();
    else
        saveTo(file, IfChangedOnDisk::Ask);
}

void SaveFlow::askAboutConflict(const QString &file)
{
    using enum QMessageBox::ButtonRole;
    const auto answer =
        ask(m_window, tr("%1 was changed by another program.").arg(documentName()),
            tr("Overwriting it loses those changes. Saving under another name keeps both."),
            {{tr("Save As…"), AcceptRole}, {tr("Overwrite"), DestructiveRole}, {tr("Cancel"), RejectRole}});
    if (answer == AcceptRole)
        saveAs();
    else if (answer == DestructiveRole)
        saveTo(file, IfChangedOnDisk::Overwrite);
}

void SaveFlow::saveAs()
{
    QFileDialog dialog(m_window, tr("Save Project"), QDir(folder()).filePath(stem() + ".flip.json"),
                       tr("Fliptween projects (*.flip.json)"));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    if (dialog.exec() != QDialog::Accepted)
        return;
    // The dialog has asked only about the name as it was typed.
    const QString chosen = dialog.selectedFiles().front();
    // Some dialogs add just ".json" to a name, but Godot and the desktop know a project by its whole ending.
    const QFileInfo named(chosen);
    const bool isKept = chosen.endsWith(".flip.json", Qt::CaseInsensitive)
                        || (chosen.endsWith(".json", Qt::CaseInsensitive) && named.exists());
    const QString file = isKept ? chosen : named.dir().filePath(projectName(chosen) + ".flip.json");
    using enum QMessageBox::ButtonRole;
    const auto mayReplace = [&] {
        return ask(m_window, tr("Replace %1?").arg(QFileInfo(file).fileName()), tr("A file of that name exists."),
                   {{tr("Replace"), DestructiveRole}, {tr("Cancel"), RejectRole}})
               == DestructiveRole;
    };
    if (file != chosen && QFileInfo::exists(file) && !mayReplace())
        return;
    saveTo(file, IfChangedOnDisk::Overwrite);
}

void SaveFlow::saveTo(const QString &file, IfChangedOnDisk ifChanged)
{
    const auto saved = [this, file] {
        example = nullptr;
        rememberProject(file);
        Q_EMIT m_workspace.notice(tr("Saved %1").arg(QDir::toNativeSeparators(file)));
    };
    const auto failed = [this](const QString &cause) {
        showMessage(m_window, tr("The project was not saved. Your work is still here."), cause);
    };
    saveDocument(m_workspace.document, file, ifChanged, {saved, [this, file] { askAboutConflict(file); }, failed});
}

QString SaveFlow::documentName() const
{
    const Document &document = m_workspace.document;
    if (!document.file().isEmpty())
        return QFileInfo(document.file()).fileName();
    if (example)
        return tr("%1 (example)").arg(example->title);
    return document.project().sheets.empty() ? tr("Untitled") : tr("Untitled (%1)").arg(stem());
}

QString SaveFlow::stem() const
{
    const Document &document = m_workspace.document;
    if (!document.file().isEmpty() || example)
        return projectName(example ? example->file : document.file());
    const Project &project = document.project();
    if (project.sheets.empty())
        return "untitled";
    // A pack of sheets makes one node, which is named after them all.
    return safeFileStem(qString(project.nodes.size() == 1 ? project.nodes.front().name : project.sheets.front().name));
}

QString SaveFlow::folder() const
{
    const Document &document = m_workspace.document;
    for (const QString &file : QStringList(document.file()) + inputFiles(document.project()) + rememberedFiles()) {
        if (const QFileInfo parent(QFileInfo(file).absolutePath()); !file.isEmpty() && parent.isWritable())
            return parent.filePath();
    }
    return QDir::homePath();
}

} // namespace fliptween
