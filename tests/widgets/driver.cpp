#include "tests/widgets/driver.h"

#include "app/window/status_line.h"
#include "authoring/document/saving.h"
#include "widgets/common/row_list.h"

#include <QtWidgets>

namespace fliptween::test {
namespace {

QWindow *windowOf(const QWidget *widget)
{
    return widget->window()->windowHandle();
}

QPoint inWindow(const QWidget *widget, QPointF at)
{
    return widget->mapTo(widget->window(), at.toPoint());
}

QWidget *frontWindow()
{
    QWidget *front = QApplication::activePopupWidget();
    front = front ? front : QApplication::activeModalWidget();
    return front ? front : QApplication::activeWindow();
}

template<class Menu>
void clickEntry(Menu *menu, const QString &text)
{
    for (QAction *action : menu->actions()) {
        if (action->text().remove('&') == text && action->isEnabled()) {
            Driver::click(menu, menu->actionGeometry(action).center());
            return;
        }
    }
    throw std::runtime_error("no enabled menu entry reads " + text.toStdString());
}

void scrollTo(QWidget *widget)
{
    for (QWidget *above = widget; above; above = above->parentWidget()) {
        if (auto *area = qobject_cast<QScrollArea *>(above))
            area->ensureWidgetVisible(widget, 0, 20);
    }
}

} // namespace

Driver::Driver(const QString &members)
{
    QFile::copy(sourceFile("resources/examples/runner/runner.png"), path("runner.png"));
    QFile file(path("test.flip.json"));
    if (!members.isEmpty() && file.open(QIODevice::WriteOnly))
        file.write((R"({"format": "fliptween", "version": 1, )" + members + '}').toUtf8());
    file.close();

    window.resize(1440, 900);
    window.show();
    if (!QTest::qWaitForWindowActive(&window))
        throw std::runtime_error("the window did not open");
    if (file.exists())
        Scene::load(file.filesystemFileName()); // Throws, where the window would wait for an answer.
    window.start(file.exists() ? QStringList(file.fileName()) : QStringList());
    settle();
    if (file.exists()) {
        transport.setPlaying(false);
        transport.seek(0);
    }
    QCoreApplication::processEvents();
}

double Driver::value(Property property, double time, const std::string &node) const
{
    const Node *found = findByName(project().nodes, node);
    if (!found)
        throw std::runtime_error("no node is named " + node);
    return edit::valuesAt(document.compiled(), {document.selection().animation, found->id, time})[property];
}

QString Driver::status() const
{
    return window.findChild<StatusLine *>()->text();
}

void Driver::hover(QWidget *widget, QPointF at)
{
    QTest::mouseMove(windowOf(widget), inWindow(widget, at));
}

void Driver::click(QWidget *widget, QPointF at, Qt::KeyboardModifiers held)
{
    hover(widget, at);
    QTest::mouseClick(windowOf(widget), Qt::LeftButton, held, inWindow(widget, at));
}

void Driver::doubleClick(QWidget *widget, QPointF at)
{
    QTest::mouseDClick(windowOf(widget), Qt::LeftButton, {}, inWindow(widget, at));
}

void Driver::pull(QWidget *widget, QPointF from, QPointF to, Qt::KeyboardModifiers held)
{
    hover(widget, from);
    QTest::mousePress(windowOf(widget), Qt::LeftButton, held, inWindow(widget, from));
    for (const QPointF at : {(from + to) / 2, to})
        QTest::mouseEvent(QTest::MouseMove, windowOf(widget), Qt::NoButton, held, inWindow(widget, at));
}

void Driver::release(QWidget *widget, QPointF at, Qt::KeyboardModifiers held)
{
    QTest::mouseRelease(windowOf(widget), Qt::LeftButton, held, inWindow(widget, at));
}

void Driver::drag(QWidget *widget, QPointF from, QPointF to, Qt::KeyboardModifiers held)
{
    pull(widget, from, to, held);
    release(widget, to, held);
}

void Driver::press(Qt::Key key, Qt::KeyboardModifiers held)
{
    QTest::keyClick(windowOf(frontWindow()), key, held);
}

void Driver::typeLine(const QString &text)
{
    press(Qt::Key_A, Qt::ControlModifier);
    QWindow *target = windowOf(frontWindow());
    for (const QChar character : text)
        QTest::keyClick(target, character.toLatin1());
    QTest::keyClick(target, Qt::Key_Return);
}

void Driver::click(const QString &name, Qt::KeyboardModifiers held) const
{
    QWidget *widget = find<QAbstractButton>(name);
    scrollTo(widget);
    click(widget, qobject_cast<QCheckBox *>(widget) ? QPoint(8, widget->height() / 2) : widget->rect().center(), held);
}

void Driver::enter(const QString &field, const QString &text) const
{
    auto *edit = find<QLineEdit>(field);
    scrollTo(edit);
    click(edit, edit->rect().center());
    typeLine(text);
    settleEdits();
}

void Driver::answer(const std::function<void()> &open, const std::function<void(QWidget *)> &act, Awaited awaited) const
{
    bool answered = false;
    std::exception_ptr failure;
    QTimer poll;
    poll.callOnTimeout([&] {
        const QPointer front =
            awaited == Awaited::Popup ? QApplication::activePopupWidget() : QApplication::activeModalWidget();
        if (!front || (front->isModal() && !front->isActiveWindow()))
            return;
        poll.stop();
        try {
            act(front);
            if (!QTest::qWaitFor([&] { return !front || !front->isVisible(); }, 2000))
                throw std::runtime_error("the dialog or menu stayed open");
        } catch (const std::exception &) {
            failure = std::current_exception();
            front->close();
        }
        answered = true;
    });
    poll.start(5);
    open();
    if (!QTest::qWaitFor([&] { return answered; }))
        throw std::runtime_error("no dialog or menu opened");
    if (failure)
        std::rethrow_exception(failure);
    window.windowHandle()->requestActivate();
    if (!QTest::qWaitFor([this] { return !window.isVisible() || frontWindow() == &window; }))
        throw std::runtime_error("the window did not come back to the front");
}

void Driver::choose(const QString &control, const QString &item) const
{
    const auto combos = window.findChildren<QComboBox *>();
    QCoreApplication::processEvents();
    const auto combo = std::ranges::find_if(
        combos, [&](const QComboBox *c) { return c->accessibleName() == control && c->isVisible(); });
    if (combo == combos.end()) {
        answer([&] { click(control); }, [&](QWidget *menu) { clickEntry(qobject_cast<QMenu *>(menu), item); },
               Awaited::Popup);
        return;
    }
    scrollTo(*combo);
    answer([&] { click(*combo, (*combo)->rect().center()); },
           [&](QWidget *) {
               const QModelIndex index = (*combo)->model()->index((*combo)->findText(item), 0);
               if (!index.isValid())
                   throw std::runtime_error("no item reads " + item.toStdString());
               (*combo)->view()->setCurrentIndex(index);
               press(Qt::Key_Return);
           },
           Awaited::Popup);
}

void Driver::chooseFromContextMenu(QWidget *widget, QPointF at, const QString &item) const
{
    QContextMenuEvent event(QContextMenuEvent::Mouse, at.toPoint(), widget->mapToGlobal(at.toPoint()));
    answer([&] { QApplication::sendEvent(widget, &event); },
           [&](QWidget *menu) { clickEntry(qobject_cast<QMenu *>(menu), item); }, Awaited::Popup);
}

void Driver::chooseFromMenuBar(const QStringList &entries) const
{
    clickEntry(window.menuBar(), entries.front());
    for (const QString &entry : entries.mid(1))
        clickEntry(qobject_cast<QMenu *>(QApplication::activePopupWidget()), entry);
    window.windowHandle()->requestActivate();
    QCoreApplication::processEvents();
}

void Driver::clickRow(const QString &list, std::size_t row, Qt::KeyboardModifiers held) const
{
    auto *rows = find<RowList>(list);
    rows->scrollToItem(rows->item(static_cast<int>(row)));
    click(rows->viewport(), QPoint(50, rows->rowRect(row).center().y()), held);
}

void Driver::addRecipe(const QString &name) const
{
    answer([this] { click("+ Recipe"); }, [&](QWidget *) { click(name); }, Awaited::Popup);
}

void Driver::settle() const
{
    QCoreApplication::processEvents();
    if (!QTest::qWaitFor([this] { return !document.isBusy() && !workspace.sounds.library.isBusy(); }, 60'000))
        throw std::runtime_error("a job never ended");
}

void Driver::settleEdits() const
{
    // An ordinary drag holds the jobs up, such as a check of the file that began just before it.
    const auto isHeld = [this] { return document.isPreviewing() && !document.isPreviewingSlowEdit(); };
    if (!QTest::qWaitFor([&] { return !document.editJobs().isBusy() || isHeld(); }, 60'000))
        throw std::runtime_error("an edit never ended");
}

void Driver::save(const QString &file) const
{
    QString failure;
    saveDocument(document, file, IfChangedOnDisk::Overwrite,
                 {[] {}, {}, [&](const QString &cause) { failure = cause; }});
    settleEdits();
    if (!failure.isEmpty())
        throw std::runtime_error(failure.toStdString());
}

void Driver::drop(const QString &file, const QWidget *widget, QPointF at)
{
    dropWithoutWaiting(file, widget, at);
    settle();
}

void Driver::dropWithoutWaiting(const QString &file, const QWidget *widget, QPointF at)
{
    QMimeData files;
    files.setUrls({QUrl::fromLocalFile(file)});
    const QPoint place = widget ? widget->mapTo(&window, at.toPoint()) : window.rect().center();
    QDragEnterEvent enter(place, Qt::CopyAction, &files, Qt::LeftButton, {});
    QDropEvent letGo(place, Qt::CopyAction, &files, Qt::LeftButton, {});
    QCoreApplication::sendEvent(window.windowHandle(), &enter);
    QCoreApplication::sendEvent(window.windowHandle(), &letGo);
    QCoreApplication::processEvents();
}

QString Driver::faultInDrag(QWidget *widget, QPointF from, QPointF to, Qt::KeyboardModifiers held)
{
    const Project before = project();
    const int steps = undoSteps();
    pull(widget, from, to, held);
    settleEdits();
    const bool followed = project() != before || qobject_cast<RowList *>(widget->parent()); // Lists act on the drop.
    press(Qt::Key_Escape);
    release(widget, to);
    if (!followed)
        return "the project did not follow the drag";
    if (project() != before || undoSteps() != steps)
        return "Escape did not cancel it";

    drag(widget, from, to, held);
    settleEdits();
    const Project after = project();
    if (undoSteps() != steps + 1)
        return QString("it made %1 undo steps").arg(undoSteps() - steps);
    press(Qt::Key_Z, Qt::ControlModifier);
    if (project() != before)
        return "undo did not restore the project";
    press(Qt::Key_Z, Qt::ControlModifier | Qt::ShiftModifier);
    return project() == after ? QString() : "redo did not restore the edit";
}

QString oneNodeWith(const QString &tracks, const QString &loop)
{
    return R"("stage": {"width": 100, "height": 80, "origin": [50, 40], "fps": 10, "pixelArt": true},
              "nodes": [{"name": "n", "shape": {"kind": "rectangle", "size": [20, 20]}}],
              "animations": [{"name": "a", "duration": 1, "loop": ")"
           + loop + R"(", "tracks": [)" + QString(tracks).replace(R"("property")", R"("node": "n", "property")")
           + "]}]";
}

QString runnerSheet()
{
    return R"("sheets": [{"name": "s", "image": "runner.png", "frames": [{"name": "f0", "rect": [0, 0, 24, 24]},
                  {"name": "f1", "rect": [24, 0, 24, 24]}, {"name": "f2", "rect": [48, 0, 24, 24]}]}],
              "clips": [{"name": "c", "frames": [{"frame": "f0", "duration": 0.2}, {"frame": "f1", "duration": 0.2},
                  {"frame": "f2", "duration": 0.2}]}])";
}

} // namespace fliptween::test
