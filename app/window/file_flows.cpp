#include "app/window/file_flows.h"

#include "app/window/examples.h"
#include "app/window/export_flow.h"
#include "authoring/files/output_batch.h"
#include "authoring/files/project_file.h"
#include "authoring/files/text.h"
#include "authoring/import/import.h"
#include "authoring/import/read_parcel.h"
#include "widgets/document/workspace.h"

#include <QApplication>
#include <QFileDialog>
#include <QMenu>
#include <QMessageBox>
#include <QSettings>

namespace fliptween {
namespace {

constexpr int mostRecent = 10;
constexpr auto recentKey = "recentFiles";
constexpr auto lastOpenedKey = "lastOpened";
constexpr auto imagePatterns = "*.png *.jpg *.jpeg *.bmp *.webp";

bool isProject(const QString &file)
{
    return file.endsWith(".json", Qt::CaseInsensitive);
}

void showImported(const Project &project, Selection &selection, const Imported &added)
{
    selection.animation = added.animation;
    selection.pickNode(project, added.node);
    selection.pickClip(project, added.clip);
}

} // namespace

FileFlows::FileFlows(Workspace &workspace, QWidget *window) : QObject(window), m_workspace(workspace), m_window(window)
{
    using enum Command;
    const Commands &commands = workspace.commands;
    commands.handle(New, this, [this] { newProject(); });
    commands.handle(Save, this, [this] { save(); });
    commands.handle(SaveAs, this, [this] { saveAs(); });
    commands.handle(Open, this, [this] {
        open(QFileDialog::getOpenFileNames(
            m_window, tr("Open"), folder(),
            tr("Projects and sprite sheets (*.json %1);;All files (*)").arg(imagePatterns)));
    });
    commands.handle(AddArt, this, [this] {
        addArt(QFileDialog::getOpenFileNames(m_window, tr("Add Art"), folder(),
                                             tr("Sprite sheets (%1);;All files (*)").arg(imagePatterns)));
    });
    new ExportFlow(workspace, window, [this] { return QDir(folder()).filePath("export/" + stem()); });
}

void FileFlows::complain(const QString &what, const QString &cause)
{
    constexpr int linesShown = 8;
    QMessageBox box(QMessageBox::NoIcon, tr("Fliptween"), what + "\n\n" + cause.section('\n', 0, linesShown - 1),
                    QMessageBox::Ok, m_window);
    box.setTextFormat(Qt::PlainText);
    if (cause.count('\n') >= linesShown)
        box.setDetailedText(cause);
    box.exec();
}

bool FileFlows::mayDiscard()
{
    if (QWidget *typing = QApplication::focusWidget())
        typing->clearFocus(); // Takes what was typed into a field.
    if (!m_workspace.document.isModified())
        return true;
    QMessageBox box(QMessageBox::NoIcon, tr("Fliptween"), tr("Save the changes to %1?").arg(documentName()),
                    QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, m_window);
    box.setTextFormat(Qt::PlainText);
    box.setDefaultButton(QMessageBox::Save);
    const int answer = box.exec();
    return answer == QMessageBox::Discard || (answer == QMessageBox::Save && save());
}

void FileFlows::newProject()
{
    if (!mayDiscard())
        return;
    m_example = nullptr;
    m_workspace.document.reset(blankProject());
    Q_EMIT ownWorkOpened();
}

void FileFlows::openExample(const Example &example)
{
    if (!mayDiscard())
        return;
    m_example = &example;
    Project project = loadProject(example.file);
    project.extras = {}; // Its title is not the user's.
    m_workspace.document.reset(std::move(project));
    m_workspace.transport.setPlaying(true);
    Q_EMIT m_workspace.notice(example.title + ": " + example.about);
}

bool FileFlows::open(const QStringList &files)
{
    if (files.isEmpty())
        return false;
    Document &document = m_workspace.document;
    const bool opensProject = std::ranges::any_of(files, isProjectFile);
    const auto read = [&] {
        if (opensProject && files.size() > 1)
            fail(tr("Open one project at a time, without other files."));
        Project project = opensProject ? loadProject(files.front()) : blankProject();
        if (!opensProject)
            addParcel(project, readParcel(files));
        return project;
    };
    try {
        // Read first, so that a bad file asks no question; and again if the answer saved over it.
        Project project = read();
        const bool wasModified = document.isModified();
        if (!mayDiscard())
            return false;
        m_example = nullptr;
        document.reset(wasModified && opensProject ? read() : std::move(project),
                       opensProject ? QFileInfo(files.front()).absoluteFilePath() : QString());
    } catch (const Error &error) {
        complain(tr("That could not be opened."), qString(error.what()));
        return false;
    }
    m_workspace.transport.setPlaying(true);
    Q_EMIT ownWorkOpened();
    QSettings().setValue(lastOpenedKey, QFileInfo(files.front()).absoluteFilePath());
    if (opensProject)
        remember(document.file());
    if (const auto problems = document.images().problems(document.project()); !problems.empty())
        complain(tr("The project is open, but some of its art cannot be shown."),
                 qString(ProjectError(problems, document.file().toStdString()).what()));
    return true;
}

void FileFlows::drop(const QStringList &files)
{
    if (std::ranges::any_of(files, isProjectFile) || (m_example && !m_workspace.document.isModified()))
        open(files);
    else
        addArt(files);
}

void FileFlows::addArt(const QStringList &files)
{
    if (files.isEmpty())
        return;
    Document &document = m_workspace.document;
    try {
        Project next = document.committed();
        const std::size_t nodesBefore = next.nodes.size();
        const Imported added =
            addParcel(next, readParcel(files), document.selection().node, document.selection().animation);
        const bool isAdded = document.apply(tr("Add Art"), [&](Project &project, Selection &selection) {
            project = next;
            showImported(project, selection, added);
        });
        if (!isAdded)
            return;
        const QString node = qString(edit::partOf(next.nodes, added.node).name);
        Q_EMIT m_workspace.notice(
            next.nodes.size() > nodesBefore
                ? tr("Added the node %1.").arg(node)
                : tr("Its frames are the size of %1's, so it became a new animation of that node.").arg(node));
    } catch (const Error &error) {
        complain(tr("That could not be added."), qString(error.what()));
        return;
    }
    m_workspace.transport.setPlaying(true);
    Q_EMIT ownWorkOpened();
}

bool FileFlows::save()
{
    return m_workspace.document.file().isEmpty() ? saveAs() : saveTo(m_workspace.document.file());
}

bool FileFlows::saveAs()
{
    QFileDialog dialog(m_window, tr("Save Project"), QDir(folder()).filePath(stem() + ".flip.json"),
                       tr("Fliptween projects (*.flip.json)"));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix("flip.json");
    if (dialog.exec() != QDialog::Accepted)
        return false;
    // The dialog adds no suffix to a name that has a dot, such as "hero.v2".
    const QString chosen = dialog.selectedFiles().front();
    const QString file = isProject(chosen) ? chosen : chosen + ".flip.json";
    if (file != chosen && QFileInfo::exists(file)) {
        complain(tr("The project was not saved."),
                 tr("%1 exists. Choose it by its whole name to replace it.").arg(file));
        return false;
    }
    return saveTo(file);
}

bool FileFlows::saveTo(const QString &file)
{
    try {
        m_workspace.document.save(file);
    } catch (const Error &error) {
        complain(tr("The project was not saved. Your work is still here."), qString(error.what()));
        return false;
    }
    m_example = nullptr;
    remember(file);
    Q_EMIT m_workspace.notice(tr("Saved %1").arg(QDir::toNativeSeparators(file)));
    return true;
}

QString FileFlows::documentName() const
{
    if (!m_workspace.document.file().isEmpty())
        return QFileInfo(m_workspace.document.file()).fileName();
    return m_example ? tr("%1 (example)").arg(m_example->title) : tr("Untitled");
}

QString FileFlows::stem() const
{
    const Document &document = m_workspace.document;
    if (!document.file().isEmpty() || m_example)
        return projectName(m_example ? m_example->file : document.file());
    return document.project().sheets.empty() ? "untitled"
                                             : safeFileName(qString(document.project().sheets.front().name));
}

QString FileFlows::folder() const
{
    const QStringList candidates = QStringList(m_workspace.document.file()) + inputFiles(m_workspace.document.project())
                                   + QSettings().value(lastOpenedKey).toStringList()
                                   + QSettings().value(recentKey).toStringList();
    for (const QString &file : candidates) {
        if (const QFileInfo parent(QFileInfo(file).absolutePath()); !file.isEmpty() && parent.isWritable())
            return parent.filePath();
    }
    return QDir::homePath();
}

void FileFlows::remember(const QString &file)
{
    QSettings settings;
    QStringList recent = settings.value(recentKey).toStringList();
    recent.removeAll(file);
    recent.prepend(file);
    settings.setValue(recentKey, recent.mid(0, mostRecent));
}

void FileFlows::fillRecentMenu(QMenu &menu)
{
    menu.clear();
    for (const QString &file : QSettings().value(recentKey).toStringList())
        menu.addAction(QDir::toNativeSeparators(file).replace('&', "&&"), this, [this, file] { open({file}); });
    if (menu.isEmpty())
        menu.addAction(tr("No recent projects"))->setEnabled(false);
}

} // namespace fliptween
