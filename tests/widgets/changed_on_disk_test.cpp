#include "tests/widgets/driver.h"
#include <QAbstractButton>
#include <QMessageBox>

using namespace fliptween;
using test::Driver;

class ChangedOnDiskTest : public QObject {
    Q_OBJECT

    static QByteArray withWidth(int width)
    {
        return QString("{'format': 'fliptween', 'version': 1, 'stage': {'width': %1}}")
            .arg(width)
            .replace('\'', '"')
            .toUtf8();
    }

    /// As git does.
    static void replaceFile(const Driver &ui, const QByteArray &content)
    {
        QFile file(ui.document.file());
        QVERIFY(file.remove() && file.open(QIODevice::WriteOnly) && file.write(content) == content.size());
    }

    static int widthOnDisk(const Driver &ui) { return loadProject(ui.document.file()).stage.width; }

    static void setWidth(const Driver &ui, int width)
    {
        ui.click("Stage Settings");
        ui.enter("Stage Width", QString::number(width));
    }

    /// Returns the text of the question that it answered.
    static QString reply(const Driver &ui, const std::function<void()> &cause, const QString &label)
    {
        QString question;
        ui.answer(cause, [&](QWidget *dialog) {
            const auto *box = qobject_cast<QMessageBox *>(dialog);
            question = box->text();
            for (QAbstractButton *button : box->buttons()) {
                if (button->text().remove('&') == label)
                    return Driver::click(button, button->rect().center());
            }
        });
        return question;
    }

    static void pressSave() { Driver::press(Qt::Key_S, Qt::ControlModifier); }

private Q_SLOTS:
    void withoutEditsItIsReloadedAsAStepToUndo()
    {
        Driver ui(test::oneNodeWith(""));
        const Project before = ui.project();
        for (const int width : {77, 888}) {
            replaceFile(ui, withWidth(width));
            QTRY_COMPARE(ui.project().stage.width, width);
            QVERIFY(!ui.document.isModified() && ui.status().startsWith("Reloaded"));
        }
        ui.document.undoStack().setIndex(0);
        QVERIFY(ui.project() == before && ui.document.isModified());
    }

    void withEditsTheUserChooses()
    {
        Driver ui(test::oneNodeWith(""));
        setWidth(ui, 200);
        QVERIFY(reply(ui, [&] { replaceFile(ui, withWidth(77)); }, "Reload").contains("changed by another program"));
        QCOMPARE(ui.project().stage.width, 77);
        Driver::press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(ui.project().stage.width, 200);

        reply(ui, [&] { replaceFile(ui, withWidth(888)); }, "Keep Mine");
        QCOMPARE(ui.project().stage.width, 200);
        reply(ui, pressSave, "Cancel");
        QCOMPARE(widthOnDisk(ui), 888);
        reply(ui, pressSave, "Overwrite");
        ui.settle();
        QCOMPARE(widthOnDisk(ui), 200);
        QVERIFY(!ui.document.stored().wasChanged());
    }

    void aCheckoutOfTheProjectAndItsArtIsOneReload()
    {
        const QString sheet =
            "'sheets': [{'name': 's', 'image': 'runner.png', 'slice': [{'grid': {'cell': [24, 24]}}]}]";
        Driver ui(QString(sheet).replace('\'', '"'));
        QVERIFY(QImage(ui.path("runner.png")).copy(0, 0, 48, 24).save(ui.path("runner.png")));
        replaceFile(ui, withWidth(77));
        QTRY_COMPARE(ui.project().stage.width, 77);
        QCOMPARE(ui.undoSteps(), 1);
    }

    void aFolderThatComesBackIsFollowedAgain()
    {
        Driver ui(test::oneNodeWith(""));
        ui.save(ui.path("deep/in/p.flip.json"));
        replaceFile(ui, withWidth(77));
        QTRY_COMPARE(ui.project().stage.width, 77);
        for (const auto &[from, to] : {std::pair("deep/in", "deep/out"), {"deep/out", "deep/in"}}) {
            const bool wasModified = ui.document.isModified();
            QVERIFY(QDir(ui.path({})).rename(from, to));
            QTRY_COMPARE(ui.document.isModified(), !wasModified);
        }
        replaceFile(ui, withWidth(888));
        QTRY_COMPARE(ui.project().stage.width, 888);
    }

    void aMovedFolderIsAskedForAndItsArtFound()
    {
        Driver ui(test::runnerSheet() + ", " + test::oneNodeWith(""));
        const QTemporaryDir elsewhere;
        const QString moved = elsewhere.filePath("moved");
        QVERIFY(QDir().rename(ui.path({}), moved));
        const auto typeName = [&](QWidget *) { Driver::typeLine(moved + "/new"); };
        ui.answer(pressSave, typeName);
        ui.settle();
        QVERIFY(!QFileInfo::exists(ui.path({})));
        QCOMPARE(inputFiles(loadProject(moved + "/new.flip.json")), {moved + "/runner.png"});
    }

    void noJobFinishesUnderADialog()
    {
        Driver ui(test::oneNodeWith(""));
        std::optional<bool> wasUnderDialog;
        const auto startJob = [&] {
            ui.workspace.jobs.start({{},
                                     [&](const Progress &) -> Jobs::Finish {
                                         return [&] { wasUnderDialog = QApplication::activeModalWidget() != nullptr; };
                                     },
                                     {}});
        };
        ui.answer([] { Driver::press(Qt::Key_S, Qt::ControlModifier | Qt::ShiftModifier); },
                  [&](QWidget *dialog) {
                      startJob();
                      QTest::qWait(200);
                      dialog->close();
                  });
        ui.settle();
        QCOMPARE(wasUnderDialog, std::optional(false));
    }

    void aChangeOfTheSameSizeAndDateIsNoticed()
    {
        Driver ui(test::oneNodeWith(""));
        replaceFile(ui, withWidth(77));
        QTRY_COMPARE(ui.project().stage.width, 77);
        setWidth(ui, 200);
        const auto date = std::filesystem::last_write_time(ui.document.file().toStdString());
        replaceFile(ui, withWidth(78));
        std::filesystem::last_write_time(ui.document.file().toStdString(), date);
        QVERIFY(ui.document.stored().wasChanged());
    }

    void aFileThatIsDamagedOrGoneLeavesTheWorkUnsaved()
    {
        Driver ui(test::oneNodeWith(""));
        const Project before = ui.project();
        QVERIFY(reply(ui, [&] { replaceFile(ui, "<<<<<<< HEAD\n"); }, "OK").contains("merge conflict"));
        QVERIFY(ui.project() == before && ui.document.isModified());
        reply(ui, pressSave, "Overwrite");
        ui.settle();
        QVERIFY(!ui.document.isModified());

        QVERIFY(QFile::remove(ui.document.file()));
        QTRY_VERIFY(ui.document.isModified());
        pressSave();
        ui.settle();
        QVERIFY(loadProject(ui.document.file()) == before);
    }
};

FLIPTWEEN_SUITE(ChangedOnDiskTest)
#include "changed_on_disk_test.moc"
