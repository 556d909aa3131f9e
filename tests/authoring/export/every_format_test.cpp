#include "authoring/export/export.h"
#include "authoring/files/project_file.h"
#include "runtime/json/project_json.h"
#include "tests/authoring/export/each_format.h"
#include "tests/authoring/pictures.h"
#include "tests/authoring/projects.h"

#include <QRegularExpression>

#include <future>

using namespace fliptween;
using namespace fliptween::test;

/// What all formats promise. Each test runs once for each, so a new format is held to it too.
class EveryFormatTest : public QObject {
    Q_OBJECT

    static QStringList run(const Project &project, const Scratch &scratch, const QString &stem,
                           const Progress &progress = {})
    {
        const QString output = scratch.path(stem + rowFormat().suffix);
        return exportProject(rowFormat(), {project, scratch.path("p.flip.json"), output, {.fps = 5}, {}, progress});
    }

    static Project consumerProject(const char *name)
    {
        return loadProject(sourceFile(QString("tests/consumers/projects/%1.flip.json").arg(name)));
    }

    /// Any format takes seconds over it: it has many large frames, and many long formulas.
    static Project laborious(const Scratch &scratch)
    {
        const auto listOf = [](int count, const QString &item) {
            QStringList items;
            for (int i = 0; i < count; ++i)
                items << item.arg(i);
            return '[' + items.join(", ").toStdString() + ']';
        };
        QImage art = blankImage(2500, 400);
        art.fill(Qt::red);
        scratch.write("s.png", art);
        const std::string frames = listOf(2000, "{'name': '%1', 'rect': [%1, 0, 500, 400]}");
        const std::string nodes = listOf(200, "{'name': '%1', 'frame': '0'}");
        const std::string tracks = listOf(200, "{'node': '%1', 'property': 'x', 'curve': {'formula': 'sin(t)'}}");
        return loadProject(scratch.write(
            "p.flip.json",
            projectText("'sheets': [{'name': 's', 'image': 's.png', 'frames': " + frames + "}], 'nodes': " + nodes
                        + ", 'animations': [{'name': 'a', 'duration': 100, 'tracks': " + tracks + "}]")));
    }

private Q_SLOTS:
    void equalInputGivesEqualBytes_data() { addFormats(); }
    void equalInputGivesEqualBytes()
    {
        const Scratch one;
        const Scratch two;
        for (const Scratch *scratch : {&one, &two}) {
            QHashSeed::resetRandomGlobalSeed();
            const Progress progress;
            run(consumerProject("features"), *scratch, "out", progress);
            QCOMPARE(progress.fraction(), 1.0);
        }
        QVERIFY(!one.contents().empty());
        QCOMPARE(one.contents(), two.contents());
    }

    /// A game that shipped with the first runtime must be able to read them.
    void whatOnlyTheEditorNeedsDoesNotRaiseAnExportsVersion()
    {
        const Scratch scratch;
        Project project = consumerProject("features");
        project.sheets.front().slice = {{Grid{.cell = {8, 8}, .count = PixelPair{3, 1}}}};
        QVERIFY(writeProject(project).find("\"version\": 2") != std::string::npos);
        for (const char *name : {"json", "baked", "javascript"}) {
            const QString output = scratch.path(QString(name) + "/game.json");
            exportProject(*findExportFormat(name), {project, {}, output});
            VERIFY_MENTIONS(QString::fromUtf8(scratch.contents(name)["game.json"]), "\"version\": 1");
        }
    }

    void whatIsLeftOutIsNamed_data()
    {
        const QStringList chase{"“hero”"};
        const QStringList data{"“hit”", "“in”, “out”"};
        QTest::addColumn<QByteArray>("name");
        QTest::addColumn<QStringList>("mentions");
        const auto add = [](const QByteArrayList &names, const QStringList &mentions) {
            for (const QByteArray &name : names)
                QTest::newRow(name) << name << mentions;
        };
        add({"baked", "godot", "godot3"}, chase);
        add({"javascript", "html"}, {});
        add({"sheet"}, chase + QStringList{"“eases” does not follow", "Cross-fades"});
        add({"css"}, chase + data + QStringList{"“eases” does not follow", "Cross-fades"});
        add({"svg"}, chase + data + QStringList{"plays one animation"});
        add({"gif", "apng", "webp", "png"}, chase + data);
        add({"atlas"}, {"without the curves"});
    }
    void whatIsLeftOutIsNamed()
    {
        QFETCH(QStringList, mentions);
        const QString all = run(consumerProject("features"), Scratch(), "out").join('\n');
        for (const QString &mention : mentions)
            QVERIFY2(all.contains(mention), qUtf8Printable(mention + " in " + all));
        for (const char *name : {"“hit”", "“hero”"})
            QCOMPARE(all.contains(name), mentions.contains(name));
        QVERIFY(!all.contains("“hand”")); // It is ridden, and that is kept.
    }

