#include "tests/process/editor_process.h"

#include <QDeadlineTimer>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include <csignal>

using namespace fliptween::test;

/// Kills the real editor as it works on the examples that have rigs, effects, sounds and states.
class KilledExamplesTest : public QObject {
    Q_OBJECT

    /// A copy of the row's example in "work". Its exports go to "work/export", which stands for the game's folder.
    struct Studio : Scratch {
        Studio()
        {
            QFETCH(const QString, route);
            const auto files = contents(sourceFile("resources/examples/" + name));
            for (const auto &[relative, content] : files.asKeyValueRange())
                write("work/" + relative, content.toStdString());
            write("home/Fliptween/Fliptween.conf", "[exports]\nroute=" + route.toStdString() + '\n');
            original = saved();
            scene = name + (route.endsWith("javascript") ? "-javascript.json" : ".json");
        }

        const QString name = QTest::currentDataTag();
        const QString title = name + ".flip.json";
        const QString file = "work/" + title;
        QJsonObject original;
        /// The exported file that holds the nodes.
        QString scene;

        QJsonObject saved() const { return QJsonDocument::fromJson(read(file)).object(); }

        /// The example, with the node that it opens on moved to the right.
        QJsonObject movedBy(int pixels) const
        {
            QFETCH(const QString, node);
            QJsonArray nodes = original["nodes"].toArray();
            for (QJsonValueRef entry : nodes) {
                if (QJsonObject moved = entry.toObject(); moved["name"] == node) {
                    moved["x"] = moved["x"].toDouble() + pixels;
                    entry = moved;
                }
            }
            QJsonObject project = original;
            project["nodes"] = nodes;
            // Saving leaves out a default.
            if (QJsonObject playground = original["playground"].toObject(); playground.take("jump") == 40)
                project["playground"] = playground;
            return project;
        }

        /// Goes to Setup, where an arrow key changes one number whatever is animated.
        void prepare(EditorProcess &editor) const
        {
            editor.waitFor(title);
            if (original.contains("machines"))
                editor.send("keys F5");
            editor.send("keys Shift+S");
        }

        /// The first time, the editor asks where to export.
        void goLive(EditorProcess &editor) const
        {
            editor.send("keys Ctrl+Alt+E");
            editor.answer("| Export", "Export");
            await([this] { return QFileInfo::exists(path("work/export/" + scene)) && litter().isEmpty(); });
        }

        QStringList litter() const
        {
            return QDir(path("work/export"))
                .entryList(QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot)
                .filter(QRegularExpression(R"(^\.)"));
        }

        /// What the game sees.
        QMap<QString, QByteArray> exported() const
        {
            QMap<QString, QByteArray> files;
            for (const QString &entry : QDir(path("work/export")).entryList(QDir::Files))
                files[entry] = read("work/export/" + entry);
            return files;
        }

        /// Moves the node until the editor is caught with a file half-way to the game's folder, and kills it there.
        void killWhileExporting(EditorProcess &editor) const
        {
            const auto isExporting = [this] {
                const QStringList staging = litter();
                return !staging.isEmpty()
                       && QFileInfo(path("work/export/" + staging[0] + "/fliptween-export.lock")).size() > 0;
            };
            const auto id = static_cast<pid_t>(editor.id());
            editor.send("focus Stage");
            await([&] {
                editor.send("keys Right");
                for (const QDeadlineTimer limit(3000); !limit.hasExpired() && !isExporting();) {
                }
                ::kill(id, SIGSTOP);
                QTest::qSleep(50);
                return isExporting() || ::kill(id, SIGCONT) != 0;
            });
            editor.kill();
        }

        bool hasAutosaved() const
        {
            return !QDir(path("home/Fliptween/Fliptween/recovery")).entryList({"*.unsaved"}).isEmpty();
        }

        static void await(const std::function<bool()> &condition)
        {
            if (!QTest::qWaitFor(condition, 60'000))
                throw std::runtime_error("it did not happen");
        }
    };

    static void addExamples()
    {
        QTest::addColumn<QString>("node");
        QTest::addColumn<QString>("route");
        QTest::newRow("fox") << "near foot target" << "cpp, json";
        QTest::newRow("chest") << "chest" << "phaser, javascript";
        QTest::newRow("hero") << "hero" << "pixi, javascript";
        QTest::newRow("ranger") << "ranger" << "love, json";
    }

private Q_SLOTS:
    void anEditComesBackWithAllElse_data() { addExamples(); }
    void anEditComesBackWithAllElse()
    {
        const Studio studio;
        const auto before = studio.contents("work");
        EditorProcess first(studio, {studio.file});
        studio.prepare(first);
        first.nudge(1);
        Studio::await([&] { return studio.hasAutosaved(); });
        first.kill();
        QCOMPARE(studio.contents("work"), before);

        EditorProcess second(studio);
        second.answer("Restore your unsaved work", "Restore");
        second.waitFor(studio.title + '*');
        second.send("keys Ctrl+S");
        second.waitFor(studio.title + " —");
        QCOMPARE(studio.saved(), studio.movedBy(1));
        auto expected = before;
        expected[studio.title] = studio.read(studio.file);
        QCOMPARE(studio.contents("work"), expected);
    }

    void deathInTheMiddleOfASaveChangesNoFile_data() { addExamples(); }
    void deathInTheMiddleOfASaveChangesNoFile()
    {
        const Studio studio;
        const auto before = studio.contents("work");
        EditorProcess editor(studio, {studio.file}, [] { std::signal(SIGXFSZ, SIG_DFL); });
        studio.prepare(editor);
        editor.nudge(1);
        Studio::await([&] { return studio.hasAutosaved(); });
        editor.limitFiles(static_cast<rlim_t>(before[studio.title].size() / 2));
        editor.send("keys Ctrl+S");
        QVERIFY(editor.ends(QProcess::CrashExit));
        QCOMPARE(studio.contents("work").keys(), before.keys());
        QCOMPARE(studio.contents("work"), before);
    }

    void aKillDuringALiveExportLeavesWholeFilesAndNoLitter_data() { addExamples(); }
    void aKillDuringALiveExportLeavesWholeFilesAndNoLitter()
    {
        const Studio studio;
        const QString &scene = studio.scene;
        EditorProcess first(studio, {studio.file});
        studio.prepare(first);
        studio.goLive(first);
        const auto before = studio.exported();
        studio.killWhileExporting(first);
        QVERIFY(!studio.litter().isEmpty());

        // Moving a node changes no picture, sound or script.
        auto after = studio.exported();
        QProcess check;
        check.start(programFile(), {"check", studio.path("work/export/" + scene)});
        QVERIFY(check.waitForFinished());
        QVERIFY2(check.exitStatus() == QProcess::NormalExit && check.exitCode() == 0, check.readAllStandardError());
        after[scene] = before[scene];
        QCOMPARE(after, before);

        // With the edits given up, the next export may find nothing to write, and must tidy up all the same.
        studio.write("work/export/" + scene, before[scene].toStdString());
        QVERIFY(QDir(studio.path("home/Fliptween/Fliptween/recovery")).removeRecursively());
        EditorProcess second(studio, {studio.file});
        studio.prepare(second);
        second.send("keys Ctrl+Alt+E");
        QTRY_COMPARE_WITH_TIMEOUT(studio.litter(), QStringList(), 20'000);
        QCOMPARE(studio.exported(), before);
    }
};

FLIPTWEEN_SUITE(KilledExamplesTest)
#include "killed_examples_test.moc"
