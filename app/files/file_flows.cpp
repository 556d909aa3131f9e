#include "app/files/file_flows.h"

#include "app/files/examples.h"
#include "app/files/recent_files.h"
#include "app/files/save_flow.h"
#include "authoring/files/is_project_file.h"
#include "authoring/files/recovery.h"
#include "authoring/files/text.h"
#include "authoring/import/add_art.h"
#include "authoring/import/gather.h"
#include "authoring/import/import_art.h"
#include "authoring/import/reload.h"
#include "runtime/model/validate.h"
#include "widgets/common/question.h"
#include "widgets/workspace/workspace.h"

#include <QFileDialog>

namespace fliptween {
namespace {

QString titleOf(const QStringList &files)
{
    return files.size() == 1 ? FileFlows::tr("Reading %1").arg(QFileInfo(files.front()).fileName())
                             : FileFlows::tr("Reading %1 files").arg(files.size());
}

void showImported(const Project &project, Selection &selection, const AddedArt &added, const ImportedArt &imported)
{
    selection.animation = added.animation;
    selection.pickNode(project, added.node);
    selection.pickClip(project, added.clip);
    selection.sheet = added.guessedCut ? added.guessedCut : selection.sheet;
    selection.losses = imported.warnings;
}

} // namespace

FileFlows::FileFlows(Workspace &workspace, SaveFlow &saving, QWidget *window)
    : QObject(window), m_workspace(workspace), m_saving(saving), m_window(window)
{
    using enum Command;
    const Commands &commands = workspace.commands;
    commands.handle(New, this, [this] { newProject(); });
    commands.handle(Open, this, [this] {
        open(QFileDialog::getOpenFileNames(m_window, tr("Open"), m_saving.folder(),
                                           tr("Projects and art (%1);;All files (*)").arg(artPatterns())));
    });
    for (const auto &[command, joining] :
         {std::pair(AddArt, Joining::IfItSuits), {AddArtToNode, Joining::Always}, {AddArtAsNode, Joining::Never}}) {
        commands.handle(command, this, [this, how = joining] {
            addArt(QFileDialog::getOpenFileNames(m_window, tr("Add Art"), m_saving.folder(),
                                                 tr("Art (%1);;All files (*)").arg(artPatterns())),
                   how);
        });
    }
    connect(&workspace.document, &Document::changed, this,
            [&] { commands[AddArtToNode]->setEnabled(workspace.document.node() != nullptr); });
    commands.handle(AddFolder, this, [this] {
        if (const QString chosen =
                QFileDialog::getExistingDirectory(m_window, tr("Add Folder of Art"), m_saving.folder());
            !chosen.isEmpty())
            addArt({chosen});
    });
}

void FileFlows::newProject()
{
    if (!m_saving.mayDiscard())
        return;
    m_saving.example = nullptr;
    m_workspace.document.reset(blankProject());
    Q_EMIT ownWorkOpened();
}

void FileFlows::openExample(const Example &example)
{
    if (!m_saving.mayDiscard())
        return;
    m_saving.example = &example;
    Project project = loadProject(example.file);
    project.extras = {}; // Its title is not the user's.
    m_workspace.document.reset(std::move(project));
    m_workspace.transport.setPlaying(true);
    Q_EMIT m_workspace.notice(example.title + ": " + example.about);
}

bool FileFlows::restore(const UnsavedWork &work)
{
    if (!m_saving.mayDiscard())
        return false;
    m_saving.example = nullptr;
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
        showMessage(m_window, tr("That could not be opened."), tr("Open one project at a time, without other files."));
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
            if (!m_saving.mayDiscard())
                return;
            Document &document = m_workspace.document;
            StoredFile now = stored;
            const Project current = stored.wasChanged() ? loadProject(file, &now) : project;
            m_saving.example = nullptr;
            document.reset(current, now, images);
            showOwnWork(file);
            rememberProject(file);
            if (const auto problems = document.images().problems(document.project()); !problems.empty())
                offerToLocate(problems);
        };
    };
    m_workspace.jobs.start({titleOf({file}), work, [this](const QString &cause) {
                                showMessage(m_window, tr("That could not be opened."), cause);
                            }});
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
    showMessage(m_window, tr("The project is open, but some of its art cannot be shown."), causes.join('\n'), locate);
}

void FileFlows::readArt(const QStringList &files, std::optional<PixelPair> usualCell,
                        const std::function<void(const ImportedArt &)> &take)
{
    const auto work = [=](const Progress &progress) -> Jobs::Finish {
        return [take, imported = importArt(files, {.usualCell = usualCell}, progress)] { take(imported); };
    };
    if (!files.isEmpty())
        m_workspace.jobs.start({titleOf(files), work, [this](const QString &cause) {
                                    showMessage(m_window, tr("That could not be imported."), cause);
                                }});
}

void FileFlows::openArt(const QStringList &files)
{
    readArt(files, {}, [this, files](const ImportedArt &imported) {
        Project project = blankProject();
        const AddedArt added = addImportedArt(project, imported);
        if (auto problems = validate(project); !problems.empty())
            throw ProjectError(std::move(problems), files.front().toStdString());
        if (!m_saving.mayDiscard())
            return;
        Document &document = m_workspace.document;
        m_saving.example = nullptr;
        document.reset(project, {}, imported.images);
        document.select([&](Selection &selection) { showImported(project, selection, added, imported); });
        showOwnWork(files.front(), static_cast<bool>(added.guessedCut));
    });
}

void FileFlows::showOwnWork(const QString &file, bool isUnsure)
{
    m_workspace.transport.setPlaying(true);
    rememberOpened(file);
    Q_EMIT ownWorkOpened();
    m_workspace.commands[isUnsure ? Command::ShowCuts : Command::ShowClips]->setChecked(true);
    if (isUnsure)
        Q_EMIT m_workspace.notice(
            tr("How to cut this sheet is a guess. If it looks wrong, click another under the sheet."));
}

void FileFlows::drop(const QStringList &files)
{
    if (std::ranges::any_of(files, isProjectFile) || (m_saving.example && !m_workspace.document.isModified()))
        open(files);
    else
        addArt(files);
}

void FileFlows::addArt(const QStringList &files, Joining joining)
{
    Document &document = m_workspace.document;
    readArt(files, frameSizeOf(document.project(), document.selection().node),
            [this, files, joining, &document](const ImportedArt &imported) {
                const std::size_t nodesBefore = document.committed().nodes.size();
                AddedArt added;
                document.images().update(imported.images);
                const auto add = [&](Project &project, Selection &selection) {
                    const bool joins =
                        joining == Joining::Always
                        || (joining == Joining::IfItSuits && suitsNode(project, imported, selection.node));
                    added = addImportedArt(project, imported, joins ? selection.node : NodeId{}, selection.animation);
                    showImported(project, selection, added, imported);
                };
                if (!document.apply(tr("Add Art"), add))
                    return;
                const QString node = qString(document.node()->name);
                Q_EMIT m_workspace.notice(
                    document.project().nodes.size() > nodesBefore
                        ? tr("Added the node %1.  Sheet > Add Art to Selected Node makes animations instead.").arg(node)
                        : tr("Added to the animations of %1.  Sheet > Add Art as New Node makes a node instead.")
                              .arg(node));
                showOwnWork(files.front(), static_cast<bool>(added.guessedCut));
            });
}

} // namespace fliptween