    void wildFormulasWriteOnlyNumbers_data() { addFormats(); }
    void wildFormulasWriteOnlyNumbers()
    {
        const Scratch scratch;
        Project project = loadProject(sourceFile("tests/runtime/wild.flip.json"));
        // Motion as vast as the file's is refused for the keys that it would take, so these only jump.
        const std::array formulas{"10^308 * sign(t - 0.5)", "sqrt(0.3 - t) + 1 / step(0.1, t)",
                                  "exp(700 + 99 * round(t))"};
        for (std::size_t i = 0; i < formulas.size(); ++i)
            project.curves[i].curve = {Formula{formulas[i]}};
        std::erase_if(project.animations.front().tracks, [](const Track &track) {
            return track.follow || track.property == Property::Progress || track.property == Property::Stretch;
        });
        project.sheets = consumerProject("names").sheets;
        for (Sheet &sheet : project.sheets) {
            sheet.id = project.newId<Sheet>();
            for (Frame &frame : sheet.frames.edit())
                frame.id = project.newId<Frame>();
        }
        run(project, scratch, "out");
        const auto files = scratch.contents();
        QVERIFY(!files.empty());
        static const QRegularExpression notFinite(R"([^\w+/](nan|inf)(px|deg)?[^\w+/])");
        for (const auto &[name, content] : files.asKeyValueRange()) {
            const bool isText = !name.endsWith(".png") && !name.endsWith(".gif") && !name.endsWith(".webp");
            QVERIFY2(!isText || !QString::fromUtf8(content).contains(notFinite), qPrintable(name));
        }
    }

    void anyNumberOfThreadsGivesTheSameBytes_data() { addFormats(); }
    void anyNumberOfThreadsGivesTheSameBytes()
    {
        // The fox's art is smoothed, which QPainter could round otherwise on another thread.
        for (const Project &project :
             {consumerProject("features"), loadProject(sourceFile("resources/examples/fox/fox.flip.json"))}) {
            const auto exportOn = [&](int threads) {
                const Scratch scratch;
                // Small pages, so that a sheet has several.
                const ExportOptions options{.fps = 8, .atlas = {.maxSize = 1024}, .transparent = true, .crop = true};
                const QStringList warnings =
                    exportProject(rowFormat(), {.project = project,
                                                .projectFile = {},
                                                .output = scratch.path("out" + rowFormat().suffix),
                                                .options = options,
                                                .threads = threads});
                return std::pair(scratch.contents(), warnings);
            };
            const auto alone = exportOn(1);
            QVERIFY(!alone.first.empty());
            QVERIFY(exportOn(5) == alone);
        }
    }

    void namesCannotLeaveTheFolder_data() { addFormats(); }
    void namesCannotLeaveTheFolder()
    {
        const Scratch scratch;
        Project project = consumerProject("names");
        project.animations.front().name = project.sheets.front().name = "../../up";
        run(project, scratch, "a/b/c/out");
        const QString folder = rowFormat().suffix.isEmpty() ? "a/b/c/out" : "a/b/c";
        const QStringList files = scratch.contents().keys();
        QVERIFY(!files.empty());
        for (const QString &file : files)
            QCOMPARE(QFileInfo(file).path(), folder);
    }

    void cancellingMidwayChangesNothing_data() { addFormats(); }
    void cancellingMidwayChangesNothing()
    {
        const Scratch scratch;
        const Project project = laborious(scratch);
        run(consumerProject("names"), scratch, "earlier/out");
        const auto before = scratch.contents();
        for (const QString stem : {"earlier/out", "new/deep/out"}) {
            ExportJob job{project, {}, scratch.path(stem + rowFormat().suffix)};
            const Progress progress = job.progress;
            auto work = std::async(std::launch::async, exportProject, rowFormat(), std::move(job));
            while (progress.fraction() == 0
                   && work.wait_for(std::chrono::milliseconds(1)) == std::future_status::timeout) {
            }
            progress.cancel();
            QVERIFY_THROWS_EXCEPTION(Cancelled, work.get());
            QVERIFY(progress.fraction() > 0 && progress.fraction() < 1);
        }
        QCOMPARE(scratch.contents(), before);
        QVERIFY(!QFileInfo::exists(scratch.path("new")));
    }

    void noFileReplacesASource_data() { addFormats(); }
    void noFileReplacesASource()
    {
        const Scratch scratch;
        Project project = consumerProject("names");
        run(project, scratch, "out");
        const auto written = scratch.contents();
        const QByteArray art = scratch.read(qText(project.sheets.front().image));
        // The first and the last of its files become the source in turn, whatever their suffix.
        for (const QString &file : {written.firstKey(), written.lastKey()}) {
            project.sheets.front().image = scratch.write(file, art.toStdString()).toStdString();
            const auto before = scratch.contents();
            VERIFY_MENTIONS(errorOf([&] { run(project, scratch, "out"); }), "would be overwritten");
            QCOMPARE(scratch.contents(), before);
        }
    }
};

FLIPTWEEN_SUITE(EveryFormatTest)
#include "every_format_test.moc"
