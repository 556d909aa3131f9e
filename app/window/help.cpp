#include "app/window/help.h"

#include "widgets/common/key_names.h"
#include "widgets/common/theme.h"

#include <QApplication>
#include <QDialog>
#include <QMainWindow>
#include <QMenuBar>
#include <QMessageBox>
#include <QTextBrowser>
#include <QVBoxLayout>

namespace fliptween {
namespace {

QString tableRow(const QString &what, const QString &how)
{
    return QString("<tr><td width=230>%1</td><td style='color:%2'>%3</td></tr>")
        .arg(what.toHtmlEscaped(), theme::dim.name(), how.toHtmlEscaped());
}

QString heading(QString title)
{
    return QString("<tr><td colspan=2 style='padding-top:10px'><b>%1</b></td></tr>").arg(title.remove('&'));
}

QString shortcutRows(const QMenu &menu)
{
    QString rows;
    for (const QAction *action : menu.actions()) {
        QStringList keys;
        for (const QKeySequence &key : action->shortcuts())
            keys << key.toString(QKeySequence::NativeText);
        if (action->menu())
            rows += shortcutRows(*action->menu());
        else if (!keys.isEmpty())
            rows += tableRow((action->data().isNull() ? action->text() : action->data().toString()).remove('&'),
                             keys.join(QDialog::tr("  or  ")));
    }
    return rows;
}

} // namespace

void showKeysAndMouse(QMainWindow &window)
{
    QString rows = tableRow(QDialog::tr("Change a shortcut"), QDialog::tr("Help > Find Command"));
    rows += heading(QDialog::tr("Mouse"));
    rows += tableRow(QDialog::tr("Zoom"),
                     withKeyNames(QDialog::tr("Wheel or pinch; Ctrl for time alone, Shift for values")));
    rows += tableRow(QDialog::tr("Pan"), withKeyNames(QDialog::tr("Middle button, Alt-drag or two fingers")));
    rows += tableRow(QDialog::tr("Select"), withKeyNames(QDialog::tr("Click or drag a box; Shift adds, Ctrl toggles")));
    rows += tableRow(QDialog::tr("Add a key or an event"), QDialog::tr("Double-click"));
    rows += tableRow(QDialog::tr("While dragging"),
                     withKeyNames(QDialog::tr("Shift locks an axis, Ctrl toggles snapping, Esc cancels")));
    rows +=
        tableRow(QDialog::tr("Change a number"), QDialog::tr("Drag it sideways, or click and type; 1/12 works too"));
    rows += tableRow(QDialog::tr("Set a loop range"), QDialog::tr("Shift-drag on the ruler"));
    rows += heading(QDialog::tr("A character with states, in Interact"));
    rows += tableRow(QDialog::tr("Move"), QDialog::tr("Arrow keys; Shift walks"));
    rows += tableRow(QDialog::tr("Jump"), QDialog::tr("Up or Z"));
    rows += tableRow(QDialog::tr("Triggers and switches"), QDialog::tr("X, C, V, B and N, in their order"));
    for (const QAction *entry : window.menuBar()->actions()) {
        if (const QString own = shortcutRows(*entry->menu()); !own.isEmpty())
            rows += heading(entry->text()) + own;
    }

    QDialog dialog(&window);
    dialog.setWindowTitle(QDialog::tr("Keys and Mouse"));
    dialog.resize(640, 600);
    auto *text = new QTextBrowser;
    text->setFrameShape(QFrame::NoFrame);
    text->setHtml("<table cellpadding=2>" + rows + "</table>");
    (new QVBoxLayout(&dialog))->addWidget(text);
    dialog.exec();
}

void showAbout(QMainWindow &window)
{
    QMessageBox::about(&window, QDialog::tr("About Fliptween"),
                       QDialog::tr("<b>Fliptween %1</b><p>Sprite animation with curves and springs, for 2D "
                                   "games.</p><p>MIT licence. Built with Qt %2.</p>")
                           .arg(QApplication::applicationVersion(), qVersion()));
}

} // namespace fliptween
