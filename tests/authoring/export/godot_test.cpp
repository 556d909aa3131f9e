#include "tests/authoring/export/studio.h"

#include <QRegularExpression>

using namespace fliptween;
using namespace fliptween::test;

namespace {

/// A square of the sheet, each of whose pixels has its own colour.
struct GodotCut {
    const char *name;
    int left;
    int side;
};

class GodotGame : public Scratch {
public:
    GodotGame()
    {
        QImage art(64, 64, QImage::Format_ARGB32);
        for (int i = 0; i < 64 * 64; ++i)
            art.setPixel(i % 64, i / 64, qRgb(i % 64, i / 64, 0));
        write("art.png", art);
    }

    /// Exports a node for each cut, checks that it shows its pixels, and returns their regions.
    QList<QRect> show(const std::vector<GodotCut> &cuts, const ExportOptions &options = {},
                      const char *format = "godot")
    {
        QStringList frames;
        QStringList nodes;
        for (const auto &[name, left, side] : cuts) {
            frames << QString(R"({"name": "%1", "rect": [%2, 0, %3, %3]})").arg(name).arg(left).arg(side);
            nodes << QString(R"({"name": "%1", "frame": "%1"})").arg(name);
        }
        const QString json = QString(R"({"format": "fliptween", "version": 1, "nodes": [%1], )"
                                     R"("sheets": [{"name": "s", "image": "art.png", "frames": [%2]}], )"
                                     R"("animations": [{"name": "RESET", "duration": 1}]})")
                                 .arg(nodes.join(','), frames.join(','));
        const Project project = loadProject(write("a.flip.json", json.toStdString()));
        exportProject(*findExportFormat(format), {project, {}, path("a.tscn"), options});

        QList<QRect> regions;
        const QRegularExpression region(R"(region = Rect2\((\d+)\.0, (\d+)\.0, (\d+)\.0)");
        for (const QRegularExpressionMatch &found : region.globalMatch(scene())) {
            const GodotCut &cut = cuts.at(static_cast<std::size_t>(regions.size()));
            regions << QRect(found.captured(1).toInt(), found.captured(2).toInt(), cut.side, cut.side);
            if (image("a-sprites.png").copy(regions.back()) != image("art.png").copy(cut.left, 0, cut.side, cut.side))
                throw std::runtime_error(std::string("wrong pixels in ") + cut.name);
        }
        return regions;
    }

    QString scene() const { return QString::fromUtf8(read("a.tscn")); }
};

} // namespace

class GodotTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void framesKeepTheirPlaces()
    {
        GodotGame game;
        const QList<QRect> first = game.show({{"big", 0, 20}, {"a", 20, 8}, {"b", 30, 8}, {"twin", 30, 8}});
        const int height = game.image("a-sprites.png").height();
        // One goes, one is redrawn, and one no longer shares its pixels.
        const QList<QRect> second = game.show({{"a", 21, 8}, {"b", 30, 8}, {"twin", 40, 8}});
        QCOMPARE(second.first(2), first.mid(1, 2));
        QVERIFY(second[2].top() > height);

        const QByteArray page = game.read("a-sprites.png");
        QCOMPARE(game.show({{"a", 21, 8}, {"b", 30, 8}, {"twin", 40, 8}}), second);
        QCOMPARE(game.read("a-sprites.png"), page);
    }

    void pagesArePackedAnewWhenMostlyEmptyOrUnreadable()
    {
        const std::vector<GodotCut> few{{"a", 20, 4}, {"b", 30, 4}};
        const QList<QRect> fresh = GodotGame().show(few);
        GodotGame game;
        game.show({{"big", 0, 60}, {"a", 20, 4}});
        QCOMPARE(game.show(few), fresh);
        game.write("a-sprites.png", "no picture");
        QCOMPARE(game.show(few), fresh);
    }

    void onlyAWellFormedUidIsKept_data()
    {
        QTest::addColumn<QString>("before");
        QTest::addColumn<QString>("after");
        QTest::newRow("saved") << R"([gd_scene format=4 uid="uid://b7x"])" << R"(format=3 uid="uid://b7x"])";
        QTest::newRow("a texture's") << "[gd_scene format=3]\n[ext_resource uid=\"uid://b7x\"]" << "format=3]";
        QTest::newRow("damaged") << R"([gd_scene format=3 uid="uid://b\"7"])" << "format=3]";
    }
    void onlyAWellFormedUidIsKept()
    {
        QFETCH(QString, before);
        QFETCH(QString, after);
        GodotGame game;
        game.write("a.tscn", before.toStdString());
        game.show({{"a", 0, 4}});
        QVERIFY2(game.scene().section('\n', 0, 0).endsWith(after), qPrintable(game.scene().left(80)));
    }

    void autoplayCanBeTurnedOff()
    {
        for (const char *format : {"godot", "godot3"}) {
            for (const bool autoplays : {true, false}) {
                GodotGame game;
                game.show({{"a", 0, 4}}, {.autoplays = autoplays}, format);
                QCOMPARE(game.scene().contains("\nautoplay = "), autoplays);
            }
        }
    }

    void anAnimationCannotTakeTheNameOfTheRestPose()
    {
        GodotGame game;
        game.show({{"a", 0, 4}});
        QCOMPARE(game.scene().count("resource_name = "), 2);
        QCOMPARE(game.scene().count("resource_name = \"RESET\""), 1);
    }
};

FLIPTWEEN_SUITE(GodotTest)
#include "godot_test.moc"
