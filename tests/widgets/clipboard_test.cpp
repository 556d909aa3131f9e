#include "authoring/files/project_file.h"
#include "authoring/render/paint.h"
#include "runtime/json/project_json.h"
#include "tests/widgets/driver.h"
#include "tests/widgets/walker.h"

#include <QtWidgets>

using namespace fliptween;
using test::Driver;

class ClipboardTest : public QObject {
    Q_OBJECT

    static void copy() { Driver::press(Qt::Key_C, Qt::ControlModifier); }
    static void paste() { Driver::press(Qt::Key_V, Qt::ControlModifier); }

    static QString empty() { return R"("stage": {"width": 100, "height": 80, "origin": [50, 40]})"; }

    /// A sprite with a child, a clip, a shared curve and an event.
    static QString hero()
    {
        return test::runnerSheet() + ',' + empty()
               + R"(, "curves": [{"name": "bob", "wave": {"shape": "sine", "period": 0.3}}],
            "nodes": [{"name": "hero", "frame": "f0"}, {"name": "hat", "parent": "hero", "y": -12, "shape": {"kind": "ellipse", "size": [8, 4]}}],
            "animations": [{"name": "run", "loop": "loop", "events": [{"time": 0.2, "name": "step"}], "tracks": [
                {"node": "hero", "property": "frame", "clip": "c"}, {"node": "hero", "property": "y", "curve": "bob", "gain": -6}]},
              {"name": "tip", "duration": 1, "tracks": [{"node": "hat", "property": "rotation", "curve": {"keys": [{"time": 0, "value": 30}]}}]}])";
    }

    /// The stage at 0.45 s of an animation.
    static QImage picture(const Document &document, const std::string &animation)
    {
        Pose pose(document.scene());
        pose.sample(animation, 0.45);
        return renderStage(pose, document.project(), document.images());
    }

