#include "authoring/edit/clipboard/paste.h"
#include "authoring/edit/curves/eases.h"
#include "authoring/edit/tracks/key_transform.h"
#include "tests/authoring/projects.h"

using namespace fliptween;
using namespace fliptween::edit;
using namespace fliptween::test;

class KeyTransformTest : public QObject {
    Q_OBJECT

    static Project ramp()
    {
        return projectWithKeys("{'time': 0, 'value': 0}, {'time': 1, 'value': 10}, {'time': 2, 'value': 20}");
    }

    /// From 0 to 4 in time, and from -2 to 8 in value.
    static Project varied(const std::string &options = "")
    {
        return projectWithX(options + R"('curve': {'keys': [{'time': 0, 'value': 0, 'out': [0.2, 5]},
            {'time': 1, 'value': 8, 'ease': 'easeOutBack', 'in': [-0.5, 1]}, {'time': 2, 'value': -2, 'ease': 'ease-in'},
            {'time': 3, 'value': 1}, {'time': 4, 'value': 3}]})",
                            "'duration': 8");
    }

    static void change(Project &project, const KeySet &keys, const KeyChange &by)
    {
        transformKeys(project, keys, [&](const Track &) { return by; });
    }

    static PasteTarget into(Project &project, double time, TrackId track = {})
    {
        return {project.animations.front().id, {project.nodes.front().id}, track, time};
    }

