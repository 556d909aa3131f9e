#pragma once

#include "app/window/main_window.h"
#include "tests/support/suite.h"
#include "widgets/workspace/workspace.h"
#include <QLabel>

#include <QTemporaryDir>

namespace fliptween::test {

/// A real window, worked as a user would: events go in through the window system's own path.
class Driver {
public:
    /// Opens the project that has these members besides its header; the start screen without any.
    /// `runner.png`, seven frames of 24 × 24, lies beside it. Playback is paused at 0.
    explicit Driver(const QString &members = {});

    MainWindow window;
    Workspace &workspace = window.workspace();
    Document &document = workspace.document;
    Transport &transport = workspace.transport;

    QString path(const QString &name) const { return m_folder.filePath(name); }
    const Project &project() const { return document.project(); }
    /// A copy, to compare the project with later.
    Project snapshot() const { return document.project(); }
    int undoSteps() const { return document.undoStack().index(); }
    /// Of the selected animation.
    const Track &track(std::size_t index) const { return document.animation()->tracks.at(index); }
    const SharedList<Key> &keys(std::size_t index) const { return project().curveOf(track(index))->keyed()->keys; }
    /// What the selected animation gives a number of the named node.
    double value(Property property, double time, const std::string &node = "n") const;
    QString status() const;

    /// The visible widget with that accessible name. Throws if there is none.
    template<class Widget = QWidget>
    Widget *find(const QString &name) const
    {
        QCoreApplication::processEvents();
        for (Widget *widget : window.findChildren<Widget *>()) {
            if (widget->accessibleName() == name && widget->isVisible())
                return widget;
        }
        throw std::runtime_error("nothing visible is named " + name.toStdString());
    }

    static void hover(QWidget *widget, QPointF at);
    static void click(QWidget *widget, QPointF at, Qt::KeyboardModifiers held = {});
    static void doubleClick(QWidget *widget, QPointF at);
    /// Leaves the button down.
    static void pull(QWidget *widget, QPointF from, QPointF to, Qt::KeyboardModifiers held = {});
    static void release(QWidget *widget, QPointF at, Qt::KeyboardModifiers held = {});
    static void drag(QWidget *widget, QPointF from, QPointF to, Qt::KeyboardModifiers held = {});
    /// These go to whichever window is active.
    static void press(Qt::Key key, Qt::KeyboardModifiers held = {});
    static void typeLine(const QString &text);

    void click(const QString &name, Qt::KeyboardModifiers held = {}) const;
    void enter(const QString &field, const QString &text) const;
    /// From a combo box, or from a button's menu.
    void choose(const QString &control, const QString &item) const;
    void chooseFromContextMenu(QWidget *widget, QPointF at, const QString &item) const;
    void chooseFromMenuBar(const QStringList &entries) const;
    void clickRow(const QString &list, std::size_t row, Qt::KeyboardModifiers held = {}) const;
    /// From the gallery.
    void addRecipe(const QString &name) const;
    /// As Save As does, without its dialog.
    void save(const QString &file) const;
    /// On a place in a widget, or else in the middle of the window.
    void drop(const QString &file, const QWidget *widget = nullptr, QPointF at = {});
    void dropWithoutWaiting(const QString &file, const QWidget *widget = nullptr, QPointF at = {});
    /// Waits for the work that runs off the window's thread.
    void settle() const;
    /// For the slow edits and saves alone, which also end during a drag.
    void settleEdits() const;
    enum class Awaited { Dialog, Popup };
    /// Does `act` in the dialog or menu that `open` brings up. Throws if none came.
    void answer(const std::function<void()> &open, const std::function<void(QWidget *)> &act,
                Awaited awaited = Awaited::Dialog) const;

    /// Drags twice: once cancelled by Escape, and once for real. Empty if the project followed the
    /// drag, Escape left no trace, and the real one is a single step that undoes and redoes.
    QString faultInDrag(QWidget *widget, QPointF from, QPointF to, Qt::KeyboardModifiers held = {});

private:
    QTemporaryDir m_folder;
};

/// One node, `n`, and a `once` animation of 1 s with these tracks.
QString oneNodeWith(const QString &tracks, const QString &loop = "once");
/// A sheet of runner.png with frames f0 to f2, and a clip `c` of them at 0.2 s each.
QString runnerSheet();

} // namespace fliptween::test

#define VERIFY_DRAG(driver, ...) QCOMPARE((driver).faultInDrag(__VA_ARGS__), QString())
