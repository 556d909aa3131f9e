#include "authoring/export/web/css.h"
#include "authoring/export/web/lanes.h"
#include "authoring/files/project_file.h"
#include "tests/authoring/pictures.h"
#include "tests/authoring/projects.h"

using namespace fliptween;
using namespace fliptween::test;

/// What the files say. tests/consumers checks how a browser plays them.
class WebTest : public QObject {
    Q_OBJECT

    static std::string ramp(const std::string &ease)
    {
        return "'curve': {'keys': [{'time': 0, 'value': 0, 'ease': '" + ease + "'}, {'time': 1, 'value': 90}]}";
    }

    static std::vector<Key> keysOfX(const Project &project, web::Dialect dialect, double tolerance = 0.05)
    {
        const CompiledProject scene(project);
        baking::Context context{tolerance, {}};
        return web::planLanes(scene, 0, dialect, context).front()[web::Channel::X].keys;
    }

    /// The eases of its segments, or "baked" if they are many straight lines.
    static QString easesOfX(const Project &project, web::Dialect dialect)
    {
        const std::vector<Key> keys = keysOfX(project, dialect);
        QStringList eases;
        for (std::size_t i = 0; i + 1 < keys.size(); ++i)
            eases << qText(easeText(keys[i].ease));
        return eases.size() > 2 && eases.count("linear") + eases.count("hold") == eases.size() ? "baked"
                                                                                               : eases.join(' ');
    }

    static QStringList run(const Scratch &scratch, const Project &project, const char *format, const QString &output)
    {
        return exportProject(*findExportFormat(format), {project, scratch.path("p.flip.json"), scratch.path(output)});
    }

    static QString refusal(const Project &project, const char *format)
    {
        const Scratch scratch;
        try {
            run(scratch, project, format, "out");
        } catch (const Error &error) {
            return scratch.contents().empty() ? error.what() : "it left a file";
        }
        return {};
    }

    /// As many animations as nodes. Animation "aI" moves the node "nI" alone.
    static Project oneAnimationForEachNode(int count)
    {
        QStringList nodes;
        QStringList animations;
        for (int i = 0; i < count; ++i) {
            nodes << QString("{'name': 'n%1', 'shape': {'kind': 'ellipse', 'size': [2, 2]}}").arg(i);
            animations << QString("{'name': 'a%1', 'tracks': [{'node': 'n%1', 'property': 'x', %2}]}")
                              .arg(QString::number(i), qText(ramp("linear")));
        }
        return projectOf(
            QString("'nodes': [%1], 'animations': [%2]").arg(nodes.join(','), animations.join(',')).toStdString());
    }

    static void bothFormats()
    {
        QTest::addColumn<QByteArray>("format");
        QTest::newRow("css") << QByteArray("css");
        QTest::newRow("svg") << QByteArray("svg");
    }

private Q_SLOTS:
    void exactCurvesAreKept_data()
    {
        QTest::addColumn<QString>("track");
        QTest::addColumn<QString>("css");
        QTest::addColumn<QString>("smil");
        const auto row = [](const char *name, const std::string &track, const QString &css, const QString &smil = {}) {
            QTest::newRow(name) << qText(track) << css << (smil.isEmpty() ? css : smil);
        };
        // A cubic in time has its handles at thirds: u² has the heights 0 and 1/3, and u³ has 0 and 0.
        const QString quadIn = "cubic-bezier(0.333333, 0, 0.666667, 0.333333)";
        const QString quadOut = "cubic-bezier(0.333333, 0.666667, 0.666667, 1)";
        row("a keyword, with a gain", ramp("ease-in") + ", 'gain': -2, 'offset': 5", "ease-in");
        row("backwards", ramp("ease-in") + ", 'speed': -1, 'delay': 1", "ease-out");
        row("automatic handles", ramp("bezier"), "cubic-bezier(0.333333, 0, 0.666667, 1)");
        row("a cubic", ramp("easeInCubic"), "cubic-bezier(0.333333, 0, 0.666667, 0)");
        row("in and out", ramp("easeInOutQuad"), quadIn + ' ' + quadOut);
        row("a bounce", "'curve': {'bounce': {'height': 50, 'gravity': 900, 'restitution': 1}}",
            quadIn + ' ' + quadOut + ' ' + quadIn);
        row("an overshoot", ramp("cubic-bezier(0.2, -0.6, 0.5, 1.7)"), "cubic-bezier(0.2, -0.6, 0.5, 1.7)", "baked");
        row("steps", ramp("steps(5)"), "steps(5)", "baked");
        row("a spring", ramp("spring(0.6)"), "baked");
        row("a follower", ramp("ease") + ", 'follow': {'smooth': 9}", "baked");
    }
    void exactCurvesAreKept()
    {
        QFETCH(QString, track);
        const Project project = projectWithX(track.toStdString());
        QTEST(easesOfX(project, web::Dialect::Css), "css");
        QTEST(easesOfX(project, web::Dialect::Smil), "smil");
    }

