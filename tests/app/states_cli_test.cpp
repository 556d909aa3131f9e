#include "tests/app/run_program.h"
#include "tests/runtime/states/characters.h"

#include <QDateTime>

using namespace fliptween::test;

class StatesCliTest : public QObject {
    Q_OBJECT

    static void writeFighter(const Scratch &scratch, const std::string &speed = "1")
    {
        scratch.write("my $p#.flip.json",
                      projectText(lettersSheet()
                                      + fighterWith(R"({'name': 'body', 'states': [{'name': 'slash', 'on': 'attack'},
            {'name': 'walk', 'when': 'v > 1 && on'}, {'name': 'run', 'when': 'v > 5 && on'}, {'name': 'idle', 'speed': )"
                                                    + speed + "}]}"),
                                  2));
    }

    static void writeSheet(const Scratch &scratch, Qt::GlobalColor color)
    {
        QImage sheet = blankImage(32, 8);
        sheet.fill(color);
        scratch.write("s.png", sheet);
    }

    /// Sets a file's time far back, so that any later writing shows.
    static QDateTime backdate(const QString &path)
    {
        QFile file(path);
        QDateTime time = QDateTime::fromSecsSinceEpoch(1'000'000'000);
        return file.open(QIODevice::ReadWrite) && file.setFileTime(time, QFile::FileModificationTime) ? time
                                                                                                      : QDateTime();
    }

    static constexpr auto project = " \"my $p#.flip.json\" ";

private Q_SLOTS:
    void sampleRunsTheMachines()
    {
        const Scratch scratch;
        writeFighter(scratch);
        const QString sample = QString("sample") + project;
        const QJsonArray rows =
            run(scratch, sample + "--steps=0.3,0.5,0.1 --input 0.8:on=true --input 0.1:attack --input=0:v=2").rows();
        QCOMPARE(rows.size(), 3);
        QCOMPARE(rows[0]["states"]["body"], "slash");
        COMPARE_NEAR(rows[0]["time"].toDouble(), 0.2, 1e-9);
        QCOMPARE(rows[1]["events"].toArray(), QJsonArray{"combo"});
        QCOMPARE(rows[1]["animation"], "walk");
        COMPARE_NEAR(rows[2]["nodes"]["n"]["x"].toDouble(), 200.1, 1e-9);

        const QJsonArray alone = run(scratch, sample + "--steps=-0.1 --animation run").rows();
        COMPARE_NEAR(alone[0]["nodes"]["n"]["x"].toDouble(), 300.4, 1e-9);
        QVERIFY(alone[0]["states"].isUndefined());
        for (const auto &[options, status, cause] : {std::tuple("--steps=-1", 1, "negative"),
                                                     {"--steps=1 --input 9:nope=1", 1, "no input named"},
                                                     {"--steps=1 --input 0:v", 1, "needs a value"},
                                                     {"--steps=1 --input v=1", 2, "expected a number"},
                                                     {"--steps=1 --input 0:v=yes", 2, "expected a number"},
                                                     {"--at=1 --input 0:v=1", 2, "excludes"}}) {
            const Outcome result = run(scratch, sample + options);
            QCOMPARE(result.status, status);
            VERIFY_MENTIONS(result.messages, cause);
        }
    }

    void checkWarnsAndSucceeds()
    {
        const Scratch scratch;
        writeFighter(scratch);
        writeSheet(scratch, Qt::red);
        const Outcome result = run(scratch, QString("check") + project);
        QCOMPARE(result.status, 0);
        VERIFY_MENTIONS(result.messages, "warning: The state “run” of “body” can never be reached");
        VERIFY_MENTIONS(result.messages, "warning: Nothing reads the input “hit”");
    }

    void aDepfileNamesWhatWasRead()
    {
        const Scratch scratch;
        writeFighter(scratch);
        writeSheet(scratch, Qt::red);
        const QString command = QString("export") + project + "--format json -o \"out/a b.json\" --depfile out/a.d";
        QCOMPARE(run(scratch, command).status, 0);
        const QString folder = QFileInfo(scratch.path()).canonicalFilePath();
        QCOMPARE(QString(scratch.read("out/a.d")),
                 QString("out/a\\ b.json: \\\n  %1/my\\ $$p\\#.flip.json \\\n  %1/s.png\n").arg(folder));

        // A build system must see that the rule has run, and an engine must not import the image again.
        const QDateTime old = backdate(scratch.path("out/a b-frames.png"));
        backdate(scratch.path("out/a b.json"));
        QCOMPARE(run(scratch, command).status, 0);
        QCOMPARE(QFileInfo(scratch.path("out/a b-frames.png")).lastModified(), old);
        QVERIFY(QFileInfo(scratch.path("out/a b.json")).lastModified() > old);
        VERIFY_MENTIONS(run(scratch, QString("export") + project + "--format json -o o.json --depfile s.png").messages,
                        "one of the sources");
    }

    void watchExportsAfterEachChangeAndOutlivesABrokenFile()
    {
        const Scratch scratch;
        writeFighter(scratch);
        writeSheet(scratch, Qt::red);
        QProcess watch;
        watch.setWorkingDirectory(scratch.path());
        watch.start(programFile(),
                    QProcess::splitCommand(QString("export") + project + "--format json -o a.json --watch"));
        QByteArray messages;
        const auto says = [&](const char *text) { return (messages += watch.readAllStandardError()).contains(text); };
        QTRY_VERIFY(says("exported a.json"));
        const QDateTime old = backdate(scratch.path("a-frames.png"));
        const QByteArray first = scratch.read("a.json");

        writeFighter(scratch, "'v +'");
        QTRY_VERIFY(says("expected a value"));
        QCOMPARE(scratch.read("a.json"), first);
        // On Windows a file cannot be opened while it is being replaced, so each is read after the message.
        messages.clear();
        writeFighter(scratch, "'v + 12'");
        QTRY_VERIFY(says("exported a.json"));
        QVERIFY(scratch.read("a.json").contains("v + 12"));
        QCOMPARE(QFileInfo(scratch.path("a-frames.png")).lastModified(), old);

        messages.clear();
        writeSheet(scratch, Qt::blue);
        QTRY_VERIFY(says("exported a.json"));
        QTRY_COMPARE(QImage(scratch.path("a-frames.png")).pixel(4, 4), 0xff0000ffU);
#ifdef Q_OS_WIN
        watch.kill(); // There `terminate` closes windows, and a command has none.
#else
        watch.terminate();
#endif
        QVERIFY(watch.waitForFinished());
    }
};

FLIPTWEEN_SUITE(StatesCliTest)
#include "states_cli_test.moc"
