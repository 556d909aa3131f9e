#include "tests/widgets/graph_driver.h"
#include "widgets/common/row_list.h"
#include "widgets/inspector/ease_gallery.h"

#include <QtWidgets>

using namespace fliptween;

class RepaintingTest : public QObject {
    Q_OBJECT

    /// Two curves, of which the first is selected.
    struct TwoCurves : test::GraphDriver {
        TwoCurves()
            : GraphDriver(R"({"property": "x", "curve": {"keys": [{"time": 0, "value": 0}, {"time": 0.5, "value": 30},
                                                                  {"time": 1, "value": 0}]}},
                             {"property": "rotation", "curve": {"keys": [{"time": 0, "value": 9},
                                                                         {"time": 0.8, "value": -20}]}})")
        {
            document.select([this](Selection &selection) { selection.pickTrack(project(), track(0).id); });
            QCoreApplication::processEvents();
        }

        /// What the widget last painted into the window.
        QImage onScreen(const QWidget *widget) const
        {
            QCoreApplication::processEvents();
            const QRect area(widget->mapTo(&window, QPoint()), widget->size());
            return window.screen()->grabWindow(window.internalWinId()).copy(area).toImage();
        }

        /// The names of the lists, galleries and canvases that show something else than they would if they had kept
        /// nothing.
        QString staleViews() const
        {
            QStringList stale;
            const auto check = [&](QWidget *view, QWidget *painted) {
                const QImage shown = onScreen(view);
                painted->update();
                if (view->isVisible() && onScreen(view) != shown)
                    stale << view->accessibleName();
            };
            for (RowList *list : window.findChildren<RowList *>())
                check(list, list->viewport());
            for (EaseGallery *gallery : window.findChildren<EaseGallery *>())
                check(gallery, gallery);
            const QImage shown = onScreen(canvas);
            for (const int change : {-1, 1}) {
                canvas->resize(canvas->size() + QSize(0, change));
                canvas->repaint();
            }
            if (shown.isNull() || onScreen(canvas) != shown)
                stale << canvas->accessibleName();
            return stale.join(", ");
        }
    };

    class PaintCounter : public QObject {
    public:
        int count = 0;

        bool eventFilter(QObject * /*watched*/, QEvent *event) override
        {
            count += event->type() == QEvent::Paint ? 1 : 0;
            return false;
        }
    };

private Q_SLOTS:
    void cleanup() { QSettings().clear(); }

    void aDragLeavesNothingStale()
    {
        TwoCurves ui;
        const QImage before = ui.onScreen(ui.canvas);
        TwoCurves::pull(ui.canvas, ui.at(0.5, 30), ui.at(0.3, 10));
        QVERIFY(ui.onScreen(ui.canvas) != before);
        QCOMPARE(ui.staleViews(), "");
        // It takes the place of the last key, which the list of tracks counts.
        TwoCurves::hover(ui.canvas, ui.at(1, 10));
        QCOMPARE(ui.keys(0).size(), 2U);
        QCOMPARE(ui.staleViews(), "");
        TwoCurves::release(ui.canvas, ui.at(1, 10));
        QCOMPARE(ui.staleViews(), "");

        TwoCurves::click(ui.canvas, ui.at(0, 0));
        for (const Ease &ease : {Ease(ease::Steps{2}), Ease(ease::Steps{5})}) {
            ui.workspace.setEase(ease);
            QVERIFY(ui.find<EaseGallery>("Easings"));
            QCOMPARE(ui.staleViews(), "");
        }
    }

    void noChangeLeavesAnythingStale()
    {
        const std::vector<Document::Edit> edits{
            [](Project &project, Selection &) { project.animations[0].tracks[1].offset = 3; },
            [](Project &project, Selection &) { project.animations[0].duration = 0.9; },
            [](Project &project, Selection &) { project.nodes[0].shape = Shape{ShapeKind::Ellipse}; },
            [](Project &project, Selection &) { project.animations[0].tracks[0].property = Property::Scale; },
            [](Project &project, Selection &) { project.animations[0].tracks.pop_back(); },
            [](Project &project, Selection &) { project.animations[0].tracks.clear(); },
        };
        TwoCurves ui;
        for (const Document::Edit &edit : edits) {
            QVERIFY(ui.document.preview(edit));
            QCOMPARE(ui.staleViews(), "");
            ui.document.commit("Change");
            QCOMPARE(ui.staleViews(), "");
        }
        ui.document.undoStack().setIndex(0);
        for (const Command command : {Command::RulerInFrames, Command::Normalise, Command::SpeedGraph}) {
            ui.workspace.commands[command]->trigger();
            QCOMPARE(ui.staleViews(), "");
        }
    }

    void aDragDoesNotRepaintListsThatStayTheSame()
    {
        TwoCurves ui;
        TwoCurves::pull(ui.canvas, ui.at(0.5, 30), ui.at(0.4, 20));
        QCoreApplication::processEvents();
        PaintCounter lists;
        PaintCounter curves;
        for (const char *name : {"Nodes", "Animations", "Tracks"})
            ui.find<RowList>(name)->viewport()->installEventFilter(&lists);
        ui.find<EaseGallery>("Easings")->installEventFilter(&lists);
        ui.canvas->installEventFilter(&curves);
        TwoCurves::hover(ui.canvas, ui.at(0.3, 10));
        QCoreApplication::processEvents();
        QVERIFY(curves.count > 0);
        QCOMPARE(lists.count, 0);
        TwoCurves::release(ui.canvas, ui.at(0.3, 10));
    }
};

FLIPTWEEN_SUITE(RepaintingTest)
#include "repainting_test.moc"
