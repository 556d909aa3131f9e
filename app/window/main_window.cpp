#include "app/window/main_window.h"

#include "app/export/export_flow.h"
#include "app/files/autosave.h"
#include "app/files/examples.h"
#include "app/files/file_flows.h"
#include "app/files/project_watcher.h"
#include "app/files/save_flow.h"
#include "app/manual/manual_window.h"
#include "app/window/command_palette.h"
#include "app/window/edit_router.h"
#include "app/window/help.h"
#include "app/window/menus.h"
#include "app/window/panel_fill.h"
#include "app/window/sheet_or_start.h"
#include "app/window/status_line.h"
#include "authoring/import/add_art.h"
#include "widgets/inspector/inspector_panel.h"
#include "widgets/preview/stage_panel.h"
#include "widgets/scene/animations_panel.h"
#include "widgets/scene/scene_panel.h"
#include "widgets/states/states_panel.h"
#include "widgets/timeline/timeline_panel.h"
#include "widgets/workspace/keymap.h"
#include "widgets/workspace/workspace.h"

#include <QApplication>
#include <QDir>
#include <QDockWidget>
#include <QDragEnterEvent>
#include <QMenuBar>
#include <QMimeData>
#include <QScreen>
#include <QSettings>
#include <QTabBar>
#include <QUndoView>

