#include "tests/app/run_program.h"

using namespace fliptween::test;

class ImportCliTest : public QObject {
    Q_OBJECT

    static QJsonValue saved(const Scratch &scratch)
    {
        return QJsonDocument::fromJson(scratch.read("p.flip.json")).object();
    }

    static QImage filled(int width, int height)
    {
        QImage image = blankImage(width, height);
        image.fill(Qt::red);
        return image;
    }

private Q_SLOTS:
    void aCountNeedsVersionTwoOnlyForAFractionalPitch()
    {
        const Scratch scratch;
        scratch.write("s.png", filled(100, 20));
        VERIFY_MENTIONS(run(scratch, "import s.png -o p.flip.json --count 4x2").messages, "8 frames of 25x10");
        QCOMPARE(saved(scratch)["version"].toInt(), 1);
        VERIFY_MENTIONS(run(scratch, "import s.png -o p.flip.json --count 4x1 --margin 2 --spacing 4").messages,
                        "4 frames of 21x16");

        VERIFY_MENTIONS(run(scratch, "import s.png -o p.flip.json --count 3x1").messages, "3 frames of 34x20");
        QCOMPARE(saved(scratch)["version"].toInt(), 2);
        QCOMPARE(numbersOf(saved(scratch)["sheets"][0]["frames"][2]["rect"]), (std::vector<double>{67, 0, 33, 20}));
        QCOMPARE(run(scratch, "export p.flip.json --format json -o game/p.json").status, 0);
        QCOMPARE(QJsonDocument::fromJson(scratch.read("game/p.json"))["version"].toInt(), 1);
    }

    void aCountThatCannotFitIsBadInput()
    {
        const Scratch scratch;
        scratch.write("s.png", filled(10, 10));
        const Outcome outcome = run(scratch, "import s.png -o p.flip.json --count 11x1");
        QCOMPARE(outcome.status, 1);
        VERIFY_MENTIONS(outcome.messages, "s.png: 11 × 1 cells do not fit in 10 × 10 pixels");
    }

    void wrongOptionsAreBadUsage()
    {
        const Scratch scratch;
        scratch.write("s.png", stripImage(2));
        for (const QString options :
             {"--count 4", "--count 0x1", "--count 2x1 --cell 16", "--count 2x1 --islands", "--margin 1",
              "--spacing 1 --islands", "--color-key pink", "--color-key #12345"}) {
            const Outcome outcome = run(scratch, "import s.png -o p.flip.json " + options);
            QCOMPARE(outcome.status, 2);
            VERIFY_MENTIONS(outcome.messages, options.section(' ', 0, 0));
        }
    }

    void theColorKeyIsFoundGivenOrRefused()
    {
        const Scratch scratch;
        QImage sheet = filled(64, 16);
        for (int i = 0; i < 4; ++i)
            fillBlock(sheet, {16 * i + 3, 2, 10, 12}, 0xff336699);
        scratch.write("s.png", sheet);
        VERIFY_MENTIONS(run(scratch, "import s.png -o p.flip.json").messages, "warning: s.png: #ff0000 was taken");
        QCOMPARE(saved(scratch)["sheets"][0]["colorKey"].toString(), "#ff0000");
        for (const auto &[option, key] : {std::pair("none", ""), {"#369", "#336699"}, {"336699", "#336699"}}) {
            const Outcome outcome =
                run(scratch, QString("import s.png -o p.flip.json --cell 16 --color-key ") + option);
            QCOMPARE(outcome.messages, "s: 4 frames of 16x16\n");
            QCOMPARE(saved(scratch)["sheets"][0]["colorKey"].toString(), key);
        }
    }

    void aStillGifIsCutAndSavedWithAPng()
    {
        // By the GIF specification: 2 × 1 pixels, red and grey. The codes are clear, 0, 1 and end, of 3 bits each.
        const QByteArray gif = QByteArray::fromHex("474946383961 0200 0100 80 00 00 ff0000 808080"
                                                   "2c 0000 0000 0200 0100 00 02 02 440a 00 3b");
        const Scratch scratch;
        scratch.write("s.gif", gif.toStdString());
        VERIFY_MENTIONS(run(scratch, "import s.gif -o p.flip.json --cell 1").messages, "2 frames of 1x1");
        VERIFY_MENTIONS(saved(scratch)["sheets"][0]["image"].toString(), ".png");
        QCOMPARE(run(scratch, "export p.flip.json --format frames -o frames").status, 0);
        QCOMPARE(scratch.image("frames/0000-s_0.png").pixel(0, 0), 0xffff0000U);
        QCOMPARE(scratch.image("frames/0001-s_1.png").pixel(0, 0), 0xff808080U);
    }

