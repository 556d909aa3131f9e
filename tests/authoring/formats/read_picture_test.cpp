#include "authoring/files/made_image.h"
#include "authoring/files/png.h"
#include "authoring/import/formats/picture.h"
#include "tests/authoring/formats/animation_bytes.h"

using namespace fliptween;
using namespace fliptween::test;

namespace {

QByteArray exifWith(int orientation, bool isLittleEndian = false)
{
    const auto numbers = isLittleEndian ? ase::numbers : bigEndian;
    return (isLittleEndian ? "II" : "MM") + numbers(2, {42}) + numbers(4, {8}) + numbers(2, {1, 0x0112, 3})
           + numbers(4, {1}) + numbers(2, {orientation, 0}) + numbers(4, {0});
}

QByteArray jpegWith(const QImage &image, const QByteArray &segment)
{
    return encoded(image, "jpeg").insert(2, "\xff\xe1" + bigEndian(2, {segment.size() + 2}) + segment);
}

} // namespace

class ReadPictureTest : public QObject {
    Q_OBJECT

    Scratch m_folder;

    QString fileOf(const QString &name, const QByteArray &bytes) const
    {
        return m_folder.write(name, bytes.toStdString());
    }

private Q_SLOTS:
    void turnsEveryOrientationUpright()
    {
        // By the EXIF standard's table of where the stored first row and first column are shown.
        const QStringList shown{"rgb/w..",  "bgr/..w",  "..w/bgr",  "w../rgb",
                                "rw/g./b.", "wr/.g/.b", ".b/.g/wr", "b./g./rw"};
        const QImage stored = imageOfLetters(shown.front());
        for (int number = 1; number <= 8; ++number) {
            const QString png = fileOf("a.png", pngWith(stored, PngChunk{"eXIf", exifWith(number)}.bytes()));
            const QString webP =
                fileOf("a.webp",
                       webPWith(stored.size(), 24, losslessChunk(stored) + riffChunk("EXIF", exifWith(number, true))));
            for (const QString &file : {png, webP}) {
                QCOMPARE(lettersOf(readPicture(file)), shown[number - 1]);
                QCOMPARE(isStillPicture(file), number != 1);
                QCOMPARE(lettersOf(readImage(file)), shown.front());
            }
        }
    }

    void turnsAJpegAloneAndInARun()
    {
        QImage stored = blankImage(32, 16);
        stored.fill(Qt::black);
        fillBlock(stored, {0, 0, 16, 16}, qRgb(255, 255, 255));
        const QString file = fileOf("a_1.jpg", jpegWith(stored, QByteArray("Exif\0\0", 6) + exifWith(6)));
        QVERIFY(isStillPicture(file));
        QCOMPARE(readImage(file).size(), QSize(32, 16));
        for (const SourceKind kind : {SourceKind::Picture, SourceKind::Images}) {
            const QImage picture = spriteImage(readArt({kind, {file.toStdString()}}), 0);
            QCOMPARE(picture.size(), QSize(16, 32));
            QVERIFY(qGray(picture.pixel(8, 4)) > 240 && qGray(picture.pixel(8, 28)) < 16);
        }
    }

    void aFileOfOneFrameIsAPictureWithItsBorder()
    {
        const QByteArray first =
            ase::frame({ase::layer(), ase::imageCel({0, {1, 0}}, {1, 1}, ase::numbers(1, {255, 0, 0, 255}))});
        const QString still = fileOf("still.aseprite", ase::file({{3, 2}}, {first}));
        QVERIFY(isStillPicture(still));
        const Art art = readArt({SourceKind::Picture, {still.toStdString()}});
        QCOMPARE(lettersOf(art.pages.at(0).pixels), ".r./...");
        QCOMPARE(lettersOf(art), ".r./...");
        QVERIFY(!isStillPicture(fileOf("two.aseprite", ase::file({{3, 2}}, {first, ase::frame({})}))));
        QVERIFY(!isStillPicture(fileOf("damaged.gif", "GIF89a")));
    }

    void aJpegEndsAtItsOwnEndMark()
    {
        const QByteArray thumbnail = encoded(stripImage(1), "jpeg");
        const QByteArray whole = jpegWith(stripImage(4), thumbnail);
        QCOMPARE(readImage(fileOf("motion.jpg", whole + "ftypmp42\xff\xda video")).size(), QSize(64, 16));
        QCOMPARE(readImage(fileOf("pair.jpg", whole + thumbnail.chopped(9))).size(), QSize(64, 16));
        VERIFY_MENTIONS(errorOf([&] { readImage(fileOf("short.jpg", whole.chopped(9))); }), "cut short");
    }

    void aDamagedPngIsRefusedBeforeLibpngSpeaks()
    {
        QByteArray png = pngWith(stripImage(2), {});
        VERIFY_MENTIONS(errorOf([&] { readImage(fileOf("short.png", png.chopped(30))); }), "cut short");
        png[50] = static_cast<char>(~png[50]);
        VERIFY_MENTIONS(errorOf([&] { readImage(fileOf("changed.png", png)); }), "checksum");
    }

    void libpngsWarningsAreNotShown()
    {
        const QString file = fileOf("a.png", pngWith(stripImage(1), PngChunk{"gAMA", "bad"}.bytes()));
        static int messages = 0;
        const QtMessageHandler usual =
            qInstallMessageHandler([](QtMsgType, const QMessageLogContext &, const QString &) { ++messages; });
        const QImage image = readImage(file);
        qInstallMessageHandler(usual);
        QCOMPARE(image, stripImage(1));
        QCOMPARE(messages, 0);
    }

    void metadataIsNotWrittenAgain()
    {
        const QImage pixels = imageOfLetters("rg/b.");
        for (const PngChunk &chunk :
             {PngChunk{"tEXt", QByteArray("Comment\0secret", 14)}, PngChunk{"gAMA", bigEndian(4, {100000})},
              PngChunk{"sRGB", QByteArray(1, '\0')}, PngChunk{"oFFs", bigEndian(4, {5, 6}) + '\0'}})
            QCOMPARE(pngBytes(readImage(fileOf("a.png", pngWith(pixels, chunk.bytes())))), pngBytes(pixels));
        const SharedList<char> made = encodeMadeImage(pixels);
        QCOMPARE(pngBytes(decodeImage(QByteArray(&made.front(), std::ssize(made)), "made")), pngBytes(pixels));
    }
};

FLIPTWEEN_SUITE(ReadPictureTest)
#include "read_picture_test.moc"
