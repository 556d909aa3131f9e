#include "authoring/actions/key_actions.h"
#include "authoring/document/slow_edits.h"
#include "tests/authoring/document/documents.h"

#include <QThread>

using namespace fliptween;
using namespace fliptween::test;

class DocumentTest : public QObject {
    Q_OBJECT

    /// Adds to the stage's height, and counts how often it was started.
    static SlowEdit heighten(int by, int &runs)
    {
        return {"Heighten", {}, [by, &runs]() -> SlowEdit::Work {
                    ++runs;
                    return [by, home = QThread::currentThread()](Draft &draft, const Progress &) {
                        if (QThread::currentThread() == home)
                            throw Error("it ran on the window's thread");
                        draft.project.stage.height += by;
                        return SlowEdit::Outcome{};
                    };
                }};
    }

private Q_SLOTS:
    void anEditAndItsImagesApplyTogetherOrNotAtAll()
    {
        OpenDocument document(stripImage(2));
        QImage repainted = stripImage(2);
        repainted.setPixel(0, 0, 0xff010203);
        ImageStore images;
        images.put(*document.sheet(), repainted);
        const auto widen = [](int width) {
            return [width](Project &project, Selection &) { project.stage.width = width; };
        };
        QVERIFY(!document.apply("Invalid", widen(0), {.images = images}));
        QCOMPARE(document.pixel(0, 0), 0U);
        QVERIFY(document.apply("Valid", widen(5), {.images = images}));
        QCOMPARE(document.pixel(0, 0), 0xff010203);
    }

    void aSeriesStartsFromBeforeItsFirstEditUntilAnotherEditEndsIt()
    {
        OpenDocument document;
        const auto addToHeight = [&](int by, std::uint32_t series) {
            document.apply("Add", [by](Project &project, Selection &) { project.stage.height += by; },
                           {Series{Series::Kind::Cut, series}});
            return document.project().stage.height;
        };
        QCOMPARE(addToHeight(1, 1), 121);
        QCOMPARE(addToHeight(2, 1), 122);
        QCOMPARE(addToHeight(3, 1), 123);
        document.undoStack().undo();
        QCOMPARE(addToHeight(4, 1), 124);
        QCOMPARE(document.steps(), 3);
        QCOMPARE(addToHeight(10, 2), 134);
        document.setWidth(7);
        QCOMPARE(addToHeight(20, 2), 154);
    }

    void nudgesAreOneStepAndPassOverOtherKeys()
    {
        OpenDocument document;
        Project project = projectWithKeys("{'time': 1, 'value': 1}, {'time': 2, 'value': 2}");
        document.reset(project);
        document.select([&](Selection &selection) { selection.pickKeys(project, pickKeys(project, {0})); });
        const auto keys = [&] { return keysText(*document.project().curveOf(*document.track())->keyed()); };
        KeyNudger nudger(document);
        nudger.nudge(1);
        QCOMPARE(keys(), "2:1");
        nudger.nudge(1);
        QCOMPARE(keys(), "2:2 3:1");
        QCOMPARE(document.steps(), 1);
        nudger.nudge(-2);
        QCOMPARE(keys(), "1:1 2:2");
        QCOMPARE(document.undoStack().count(), 0);

        nudger.nudge(-5);
        QCOMPARE(keys(), "0:1 2:2");
        nudger.nudge(0.5);
        document.undoStack().undo();
        QCOMPARE(keys(), "1:1 2:2");
    }

    void slowEditsLandInOrderAndKeepWhatWasEditedMeanwhile()
    {
        OpenDocument document;
        int runs = 0;
        document.slowEdits().apply(heighten(1, runs));
        document.slowEdits().apply(heighten(10, runs));
        document.setWidth(7);
        document.settle();
        QCOMPARE(document.refusals, QStringList());
        QCOMPARE(document.project().stage.width, 7);
        QCOMPARE(document.project().stage.height, 131);
        QCOMPARE(runs, 3);
        document.undoStack().undo();
        QCOMPARE(document.project().stage.height, 121);
    }

    void aSlowPreviewSkipsToTheLastMoveAndEscapeLeavesNoTrace()
    {
        OpenDocument document;
        int runs = 0;
        for (int by = 1; by <= 9; ++by)
            document.slowEdits().preview(heighten(by, runs));
        document.settle();
        QCOMPARE(document.project().stage.height, 129);
        QCOMPARE(runs, 2);
        document.slowEdits().preview(heighten(50, runs));
        document.cancel();
        document.settle();
        QCOMPARE(document.project().stage.height, 120);
        QVERIFY(!document.isPreviewing() && document.steps() == 0);

        // So does cancelling the job that was to end the drag.
        document.slowEdits().preview(heighten(5, runs));
        document.settle();
        document.slowEdits().apply(heighten(5, runs));
        document.editJobs().cancel();
        document.settle();
        QCOMPARE(document.project().stage.height, 120);
    }

    void jobsEndWithTheirProjectUnlessTheyAreIndependent()
    {
        OpenDocument document;
        QStringList seen;
        for (const auto &[name, kind] : {std::pair("running", Jobs::Kind::Ordinary),
                                         {"export", Jobs::Kind::Independent},
                                         {"waiting", Jobs::Kind::Ordinary}}) {
            const QString title = name;
            document.jobs().start({.work = [&seen, title](const Progress &) -> Jobs::Finish {
                                       return [&seen, title] { seen << title + " finished"; };
                                   },
                                   .kind = kind,
                                   .abandoned = [&seen, title] { seen << title + " abandoned"; }});
        }
        int runs = 0;
        document.slowEdits().apply(heighten(1, runs));
        document.reset(blankProject());
        document.settle();
        QCOMPARE(seen.join(", "), "running abandoned, waiting abandoned, export finished");
        QCOMPARE(document.project().stage.height, 120);
    }

    void whatIsEditedDuringASaveStaysUnsaved()
    {
        OpenDocument document;
        const QString file = document.folder.path("p.flip.json");
        document.setWidth(7);
        document.save(file);
        document.setWidth(8);
        document.editJobs().cancel();
        document.settle();
        QCOMPARE(loadProject(file).stage.width, 7);
        QVERIFY(document.isModified() && document.file() == file);

        int runs = 0;
        document.slowEdits().apply(heighten(1, runs));
        document.save(file);
        document.settle();
        QCOMPARE(loadProject(file).stage.height, 121);
        QVERIFY(!document.isModified());

        document.folder.write("p.flip.json", std::string("another's"));
        document.save(file);
        document.settle();
        QCOMPARE(document.saves.join(' '), "saved saved conflicts");
        QCOMPARE(document.folder.read("p.flip.json"), "another's");
    }

    void noUndoTakesBackWhereSavingFoundTheImages()
    {
        OpenDocument document(stripImage(2));
        document.save(document.folder.path("p.flip.json"));
        document.settle();
        document.apply("Rename", [](Project &project, Selection &) { project.sheets[0].name = "t"; });
        const Scratch moved;
        QVERIFY(QFile::rename(document.folder.path("s.png"), moved.path("s.png")));
        document.save(moved.path("p.flip.json"));
        document.settle();
        for (const int step : {1, 0, 1}) {
            document.undoStack().setIndex(step);
            QCOMPARE(qText(document.sheet()->image), moved.path("s.png"));
            QCOMPARE(document.isModified(), step == 0);
        }
    }
};

FLIPTWEEN_SUITE(DocumentTest)
#include "document_test.moc"
