#include "tests/runtime/scenes.h"

#include "runtime/json/project_json.h"
#include "runtime/model/validate.h"

#include <QStringEncoder>
#include <QTemporaryDir>

using namespace fliptween;
using namespace fliptween::test;

namespace {

QString problemsIn(const std::string &members)
{
    return errorOf([&] { return sceneOf(members); }).replace('"', '\'');
}

QStringList savedLines(const Project &project)
{
    return qText(writeProject(project)).split('\n');
}

Key &middleKey(Project &project)
{
    return std::get<KeyedCurve>(project.curves.back().curve.source).keys.edit()[1];
}

} // namespace

class ProjectJsonTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void everyFeatureAndAllMetaSurvive()
    {
        QCOMPARE(savedLines(readProject(everythingText())), qText(everythingText()).split('\n'));
    }

    void equalProjectsGiveEqualBytes()
    {
        const Project terse = readProject(projectText("'nodes': [{'name': 'n', 'tint': '#F80'}]"));
        Project wordy =
            readProject(doubleQuoted(R"({'nodes': [{'x': -0.0, 'scale': 1.0, 'tint': '#ff8800', 'name': 'n'}],
        'clips': [], 'stage': {'width': 320, 'height': 180, 'origin': [0, 0], 'fps': 60, 'pixelArt': false},
        'fade': 0, 'version': 1, 'format': 'fliptween'})"));
        wordy.nodes[0].id = wordy.newId<Node>();
        QVERIFY(terse == wordy);
        QVERIFY(!terse.isIdentical(wordy));
        QCOMPARE(savedLines(terse), savedLines(wordy));
    }

    void movingAKeyChangesOneLineOfOneCopy()
    {
        const Project original = readProject(everythingText());
        Project edited = original;
        middleKey(edited).time = 1.0 / 3;
        middleKey(edited).value = -2.0 / 7;
        QVERIFY(!(edited == original));
        QVERIFY(readProject(writeProject(edited)) == edited);
        const QStringList before = savedLines(original);
        const QStringList after = savedLines(edited);
        QCOMPARE(after.size(), before.size());
        int changed = 0;
        for (qsizetype i = 0; i < before.size(); ++i)
            changed += before[i] != after[i] ? 1 : 0;
        QCOMPARE(changed, 1);
    }

    void readsWindowsText()
    {
        const QByteArray text =
            QByteArray::fromStdString(everythingText()).replace("\n", "\r\n").replace("art/", "art\\\\");
        QVERIFY(readProject("\xEF\xBB\xBF" + text.toStdString()) == readProject(everythingText()));
    }

    void orderDoesNotMatter()
    {
        // Qt writes an object's members in the order of the alphabet.
        const QByteArray sorted = QJsonDocument::fromJson(QByteArray::fromStdString(everythingText())).toJson();
        const QByteArray saved = QByteArray::fromStdString(writeProject(readProject(sorted.toStdString())));
        QCOMPARE(QJsonDocument::fromJson(saved), QJsonDocument::fromJson(sorted));
        const auto withKeys = [](const std::string &keys) {
            return readProject(projectText("'curves': [{'name': 'c', 'keys': [" + keys + "]}]"));
        };
        QVERIFY(withKeys("{'value': 5, 'time': 1}, {'time': 0, 'value': 2}")
                == withKeys("{'time': 0, 'value': 2}, {'time': 1, 'value': 5}"));
    }

    void namesThePlaceAndCause_data()
    {
        QTest::addColumn<QString>("members");
        QTest::addColumn<QString>("message");
        const auto row = [](const std::string &members, const QString &message) {
            QTest::newRow(qPrintable(message)) << qText(members) << message;
        };
        const auto node = [&](const std::string &members, const QString &message) {
            row(lettersSheet() + "'nodes': [{'name': 'n', " + members + "}]", "nodes[0]" + message);
        };
        const auto curve = [&](const std::string &members, const QString &message) {
            row("'curves': [{'name': 'c', " + members + "}]", "curves[0]" + message);
        };
        const auto track = [&](const std::string &members, const QString &message) {
            row(oneTrack(members), "animations[0].tracks[0]" + message);
        };
        row("'stge': {}", "stge: unknown key 'stge'");
        row("'fade': 1, 'fade': 2", "fade: is given twice");
        row("'stage': {'width': 1.5}", "stage.width: must be a whole number");
        row("'stage': {'fps': 0}", "stage.fps: must be from 1 to 1000, not 0");
        row("'nodes': {}", "nodes: must be a list, not an object");
        row("'nodes': [3]", "nodes[0]: must be an object, not a number");
        row("'nodes': [{}]", "nodes[0].name: is missing");
        row("'nodes': [{'name': 'n'}, {'name': 'n'}]", "nodes[1].name: 'n' is used twice");
        row("'sheets': [{'name': 's', 'image': 's.png', 'frames': [{'name': 'f', 'rect': [1]}]}]",
            "sheets[0].frames[0].rect: must be a list of 4 numbers");
        row("'clips': [{'name': 'c'}]", "clips[0].frames: a clip needs a frame");
        row(lettersSheet() + "'clips': [{'name': 'c', 'frames': [{'frame': 'A', 'duration': 0}]}]",
            "clips[0].frames[0].duration: must be above 0");
        row("'animations': [{'name': 'a', 'next': 'b'}]", "animations[0].next: there is no animation named 'b'");
        row("'animations': [{'name': 'a', 'loop': 'ever'}]",
            "animations[0].loop: 'ever' is none of once, loop, pingpong");
        row("'nodes': [{'name': 'p', 'copies': {'count': 1001}}, {'name': 'n', 'parent': 'p', 'copies': {'count': "
            "1000}}]",
            "nodes[1]: with its copies");
        node("'x': 1e16", ".x: 1e16 is too large");
        node("'frame': 'Z'", ".frame: there is no frame named 'Z'");
        node("'parent': 'n'", ".parent: the parents of 'n' lead back to it");
        node("'ride': 'hand'", ".ride: needs a parent");
        node("'tint': 'red'", ".tint: 'red' is not a colour");
        node("'path': 'M0'", ".path: not SVG path data");
        node("'frame': 'A', 'shape': {'kind': 'ellipse', 'size': [1, 1]}", ".shape: a node has a frame or a shape");
        node("'chase': {}", ".chase: needs exactly one of spring, smooth, tween");
        node("'chase': {'spring': {'duration': 1, 'bounce': -1}}", ".chase.spring.bounce: must be above -1");
        curve("'formula': 't', 'noise': {}", ": needs exactly one of keys, wave");
        curve("'keys': []", ".keys: a curve needs a key");
        curve("'keys': [{'time': 0, 'value': 0, 'ease': 'soft'}]", ".keys[0].ease: 'soft' is not an ease");
        curve("'keys': [{'time': 0, 'value': 0, 'out': [-1, 0]}]", ".keys[0].out: must not point back");
        curve("'keys': [{'time': 0, 'value': 0}, {'time': 1, 'value': true}]", ".keys[1].value: is of another kind");
        curve("'after': 'offset', 'keys': [{'time': 0, 'value': true}]", ".after: only numbers can climb");
        curve("'bounce': {'height': 1, 'gravity': 1, 'restitution': 2}", ".bounce.restitution: must be from 0 to 1");
        track("'property': 'tint', 'curve': {'formula': 't'}", ".curve: 'tint' takes colours");
        track("'property': 'tnt', 'palette': ['#fff'], 'curve': {'formula': 't'}", ".property: 'tnt' is none of");
        track("'property': 'shown', 'curve': {'keys': [{'time': 0, 'value': true}]}", ".property: 'shown' is none of");
        track("'property': 'x', 'impacts': 1, 'curve': {'formula': 't'}", ": impacts need a bounce curve");
        track("'property': 'x', 'follow': {'tween': {'duration': 1}}, 'curve': {'formula': 't'}",
              ".follow: takes a spring");
    }

    void namesThePlaceAndCause()
    {
        QFETCH(QString, members);
        QFETCH(QString, message);
        const QString error = problemsIn(members.toStdString());
        QVERIFY2(error.startsWith(message) && !error.contains('\n'), qPrintable(error));
    }

    void reportsEveryProblemAtOnce()
    {
        const QString error = problemsIn("'fade': -1, 'nodes': [{'name': 'n', 'x': 'far', 'colour': 1}], 'curves': "
                                         "[{'name': 'c', 'formula': '1 +'}]");
        QCOMPARE(error.count('\n'), 3);
        for (const char *place : {"fade: ", "nodes[0].x: ", "nodes[0].colour: ", "curves[0].formula: "})
            VERIFY_MENTIONS(error, place);
    }

    void refusesOtherFiles()
    {
        for (const auto &row : {std::pair("", "line 1, column 1: not valid JSON"),
                                {"{\n  'a': ?}", "line 2, column 8: not valid JSON"},
                                {"[]", "not a Fliptween project"},
                                {"{'frames': {}}", "not a Fliptween project"},
                                {"{'format': 'fliptween'}", "version: is missing"},
                                {"{'format': 'fliptween', 'version': 3}", "format version 3"}})
            VERIFY_MENTIONS(errorOf([&] { return readProject(doubleQuoted(row.first)); }), row.second);
    }

    void namesUtf16AsTheCause()
    {
        using enum QStringConverter::Encoding;
        using Flag = QStringConverter::Flag;
        for (const auto order : {Utf16LE, Utf16BE}) {
            for (const Flag mark : {Flag::WriteBom, Flag::Default}) {
                const QByteArray bytes = QStringEncoder(order, mark)(uR"({"format": "fliptween", "version": 1})");
                VERIFY_MENTIONS(errorOf([&] { return readProject(bytes.toStdString()); }), "it is UTF-16 text");
            }
        }
        VERIFY_MENTIONS(errorOf([] { return readProject(std::string(8, '\0')); }), "not valid JSON");
    }

    void limitsNesting()
    {
        const auto nested = [](std::size_t depth) {
            return "'meta': " + std::string(depth, '[') + std::string(depth, ']');
        };
        QCOMPARE(problemsIn(nested(255)), "");
        QCOMPARE(problemsIn(nested(256)), "meta: nested deeper than 256 levels");
    }

    void everyLineNamesTheFile()
    {
        const QTemporaryDir folder;
        QFile file(folder.filePath("naïve.flip.json"));
        const auto load = [&] { return Scene::load(file.fileName().toStdU16String()); };
        VERIFY_MENTIONS(errorOf(load), "naïve.flip.json: cannot be read");
        QVERIFY(file.open(QIODevice::WriteOnly));
        file.write(projectText("'a': 1, 'b': 2").c_str());
        file.close();
        QCOMPARE(errorOf(load).count("naïve.flip.json: "), 2);
    }

    void refusesEditsThatCouldNotBeReadBack()
    {
        Project project = readProject(everythingText());
        QVERIFY(validate(project).empty());
        const Vec2 bad{0, qInf()};
        project.stage.origin = bad;
        Frame &frame = project.sheets[0].frames.edit()[1];
        frame.pivot = frame.points[0].position = frame.boxes[0].size = bad;
        middleKey(project).in = middleKey(project).out = bad;
        project.nodes[1].shape->pivot = bad;
        project.nodes[1].shape->size.y = qQNaN();
        Copies &copies = *project.nodes[2].copies;
        copies.step = copies.scatter = bad;
        copies.stagger = qQNaN();
        Follow &follow = *project.animations[0].tracks[0].follow;
        follow.from = follow.velocity = 1e16;
        QStringList places;
        for (const Problem &problem : validate(project))
            places << qText(problem.place).section('.', -1);
        QCOMPARE(places.join(' '), "origin pivot hand hit in out size pivot step scatter stagger from velocity");
    }
};

FLIPTWEEN_SUITE(ProjectJsonTest)
#include "project_json_test.moc"
