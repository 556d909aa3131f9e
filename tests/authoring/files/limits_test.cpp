#include "authoring/files/project_file.h"
#include "authoring/import/formats/atlas/atlas.h"
#include "authoring/import/import_art.h"
#include "runtime/model/validate.h"
#include "tests/authoring/pictures.h"
#include "tests/authoring/projects.h"

using namespace fliptween;
using namespace fliptween::test;

class LimitsTest : public QObject {
    Q_OBJECT

    /// `count` items, with their numbers for %1.
    static std::string listOf(int count, const QString &item)
    {
        QStringList items;
        for (int i = 0; i < count; ++i)
            items << item.arg(i);
        return items.join(", ").toStdString();
    }

private Q_SLOTS:
    void aFileThatIsTooLargeIsNotRead()
    {
        const Scratch scratch;
        for (const char *name : {"p.flip.json", "p.json", "a.aseprite", "a.gif", "a.atlas"})
            QVERIFY(QFile::resize(scratch.write(name, ""), (qint64(512) << 20) + 1)); // A hole, which takes no room.
        const QString cause = "larger than the limit of 512 MB";
        VERIFY_MENTIONS(errorOf([&] { loadProject(scratch.path("p.flip.json")); }), cause);
        VERIFY_MENTIONS(errorOf([&] { Scene::load(scratch.path("p.json").toStdString()); }), cause);
        for (const char *name : {"a.aseprite", "a.gif", "a.atlas"})
            VERIFY_MENTIONS(errorOf([&] { importArt({scratch.path(name)}); }), cause);
        const QString showsIt = scratch.write(
            "q.flip.json",
            projectText("'sheets': [{'name': 's', 'image': 'a.gif', 'source': {'kind': 'gif', 'files': ['b.gif']}}]"));
        VERIFY_MENTIONS(errorOf([&] { loadProject(showsIt); }), cause);
        VERIFY_MENTIONS(errorOf([] { parseAtlas(QByteArray((64 << 20) + 1, ' ')); }), "limit of 64 MB");
    }

    void valuesAreCountedBeforeTheyAreKept()
    {
        VERIFY_MENTIONS(errorOf([] { Scene::parse("[0" + QByteArray(",0").repeated(30'000'000).toStdString()); }),
                        "more than 30000000 values");
        // Commas in a text are no values: this gets as far as the parser.
        VERIFY_MENTIONS(errorOf([] { Scene::parse("x\"\\\"" + QByteArray(30'000'001, ',').toStdString()); }),
                        "not valid JSON");
    }

    void keysAreCountedOverAllCurves()
    {
        Project project;
        const KeyedCurve curve{std::vector<Key>(20'000)};
        for (int i = 0; i < 100; ++i)
            project.curves.push_back({project.newId<SharedCurve>(), std::to_string(i), {curve}});
        QVERIFY(validate(project, project).empty());
        project.curves.push_back({project.newId<SharedCurve>(), "last", {KeyedCurve{std::vector<Key>(1)}}});
        const auto problems = validate(project, project);
        QCOMPARE(problems.size(), 1U);
        QCOMPARE(qText(problems.front().cause), "the project has more than 2000000 keys");
    }

    void readingStopsAtAThousandProblems()
    {
        const QString message = errorOf([] { sceneOf("'nodes': [" + listOf(5000, "%1") + "]"); });
        QCOMPARE(message.count('\n'), 1000);
        QVERIFY(message.endsWith("reading stopped after 1000 problems"));
    }

    void smallPartsCannotMultiplyWithoutBound()
    {
        const std::string marked = "'sheets': [{'name': 's', 'image': 's.png', 'frames': [{'name': 'f', "
                                   "'rect': [0, 0, 1, 1], 'points': {"
                                   + listOf(2001, "'%1': [0, 0]") + "}}]}], ";
        VERIFY_MENTIONS(errorOf([&] { sceneOf(marked + "'nodes': [{'name': 'n', 'copies': {'count': 10000}}]"); }),
                        "more than 20000000 points and boxes");

        const std::string clip =
            "'clips': [{'name': 'c', 'frames': [" + listOf(4000, "{'frame': 'A', 'duration': 1, 'meta': %1}") + "]}], ";
        const std::string tracks = listOf(2501, "{'node': 'n', 'property': 'frame', 'clip': 'c', 'meta': %1}");
        VERIFY_MENTIONS(errorOf([&] {
                            sceneOf(lettersSheet() + clip
                                    + "'nodes': [{'name': 'n'}], "
                                      "'animations': [{'name': 'a', 'duration': 1, 'tracks': ["
                                    + tracks + "]}]");
                        }),
                        "animations[0]: with this one, the animations have more than 10000000");
    }
};

FLIPTWEEN_SUITE(LimitsTest)
#include "limits_test.moc"