    void imageLibrariesPrintNothing()
    {
        const Scratch scratch;
        QVERIFY(QDir(scratch.path()).mkdir("art") && stripImage(1).save(scratch.path("art/photo.jpg")));
        scratch.write("art/junk.png", "hello");
        // A colour profile that is too short, which libpng warns of. The chunk ends in its CRC-32.
        scratch.write("art/hero.png", stripImage(4));
        const QByteArray profile = QByteArray::fromHex("00000003 69434350 610000 97c522a6");
        scratch.write("art/hero.png", scratch.read("art/hero.png").insert(33, profile).toStdString());
        const Outcome outcome = run(scratch, "import art -o p.flip.json");
        VERIFY_MENTIONS(outcome.messages, "hero: 4 frames");
        QVERIFY2(!outcome.messages.contains("libpng"), qPrintable(outcome.messages));
    }

    void theImageOfSplitLayersIsASource()
    {
        const Scratch scratch;
        scratch.write("art.png", stripImage(2));
        scratch.write("art.json", doubleQuoted(R"({'frames': {
        'a (back).ase': {'frame': {'x': 0, 'y': 0, 'w': 16, 'h': 16}, 'duration': 100},
        'a (front).ase': {'frame': {'x': 16, 'y': 0, 'w': 16, 'h': 16}, 'duration': 100}},
        'meta': {'app': 'aseprite', 'image': 'art.png', 'layers': [{'name': 'back'}, {'name': 'front'}]}})"));
        QCOMPARE(run(scratch, "import art.json art.png -o p.flip.json").messages, "art: 1 frame of 16x16\n");
        QCOMPARE(saved(scratch)["version"].toInt(), 2);
        const Outcome outcome = run(scratch, "export p.flip.json --format apng -o art.png");
        VERIFY_MENTIONS(outcome.messages, "is one of the sources");
        QCOMPARE(scratch.image("art.png"), stripImage(2));
    }

    void partsAndSkins()
    {
        const Scratch scratch;
        for (const QString name :
             {"fox.psd", "fox.flip.json", "fox.fox.png", "fox.fox-arctic.png", "fox.fox-ranger.png"})
            QVERIFY(QFile::copy(sourceFile("resources/examples/fox/" + name), scratch.path(name)));
        QCOMPARE(run(scratch, "import fox.psd --parts -o p.flip.json").messages, "fox: 15 parts\n");
        QCOMPARE(run(scratch, "import fox.psd --parts --islands -o p.flip.json").status, 2);

        const auto headIn = [&](const QString &skins) {
            return run(scratch, "sample fox.flip.json --at=0 " + skins)
                .rows()
                .at(0)["nodes"]["head"]["frame"]
                .toString();
        };
        QCOMPARE(headIn(""), "head");
        QCOMPARE(headIn("--skin ranger --skin arctic"), "fox-arctic head");
        const Outcome unknown = run(scratch, "export fox.flip.json --format gif --skin pirate -o a.gif");
        QCOMPARE(unknown.status, 1);
        VERIFY_MENTIONS(unknown.messages, "pirate");
    }

    void aBadFileIsLeftOutOfAFolderOrWhenAskedFor()
    {
        const Scratch scratch;
        scratch.write("art/good.png", stripImage(4));
        scratch.write("art/bad.png", "hello");
        const Outcome named = run(scratch, "import art/bad.png art/good.png -o p.flip.json");
        QCOMPARE(named.status, 1);
        VERIFY_MENTIONS(named.messages, "--skip-bad-files");
        QVERIFY(!QFileInfo::exists(scratch.path("p.flip.json")));
        for (const QString files : {"art", "art/bad.png art/good.png --skip-bad-files"}) {
            const Outcome some = run(scratch, "import -o p.flip.json " + files);
            QCOMPARE(some.status, 0);
            VERIFY_MENTIONS(some.messages, "warning: Left out art/bad.png: not a readable image");
        }
        const QByteArray earlier = scratch.read("p.flip.json");
        QCOMPARE(run(scratch, "import art/bad.png --skip-bad-files -o p.flip.json").status, 1);
        QCOMPARE(scratch.read("p.flip.json"), earlier);
    }
};

FLIPTWEEN_SUITE(ImportCliTest)
#include "import_cli_test.moc"
