#include "app/window/file_flows.h"

#include "app/window/examples.h"
#include "app/window/export_flow.h"
#include "app/window/question.h"
#include "authoring/files/output_batch.h"
#include "authoring/files/recovery.h"
#include "authoring/files/text.h"
#include "authoring/import/gather.h"
#include "authoring/import/import.h"
#include "authoring/import/read_parcel.h"
#include "authoring/import/reload.h"
#include "runtime/model/validate.h"
#include "widgets/document/workspace.h"

#include <QApplication>
#include <QFileDialog>
#include <QMenu>
#include <QMessageBox>
#include <QPushButton>
#include <QSettings>

namespace fliptween {
namespace {

constexpr int mostRecent = 10;
constexpr auto recentKey = "recentFiles";
constexpr auto lastOpenedKey = "lastOpened";

QString titleOf(const QStringList &files)
{
    return files.size() == 1 ? FileFlows::tr("Reading %1").arg(QFileInfo(files.front()).fileName())
                             : FileFlows::tr("Reading %1 files").arg(files.size());
}

void showImported(const Project &project, Selection &selection, const Imported &added, const Parcel &parcel)
{
    selection.animation = added.animation;
    selection.pickNode(project, added.node);
    selection.pickClip(project, added.clip);
    selection.sheet = added.unsure ? added.unsure : selection.sheet;
    selection.losses = parcel.warnings;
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
        open(QFileDialog::getOpenFileNames(m_window, tr("Open"), folder(),
                                           tr("Projects and art (%1);;All files (*)").arg(artPatterns())));
    });
    for (const auto &[command, joining] :
         {std::pair(AddArt, Joining::IfItSuits), {AddArtToNode, Joining::Always}, {AddArtAsNode, Joining::Never}}) {
        commands.handle(command, this, [this, how = joining] {
            addArt(QFileDialog::getOpenFileNames(m_window, tr("Add Art"), folder(),
                                                 tr("Art (%1);;All files (*)").arg(artPatterns())),
                   how);
        });
    }
    connect(&workspace.document, &Document::changed, this,
            [&] { commands[AddArtToNode]->setEnabled(workspace.document.node() != nullptr); });
    commands.handle(AddFolder, this, [this] {
        if (const QString chosen = QFileDialog::getExistingDirectory(m_window, tr("Add Folder of Art"), folder());
            !chosen.isEmpty())
            addArt({chosen});
    });
    new ExportFlow(workspace, window, [this] { return QDir(folder()).filePath("export/" + stem()); });
}

