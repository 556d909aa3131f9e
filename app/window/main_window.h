#pragma once

#include <QMainWindow>

#include <memory>

class QLabel;

namespace fliptween {

class Autosave;
class FileFlows;
class Panel;
class PanelFill;
class SaveFlow;
class Workspace;

/// The docks and menus around one workspace.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    MainWindow();
    ~MainWindow() override;

    /// Shows a window on an empty project. It deletes itself when it is closed.
    static MainWindow &openNew();

    /// Opens these files, or an example beside the start screen if there are none. Work that a crash
    /// left is offered first.
    void start(const QStringList &files);
    /// A project, or art for a new one, in place of what is open.
    void open(const QStringList &files);
    Workspace &workspace() { return *m_workspace; }

protected:
    void dragEnterEvent(QDragEnterEvent *event) override;
    void dropEvent(QDropEvent *event) override;
    void closeEvent(QCloseEvent *event) override;
    void childEvent(QChildEvent *event) override;
    void changeEvent(QEvent *event) override;
    void resizeEvent(QResizeEvent *event) override;

private:
    struct Docks {
        QDockWidget *scene, *animations, *stage, *sheet, *states, *timeline, *inspector, *history;
    };

    QDockWidget *makeDock(const char *name, Panel *panel);
    Panel *makeHistoryPanel();
    void arrangeDocks();
    void sizeDocks();
    /// The sheet and the states share a place. This brings to the front the one that the work is about.
    void raiseDocksOnDemand();
    /// Sizes the docks and gives the stage the focus, which both need the window to be shown.
    void arrangeOnScreen();
    void showTitle();

    std::unique_ptr<Workspace> m_workspace;
    SaveFlow *m_saving;
    FileFlows *m_files;
    Autosave *m_autosave;
    PanelFill *m_fill = nullptr;
    Docks m_docks{};
    QLabel *m_title;
    bool m_hasOwnLayout = false;
};

} // namespace fliptween
