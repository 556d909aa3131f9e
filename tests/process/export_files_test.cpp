#include "tests/authoring/pictures.h"

#include <QProcess>
#include <QStorageInfo>

#include <sys/stat.h>

#include <csignal>
#include <filesystem>

using namespace fliptween::test;

/// What the real program's exports do to links and special files, and what they leave when they are stopped.
class ExportFilesTest : public QObject {
    Q_OBJECT

    /// "brief" takes two pictures, and "long" over 50,000.
    struct Game : Scratch {
        Game()
        {
            write("s.png", stripImage(1));
            write("p.flip.json", projectText(R"('stage': {'width': 16, 'height': 16, 'fps': 10},
                'sheets': [{'name': 's', 'image': 's.png', 'frames': [{'name': 'f', 'rect': [0, 0, 16, 16]}]}],
                'nodes': [{'name': 'n', 'frame': 'f'}],
                'animations': [{'name': 'brief', 'duration': 0.2}, {'name': 'long', 'duration': 6000}])"));
        }

        void link(const QString &name, const QString &target) const
        {
            QFileInfo(path(name)).dir().mkpath(".");
            std::filesystem::create_symlink(target.toStdString(), path(name).toStdString());
        }

        void start(QProcess &process, const QString &arguments) const
        {
            process.setWorkingDirectory(path());
            process.start(programFile(), QProcess::splitCommand("export p.flip.json " + arguments));
        }

        /// Empty if it succeeds.
        QString failureOf(const QString &arguments) const
        {
            QProcess process;
            start(process, arguments);
            const bool succeeded =
                process.waitForFinished() && process.exitStatus() == QProcess::NormalExit && process.exitCode() == 0;
            return succeeded ? QString() : "failed: " + QString::fromUtf8(process.readAllStandardError());
        }

        QStringList entries(const QString &folder) const
        {
            return QDir(path(folder)).entryList(QDir::AllEntries | QDir::Hidden | QDir::System | QDir::NoDotAndDotDot);
        }

        /// Returns the name of its staging folder in "out", once it is writing there.
        QString startLongExport(QProcess &process) const
        {
            const QStringList before = entries("out");
            start(process, "--format png --animation long -o out");
            QString staging;
            const auto isWriting = [&] {
                for (const QString &name : entries("out"))
                    staging = before.contains(name) ? staging : name;
                return !staging.isEmpty() && entries("out/" + staging).size() > 2;
            };
            if (!QTest::qWaitFor(isWriting, 30'000))
                throw std::runtime_error("the export did not start");
            return staging;
        }
    };

    static void sendSignal(const QProcess &process, int number)
    {
        ::kill(static_cast<pid_t>(process.processId()), number);
    }

private Q_SLOTS:
    void aLinkIsWrittenThrough_data()
    {
        QTest::addColumn<QString>("target");
        QTest::addColumn<QString>("written");
        QTest::newRow("to a file") << "../game/old.gif" << "game/old.gif";
        QTest::newRow("dangling") << "../game/new.gif" << "game/new.gif";
        QTest::newRow("to another link") << "../second" << "game/old.gif";
        QTest::newRow("up from a linked folder") << "../shortcut/../old.gif" << "game/old.gif";
    }
    void aLinkIsWrittenThrough()
    {
        QFETCH(QString, target);
        QFETCH(QString, written);
        const Game game;
        game.write("game/old.gif", "stale");
        game.write("game/deep/other", "");
        game.link("second", "game/old.gif");
        game.link("shortcut", "game/deep");
        game.link("out/hero.gif", target);
        QCOMPARE(game.failureOf("--format gif -o out/hero.gif"), QString());
        QVERIFY(game.read(written).startsWith("GIF89a"));
        QCOMPARE(std::filesystem::read_symlink(game.path("out/hero.gif").toStdString()).string(), target.toStdString());
        QCOMPARE(game.entries("out") + game.entries("game").filter(".fliptween"), QStringList{"hero.gif"});
    }

    void aLinkMayLeadToAnotherFileSystem()
    {
        const Game game;
        const QTemporaryDir far("/dev/shm/fliptween-test-XXXXXX");
        if (!far.isValid() || QStorageInfo(far.path()).rootPath() == QStorageInfo(game.path()).rootPath())
            QSKIP("There is no second file system to write to.");
        game.link("out/hero.json", far.filePath("hero.json"));
        game.link("out/hero.png", far.filePath("hero.png"));
        QCOMPARE(game.failureOf("--format atlas -o out/hero.json"), QString());
        QCOMPARE(game.entries(far.path()), (QStringList{"hero.json", "hero.png"}));
        QCOMPARE(game.image(far.filePath("hero.png")).size(), QSize(12, 14));
    }

    void aDanglingLinkToAFolderGetsItsFolder()
    {
        const Game game;
        game.link("out", "game/pictures");
        QCOMPARE(game.failureOf("--format png -o out"), QString());
        QCOMPARE(game.entries("game/pictures"), (QStringList{"brief_0000.png", "brief_0001.png"}));
    }

    void whatIsNotAPlainFileIsNeverReplaced()
    {
        const Game game;
        QCOMPARE(mkfifo(qPrintable(game.path("pipe.png")), 0600), 0);
        game.write("pipe.json", "old");
        game.link("to-pipe", "pipe.png");
        game.link("to-folder", ".");
        game.link("to-itself", "to-itself");
        game.link("to-nowhere", "gone/hero.gif");
        game.link("to-source", "s.png");
        game.link("twin.png", "twin.json");
        const QStringList before = game.entries(".");
        VERIFY_MENTIONS(game.failureOf("--format gif -o pipe.png"), "pipe.png: is not a plain file");
        VERIFY_MENTIONS(game.failureOf("--format atlas -o pipe.json"), "pipe.png: is not a plain file");
        VERIFY_MENTIONS(game.failureOf("--format gif -o to-pipe"), "to-pipe: is not a plain file");
        VERIFY_MENTIONS(game.failureOf("--format gif -o to-folder"), "to-folder: is a folder");
        VERIFY_MENTIONS(game.failureOf("--format gif -o to-itself"), "to-itself: cannot be written");
        VERIFY_MENTIONS(game.failureOf("--format gif -o to-nowhere"), "whose folder cannot be found");
        VERIFY_MENTIONS(game.failureOf("--format gif -o to-source"), "is one of the sources");
        VERIFY_MENTIONS(game.failureOf("--format atlas -o twin.json"), "leads to the same file as twin.png");
        QCOMPARE(game.entries("."), before);
        QCOMPARE(game.read("pipe.json"), "old");
        QVERIFY(std::filesystem::is_fifo(game.path("pipe.png").toStdString()));
    }

    void aSignalLeavesNothingBehind()
    {
        for (const int number : {SIGHUP, SIGINT, SIGPIPE, SIGTERM}) {
            const Game game;
            QProcess process;
            process.setChildProcessModifier([number] { std::signal(number, SIG_DFL); });
            game.startLongExport(process);
            sendSignal(process, number);
            QVERIFY(process.waitForFinished());
            QCOMPARE(process.exitStatus(), QProcess::CrashExit);
            QVERIFY(!QFileInfo::exists(game.path("out")));
        }
    }

    void underNohupAHangUpIsIgnored()
    {
        const Game game;
        QProcess process;
        process.setChildProcessModifier([] { std::signal(SIGHUP, SIG_IGN); });
        game.startLongExport(process);
        QFile status(QString("/proc/%1/status").arg(process.processId()));
        QVERIFY(status.open(QIODevice::ReadOnly));
        const QString ignored = QString::fromUtf8(status.readAll()).section("SigIgn:", 1).section('\n', 0, 0).trimmed();
        process.terminate();
        QVERIFY(process.waitForFinished());
        QVERIFY((ignored.toULongLong(nullptr, 16) >> (SIGHUP - 1) & 1) != 0);
    }

    void onlyWhatAKilledExportLeftIsSweptUp()
    {
        const Game game;
        game.write("out/.fliptween-backup/mine", "precious");
        QProcess running;
        const QString inUse = game.startLongExport(running);
        sendSignal(running, SIGSTOP);
        QProcess killed;
        const QString abandoned = game.startLongExport(killed);
        killed.kill();
        QVERIFY(killed.waitForFinished());
        QVERIFY(game.entries("out").contains(abandoned));

        QCOMPARE(game.failureOf("--format gif -o out/hero.gif"), QString());
        const QStringList left = game.entries("out");
        running.kill();
        QVERIFY(running.waitForFinished());
        QCOMPARE(QSet(left.begin(), left.end()), (QSet<QString>{".fliptween-backup", inUse, "hero.gif"}));
        QCOMPARE(game.entries("out/.fliptween-backup"), QStringList{"mine"});
    }

    void anExportThatChangesNothingSweepsUpToo()
    {
        const Game game;
        QCOMPARE(game.failureOf("--format gif -o out/hero.gif"), QString());
        QProcess killed;
        game.startLongExport(killed);
        killed.kill();
        QVERIFY(killed.waitForFinished());
        QCOMPARE(game.entries("out").size(), 2);
        QCOMPARE(game.failureOf("--format gif -o out/hero.gif"), QString());
        QCOMPARE(game.entries("out"), QStringList{"hero.gif"});
    }

    /// A kill can come between making the folder and locking it, or between making the lock and filling it in.
    void aStagingFolderThatWasNeverLockedIsSweptUp()
    {
        const Game game;
        QVERIFY(QDir().mkpath(game.path("out/.fliptween-noLock")));
        game.write("out/.fliptween-noName/fliptween-export.lock", "");
        game.write("out/.fliptween-backup/mine", "");
        const auto aMinuteAgo = std::filesystem::file_time_type::clock::now() - std::chrono::minutes(1);
        for (const QString &name : game.entries("out"))
            std::filesystem::last_write_time(game.path("out/" + name).toStdString(), aMinuteAgo);
        // This one may be about to get its lock.
        QVERIFY(QDir().mkpath(game.path("out/.fliptween-recent")));
        std::filesystem::last_write_time(game.path("out/.fliptween-recent").toStdString(),
                                         aMinuteAgo + std::chrono::minutes(2));
        QCOMPARE(game.failureOf("--format gif -o out/hero.gif"), QString());
        QCOMPARE(game.entries("out"), (QStringList{".fliptween-backup", ".fliptween-recent", "hero.gif"}));
    }
};

FLIPTWEEN_SUITE(ExportFilesTest)
#include "export_files_test.moc"