namespace fliptween {
namespace {

/// Goes up with each new panel, for which a layout that was saved earlier has no place.
constexpr int layoutVersion = 1;

QStringList localFiles(const QMimeData &data)
{
    QStringList files;
    for (const QUrl &url : data.urls()) {
        if (url.isLocalFile())
            files << url.toLocalFile();
    }
    return files;
}

} // namespace

MainWindow::MainWindow()
    : m_workspace(std::make_unique<Workspace>()), m_saving(new SaveFlow(*m_workspace, this)),
      m_files(new FileFlows(*m_workspace, *m_saving, this)),
      m_autosave(new Autosave(*m_workspace, *m_saving, *m_files, this)), m_title(makeLabel({}))
{
    using enum Command;
    Workspace &shared = *m_workspace;
    const Commands &commands = shared.commands;
    setAcceptDrops(true);
    setDockOptions(AllowNestedDocks | AllowTabbedDocks);
    setStatusBar(new StatusLine(shared));
    new ProjectWatcher(shared, this);
    const auto *exports = new ExportFlow(
        shared, this, [this] { return QDir(m_saving->folder()).filePath("export/" + m_saving->stem()); });

    auto *scene = new ScenePanel(shared);
    auto *stage = new StagePanel(shared);
    auto *timeline = new TimelinePanel(shared);
    m_docks = {makeDock("scene", scene),
               makeDock("animations", new AnimationsPanel(shared)),
               makeDock("stage", stage),
               makeDock("sheet", makeSheetOrStart(shared, *m_files)),
               makeDock("states", new StatesPanel(shared)),
               makeDock("timeline", timeline),
               makeDock("inspector", new InspectorPanel(shared)),
               makeDock("history", makeHistoryPanel())};
    new EditRouter(shared, this, *timeline, *stage, *scene);

    m_fill = new PanelFill(shared, *this);
    QList<QAction *> panels;
    for (const QDockWidget *dock : findChildren<QDockWidget *>())
        panels << dock->toggleViewAction();
    buildMenus(*this, commands, {*m_files, timeline->menus(), panels, exports->liveMenu()});
    auto *corner = new QWidget;
    corner->setLayout(makeRow({makeButton(commands[Live], Role::Live), makeButton(commands[Export], Role::Primary)}));
    corner->layout()->setContentsMargins(0, 2, 6, 2);
    if (menuBar()->isNativeMenuBar()) // One at the top of the screen, as on macOS, shows no widgets.
        statusBar()->addPermanentWidget(corner);
    else
        menuBar()->setCornerWidget(corner);
    m_title->setParent(menuBar());
    m_title->setAttribute(Qt::WA_TransparentForMouseEvents);
    m_title->setAlignment(Qt::AlignCenter);

    commands.handle(NewWindow, this, [this] {
        const bool hasRoom = screen()->availableGeometry().contains(frameGeometry().translated(32, 32));
        openNew().move(pos() + (hasRoom ? QPoint(32, 32) : QPoint()));
    });
    commands.handle(CloseWindow, this, [this] { close(); });
    commands.handle(Quit, this, [] { QApplication::closeAllWindows(); });
    commands.handle(Manual, this, [this] { ManualWindow::showFor(*this); });
    commands.handle(FindCommand, this, [this] { CommandPalette::ask(*m_workspace, *menuBar()); });
    commands.handle(Shortcuts, this, [this] { showKeysAndMouse(*this); });
    commands.handle(About, this, [this] { showAbout(*this); });
    commands.handle(ResetLayout, this, [this] {
        m_fill->restore();
        arrangeDocks();
        sizeDocks();
    });
    connect(&shared.document, &Document::changed, this, &MainWindow::showTitle);
    connect(&shared.document.undoStack(), &QUndoStack::cleanChanged, this, &MainWindow::showTitle);

    shared.document.reset(blankProject());
    shared.commands.restoreSettings();
    applyKeymap(shared.commands);
    arrangeDocks();
    const QSettings settings;
    if (!restoreGeometry(settings.value("window/geometry").toByteArray()))
        resize(QSize(1440, 900).boundedTo(screen()->availableSize() - QSize(4, 40))); // Its frame needs room too.
    m_hasOwnLayout = restoreState(settings.value("window/docks").toByteArray(), layoutVersion);
    raiseDocksOnDemand();
}

MainWindow::~MainWindow()
{
    // The panels use the workspace to their last moment, so they go first.
    m_workspace->document.blockSignals(true);
    qDeleteAll(findChildren<EditRouter *>());
    qDeleteAll(findChildren<QDockWidget *>());
}

MainWindow &MainWindow::openNew()
{
    auto *window = new MainWindow;
    window->setAttribute(Qt::WA_DeleteOnClose);
    window->show();
    window->arrangeOnScreen();
    return *window;
}

void MainWindow::arrangeOnScreen()
{
    if (!m_hasOwnLayout)
        sizeDocks();
    m_docks.stage->widget()->setFocus();
}

void MainWindow::start(const QStringList &files)
{
    arrangeOnScreen();
    if (files.isEmpty())
        m_files->openExample(examples().front());
    m_autosave->offerAbandoned();
    // Unless the work that was just restored is on that very file.
    if (const QString &restored = m_workspace->document.file();
        !files.isEmpty() && (restored.isEmpty() || QFileInfo(files.front()) != QFileInfo(restored)))
        m_files->open(files);
}

void MainWindow::open(const QStringList &files)
{
    m_files->open(files);
}

QDockWidget *MainWindow::makeDock(const char *name, Panel *panel)
{
    auto *dock = new QDockWidget(panel->windowTitle(), this);
    dock->setObjectName(name);
    dock->setTitleBarWidget(panel->header());
    dock->setWidget(panel);
    dock->setFeatures(QDockWidget::DockWidgetMovable | QDockWidget::DockWidgetClosable);
    return dock;
}

Panel *MainWindow::makeHistoryPanel()
{
    auto *steps = new QUndoView(&m_workspace->document.undoStack());
    steps->setAccessibleName(tr("Undo history"));
    steps->setEmptyLabel(tr("As opened"));
    auto *panel = new Panel(tr("History"));
    panel->header()->layout()->addItem(new QSpacerItem(0, 0, QSizePolicy::Expanding));
    panel->layout()->addWidget(steps);
    return panel;
}

void MainWindow::arrangeDocks()
{
    const auto [scene, animations, stage, sheet, states, timeline, inspector, history] = m_docks;
    for (QDockWidget *dock : findChildren<QDockWidget *>())
        removeDockWidget(dock);
    addDockWidget(Qt::LeftDockWidgetArea, scene);
    splitDockWidget(scene, inspector, Qt::Horizontal);
    splitDockWidget(inspector, history, Qt::Vertical);
    splitDockWidget(scene, timeline, Qt::Vertical);
    splitDockWidget(scene, stage, Qt::Horizontal);
    splitDockWidget(stage, sheet, Qt::Horizontal);
    splitDockWidget(scene, animations, Qt::Vertical);
    tabifyDockWidget(sheet, states);
    for (QDockWidget *dock : findChildren<QDockWidget *>())
        dock->setVisible(dock != history);
    sheet->raise();
}

void MainWindow::raiseDocksOnDemand()
{
    using enum Command;
    const Workspace &shared = *m_workspace;
    for (const Command command :
         {MakePlatformer, MakeTopDown, AddState, AddNumber, AddSwitch, AddTrigger, AddMachine}) {
        shared.commands.handle(command, this, [this] {
            m_docks.states->show();
            m_docks.states->raise();
        });
    }
    connect(&shared.playground, &PlaygroundLoop::modeChanged, this, [this, wasRunning = false]() mutable {
        if (const bool isRunning = m_workspace->playground.isRunning();
            !std::exchange(wasRunning, isRunning) && isRunning)
            m_docks.states->raise();
    });
    connect(m_files, &FileFlows::ownWorkOpened, m_docks.sheet, &QWidget::raise);
    connect(&shared.document, &Document::wasReset, this, [this] {
        if (m_workspace->document.project().machines.empty())
            m_docks.sheet->raise();
    });
}

void MainWindow::sizeDocks()
{
    constexpr int lists = 218;
    constexpr int inspector = 280;
    const int middle = width() - lists - inspector - 9;
    const int sheet = std::clamp(middle * 2 / 5, 360, 520);
    const int top = (height() - 60) * 55 / 100;
    resizeDocks({m_docks.scene, m_docks.animations, m_docks.stage, m_docks.sheet, m_docks.timeline, m_docks.inspector},
                {lists, lists, middle - sheet, sheet, width() - inspector - 3, inspector}, Qt::Horizontal);
    resizeDocks({m_docks.scene, m_docks.animations, m_docks.stage, m_docks.sheet, m_docks.timeline},
                {top / 2, top / 2, top, top, height() - 60 - top}, Qt::Vertical);
}

void MainWindow::showTitle()
{
    const bool isModified = m_workspace->document.isModified();
    setWindowTitle(tr("%1[*] — Fliptween").arg(m_saving->documentName()));
    setWindowModified(isModified);
    m_title->setText(m_title->fontMetrics().elidedText(m_saving->documentName(), Qt::ElideMiddle, 240)
                     + (isModified ? " •" : ""));
}

void MainWindow::childEvent(QChildEvent *event)
{
    QMainWindow::childEvent(event);
    if (auto *tabs = event->polished() ? qobject_cast<QTabBar *>(event->child()) : nullptr)
        tabs->setAccessibleName(tr("Panels that share a place"));
}

void MainWindow::changeEvent(QEvent *event)
{
    QMainWindow::changeEvent(event);
    // A shortcut may have been changed in another window.
    if (event->type() == QEvent::ActivationChange && isActiveWindow())
        applyKeymap(m_workspace->commands);
}

void MainWindow::resizeEvent(QResizeEvent *event)
{
    QMainWindow::resizeEvent(event);
    m_title->setGeometry(std::max(width() / 2 - 130, 640), 0, 260, menuBar()->sizeHint().height());
}

void MainWindow::dragEnterEvent(QDragEnterEvent *event)
{
    if (!localFiles(*event->mimeData()).isEmpty()) {
        event->setDropAction(Qt::CopyAction);
        event->accept();
    }
}

void MainWindow::dropEvent(QDropEvent *event)
{
    // Never a move, after which the file manager would delete the art.
    event->setDropAction(Qt::CopyAction);
    event->accept();
    // Later, so that a question or a message does not hold up the program that dragged.
    const SoundTarget target = findChild<TimelinePanel *>()->soundTargetAt(mapToGlobal(event->position().toPoint()));
    QTimer::singleShot(0, this,
                       [this, target, files = localFiles(*event->mimeData())] { m_files->drop(files, target); });
}

void MainWindow::closeEvent(QCloseEvent *event)
{
    event->setAccepted(m_saving->mayDiscard());
    if (!event->isAccepted())
        return;
    m_fill->restore();
    QSettings settings;
    settings.setValue("window/geometry", saveGeometry());
    settings.setValue("window/docks", saveState(layoutVersion));
    m_workspace->commands.saveSettings();
}

} // namespace fliptween
