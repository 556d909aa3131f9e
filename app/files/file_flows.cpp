#include "app/files/file_flows.h"

#include "app/files/art_questions.h"
#include "app/files/examples.h"
#include "app/files/recent_files.h"
#include "app/files/save_flow.h"
#include "authoring/actions/recipe_files.h"
#include "authoring/edit/names.h"
#include "authoring/files/is_project_file.h"
#include "authoring/files/recovery.h"
#include "authoring/files/text.h"
#include "authoring/import/add_art.h"
#include "authoring/import/gather.h"
#include "authoring/import/import_art.h"
#include "authoring/import/reload.h"
#include "authoring/sound/recording.h"
#include "runtime/model/validate.h"
#include "widgets/common/controls.h"
#include "widgets/common/question.h"
#include "widgets/recipes/recipe_flows.h"
#include "widgets/workspace/workspace.h"

#include <QApplication>
#include <QFileDialog>

namespace fliptween {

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
    for (const auto &[command, joining] : {std::pair(AddArt, Joining::IfItSuits),
                                           {AddArtToNode, Joining::Always},
                                           {AddArtAsNode, Joining::Never},
                                           {AddParts, Joining::AsParts},
                                           {AddSkin, Joining::AsSkin}}) {
        commands.handle(command, this, [this, how = joining] {
            addArt(QFileDialog::getOpenFileNames(m_window, tr("Add Art"), m_saving.folder(),
                                                 tr("Art (%1);;All files (*)").arg(artPatterns())),
                   how);
        });
    }
    connect(&workspace.document, &Document::changed, this,
            [&] { commands[AddArtToNode]->setEnabled(workspace.document.node() != nullptr); });
    commands.handle(AddSound, this, [this] {
        const SoundTarget playhead{m_workspace.transport.insertionTime()};
        addSoundFiles(m_workspace.document,
                      QFileDialog::getOpenFileNames(m_window, tr("Add Sound"), m_saving.folder(),
                                                    tr("Sounds (%1);;All files (*)").arg(soundPatterns())),
                      playhead);
    });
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
    if (m_workspace.document.project().machines.empty())
        m_workspace.transport.setPlaying(true);
    else
        m_workspace.commands[Command::Interact]->setChecked(true);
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

bool FileFlows::raiseOtherWindowWith(const QString &file) const
{
    for (QWidget *window : QApplication::topLevelWidgets()) {
        const auto *flows = window->findChild<FileFlows *>({}, Qt::FindDirectChildrenOnly);
        if (!flows || flows == this || !window->isVisible())
            continue;
        if (flows->m_workspace.document.stored().isAt(file)) {
            bringToFront(*window);
            Q_EMIT m_workspace.notice(tr("%1 is open in another window.").arg(QFileInfo(file).fileName()));
            return true;
        }
    }
    return false;
}

void FileFlows::openProject(const QString &file)
{
    if (QFileInfo::exists(file) && raiseOtherWindowWith(file))
        return;
    Document &document = m_workspace.document;
    const auto work = [this, file, &document, before = document.stored()](const Progress &progress) -> Jobs::Finish {
        // It is read first, so that a bad file asks no question.
        return [=, this, &document, opened = openProjectFile(file, progress)] {
            if (!m_saving.mayDiscard())
                return;
            // The answer may have saved over the very file that was read.
            if (document.stored().digest != before.digest && document.stored().isAt(file)) {
                openProject(file);
                return;
            }
            m_saving.example = nullptr;
            document.reset(opened.project, opened.stored, opened.images);
            showOwnWork(file);
            rememberProject(file);
            if (const auto problems = document.images().problems(document.project()); !problems.empty())
                offerToLocate(problems);
        };
    };
    const QString name = QFileInfo(file).fileName();
    document.jobs().start(
        {.title = tr("Reading %1").arg(name),
         .work = work,
         .failed = [this](const QString &cause) { showMessage(m_window, tr("That could not be opened."), cause); },
         .abandoned =
             [&document, name] {
                 Q_EMIT document.refused(tr("Stopped opening %1, as the open project was replaced.").arg(name));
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

void FileFlows::showImportFailure(const QString &cause)
{
    showMessage(m_window, tr("That could not be imported."), cause);
}

void FileFlows::openArt(const QStringList &files)
{
    const auto take = [this, files](const ImportedArt &imported) {
        Project project = blankProject();
        const AddedArt added = addImportedArt(project, imported);
        if (auto problems = validate(project); !problems.empty())
            throw ProjectError(std::move(problems), files.front().toStdString());
        if (!m_saving.mayDiscard())
            return;
        Document &document = m_workspace.document;
        m_saving.example = nullptr;
        document.reset(project, {}, imported.images);
        document.select([&](Selection &selection) { selectAddedArt(project, selection, added, imported.warnings); });
        showOwnWork(files.front(), added);
    };
    readArtFiles(
        m_workspace.document, files, {}, take, [this](const QString &cause) { showImportFailure(cause); },
        artQuestions(m_window));
}

void FileFlows::showOwnWork(const QString &file, const AddedArt &added)
{
    rememberOpened(file);
    Q_EMIT ownWorkOpened();
    if (added.skin) {
        m_workspace.transport.setSkin(added.skin, true);
        Q_EMIT m_workspace.notice(
            tr("Added the skin %1.  Switch skins in the stage's corner.")
                .arg(qString(edit::partOf(m_workspace.document.project().skins, added.skin).name)));
        return;
    }
    // Still parts are linked next. Parts that have frames play, as any other art.
    if (added.isParts && !added.clip) {
        m_workspace.commands[Command::LinkTool]->setChecked(true);
        return;
    }
    // A character with states opens under the keys. Art that is added to it is looked at first.
    if (!added.sheet && !m_workspace.document.project().machines.empty()) {
        m_workspace.commands[Command::Interact]->setChecked(true);
        return;
    }
    const bool isUnsure = static_cast<bool>(added.guessedCut);
    m_workspace.transport.setPlaying(true);
    m_workspace.commands[isUnsure ? Command::ShowCuts : Command::ShowClips]->setChecked(true);
    if (isUnsure)
        Q_EMIT m_workspace.notice(
            tr("How to cut this sheet is a guess. If it looks wrong, click another under the sheet."));
}

void FileFlows::drop(QStringList files, const SoundTarget &target)
{
    QStringList sounds;
    if (std::ranges::none_of(files, isProjectFile)) {
        std::ranges::copy_if(files, std::back_inserter(sounds), isSoundFile);
        files.removeIf(isSoundFile);
    }
    if (sounds.isEmpty()) {
        dropOthers(files);
        return;
    }
    // Beside sounds, art never opens a new project, which would leave them behind.
    if (!files.isEmpty())
        addArt(files);
    addSoundFiles(m_workspace.document, sounds, target);
}

void FileFlows::dropOthers(const QStringList &files)
{
    if (std::ranges::all_of(files,
                            [](const QString &file) { return file.endsWith(recipeSuffix, Qt::CaseInsensitive); }))
        importRecipes(m_workspace, files);
    else if (std::ranges::any_of(files, isProjectFile) || (m_saving.example && !m_workspace.document.isModified()))
        open(files);
    else
        addArt(files);
}

void FileFlows::addArt(const QStringList &files, Joining joining)
{
    if (std::ranges::all_of(files, isSoundFile)) {
        addSoundFiles(m_workspace.document, files, {m_workspace.transport.insertionTime()});
        return;
    }
    addArtFiles(
        m_workspace.document, files, joining,
        [this, files](const AddedArt &added) { showOwnWork(files.front(), added); },
        [this](const QString &cause) { showImportFailure(cause); }, artQuestions(m_window));
}

} // namespace fliptween
