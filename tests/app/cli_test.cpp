#include "tests/app/run_program.h"

#include <QRegularExpression>

using namespace fliptween::test;

class CliTest : public QObject {
    Q_OBJECT

    /// "walk" goes from x = 0 to 8 in 2 s; "spin" loops. Its image is missing.
    static void writeWalk(const Scratch &scratch)
    {
        scratch.write("p.flip.json", projectText(lettersSheet() + R"(
            'nodes': [{'name': 'n', 'frame': 'B', 'rotation': 90}, {'name': 'kid', 'parent': 'n', 'x': 3}],
            'animations': [
            {'name': 'walk', 'events': [{'time': 1, 'name': 'step'}], 'tracks': [{'node': 'n', 'property': 'x',
             'curve': {'keys': [{'time': 0, 'value': 0, 'ease': 'linear'}, {'time': 2, 'value': 8}]}}]},
            {'name': 'spin', 'duration': 1, 'loop': 'loop',
             'tracks': [{'node': 'n', 'property': 'rotation', 'curve': {'formula': '360 * t'}}]}])"));
    }

private Q_SLOTS:
    void explainsItself()
    {
        const Scratch scratch;
        const Outcome help = run(scratch, "--help");
        QCOMPARE(help.status, 0);
        for (const QString command : {"import", "check", "sample", "export"}) {
            VERIFY_MENTIONS(help.out, command);
            VERIFY_MENTIONS(run(scratch, command + " --help").out, "fliptween " + command + " [OPTIONS]");
        }
        const Outcome version = run(scratch, "--version");
        QCOMPARE(version.status, 0);
        VERIFY_MENTIONS(version.out, QRegularExpression("^fliptween \\d+\\.\\d+\\.\\d+"));
    }

    void importsWithAGivenGrid()
    {
        const Scratch scratch;
        QImage sheet = blankImage(27, 20);
        sheet.fill(Qt::red);
        scratch.write("art/mön ster.png", sheet);
        const Outcome result =
            run(scratch, "import \"art/mön ster.png\" -o new/m.flip.json --cell 10x8 --margin 2 --spacing 3x0");
        QCOMPARE(result.status, 0);
        QCOMPARE(result.out, "");
        VERIFY_MENTIONS(result.messages, "4 frames of 10x8");
        const QJsonValue saved = QJsonDocument::fromJson(scratch.read("new/m.flip.json"))["sheets"][0];
        QCOMPARE(saved["image"].toString(), "../art/mön ster.png");
        QCOMPARE(numbersOf(saved["frames"][3]["rect"]), (std::vector<double>{15, 10, 10, 8}));
        QCOMPARE(run(scratch, "check new/m.flip.json").status, 0);
    }

    void importsTheIslandsOfARegion()
    {
        const Scratch scratch;
        QImage sheet = stripImage(4);
        sheet.setPixel(20, 0, 0xffffffff);
        sheet.setPixel(47, 15, 0x10ffffff);
        scratch.write("s.png", sheet);
        QCOMPARE(
            run(scratch, "import s.png -o s.flip.json --islands --join 1 --threshold 16 --region 16,0,32,16").status,
            0);
        const QJsonArray frames = QJsonDocument::fromJson(scratch.read("s.flip.json"))["sheets"][0]["frames"].toArray();
        QCOMPARE(frames.size(), 2);
        QCOMPARE(numbersOf(frames[0]["rect"]), (std::vector<double>{19, 0, 10, 14}));
        QCOMPARE(numbersOf(frames[1]["rect"]), (std::vector<double>{35, 2, 10, 12}));
    }

    void anImportPlaysAndExports()
    {
        const Scratch scratch;
        scratch.write("run.png", stripImage(3));
        QCOMPARE(run(scratch, "import run.png -o run.flip.json").status, 0);
        const Outcome poses = run(scratch, "sample run.flip.json --at=0,0.25");
        QCOMPARE(poses.rows().at(1)["nodes"]["run"]["frame"].toString(), "run_2");

        QCOMPARE(run(scratch, "export run.flip.json --format json -o game/run.json").status, 0);
        QCOMPARE(run(scratch, "sample game/run.json --at=0,0.25").out, poses.out);
        QCOMPARE(run(scratch, "export game/run.json --format frames -o frames").status, 0);
        QCOMPARE(scratch.contents("frames").size(), 3);
        QCOMPARE(scratch.image("frames/0002-run_2.png"), stripImage(3).copy(32, 0, 16, 16));
    }

    void samplesAtTimesWithoutImages()
    {
        const Scratch scratch;
        writeWalk(scratch);
        const Outcome result = run(scratch, "sample p.flip.json --at=-1,0.5,9");
        QCOMPARE(result.status, 0);
        QCOMPARE(result.messages, "");
        const QJsonArray rows = result.rows();
        QCOMPARE(rows.size(), 3);
        QCOMPARE(rows[0]["nodes"]["n"]["x"], 0);
        QCOMPARE(rows[1]["time"], 0.5);
        QCOMPARE(rows[1]["nodes"]["n"]["frame"].toString(), "B");
        QVERIFY(rows[1]["nodes"]["kid"]["frame"].isNull());
        QCOMPARE(numbersOf(rows[1]["nodes"]["kid"]["world"]), (std::vector<double>{0, 1, -1, 0, 2, 3}));
        QCOMPARE(rows[2]["nodes"]["n"]["x"], 8);
        QCOMPARE(run(scratch, "sample p.flip.json --animation spin --at 1.5").rows().at(0)["nodes"]["n"]["rotation"],
                 180);
    }

    void samplesAfterSteps()
    {
        const Scratch scratch;
        writeWalk(scratch);
        const QJsonArray rows = run(scratch, "sample p.flip.json --steps=0.5,1,5").rows();
        QCOMPARE(rows.size(), 3);
        QCOMPARE(rows[0]["events"], QJsonArray());
        QCOMPARE(rows[1]["events"], QJsonArray{"step"});
        QCOMPARE(rows[1]["nodes"]["n"]["x"], 6);
        QCOMPARE(rows[1]["finished"], false);
        QCOMPARE(rows[2]["time"], 2);
        QCOMPARE(rows[2]["finished"], true);
    }

    void failsWithACauseAndChangesNothing_data()
    {
        QTest::addColumn<QString>("arguments");
        QTest::addColumn<int>("status");
        QTest::addColumn<QString>("message");
        const auto row = [](const char *arguments, int status, const char *message) {
            QTest::newRow(arguments) << QString(arguments) << status << QString(message);
        };
        row("--frobnicate", 2, "--frobnicate");
        row("improt art.png", 2, "\"improt\" is neither a command nor a file");
        row("art.png check p.flip.json", 2, "\"art.png\" comes before the command");
        row("check", 2, "PROJECT");
        row("import art.png", 2, "--output");
        row("import art.png -o old.json --cell 0x8", 2, "--cell");
        row("import art.png -o old.json --cell 8.5", 2, "whole numbers");
        row("import art.png -o old.json --margin 1", 2, "--cell");
        row("sample p.flip.json", 2, "--at or --steps");
        row("sample p.flip.json --at=1 --steps=1", 2, "excludes");
        row("sample p.flip.json --at=1,soon", 2, "\"1,soon\"");
        row("sample p.flip.json --at=nan", 2, "\"nan\"");
        row("export p.flip.json --format fbx -o old.json", 2, "fbx");
        row("export p.flip.json --format gif -o old.json --scale 1.5", 2, "a whole number from 1 to 64");
        row("export p.flip.json --format gif -o old.json --fps 0", 2, "--fps");
        row("export p.flip.json --format atlas -o old.json --fps 30", 2, "does not apply to atlas");
        row("export p.flip.json --format gif -o old.json --animation fly", 1, "there is no animation \"fly\"");
        row("export p.flip.json --format gif -o old.json --background mauve", 2, "\"mauve\": expected a colour");
        row("export p.flip.json --format gif -o old.json --background #fff --transparent", 2, "excludes");
        row("export p.flip.json --format apng -o old.json --pause 61", 2, "from 0 to 60");
        row("export p.flip.json --format png -o old.json --animation walk --animation spin", 2, "gif, apng, webp");
        row("gone.flip.json", 1, "gone.flip.json: there is no such file");
        row("check gone.json", 1, "gone.json: cannot be read");
        row("check cut.json", 1, "cut.json: line 2, column");
        row("check bad.json", 1, "bad.json: nodes[0].colour: unknown key");
        row("check bad.json ", 1, "bad.json: nodes[1].x: must be a number");
        row("check p.flip.json", 1, "p.flip.json: sheets[0].image: ");
        row("sample bad.json --at=0", 1, "bad.json: nodes[0].colour");
        row("sample p.flip.json --at=0 --animation fly", 1, "\"fly\"");
        row("import art.png cut.json -o old.json", 1, "cut.json: line 2, column");
        row("import art.png -o old.json --cell 99", 1, "art.png: no cell of 99");
        row("import art.png -o art.png", 1, "art.png: is one of the project's images");
        row("export p.flip.json --format json -o old.json", 1, "s.png: there is no such file");
    }
    void failsWithACauseAndChangesNothing()
    {
        QFETCH(QString, arguments);
        QFETCH(int, status);
        QFETCH(QString, message);
        const Scratch scratch;
        writeWalk(scratch);
        scratch.write("art.png", stripImage(2));
        scratch.write("old.json", "earlier output");
        scratch.write("cut.json", "{\n[");
        scratch.write("bad.json", projectText("'nodes': [{'name': 'a', 'colour': 1}, {'name': 'b', 'x': 'far'}]"));
        const auto before = scratch.contents();
        const Outcome result = run(scratch, arguments);
        VERIFY_MENTIONS(result.messages, message);
        QCOMPARE(result.status, status);
        QCOMPARE(result.out, "");
        QCOMPARE(scratch.contents(), before);
    }
};

FLIPTWEEN_SUITE(CliTest)
#include "cli_test.moc"
