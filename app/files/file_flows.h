#pragma once

#include "authoring/actions/adding_art.h"

#include "authoring/actions/adding_sounds.h"
#include "runtime/model/sprites.h"

#include <QObject>

namespace fliptween {

struct Example;

struct Problem;
struct UnsavedWork;
class SaveFlow;
class Workspace;

/// New, open, add and restore, with their questions and messages.
class FileFlows : public QObject {
    Q_OBJECT

public:
    FileFlows(Workspace &workspace, SaveFlow &saving, QWidget *window);

    /// A project, or art for a new one. Files are read off the window's thread.
    void open(const QStringList &files);
    /// Art joins the open project, unless that is an untouched example.
    void drop(QStringList files, const SoundTarget &target = {});
    void openExample(const Example &example);
    /// False if the user would rather stay with the open project.
    bool restore(const UnsavedWork &work);

Q_SIGNALS:
    void ownWorkOpened();

private:
    void dropOthers(const QStringList &files);
    /// Returns false if no other window has that project open.
    bool raiseOtherWindowWith(const QString &file) const;
    void newProject();
    void openProject(const QString &file);
    void openArt(const QStringList &files);
    void addArt(const QStringList &files, Joining joining = Joining::IfItSuits);
    void showImportFailure(const QString &cause);
    /// After art has been added, or a file opened.
    void showOwnWork(const QString &file, const AddedArt &added = {});
    void offerToLocate(const std::vector<Problem> &problems);

    Workspace &m_workspace;
    SaveFlow &m_saving;
    QWidget *m_window;
};

} // namespace fliptween
