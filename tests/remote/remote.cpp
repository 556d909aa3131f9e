// A Qt plug-in through which tests work the real program, which so needs no hooks of its own.
// Each line of standard input is answered by one of standard output:
//
//     look          the window's title, and the text of the dialog in front of it
//     keys Ctrl+S   the others answer as they begin, since they may open a dialog
//     type TEXT
//     click LABEL
//     focus NAME    of a widget, as it is for a screen reader

#include <QAbstractButton>
#include <QApplication>
#include <QGenericPlugin>
#include <QMainWindow>
#include <QMessageBox>
#include <QSocketNotifier>
#include <QTest>
#include <QTimer>

#include <iostream>

namespace {

QWidget *mainWindow()
{
    const QWidgetList all = QApplication::topLevelWidgets();
    return *std::ranges::find_if(all, [](QWidget *widget) { return qobject_cast<QMainWindow *>(widget) != nullptr; });
}

QString describeWindows()
{
    const QWidget *dialog = QApplication::activeModalWidget();
    const auto *message = qobject_cast<const QMessageBox *>(dialog);
    const QString text = message ? message->text() : dialog ? dialog->windowTitle() : QString();
    return mainWindow()->windowHandle()->title() + " | " + text.simplified();
}

void obey(const QString &verb, const QString &argument)
{
    QWidget *front = QApplication::activeModalWidget() ? QApplication::activeModalWidget() : mainWindow();
    front->activateWindow(); // There is no window manager to do it.
    const bool isActive = QTest::qWaitForWindowActive(front);
    std::cout << (isActive ? describeWindows().toStdString() : "no window is active") << '\n' << std::flush;
    if (verb == "keys") // They may close the window, which is then deleted.
        return QTest::keySequence(front->windowHandle(), QKeySequence(argument));
    if (verb == "type")
        QTest::keyClicks(front->focusWidget(), argument);
    for (QWidget *widget : front->findChildren<QWidget *>()) {
        const auto *button = qobject_cast<QAbstractButton *>(widget);
        if (verb == "focus" && widget->accessibleName() == argument)
            widget->setFocus();
        if (verb == "click" && button && button->isVisible() && button->text().remove('&') == argument)
            return QTest::mouseClick(widget, Qt::LeftButton);
    }
}

} // namespace

class RemotePlugin : public QGenericPlugin {
    Q_OBJECT
    Q_PLUGIN_METADATA(IID QGenericPluginFactoryInterface_iid FILE "remote.json")

public:
    QObject *create(const QString & /*name*/, const QString & /*specification*/) override
    {
        auto *input = new QSocketNotifier(0, QSocketNotifier::Read);
        connect(input, &QSocketNotifier::activated, input, [] {
            std::string line;
            if (!std::getline(std::cin, line))
                std::_Exit(1); // The test has ended.
            const QString words = QString::fromStdString(line);
            QTimer::singleShot(0, qApp, [words] { obey(words.section(' ', 0, 0), words.section(' ', 1)); });
        });
        return input;
    }
};

#include "remote.moc"
