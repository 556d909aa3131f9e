#include "authoring/import/formats/animated/animated.h"
#include "authoring/import/formats/picture.h"
#include "tests/authoring/formats/arts.h"

using namespace fliptween;
using namespace fliptween::test;

namespace {

QByteArray gifBytes(std::initializer_list<int> values)
{
    QByteArray bytes;
    for (const int value : values)
        bytes += static_cast<char>(value);
    return bytes;
}

struct GifPiece {
    /// In the order in which the rows are stored.
    QString letters;
    QPoint at = {};
    int disposal = 1;
    int hundredths = 10;
    /// 0x40 if it is interlaced.
    int flags = 0;
};

/// With codes of 8 bits and a clear code before each pixel, LZW needs no dictionary.
QByteArray gifFrame(const GifPiece &piece)
{
    const QSize size = imageOfLetters(piece.letters).size();
    QByteArray codes;
    for (const QChar letter : piece.letters.split('/').join(QString()))
        codes += gifBytes({128, static_cast<int>(QString("rgb.").indexOf(letter))});
    codes += gifBytes({129});
    return gifBytes({0x21, 0xf9, 4, piece.disposal * 4 + 1, piece.hundredths, 0, 3, 0})
           + gifBytes({0x2c, piece.at.x(), 0, piece.at.y(), 0, size.width(), 0, size.height(), 0, piece.flags})
           + gifBytes({7, static_cast<int>(codes.size())}) + codes + '\0';
}

QByteArray gifOf(QSize size, const std::vector<GifPiece> &pieces, std::optional<int> loops = 0)
{
    QByteArray bytes =
        "GIF89a" + gifBytes({size.width(), 0, size.height(), 0, 0x81, 1, 0, 255, 0, 0, 0, 255, 0, 0, 0, 255, 9, 9, 9});
    if (loops)
        bytes += gifBytes({0x21, 0xff, 11}) + "NETSCAPE2.0" + gifBytes({3, 1, *loops % 256, *loops / 256, 0});
    for (const GifPiece &piece : pieces)
        bytes += gifFrame(piece);
    return bytes + ';';
}

} // namespace

class ReadGifTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void disposesOfFrames()
    {
        const Art art =
            readGif(gifOf({3, 1}, {{"rr"}, {"g.g", {}, 3}, {"b", {1, 0}, 2}, {"."}, {"bb/bb", {2, 0}}}), "g");
        QCOMPARE(lettersOf(art), "rr. grg rb. r.. r.b");
        QCOMPARE(lettersOf(readGif(gifOf({0, 0}, {{"r", {1, 0}, 3}, {"."}}), "g")), ".r ..");
    }

    void readsInterlacedRows()
    {
        // Stored as rows 0, 4, 2, 1, 3.
        QCOMPARE(lettersOf(readGif(gifOf({2, 5}, {{.letters = "rr/gg/bb/r./g.", .flags = 0x40}}), "g")),
                 "rr/r./bb/g./gg");
    }

    void timesFramesAsBrowsersDo()
    {
        const std::vector<GifPiece> pieces{{"r", {}, 1, 0}, {"g", {}, 1, 1}, {"b", {}, 1, 2}, {"b", {}, 1, 255}};
        QCOMPARE(tagsOf(readGif(gifOf({1, 1}, pieces), "g")), "g 0:100 1:100 2:20 3:2550");
        QCOMPARE(readGif(gifOf({1, 1}, pieces), "g").tags[0].repeat, 0);
        QCOMPARE(readGif(gifOf({1, 1}, pieces, 2), "g").tags[0].repeat, 3);
        QCOMPARE(readGif(gifOf({1, 1}, pieces, std::nullopt), "g").tags[0].repeat, 1);
    }

    void aHugeLoopCountIsForEver()
    {
        for (const int loops : {100, 1000, 65535})
            QCOMPARE(readGif(gifOf({1, 1}, {{"r"}, {"g"}}, loops), "g").tags[0].repeat, 0);
    }

    void passesOverStrayZeros()
    {
        const QByteArray bytes = gifOf({1, 1}, {{"r"}}).chopped(1) + '\0' + gifFrame({"g"}) + gifBytes({0, 0, ';'});
        QCOMPARE(lettersOf(readGif(bytes, "g")), "r g");
        QVERIFY(readGif(bytes, "g").warnings.isEmpty());
    }

    void oneFrameIsAStillPicture()
    {
        const Scratch folder;
        const QString still = folder.write("still.gif", gifOf({3, 1}, {{"r", {1, 0}}}).toStdString());
        QVERIFY(isStillPicture(still));
        QCOMPARE(lettersOf(readPicture(still)), ".r.");
        QVERIFY(!isStillPicture(folder.write("moving.gif", gifOf({1, 1}, {{"r"}, {"g"}}).toStdString())));
    }

    void neverTakesAPartForTheWhole()
    {
        const QByteArray bytes = gifOf({2, 2}, {{"rg/b."}, {"b", {1, 1}, 2}});
        for (qsizetype size = 0; size < bytes.size(); ++size) {
            Art art;
            QVERIFY(!errorOf([&] { art = readGif(bytes.left(size), "g"); }).isEmpty() || !art.warnings.isEmpty());
        }
        QVERIFY(refusedOfDamaged(bytes, 500, [](const QByteArray &given) { readGif(given, "g"); }) > 0);
        VERIFY_MENTIONS(errorOf([&] { readGif(QByteArray(bytes).replace(6, 4, "~~~~"), "g"); }), "too large");
        const Scratch folder;
        VERIFY_MENTIONS(errorOf([&] { artIn(folder.write("page.GIF", "<html>")); }), "page.GIF: not a GIF");
    }
};

FLIPTWEEN_SUITE(ReadGifTest)
#include "read_gif_test.moc"
