#include "authoring/import/formats/aseprite/aseprite.h"
#include "authoring/import/formats/photoshop/photoshop.h"
#include "tests/authoring/formats/arts.h"
#include "tests/authoring/formats/aseprite_bytes.h"
#include "tests/authoring/formats/photoshop_bytes.h"
#include "tests/support/suite.h"

using namespace fliptween;
using namespace fliptween::test;

/// Photoshop documents, and Aseprite files as parts.
class ReadPartsTest : public QObject {
    Q_OBJECT

    /// Such as `body arm/hand`, for a part in a group.
    static QString treeOf(const Art &art)
    {
        QStringList paths;
        for (const Art::Part &part : art.parts)
            paths << (part.parent ? paths[static_cast<qsizetype>(*part.parent)] + '/' : QString()) + qText(part.name);
        return paths.join(", ");
    }

    static QByteArray grouped()
    {
        const QImage dot = imageOfLetters("r");
        return psd::file({3, 1}, {psd::groupEnd(),
                                  {"arm", dot},
                                  psd::group("far"),
                                  psd::groupEnd(),
                                  psd::groupEnd(),
                                  {"耳 🦊", dot, {1, 0}, psd::Raw, 128},
                                  psd::group("head", 128),
                                  {"arm", dot, {2, 0}, psd::Zip},
                                  psd::group("near"),
                                  psd::groupEnd(),
                                  {"sketch", dot},
                                  psd::group("notes", 255, false),
                                  {"blank"}});
    }

private Q_SLOTS:
    void everyCompressionGivesTheSamePixels()
    {
        for (const psd::Compression way : {psd::Raw, psd::PackBits, psd::Zip, psd::ZipOfDifferences}) {
            const QByteArray bytes = psd::file({4, 3}, {{"back", imageOfLetters("www/www"), {}, way},
                                                        {"front", imageOfLetters("rg./.bb"), {1, 1}, way}});
            const Art parts = readPhotoshopParts(bytes, "a");
            QCOMPARE(lettersOf(parts), "www./www./.... ..../.rg./..bb");
            QCOMPARE(parts.warnings, QStringList());
            QCOMPARE(lettersOf(readPhotoshop(bytes, "a")), "www./wrg./..bb");
        }
    }

    void groupsNamesOpacitiesAndHiddenLayers()
    {
        const Art art = readPhotoshopParts(grouped(), "a");
        QCOMPARE(treeOf(art), "far, far/far arm, near, near/head, near/head/耳 🦊, near/near arm");
        QCOMPARE(spriteImage(art, 1).pixel(1, 0), qRgba(255, 0, 0, 64));
        QCOMPARE(art.warnings,
                 (QStringList{"Empty layers were left out: \"blank\".", "Hidden layers were left out: \"notes\"."}));
    }

    void whatIsNotDrawnIsNamed()
    {
        const QImage dot = imageOfLetters("r");
        const Art art =
            readPhotoshopParts(psd::file({1, 1}, {{.name = "shade",
                                                   .pixels = dot,
                                                   .blend = "mul ",
                                                   .mask = QByteArray(20, '\0'),
                                                   .blocks = psd::block("lfx2", "....")},
                                                  {.name = "off", .pixels = dot, .mask = QByteArray(20, '\2')},
                                                  {"long", imageOfLetters("gg"), {-1, 0}}}),
                               "a");
        QCOMPARE(art.warnings,
                 (QStringList{"The layer \"shade\" is drawn without its layer mask, effects, Multiply blend mode.",
                              "What lies beyond the canvas was left out of \"long\"."}));
        QCOMPARE(lettersOf(art), "r r g");
    }

    void aTranslucentGroupIsNamedIfItsLayersOverlap()
    {
        const auto warningsWithBlueAt = [](int x) {
            psd::Layer mist = psd::group("mist");
            mist.opacity = 128;
            const std::vector<psd::Layer> layers{
                psd::groupEnd(), {"red", imageOfLetters("r")}, {"blue", imageOfLetters("b"), {x, 0}}, mist};
            return readPhotoshopParts(psd::file({2, 1}, layers), "a").warnings.join(' ');
        };
        VERIFY_MENTIONS(warningsWithBlueAt(0), "where they overlap: \"mist\".");
        QCOMPARE(warningsWithBlueAt(1), "");
    }

    void aFlattenedDocumentIsOnePart()
    {
        const Art art = readPhotoshopParts(
            psd::header({2, 1}) + psd::numbers(4, {0}) + psd::numbers(1, {0, 0, 255, 0, 0, 255, 0, 0}), "flat");
        QCOMPARE(treeOf(art), "flat");
        QCOMPARE(lettersOf(art), "rg");
    }

    void otherDocumentsAreRefusedWithTheirCause()
    {
        const auto errorFor = [](const QByteArray &bytes) { return errorOf([&] { readPhotoshopParts(bytes, "a"); }); };
        VERIFY_MENTIONS(errorFor(psd::header({1, 1}, 16)), "16 bits a channel");
        VERIFY_MENTIONS(errorFor(psd::header({1, 1}, 8, 4)), "CMYK");
        VERIFY_MENTIONS(errorFor(psd::header({9000, 9000})), "too large");
        VERIFY_MENTIONS(errorFor(psd::file({1, 1}, {psd::groupEnd()})), "a group has no end");
        VERIFY_MENTIONS(errorFor(psd::file({1, 1}, {{"blank"}})), "shows anything");
        const QByteArray whole = grouped();
        for (qsizetype length = 0; length < whole.size(); length += 7)
            QVERIFY(!errorFor(whole.first(length)).isEmpty());
        QCOMPARE_GT(refusedOfDamaged(whole, 1000, [](const QByteArray &bytes) { readPhotoshopParts(bytes, "a"); }),
                    100);
    }

    void anAnimatedAsepriteFileKeepsEachLayersFramesAndItsTags()
    {
        using namespace ase;
        const QByteArray red("\xff\0\0\xff", 4);
        const QByteArray tags =
            block(0x2018, numbers(2, {1}) + zeros(8) + numbers(2, {1, 2}) + zeros(13) + text("blink"));
        const QByteArray bytes =
            file({{2, 1}}, {frame({layer({.name = "body"}), layer({.type = 1, .name = "face"}),
                                   layer({.level = 1, .mode = 1, .name = "eye"}), layer({.name = "ear"}),
                                   layer({.flags = 0, .name = "sketch"}), tags, imageCel({0}, {1, 1}, red),
                                   imageCel({3}, {1, 1}, red)}),
                            frame({linkedCel({0}, 0), imageCel({2}, {1, 1}, red), userData("wink")}, 50),
                            frame({imageCel({0}, {1, 1}, red), imageCel({2, {1, 0}}, {1, 1}, red)})});
        const Art art = readAsepriteParts(bytes, "a");
        QCOMPARE(treeOf(art), "body, face, face/eye, ear");
        QCOMPARE(lettersOf(art), "r. .. r. .r r. .. ..");
        QCOMPARE(tagsOf(art), "blink eye 2:50!wink 3:100; blink ear 5:50 6:100");
        QCOMPARE(art.warnings,
                 (QStringList{"Hidden layers were left out: \"sketch\".", "The blend mode of \"eye\" is not drawn."}));
    }
};

FLIPTWEEN_SUITE(ReadPartsTest)
#include "read_parts_test.moc"