    void mixedCurvesStayWithinTheTolerance()
    {
        const Project project =
            projectOf(R"('nodes': [{'name': 'n'}], 'animations': [{'name': 'a', 'duration': 3, 'tracks': [
            {'node': 'n', 'property': 'x', 'curve': {'after': 'pingpong', 'keys': [
                {'time': 0.1, 'value': 0, 'ease': 'ease'}, {'time': 0.4, 'value': 70, 'ease': 'easeOutElastic'},
                {'time': 0.8, 'value': 9, 'ease': 'steps(3, jump-both)'}, {'time': 1.1, 'value': 30}]}},
            {'node': 'n', 'property': 'x', 'add': true, 'curve': {'formula': '5 * max(0, 1 - 200 * abs(t - 0.2))'}}]}])");
        for (const double tolerance : {0.002, 0.05, 1.0}) {
            for (const web::Dialect dialect : {web::Dialect::Css, web::Dialect::Smil}) {
                const KeySpline written(KeyedCurve{keysOfX(project, dialect, tolerance)});
                // Just off the round times, where a step has two values.
                const double gap = largestGap([&](double t) { return written.at(t); }, motionOf(project), 1e-5, 2.9999);
                QVERIFY2(gap <= tolerance, qPrintable(QString("%1 at a tolerance of %2").arg(gap).arg(tolerance)));
            }
        }
    }

    void anEvenClipIsOneStepsAndASpringOneLinear()
    {
        const Scratch scratch;
        scratch.write("s.png", stripImage(2));
        const Project project = loadProject(scratch.write("p.flip.json", projectText(lettersSheet() + R"(
            'clips': [{'name': 'c', 'frames': [{'frame': 'A', 'duration': 0.25}, {'frame': 'B', 'duration': 0.25},
                {'frame': 'C', 'duration': 0.25}, {'frame': 'D', 'duration': 0.25}]}],
            'nodes': [{'name': 'n'}], 'animations': [{'name': 'a', 'loop': 'loop', 'tracks': [
                {'node': 'n', 'property': 'frame', 'clip': 'c'}, {'node': 'n', 'property': 'x', )"
                                                                                     + ramp("spring(0.6)") + "}]}]")));
        QCOMPARE(run(scratch, project, "css", "p.css"), QStringList());
        QCOMPARE(scratch.read("p.css").count("steps(4, jump-none)"), 1);
        QCOMPARE(scratch.read("p.css").count("linear("), 1);
    }

    void cssGrowsInProportionToTheProject()
    {
        const Scratch small;
        const Scratch large;
        QCOMPARE(run(small, oneAnimationForEachNode(30), "css", "p.css"), QStringList());
        const QString warning = run(large, oneAnimationForEachNode(120), "css", "p.css").join('\n');
        // Four times the project. Growth with animations × nodes would give sixteen times the bytes.
        for (const char *file : {"p.css", "p.preview.html"})
            QVERIFY2(large.read(file).size() < 5 * small.read(file).size(), file);

        QVERIFY(small.read("p.css").contains(".p-a29-n0.p-art::before"));
        VERIFY_MENTIONS(warning, "“a30” and the animations after it");
        VERIFY_MENTIONS(warning, "p-rest-NODE");
        const QByteArray css = large.read("p.css");
        QVERIFY(css.contains(".p-a29-n0.p-art::before") && css.contains(".p-rest-n0.p-art::before"));
        QVERIFY(css.contains(":is(.p-a119, .p-a119-n119).p-art::before"));
        QCOMPARE(css.count("100% { translate: 90px 0; }"), 120);
        QCOMPARE(large.read("p.preview.html").count("<figure>"), 30);
    }

    void theLimitOnKeysNamesWhatTookTheMost()
    {
        baking::Context context{0.05, {}};
        context.subject = "“crowd” in “rain”";
        context.countKeys(999'999, 1'000'000);
        const CompiledProject scene(projectWithX(ramp("linear")));
        const QString error = errorOf([&] { web::planLanes(scene, 0, web::Dialect::Css, context); });
        VERIFY_MENTIONS(error, "more than 1000000 keys in all. “crowd” in “rain” takes the most so far, with 999999.");
        QVERIFY(!error.contains("“n”"));
    }

    void aSnippetIsOfTheChosenNodeOrElseOfTheLead()
    {
        const Project project =
            projectOf(R"('nodes': [{'name': 'lead', 'x': 40, 'scale': 4}, {'name': 'other'}, {'name': 'still'}],
            'animations': [{'name': '1 */ {прыжок}', 'tracks': [{'node': 'lead', 'property': 'x', )"
                      + ramp("linear") + "}, {'node': 'lead', 'property': 'scale', " + ramp("linear")
                      + "}, {'node': 'other', 'property': 'y', " + ramp("linear") + "}]}]");
        const AnimationId animation = project.animations.front().id;
        QCOMPARE(cssSnippet(project, animation, project.nodes[1].id, "p").node, "other");
        const CssSnippet snippet = cssSnippet(project, animation, project.nodes[2].id, "9 lives");
        QCOMPARE(snippet.node, "lead");
        QCOMPARE(snippet.className, "_9-lives-1-прыжок");
        QVERIFY(snippet.rules.contains("100% { translate: 50px 0; }"));
        QVERIFY(snippet.rules.contains("100% { scale: 22.5; }"));
    }

    void scenesAtTheExtremes_data() { bothFormats(); }
    void scenesAtTheExtremes()
    {
        QFETCH(QByteArray, format);
        const std::string dot = "'shape': {'kind': 'ellipse', 'size': [2, 2]}";
        QCOMPARE(refusal(projectOf("'nodes': []"), format), "");
        QCOMPARE(refusal(projectWithX(ramp("ease"), "'duration': 0, 'loop': 'loop'"), format), "");
        QVERIFY(refusal(projectOf("'nodes': [{'name': 'n', 'copies': {'count': 200001}, " + dot + "}]"), format)
                    .contains("p.flip.json: The scene needs more than 200000 elements"));
        std::string chain = "{'name': '0'}";
        for (int i = 1; i <= 200; ++i)
            chain += ", {'name': '" + std::to_string(i) + "', 'parent': '" + std::to_string(i - 1) + "', " + dot + '}';
        QVERIFY(refusal(projectOf("'nodes': [" + chain + ']'), format).contains("“200” is nested"));
    }
};

FLIPTWEEN_SUITE(WebTest)
#include "web_test.moc"
