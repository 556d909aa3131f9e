#pragma once

#include "runtime/model/sprites.h"

#include <QObject>

class QAction;
class QMenu;

namespace fliptween {

struct Example;
struct Parcel;
struct Problem;
struct UnsavedWork;
class Workspace;

/// New, open, add and save, with their questions and messages.
class FileFlows : public QObject {
    Q_OBJECT

public:
    FileFlows(Workspace &workspace, QWidget *window);

    /// A project, or art for a new one. Files are read off the window's thread.
    void open(const QStringList &files);
    /// Art joins the open project, unless that is an untouched example.
    void drop(const QStringList &files);
    void openExample(const Example &example);
    /// False if the user would rather stay with the open project.
    bool restore(const UnsavedWork &work);
    /// Asks about unsaved work. False if the user would rather stay.
    bool mayDiscard();

    /// For the title bar.
    QString documentName() const;
    void fillRecentMenu(QMenu &menu);

Q_SIGNALS:
    void ownWorkOpened();

private:
    /// Whether added art becomes animations of the selected node.
    enum class Joining { IfItSuits, Always, Never };

    void newProject();
    void openProject(const QString &file);
    void openArt(const QStringList &files);
    void addArt(const QStringList &files, Joining joining = Joining::IfItSuits);
    void readArt(const QStringList &files, std::optional<PixelPair> usualCell,
                 const std::function<void(const Parcel &)> &take);
    /// After art has been added, or a file opened.
    void showOwnWork(const QString &file, bool isUnsure = false);
    void offerToLocate(const std::vector<Problem> &problems);
    bool save();
    bool saveAs();
    bool saveTo(const QString &file);
    /// Where its file is, or else its art, or else the last file opened.
    QString folder() const;
    /// A name for files that are made from the project.
    QString stem() const;
    void remember(const QString &file);
    void complain(const QString &what, const QString &cause, QAction *remedy = nullptr);

    Workspace &m_workspace;
    QWidget *m_window;
    /// Null unless the project is an example that has not been saved.
    const Example *m_example = nullptr;
};

} // namespace fliptween