private Q_SLOTS:
    void keysPassOverOthersAndReplaceThoseTheyLandOn()
    {
        Project project = ramp();
        const KeySet first = pickKeys(project, {0});
        change(project, first, {{1.5}});
        QCOMPARE(keysText(curveAt(project)), "1:10 1.5:0 2:20");
        change(project, first, {{0.5}, {3}});
        QCOMPARE(keysText(curveAt(project)), "1:10 2:3");
        QVERIFY(first.contains(curveAt(project).keys.back().id));
    }

    void aJumpSurvivesAChangeOfValue()
    {
        Project project = projectWithKeys("{'time': 1, 'value': 0}, {'time': 1, 'value': 5}");
        change(project, pickKeys(project, {0}), {{}, {2}});
        change(project, pickKeys(project), {{1}});
        QCOMPARE(keysText(curveAt(project)), "2:2 2:5");
    }

    void changesAreInWhatTheTrackShows()
    {
        Project project = varied("'gain': -2, 'offset': 7, 'speed': 2, 'delay': 1, ");
        const TimeFunction was = motionOf(project);
        const KeyBounds bounds = *boundsOf(project, pickKeys(project));
        COMPARE_POINT(bounds.low, 1, -9);
        COMPARE_POINT(bounds.high, 3, 11);
        change(project, pickKeys(project), {{0.5, 2, 1}, {1, 3, 0}});
        COMPARE_NEAR(
            largestGap(motionOf(project), [&](double t) { return 1 + 3 * was((t + 0.5) / 2); }, 0, 8), 0, 1e-6);
    }

    void reversingPlaysBackwards()
    {
        Project project = varied();
        const TimeFunction was = motionOf(project);
        reverseKeys(project, pickKeys(project));
        COMPARE_NEAR(largestGap(motionOf(project), [&](double t) { return was(4 - t); }, 0, 4), 0, 1e-6);
        reverseKeys(project, pickKeys(project));
        QCOMPARE(project, varied());
    }

    void reversedFramesKeepTheirLengths()
    {
        const Project forward = projectOf(lettersSheet() + R"('nodes': [{'name': 'n'}], 'animations': [{'name': 'a',
            'duration': 2, 'tracks': [
            {'node': 'n', 'property': 'frame', 'curve': {'keys': [{'time': 0, 'value': 'A'}, {'time': 0.4, 'value': 'B'},
                                                                  {'time': 1.1, 'value': 'C'}]}},
            {'node': 'n', 'property': 'x', 'curve': {'keys': [{'time': 0, 'value': 0}, {'time': 1.5, 'value': 9}]}}]}])");
        Project picking = forward;
        const KeySet frames = pickKeys(picking);
        // With other keys, over their span; alone, up to the animation's end, or to the next key.
        for (const auto &[keys, end] :
             {std::pair(frames.with(pickKeys(picking, {}, 1)), 1.5), {frames, 2.0}, {pickKeys(picking, {0, 1}), 1.1}}) {
            Project project = forward;
            reverseKeys(project, keys);
            const Scene before = checkedScene(forward);
            const Scene after = checkedScene(project);
            for (int i = 0; i < qRound(end * 10); ++i) {
                const double time = 0.05 + 0.1 * i;
                QCOMPARE(qText(nodeAt(after, time).frame), qText(nodeAt(before, end - time).frame));
            }
            reverseKeys(project, keys);
            QCOMPARE(project, forward);
        }
    }

    void aFrameKeyAtTheVeryEndOnlyClosesTheSpan()
    {
        // The end of the animation, and of a cycle in a longer one.
        for (const auto &[duration, after] : {std::pair("0.5", "hold"), {"2", "loop"}}) {
            const Project forward = projectOf(
                lettersSheet() + "'nodes': [{'name': 'n'}], 'animations': [{'name': 'a', 'duration': " + duration
                + ", 'tracks': [{'node': 'n', 'property': 'frame', 'curve': {'after': '" + after + R"(', 'keys': [
                {'time': 0, 'value': 'A'}, {'time': 0.1, 'value': 'B'}, {'time': 0.2, 'value': 'C'}, {'time': 0.5, 'value': 'D'}]}}]}])");
            Project project = forward;
            reverseKeys(project, pickKeys(project));
            const Scene scene = checkedScene(project);
            QString shown;
            for (const double time : {0.05, 0.15, 0.25, 0.35, 0.45})
                shown += qText(nodeAt(scene, time).frame);
            QCOMPARE(shown, "CCCBA");
            QCOMPARE(curveAt(project).keys.back().time, 0.5);
            reverseKeys(project, pickKeys(project));
            QCOMPARE(project, forward);
        }
    }

    void flippingMirrorsTheValues()
    {
        Project project = varied();
        const TimeFunction was = motionOf(project);
        flipKeys(project, pickKeys(project));
        COMPARE_NEAR(largestGap(motionOf(project), [&](double t) { return 6 - was(t); }, 0, 4), 0, 1e-6);
    }

    void duplicatesAreNewKeys()
    {
        Project project = ramp();
        const KeySet copies = duplicateKeys(project, pickKeys(project, {0, 1}), 2);
        QCOMPARE(keysText(curveAt(project)), "0:0 1:10 2:0 3:10");
        QCOMPARE(copies, pickKeys(project, {2, 3}));
    }

    void pastedKeysShowWhatWasCopied_data()
    {
        QTest::addColumn<QString>("from");
        QTest::addColumn<QString>("to");
        QTest::newRow("plain") << "'delay': 1, " << "";
        QTest::newRow("scaled") << "'delay': 1, 'gain': 3, 'offset': 1, " << "'gain': -2, 'offset': 5, 'speed': 4, ";
        QTest::newRow("from backwards") << "'speed': -1, 'delay': 5, " << "";
        QTest::newRow("to backwards") << "'delay': 1, " << "'speed': -1, 'delay': 2, ";
    }
    void pastedKeysShowWhatWasCopied()
    {
        QFETCH(QString, from);
        QFETCH(QString, to);
        Project source = varied(from.toStdString());
        Project target = projectOf(
            oneTrack("'property': 'y', " + to.toStdString() + "'curve': {'keys': [{'time': 0, 'value': 0}]}"));
        const double time = trackAt(target).delay;
        const KeySet pasted =
            paste(target, copyKeys(source, pickKeys(source)), into(target, time, trackAt(target).id)).keys;
        QCOMPARE(pasted, pickKeys(target));
        const TimeFunction was = motionOf(source);
        COMPARE_NEAR(largestGap(
                         motionOf(target, &NodePose::y), [&](double t) { return was(t - time + 1); }, time, time + 4),
                     0, 1e-6);
    }

    void pastingFindsNodesAndFramesByName()
    {
        Project source =
            projectOf(lettersSheet() + R"('nodes': [{'name': 'n'}, {'name': 'm'}], 'animations': [{'name': 'a',
            'tracks': [{'node': 'n', 'property': 'frame', 'curve': {'keys': [{'time': 1, 'value': 'C'}]}},
                       {'node': 'm', 'property': 'x', 'curve': {'keys': [{'time': 2, 'value': 9}]}}]}])");
        const KeySet keys = pickKeys(source).with(pickKeys(source, {}, 1));
        const Excerpt text = copyKeys(source, keys);

        const std::string rest = "'nodes': [{'name': 'm'}, {'name': 'n'}], 'animations': [{'name': 'a'}]";
        Project target = projectOf(
            "'sheets': [{'name': 't', 'image': 't.png', 'frames': [{'name': 'C', 'rect': [0, 0, 1, 1]}]}], " + rest);
        paste(target, text, into(target, 0.5));
        const Scene scene = checkedScene(target);
        QCOMPARE(qText(nodeAt(scene, 1).frame), "C");
        QCOMPARE(motionOf(target, &NodePose::x, "m")(1), 9);
        QCOMPARE(keysText(curveAt(target, 1)), "1.5:9");

        Project frameless = projectOf(rest);
        paste(frameless, text, into(frameless, 0));
        QCOMPARE(frameless.sheets.size(), 1U);
        QCOMPARE(qText(nodeAt(checkedScene(frameless), 1).frame), "C");
    }

    void aReversedEaseIsTheSameMotionBackwards()
    {
        std::vector<Ease> eases = namedEases();
        for (const char *text : {"steps(4)", "steps(4, jump-both)", "linear(0, 0.7 30%, 1)", "easeInBack(3)"})
            eases.push_back(parseEase(text));
        for (const Ease &one : eases) {
            if (std::holds_alternative<ease::Hold>(one) || std::holds_alternative<ease::Spring>(one))
                continue;
            for (const double u : {0.07, 0.31, 0.62, 0.93})
                COMPARE_NEAR(applyEase(reversedEase(one), u), 1 - applyEase(one, 1 - u), 1e-6);
        }
    }

    void knobsTuneTheirEase()
    {
        QVERIFY(!knobOf(ease::Linear{}));
        QCOMPARE(knobOf(parseEase("easeOutBack(2.5)"))->value, 2.5);
        QCOMPARE(withKnob(parseEase("steps(3)"), 5.2), parseEase("steps(5)"));
        QCOMPARE(withKnob(parseEase("spring(0.2)"), 7), parseEase("spring(0.95)"));

        // A back ease of overshoot s peaks at 1 + 4 s^3 / (27 (s + 1)^2), which is 1.25 for s = 3.
        COMPARE_NEAR(knobPoint(parseEase("easeOutBack(3)"))->y, 1.25, 1e-4);
        COMPARE_NEAR(knobPoint(parseEase("easeInBack(3)"))->y, -0.25, 1e-4);
        QCOMPARE(withKnobPointAt(parseEase("easeOutBack"), 1.25), parseEase("easeOutBack(3)"));

        // A ball that keeps half its speed comes back a quarter of the way.
        COMPARE_POINT(*knobPoint(parseEase("easeOutBounce")), 1.5 / 2.75, 0.75);
        COMPARE_NEAR(knobOf(withKnobPointAt(parseEase("easeOutBounce"), 0.36))->value, 0.8, 1e-9);
    }

    void everySegmentCopiesOutAsCss()
    {
        std::vector<Ease> eases = namedEases();
        eases.push_back(parseEase("spring(0.8)"));
        for (const Ease &one : eases) {
            Project project = projectWithKeys("{'time': 0, 'value': 0}, {'time': 1, 'value': 1}");
            setEase(project, pickKeys(project), one);
            const std::string text = cssEasing(curveAt(project), 0);
            const QString css = qText(text);
            QVERIFY2(css.startsWith("linear") || css.startsWith("step") || css.startsWith("cubic-bezier(")
                         || css.startsWith("ease-") || css == "ease",
                     text.c_str());
            const Ease copy = parseEase(text);
            const double gap = largestGap(motionOf(project), [&](double u) { return applyEase(copy, u); }, 0, 1);
            QVERIFY2(gap <= 0.002, easeText(one).c_str());
        }
    }

    void handlesCopyOutAsACubicBezier()
    {
        Project project = projectWithKeys("{'time': 1, 'value': 10, 'out': [0.5, 2]}, {'time': 3, 'value': 0, 'in': "
                                          "[-1, 1], 'out': [0.1, 1]}, {'time': 4, 'value': 0}");
        QCOMPARE(qText(cssEasing(curveAt(project), 0)), "cubic-bezier(0.25, -0.2, 0.5, 0.9)");
        VERIFY_MENTIONS(errorOf([&] { cssEasing(curveAt(project), 1); }), "equal values");
    }
};

FLIPTWEEN_SUITE(KeyTransformTest)
#include "key_transform_test.moc"
