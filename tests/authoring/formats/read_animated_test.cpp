#include "authoring/import/formats/animated/animated.h"
#include "tests/authoring/formats/animation_bytes.h"

using namespace fliptween;
using namespace fliptween::test;

namespace {

/// The same patches as an APNG and as a WebP.
std::vector<Art> bothAnimations(const std::vector<FramePatch> &patches, int passes = 0)
{
    return {readApng(apngOf(patches, passes), "a"), readWebP(webPOf(patches, passes), "a")};
}

QImage dotOf(QRgb color)
{
    QImage image = blankImage(1, 1);
    image.fill(color);
    return image;
}

} // namespace

class ReadAnimatedTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void blendsReplacesAndClears()
    {
        for (const Art &art : bothAnimations({{imageOfLetters("rrrr")},
                                              {imageOfLetters("g."), {2, 0}, 100, 0, true},
                                              {imageOfLetters("b."), {}, 100, 1, false},
                                              {imageOfLetters("w"), {2, 0}}}))
            QCOMPARE(lettersOf(art), "rrrr rrgr b.gr ..wr");
    }

    void keepsAndMixesSoftAlpha()
    {
        for (const Art &art : bothAnimations({{dotOf(qRgba(7, 130, 201, 3))},
                                              {dotOf(qRgb(255, 0, 0))},
                                              {dotOf(qRgba(0, 0, 255, 51)), {}, 100, 0, true}})) {
            QCOMPARE(spriteImage(art, 0).pixel(0, 0), qRgba(7, 130, 201, 3));
            QCOMPARE(spriteImage(art, 2).pixel(0, 0), qRgb(204, 0, 51));
        }
    }

    void readsTimingAndPasses()
    {
        const std::vector<FramePatch> patches{{imageOfLetters("r"), {}, 17}, {imageOfLetters("g"), {}, 0}};
        for (const auto &[passes, repeat] : {std::pair(0, 0), {1, 1}, {3, 3}, {65535, 0}}) {
            for (const Art &art : bothAnimations(patches, passes)) {
                QCOMPARE(tagsOf(art), "a 0:17 1:100");
                QCOMPARE(art.tags[0].repeat, repeat);
            }
        }
        QCOMPARE(readApng(apngOf(patches, 0xffffffff), "a").tags[0].repeat, 0);
        // Twenty passes of a minute.
        const Art slow =
            readApng(apngOf({{imageOfLetters("r"), {}, 30000}, {imageOfLetters("g"), {}, 30000}}, 20), "a");
        QCOMPARE(slow.tags[0].repeat, 0);
        VERIFY_MENTIONS(slow.warnings.value(0), "20 times");
    }

    void anApngRestoresAndHidesItsStillImage()
    {
        const std::vector<FramePatch> patches{
            {imageOfLetters("r")}, {imageOfLetters("gg"), {}, 100, 2}, {imageOfLetters("b"), {1, 0}}};
        QCOMPARE(lettersOf(readApng(apngOf(patches, 0, imageOfLetters("www")), "a")), "r.. gg. rb.");
        QCOMPARE(
            lettersOf(readApng(encoded(imageOfLetters("r.b").convertToFormat(QImage::Format_Indexed8), "png"), "a")),
            "r.b");
    }

    void theContentTellsTheKind()
    {
        const Scratch folder;
        const std::vector<FramePatch> patches{{imageOfLetters("r")}, {imageOfLetters("g")}};
        QCOMPARE(sourceKindOf(folder.write("a.png", apngOf(patches).toStdString())), SourceKind::Apng);
        QCOMPARE(sourceKindOf(folder.write("a.webp", webPOf(patches).toStdString())), SourceKind::WebP);
        QCOMPARE(lettersOf(artIn(folder.write("misnamed.gif", webPOf(patches).toStdString()))), "r g");
        QVERIFY(!sourceKindOf(folder.write("still.png", stripImage(2))));
        QVERIFY(!sourceKindOf(folder.write("still.webp", stripImage(2))));
        // A project that was saved with it as a sheet still shows the same pixels.
        QCOMPARE(lettersOf(readImage(folder.path("a.png"))), "r");
    }

    void neverTakesAPartForTheWhole()
    {
        const std::vector<FramePatch> patches{{imageOfLetters("rgb/b.w")}, {imageOfLetters("g"), {2, 0}}};
        using Read = Art (*)(QByteArrayView, const std::string &, const Progress &);
        for (const auto &format : {std::pair<QByteArray, Read>(apngOf(patches).chopped(4), readApng),
                                   std::pair<QByteArray, Read>(webPOf(patches), readWebP)}) {
            const auto read = [&](const QByteArray &bytes) { return format.second(bytes, "a", {}); };
            QCOMPARE(read(format.first).sprites.size(), 2U);
            for (qsizetype size = 0; size < format.first.size(); ++size)
                QVERIFY(!errorOf([&] { read(format.first.left(size)); }).isEmpty());
            QVERIFY(refusedOfDamaged(format.first, 100, read) > 0);
        }
    }

    void refusesByCause()
    {
        VERIFY_MENTIONS(errorOf([] { readApng(pngStart({9000, 9000}), "a"); }), "too large");
        VERIFY_MENTIONS(errorOf([] { readWebP(webPWith({9000, 9000}, 2, {}), "a"); }), "too large");
        const std::vector<FramePatch> outside{{imageOfLetters("rr")}, {imageOfLetters("g"), {2, 0}}};
        VERIFY_MENTIONS(errorOf([&] { readApng(apngOf(outside), "a"); }), "frame 2: it is damaged");
        VERIFY_MENTIONS(errorOf([&] { readWebP(webPOf(outside), "a"); }), "frame 2: it is damaged");
    }
};

FLIPTWEEN_SUITE(ReadAnimatedTest)
#include "read_animated_test.moc"