void FileFlows::complain(const QString &what, const QString &cause, QAction *remedy)
{
    constexpr int linesShown = 8;
    QMessageBox box(QMessageBox::NoIcon, tr("Fliptween"), what + "\n\n" + cause.section('\n', 0, linesShown - 1),
                    QMessageBox::Ok, m_window);
    box.setTextFormat(Qt::PlainText);
    box.setEscapeButton(QMessageBox::Ok);
    if (cause.count('\n') >= linesShown)
        box.setDetailedText(cause);
    const QPushButton *offer = remedy ? box.addButton(remedy->iconText(), QMessageBox::ActionRole) : nullptr;
    box.exec();
    if (offer && box.clickedButton() == offer)
        remedy->trigger();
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

bool FileFlows::restore(const UnsavedWork &work)
{
    if (!mayDiscard())
        return false;
    m_example = nullptr;
    m_workspace.document.reset(work.project, work.file);
    m_workspace.document.undoStack().resetClean();
    Q_EMIT ownWorkOpened();
    Q_EMIT m_workspace.notice(tr("Restored your work. It is not saved yet."));
    return true;
}

void FileFlows::open(const QStringList &files)
{
    if (std::ranges::none_of(files, isProjectFile))
        openArt(files);
    else if (files.size() == 1)
        openProject(QFileInfo(files.front()).absoluteFilePath());
    else
        complain(tr("That could not be opened."), tr("Open one project at a time, without other files."));
}

void FileFlows::openProject(const QString &file)
{
    const auto work = [this, file](const Progress &progress) -> Jobs::Finish {
        StoredFile stored;
        const Project project = loadProject(file, &stored);
        ImageStore images;
        for (std::size_t i = 0; i < project.sheets.size(); ++i) {
            progress.report(i, project.sheets.size());
            images.get(project.sheets[i]);
        }
        // Read first, so that a bad file asks no question; and again if the answer saved over it.
        return [=, this] {
            if (!mayDiscard())
                return;
            Document &document = m_workspace.document;
            StoredFile now = stored;
            const Project current = stored.wasChanged() ? loadProject(file, &now) : project;
            m_example = nullptr;
            document.reset(current, now, images);
            showOwnWork(file);
            remember(file);
            if (const auto problems = document.images().problems(document.project()); !problems.empty())
                offerToLocate(problems);
        };
    };
    m_workspace.jobs.start(
        {titleOf({file}), work, [this](const QString &cause) { complain(tr("That could not be opened."), cause); }});
}

void FileFlows::offerToLocate(const std::vector<Problem> &problems)
{
    Document &document = m_workspace.document;
    const std::vector<Sheet> &sheets = document.project().sheets;
    const auto lost = std::ranges::find_if(sheets, [](const Sheet &sheet) { return !missingFile(sheet).isEmpty(); });
    QAction *locate = lost == sheets.end() ? nullptr : m_workspace.commands[Command::LocateImage];
    if (locate)
        document.select([id = lost->id](Selection &selection) { selection.sheet = id; });
    QStringList causes;
    for (const Problem &problem : problems)
        causes << qString(problem.cause);
    complain(tr("The project is open, but some of its art cannot be shown."), causes.join('\n'), locate);
}

void FileFlows::readArt(const QStringList &files, std::optional<PixelPair> usualCell,
                        const std::function<void(const Parcel &)> &take)
{
    const auto work = [=](const Progress &progress) -> Jobs::Finish {
        return [take, parcel = readParcel(files, {.usualCell = usualCell}, progress)] { take(parcel); };
    };
    if (!files.isEmpty())
        m_workspace.jobs.start({titleOf(files), work,
                                [this](const QString &cause) { complain(tr("That could not be imported."), cause); }});
}

void FileFlows::openArt(const QStringList &files)
{
    readArt(files, {}, [this, files](const Parcel &parcel) {
        Project project = blankProject();
        const Imported added = addParcel(project, parcel);
        if (auto problems = validate(project); !problems.empty())
            throw ProjectError(std::move(problems), files.front().toStdString());
        if (!mayDiscard())
            return;
        Document &document = m_workspace.document;
        m_example = nullptr;
        document.reset(project, {}, parcel.images);
        document.select([&](Selection &selection) { showImported(project, selection, added, parcel); });
        showOwnWork(files.front(), static_cast<bool>(added.unsure));
    });
}

void FileFlows::showOwnWork(const QString &file, bool isUnsure)
{
    m_workspace.transport.setPlaying(true);
    QSettings().setValue(lastOpenedKey, QFileInfo(file).absoluteFilePath());
    Q_EMIT ownWorkOpened();
    m_workspace.commands[isUnsure ? Command::ShowCuts : Command::ShowClips]->setChecked(true);
    if (isUnsure)
        Q_EMIT m_workspace.notice(
            tr("How to cut this sheet is a guess. If it looks wrong, click another under the sheet."));
}

void FileFlows::drop(const QStringList &files)
{
    if (std::ranges::any_of(files, isProjectFile) || (m_example && !m_workspace.document.isModified()))
        open(files);
    else
        addArt(files);
}

void FileFlows::addArt(const QStringList &files, Joining joining)
{
    Document &document = m_workspace.document;
    readArt(files, frameSizeOf(document.project(), document.selection().node),
            [this, files, joining, &document](const Parcel &parcel) {
                const std::size_t nodesBefore = document.committed().nodes.size();
                Imported added;
                document.images().update(parcel.images);
                const auto add = [&](Project &project, Selection &selection) {
                    const bool joins = joining == Joining::Always
                                       || (joining == Joining::IfItSuits && suitsNode(project, parcel, selection.node));
                    added = addParcel(project, parcel, joins ? selection.node : NodeId{}, selection.animation);
                    showImported(project, selection, added, parcel);
                };
                if (!document.apply(tr("Add Art"), add))
                    return;
                const QString node = qString(document.node()->name);
                Q_EMIT m_workspace.notice(
                    document.project().nodes.size() > nodesBefore
                        ? tr("Added the node %1.  Sheet > Add Art to Selected Node makes animations instead.").arg(node)
                        : tr("Added to the animations of %1.  Sheet > Add Art as New Node makes a node instead.")
                              .arg(node));
                showOwnWork(files.front(), static_cast<bool>(added.unsure));
            });
}

bool FileFlows::save()
{
    const StoredFile stored = m_workspace.document.stored();
    if (stored.path.isEmpty())
        return saveAs();
    if (!stored.wasChanged())
        return saveTo(stored.path);
    using enum QMessageBox::ButtonRole;
    const auto answer =
        ask(m_window, tr("%1 was changed by another program.").arg(documentName()),
            tr("Overwriting it loses those changes. Saving under another name keeps both."),
            {{tr("Save As…"), AcceptRole}, {tr("Overwrite"), DestructiveRole}, {tr("Cancel"), RejectRole}});
    return answer == AcceptRole ? saveAs() : answer == DestructiveRole && saveTo(stored.path);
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
    const QString file = chosen.endsWith(".json", Qt::CaseInsensitive) ? chosen : chosen + ".flip.json";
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
