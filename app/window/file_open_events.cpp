#include "app/window/file_open_events.h"

#include "app/window/main_window.h"
#include "authoring/files/is_project_file.h"
#include "widgets/common/controls.h"
#include "widgets/workspace/workspace.h"

#include <QApplication>
#include <QFileOpenEvent>

namespace fliptween {
namespace {

template<class Predicate>
MainWindow *windowWhose(Predicate suits)
{
    for (QWidget *widget : QApplication::topLevelWidgets()) {
        if (auto *window = qobject_cast<MainWindow *>(widget);
            window && window->isVisible() && suits(window->workspace().document))
            return window;
    }
    return nullptr;
}

void openInWindow(const QStringList &files)
{
    MainWindow *window = windowWhose([&](const Document &document) { return document.stored().isAt(files.front()); });
    if (!window) {
        // An empty project or an untouched example may go, but not art that was opened, or is on its way.
        window = windowWhose([](Document &document) {
            const auto isBuiltIn = [](const Sheet &sheet) { return sheet.image.starts_with(":/"); };
            return document.file().isEmpty() && !document.isModified() && !document.jobs().isBusy()
                   && std::ranges::all_of(document.project().sheets, isBuiltIn);
        });
        window = window ? window : &MainWindow::openNew();
        window->open(files);
    }
    bringToFront(*window);
}

} // namespace

FileOpenEvents::FileOpenEvents()
{
    m_gathering.setInterval(100);
    m_gathering.callOnTimeout(this, &FileOpenEvents::openGathered);
    qApp->installEventFilter(this);
}

bool FileOpenEvents::eventFilter(QObject * /*watched*/, QEvent *event)
{
    if (event->type() != QEvent::FileOpen)
        return false;
    if (const QString file = static_cast<QFileOpenEvent *>(event)->file(); !file.isEmpty()) {
        m_files << file;
        m_gathering.start();
    }
    return true;
}

void FileOpenEvents::openGathered()
{
    // An open dialog, such as the offer of unsaved work, may yet decide which window is free.
    if (QApplication::activeModalWidget())
        return;
    m_gathering.stop();
    QStringList art;
    for (const QString &file : std::exchange(m_files, {})) {
        if (isProjectFile(file))
            openInWindow({file});
        else
            art << file;
    }
    if (!art.isEmpty())
        openInWindow(art);
}

} // namespace fliptween