private Q_SLOTS:
    void cleanup() { QSettings().clear(); }

    void aTrackOfEveryKindGoesToAnotherAnimation_data()
    {
        QTest::addColumn<QString>("track");
        QTest::newRow("keys with a follower")
            << R"("property": "x", "curve": {"keys": [{"time": 0, "value": 3}, {"time": 1, "value": 9}]}, "follow": {"spring": {"duration": 0.3}})";
        QTest::newRow("wave") << R"("property": "y", "curve": {"wave": {"shape": "saw", "period": 0.3}}, "gain": 4)";
        QTest::newRow("bounce")
            << R"("property": "y", "curve": {"bounce": {"height": 9, "gravity": 400, "restitution": 0.5}}, "impactEvent": "thud")";
        QTest::newRow("noise") << R"("property": "rotation", "curve": {"noise": {"seed": 3}}, "add": true)";
        QTest::newRow("formula") << R"("property": "scale", "curve": {"formula": "1 + t"})";
        QTest::newRow("colours") << R"("property": "tint", "curve": {"keys": [{"time": 0, "value": "#f00"}]})";
        QTest::newRow("a switch") << R"("property": "flipX", "curve": {"keys": [{"time": 0, "value": true}]})";
        QTest::newRow("a clip") << R"("property": "frame", "clip": "c", "speed": 2)";
    }
    void aTrackOfEveryKindGoesToAnotherAnimation()
    {
        QFETCH(QString, track);
        Driver ui(test::runnerSheet() + ',' + test::oneNodeWith('{' + track + '}'));
        const Project original = ui.snapshot();
        ui.clickRow(track.contains("clip") ? "Frame track" : "Tracks", 0);
        Driver::press(Qt::Key_X, Qt::ControlModifier);
        QVERIFY(ui.document.animation()->tracks.empty());
        paste();
        QCOMPARE(ui.project(), original);
    }

    void aTrackGoesToEverySelectedNodeFromItsOwnRest()
    {
        Driver ui(test::walker());
        ui.clickRow("Nodes", test::LeftLeg);
        ui.clickRow("Tracks", 1);
        copy();
        ui.clickRow("Nodes", test::Body);
        ui.clickRow("Nodes", test::RightLeg, Qt::ControlModifier);
        paste();
        QCOMPARE(ui.value(Property::X, 0.4, "body"), 4.0);
        QCOMPARE(ui.value(Property::X, 0.4, "right"), 16.0);
    }

    void aNodeIsPastedWithItsMotionAndSharesItsArt()
    {
        Driver ui(hero());
        ui.clickRow("Nodes", 1);
        ui.clickRow("Nodes", 0);
        copy();
        QCOMPARE(ui.status(), "Copied “hero” with its motion.");
        paste();
        QCOMPARE(ui.document.node()->name, "hero-2");
        QCOMPARE(ui.project().nodes.back().parent, ui.document.node()->id);
        COMPARE_NEAR(ui.value(Property::Y, 0.15, "hero-2"), -6, 1e-9);
        QCOMPARE(ui.project().animations.back().tracks.size(), 2U);
        QCOMPARE(ui.project().sheets.size() + ui.project().clips.size() + ui.project().curves.size(), 3U);
    }

    void aNodeGoesToAnotherProjectWithItsArt()
    {
        const Driver source(hero());
        source.clickRow("Nodes", 0);
        copy();
        Driver target(empty());
        paste();
        QCOMPARE(target.undoSteps(), 1);
        for (const char *animation : {"run", "tip"})
            QCOMPARE(picture(target.document, animation), picture(source.document, animation));
        paste();
        QCOMPARE(target.project().sheets.size(), 1U);
    }

    void anAnimationGoesToAnotherProjectWithWhatItLacks()
    {
        const Driver source(hero());
        source.clickRow("Animations", 0);
        copy();
        Driver target(empty());
        paste();
        QCOMPARE(target.project().animations.size(), 1U);
        QCOMPARE(target.document.animation()->events.front().name, "step");
        QCOMPARE(picture(target.document, "run"), picture(source.document, "run"));
        paste();
        QCOMPARE(target.document.animation()->name, "run-2");
        QCOMPARE(target.project().nodes.size(), 2U);
    }

    void artThatHasNoFileYetComesAlongAndIsSaved()
    {
        QImage wanted;
        {
            Driver source(empty());
            source.drop(test::sourceFile("docs/images/runner.gif"));
            QVERIFY(!source.project().sheets.front().madeImage.empty());
            wanted = source.document.images().get(source.project().sheets.front()).exact;
            source.clickRow("Nodes", 0);
            copy();
        }
        const Driver target(hero());
        paste();
        target.save(target.path("both.flip.json"));
        QCOMPARE(ImageStore().get(loadProject(target.path("both.flip.json")).sheets.back()).exact, wanted);
    }

    void framesOfTheSameNameOnOtherArtStayApart()
    {
        const Driver source(hero());
        source.clickRow("Nodes", 0);
        copy();
        const Driver target(hero());
        paste();
        QCOMPARE(target.project().sheets.size(), 2U);
        const Sheet *sheet = target.project().sheetOf(target.document.node()->rest.frame);
        QCOMPARE(sheet->image, source.project().sheets.front().image);
        QCOMPARE(target.project().clips.back().frames.front().frame, sheet->frames.front().id);
    }

    void aPastedAnimationBringsTheStillParentsOfItsNodes()
    {
        const Driver source(hero());
        source.clickRow("Animations", 1);
        copy();
        const Driver target(empty());
        paste();
        QCOMPARE(picture(target.document, "tip"), picture(source.document, "tip"));
    }

    void aPastedNodeLeavesTheLengthsOfAnimations()
    {
        const Driver source(hero());
        source.clickRow("Nodes", 0);
        copy();
        const Driver target(hero().replace("0.2}", "0.1}"));
        paste();
        COMPARE_NEAR(target.transport.duration(), 0.3, 1e-9);
        QVERIFY(target.status().contains("keeps its length"));
    }

    void pastedKeysGoToOneNodeAndUnderItsRecipe()
    {
        Driver ui(test::walker());
        ui.clickRow("Nodes", test::LeftLeg);

        ui.transport.seek(0.4);
        ui.click("Key Pose");
        copy();
        ui.clickRow("Nodes", test::RightLeg);
        ui.addRecipe("Sway");
        ui.transport.setPlaying(false);
        ui.transport.seek(0.5);
        ui.clickRow("Nodes", test::Body);
        ui.clickRow("Nodes", test::RightLeg, Qt::ControlModifier);
        paste();
        COMPARE_NEAR(ui.value(Property::Rotation, 0.5, "right"), 30 + 8, 1e-9);
        QCOMPARE(ui.value(Property::Rotation, 0.5, "body"), 0.0);
    }

    void aMirroredTrackTakesThePlaceOfItsOriginal()
    {
        const Driver ui(test::oneNodeWith(""));
        ui.addRecipe("Sway");
        ui.clickRow("Tracks", 0);
        copy();
        Driver::press(Qt::Key_V, Qt::ControlModifier | Qt::ShiftModifier);
        COMPARE_NEAR(ui.value(Property::Rotation, 0.5), -8, 1e-9);
    }

    void anythingElseIsRefused()
    {
        Driver ui(hero());
        const QString notKeys =
            QString::fromStdString(writeProject(ui.project())).replace(0, 1, R"({"meta": {"copied": "keys"},)");
        for (const QString &text :
             {QString("hello"), QString(), QString(R"({"meta": {"copied": "nodes"}})"), notKeys}) {
            Q_EMIT ui.workspace.notice("before");
            QGuiApplication::clipboard()->setText(text);
            paste();
            QVERIFY(ui.status() != "before");
            QCOMPARE(ui.undoSteps(), 0);
        }
    }
};

FLIPTWEEN_SUITE(ClipboardTest)
#include "clipboard_test.moc"
