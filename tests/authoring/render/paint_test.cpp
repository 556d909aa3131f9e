#include "authoring/files/project_file.h"
#include "authoring/render/images.h"
#include "authoring/render/paint.h"
#include "authoring/render/pixels.h"
#include "tests/authoring/pictures.h"
#include "tests/authoring/projects.h"

#include <QPainter>

using namespace fliptween;
using namespace fliptween::test;

class PaintTest : public QObject {
    Q_OBJECT

    /// Rows of letters for pure colours, "." for nothing and "?" for anything else.
    /// The frame "f" is red and green over blue and white, and has a black border in its sheet.
    static QString picture(const std::string &nodes, int scale = 1, bool pixelArt = true)
    {
        const QMap<QRgb, char> letters{{0, '.'},          {0xffff0000, 'R'}, {0xff00ff00, 'G'}, {0xff0000ff, 'B'},
                                       {0xffffffff, 'W'}, {0xff000000, 'K'}, {0xffffff00, 'Y'}};
        const Scratch scratch;
        QImage sheet = blankImage(4, 4);
        sheet.fill(0xff000000);
        for (int i = 0; i < 4; ++i)
            sheet.setPixel(1 + i % 2, 1 + i / 2, letters.key(std::string_view("RGBW")[static_cast<std::size_t>(i)]));
        scratch.write("s.png", sheet);
        Project project = loadProject(scratch.write("p.json", projectText(R"(
            'stage': {'width': 4, 'height': 4, 'origin': [2, 2]}, 'sheets': [{'name': 's', 'image': 's.png', 'frames': [
            {'name': 'f', 'rect': [1, 1, 2, 2]}, {'name': 'corner', 'rect': [1, 1, 2, 2], 'pivot': [0, 2]},
            {'name': 'white', 'rect': [2, 2, 1, 1]},
            {'name': 'packed', 'rect': [1, 1, 2, 1], 'rotated': 'cw', 'size': [4, 4], 'offset': [3, 1]}]}],
            'nodes': [)" + nodes + "]")));
        project.stage.pixelArt = pixelArt;
        ImageStore images;
        const QImage image = renderStage(Pose(compile(project)), project, images, scale);
        QString text;
        for (int y = 0; y < image.height(); ++y) {
            for (int x = 0; x < image.width(); ++x)
                text += letters.value(image.pixel(x, y), '?');
            text += ' ';
        }
        return text.trimmed();
    }

private Q_SLOTS:
    void addedBlackLeavesAClearPictureClear()
    {
        const Project project = projectOf(
            "'nodes': [{'name': 'n', 'blend': 'add', 'shape': {'kind': 'rectangle', 'size': [8, 8], 'color': '#000'}}]",
            2);
        QCOMPARE(renderStage(Pose(compile(project)), project, {}).pixel(1, 1), 0U);
    }

    /// The art is (200, 100, 40) at an alpha of 0.8, or a shape of that colour and opacity, on a grey of 100.
    void flashesAndAddsLight_data()
    {
        QTest::addColumn<QString>("members");
        QTest::addColumn<QColor>("expected");
        QTest::newRow("white flash") << "'flash': 1" << QColor(224, 224, 224);
        // (100, 0, 20) + (0, 0, 127.5), over a fifth of the grey.
        QTest::newRow("over a tint") << "'flash': 0.5, 'flashColor': '#00f', 'tint': '#f0f'" << QColor(100, 20, 138);
        QTest::newRow("light") << "'blend': 'add'" << QColor(255, 180, 132);
        // At full strength the red would pass white.
        QTest::newRow("faint light") << "'blend': 'add', 'flash': 1, 'flashColor': '#f00', 'parent': 'half'"
                                     << QColor(202, 100, 100);
    }
    void flashesAndAddsLight()
    {
        QFETCH(const QString, members);
        QFETCH(const QColor, expected);
        const Scratch scratch;
        QImage art = blankImage(2, 2);
        art.fill(qRgba(200, 100, 40, 204));
        scratch.write("s.png", art);
        for (const char *look :
             {"'frame': 'f'", "'opacity': 0.8, 'shape': {'kind': 'rectangle', 'size': [2, 2], 'color': '#c86428'}"}) {
            const Project project = loadProject(
                scratch.write("p.json", projectText("'stage': {'width': 2, 'height': 2, 'origin': [1, 1], "
                                                    "'background': '#646464'}, 'sheets': [{'name': 's', "
                                                    "'image': 's.png', 'frames': [{'name': 'f', 'rect': [0, 0, 2, "
                                                    "2]}]}], 'nodes': [{'name': 'half', 'opacity': 0.5}, {'name': 'n', "
                                                        + members.toStdString() + ", " + look + "}]",
                                                    2)));
            QCOMPARE_LE(colorDistance(renderStage(Pose(compile(project)), project, {}).pixel(0, 0), expected.rgb()), 1);
        }
    }
    void drawsANode_data()
    {
        QTest::addColumn<QString>("members");
        QTest::addColumn<QString>("expected");
        QTest::newRow("centred") << "'frame': 'f'" << ".... .RG. .BW. ....";
        QTest::newRow("pivot") << "'frame': 'corner'" << "..RG ..BW .... ....";
        QTest::newRow("between pixels") << "'frame': 'f', 'x': 0.7, 'y': -0.2" << ".... ..RG ..BW ....";
        QTest::newRow("scaled") << "'frame': 'f', 'scale': 2" << "RRGG RRGG BBWW BBWW";
        QTest::newRow("flipped") << "'frame': 'corner', 'flipX': true" << "GR.. WB.. .... ....";
        QTest::newRow("turned") << "'frame': 'corner', 'rotation': 90" << ".... .... ..BR ..WG";
        QTest::newRow("packed") << "'frame': 'packed'" << ".... ...G ...R ....";
        QTest::newRow("tinted") << "'frame': 'f', 'tint': '#ffff00'" << ".... .RG. .KY. ....";
        QTest::newRow("faded") << "'frame': 'f', 'opacity': 0.5" << ".... .??. .??. ....";
        QTest::newRow("hidden") << "'frame': 'f', 'visible': false" << ".... .... .... ....";
        QTest::newRow("far away") << "'frame': 'f', 'x': 1e12" << ".... .... .... ....";
        QTest::newRow("shape")
            << "'shape': {'kind': 'rectangle', 'size': [4, 2], 'color': '#ffff00'}, 'tint': '#00ffff'"
            << ".... GGGG GGGG ....";
    }
    void drawsANode()
    {
        QFETCH(QString, members);
        QFETCH(QString, expected);
        QCOMPARE(picture("{'name': 'n', " + members.toStdString() + "}"), expected);
    }

    void laterNodesAreOnTop()
    {
        QCOMPARE(picture("{'name': 'a', 'frame': 'f'}, {'name': 'b', 'parent': 'a', 'frame': 'corner'}"),
                 "..RG .RBW .BW. ....");
    }

    void pixelArtStaysCrispAtAnyAngle()
    {
        const std::string node = "{'name': 'n', 'frame': 'f', 'rotation': 33, 'scale': 1.3}";
        const QString crisp = picture(node, 8);
        QVERIFY2(crisp.contains('R') && !crisp.contains('?') && !crisp.contains('K'), qPrintable(crisp));
        QVERIFY(picture(node, 8, false).contains('?'));
    }

    void aSlantedFrameLooksTheSameWithoutItsMargin()
    {
        const Scratch scratch;
        QImage sheet = blankImage(32, 16); // The second frame is clear.
        for (int i = 0; i < 35; ++i)
            sheet.setPixel(3 + i % 7, 9 + i / 7, qRgb(7 * i, 255 - 7 * i, 255 * (i % 2)));
        scratch.write("s.png", sheet);
        Project project = loadProject(scratch.write("p.json", projectText(R"(
            'stage': {'width': 128, 'height': 128, 'origin': [64, 64]}, 'sheets': [{'name': 's', 'image': 's.png',
                'frames': [{'name': 'f', 'rect': [0, 0, 16, 16]}, {'name': 'clear', 'rect': [16, 0, 16, 16]}]}],
            'nodes': [{'name': 'n', 'frame': 'f', 'scale': 5}, {'name': 'c', 'frame': 'clear', 'rotation': 9}])")));
        ImageStore images;
        for (int degrees = 7; degrees < 360; degrees += 20) {
            project.stage.pixelArt = degrees % 40 == 7;
            project.nodes.front().rest[Property::Rotation] = degrees;
            const QImage shown = renderStage(Pose(compile(project)), project, images);

            QImage whole = shown;
            whole.fill(0);
            QPainter painter(&whole);
            painter.setRenderHints(QPainter::SmoothPixmapTransform | QPainter::Antialiasing, !project.stage.pixelArt);
            painter.setTransform(QTransform::fromTranslate(64, 64).rotate(degrees).scale(5, 5));
            painter.drawImage(QPointF(-8, -8), sheet.copy(0, 0, 16, 16));
            int differing = 0; // By more than a sixteenth each way, which is how finely Qt smooths.
            for (int i = 0; i < 128 * 128; ++i)
                differing += colorDistance(shown.pixel(i % 128, i / 128), whole.pixel(i % 128, i / 128)) > 32 ? 1 : 0;
            // Of 875, a few lie on the border between two of the frame's pixels.
            QVERIFY2(differing < 9, qPrintable(QString("%1 at %2 degrees").arg(differing).arg(degrees)));
        }
    }

    void drawnBoundsAreThoseOfTheWholePicture()
    {
        for (const char *name : {"features", "rig", "effects"}) {
            Project project = loadProject(sourceFile(QString("tests/consumers/projects/%1.flip.json").arg(name)));
            project.stage.background.reset();
            const ImageStore images;
            for (int turn = 0; turn < 48; ++turn) {
                project.stage.pixelArt = turn % 2 == 0;
                const int scale = 1 + turn % 3;
                Pose pose(compile(project));
                pose.sample(project.animations[static_cast<std::size_t>(turn) % project.animations.size()].name,
                            turn / 50.0);
                const QRect bounds = visibleBounds(renderStage(pose, project, images, scale));
                // With one side a pixel short, only what reaches that very pixel is missing.
                for (const QRect known : {QRect(), bounds, bounds.adjusted(1, 0, 0, 0), bounds.adjusted(0, 1, 0, 0),
                                          bounds.adjusted(0, 0, -1, 0), bounds.adjusted(0, 0, 0, -1)})
                    QCOMPARE(drawnBounds(pose, project, images, scale, known), known | bounds);
            }
        }
    }

    void stretchingShowsNothingOfTheNeighbours()
    {
        for (int i = 0; i < 40; ++i) {
            const QString node = "{'name': 'n', 'frame': 'f', 'x': %1, 'y': %1, 'scale': %2}";
            const QString shown = picture(node.arg(i % 8 / 8.0).arg(1.003 + 0.013 * i).toStdString(), 2);
            QVERIFY2(shown.contains('R') && !shown.contains('K'), qPrintable(shown));
        }
    }

    void smoothingShowsNothingOfTheNeighbours()
    {
        QCOMPARE(picture("{'name': 'n', 'frame': 'white', 'scale': 4}", 1, false), "WWWW WWWW WWWW WWWW");
    }
};

FLIPTWEEN_SUITE(PaintTest)
#include "paint_test.moc"
