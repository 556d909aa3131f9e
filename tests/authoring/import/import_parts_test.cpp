#include "authoring/edit/rig/linking.h"
#include "authoring/edit/rig/pivots.h"
#include "authoring/edit/sprites/marks.h"
#include "authoring/edit/sprites/skins.h"
#include "authoring/import/add_art.h"
#include "authoring/import/import_art.h"
#include "authoring/import/import_parts.h"
#include "authoring/import/reload_group.h"
#include "authoring/import/skin_art.h"
#include "authoring/render/paint.h"
#include "authoring/render/pixels.h"
#include "tests/authoring/formats/aseprite_bytes.h"
#include "tests/authoring/formats/photoshop_bytes.h"
#include "tests/authoring/pictures.h"
#include "tests/authoring/projects.h"
#include "tests/support/suite.h"

#include <QDateTime>

using namespace fliptween;
using namespace fliptween::test;

/// Layers as nodes, their reloading, and skins.
class ImportPartsTest : public QObject {
    Q_OBJECT

    static psd::Layer slab(const QString &name, QRect place, QRgb color)
    {
        QImage pixels = blankImage(place.width(), place.height());
        pixels.fill(color);
        return {name, pixels, place.topLeft()};
    }

    static inline const psd::Layer trunk = slab("body", {10, 4, 12, 20}, 0xff00ff00);
    static inline const psd::Layer limb = slab("arm", {18, 6, 20, 4}, 0xffff0000);
    static inline const psd::Layer cap = slab("hat", {9, 1, 14, 4}, 0xff0000ff);

    static QImage flat(const std::vector<psd::Layer> &layers)
    {
        QImage picture = blankImage(40, 30);
        for (const psd::Layer &layer : layers)
            fillBlock(picture, {layer.at, layer.pixels.size()}, layer.pixels.pixel(0, 0));
        return picture;
    }

    static QImage trimmed(const QImage &picture)
    {
        return picture.copy(visibleBounds(picture)).convertToFormat(QImage::Format_ARGB32);
    }

    struct Figure : Scratch {
        Project project = blankProject();
        ImageStore images;

        explicit Figure(const std::vector<psd::Layer> &layers) : Figure()
        {
            add(importArt({save("hero.psd", layers)}, {.asParts = true}));
        }
        Figure() = default;

        void add(const ImportedArt &imported)
        {
            addImportedArt(project, imported);
            images.update(imported.images);
        }
        QString save(const QString &name, const std::vector<psd::Layer> &layers) const
        {
            return write(name, psd::file({40, 30}, layers).toStdString());
        }
        QString reload(const std::vector<psd::Layer> &layers)
        {
            save("hero.psd", layers);
            const ReloadedArt art = reloadGroup(project, artGroups(project).front(), images, {});
            project = art.project;
            images.update(art.images);
            return (art.losses + art.warnings).join(' ');
        }
        Node &node(const char *name) { return *findByName(project.nodes, name); }
        QImage picture(const char *skin = nullptr) const
        {
            Pose pose(checkedScene(project));
            if (skin)
                pose.setSkin(skin);
            return trimmed(renderStage(pose, project, images));
        }
    };

private Q_SLOTS:
    void atRestItIsTheFlatPictureStandingOnTheGround()
    {
        Figure figure({psd::groupEnd(), limb, psd::group("limbs"), trunk, cap});
        QCOMPARE(namesText(figure.project.nodes), "hero limbs arm body hat");
        QCOMPARE(figure.node("arm").parent, figure.node("limbs").id);
        QCOMPARE(figure.picture(), trimmed(flat({limb, trunk, cap})));
        QCOMPARE(Pose(compile(figure.project)).node("body").world.f, -10.0);
        QCOMPARE(figure.project.ground, 0.0);
    }

    void imagesKeepTheirPlacesOnOneCanvasAndOthersStandBesideIt()
    {
        Figure figure;
        const QStringList files{figure.write("b.png", flat({trunk})), figure.write("a.png", flat({limb})),
                                figure.write("c.png", cap.pixels)};
        figure.add(importArt(files, {.asParts = true}));
        const Pose pose(checkedScene(figure.project));
        COMPARE_POINT(pose.node("a").world.map({}) - pose.node("b").world.map({}), 28 - 16, 8 - 14);
        QCOMPARE_GE(std::hypot(pose.node("c").x - pose.node("b").x, pose.node("c").y - pose.node("b").y), 20.0);
        QCOMPARE(namesText(figure.project.nodes).section(' ', -3), "b a c");
    }

    void onlyWhatCouldBePartsIsAskedAbout()
    {
        const Figure figure;
        const auto offerFor = [](const QStringList &files) {
            const auto offer = partsOfferFor(files, {});
            return !offer ? "frames" : offer->isLikelier ? "parts?" : "frames?";
        };
        QCOMPARE(offerFor({figure.save("two.psd", {trunk, limb})}), "parts?");
        QCOMPARE(offerFor({figure.save("one.psd", {trunk})}), "frames");
        QCOMPARE(offerFor({figure.write("body.png", flat({trunk})), figure.write("arm.png", flat({limb}))}), "parts?");
        QCOMPARE(offerFor({figure.write("run1.png", flat({trunk})), figure.write("run2.png", flat({trunk, cap}))}),
                 "frames");
        QCOMPARE(offerFor({figure.write("stand.png", flat({trunk})), figure.write("duck.png", flat({trunk, cap}))}),
                 "frames?");
        QCOMPARE(offerFor({figure.write("run.png", stripImage(4)), figure.write("idle.png", stripImage(4))}), "frames");
    }

    void linkingFindsTheJointAndMovesNoArt()
    {
        Figure figure({psd::groupEnd(), limb, psd::group("limbs"), trunk});
        edit::linkPart(figure.project, figure.images, figure.node("arm").id, figure.node("body").id, {});
        QCOMPARE(figure.project.frame(figure.node("arm").rest.frame)->pivot, (Vec2{20, 8}));
        QCOMPARE(namesText(figure.project.nodes), "hero arm body");
        QCOMPARE(figure.picture(), trimmed(flat({limb, trunk})));
    }

    void savingTheArtAgainKeepsTheRig()
    {
        Figure figure({limb, trunk});
        edit::linkPart(figure.project, figure.images, figure.node("arm").id, figure.node("body").id, {});
        const Project rigged = figure.project;
        QCOMPARE(figure.reload({limb, trunk}), "");
        QVERIFY(figure.project.isIdentical(rigged));

        const psd::Layer longer = slab("arm", {16, 6, 24, 5}, 0xffff00ff);
        QCOMPARE(figure.reload({longer, trunk}), "");
        QVERIFY(figure.project.nodes == rigged.nodes);
        QCOMPARE(figure.picture(), trimmed(flat({longer, trunk})));

        const Project bare = figure.project;
        figure.reload({trunk, longer, cap});
        QCOMPARE(figure.node("hat").parent, figure.node("body").id); // Not the arm, which is next in the stack.
        figure.project = bare;

        VERIFY_MENTIONS(figure.reload({trunk, cap, longer}), "or else the next: hat.");
        QCOMPARE(figure.node("hat").parent, figure.node("body").id);
        QCOMPARE(figure.picture(), trimmed(flat({trunk, cap, longer})));

        // Hidden in one save and back in the next, a part is where it was, with its pivot.
        VERIFY_MENTIONS(figure.reload({trunk, cap}), "Nodes left without a frame: arm.");
        figure.reload({trunk, cap, longer});
        QCOMPARE(figure.project.frame(figure.node("arm").rest.frame)->pivot, (Vec2{20, 8}));
        QCOMPARE(figure.picture(), trimmed(flat({trunk, cap, longer})));
    }

    void tagsBecomeAnimationsOfAllLayersAndNewOnesFollow()
    {
        const auto sprite = [](const QByteArrayList &names) {
            using namespace ase;
            const QByteArray red("\xff\0\0\xff", 4);
            QByteArray tags = numbers(2, {names.size()}) + zeros(8);
            for (const QByteArray &name : names)
                tags += numbers(2, {0, 1}) + zeros(13) + text(name);
            return file({{4, 4}}, {frame({layer({.name = "a"}), layer({.name = "b"}), block(0x2018, tags),
                                          imageCel({0}, {1, 1}, red), imageCel({1}, {1, 1}, red)}),
                                   frame({imageCel({0, {1, 0}}, {1, 1}, red), imageCel({1, {0, 2}}, {1, 1}, red)})})
                .toStdString();
        };
        Figure figure;
        figure.add(importArt({figure.write("s.aseprite", sprite({"run"}))}, {.asParts = true}));
        figure.write("s.aseprite", sprite({"run", "jump"}));
        figure.project = reloadGroup(figure.project, artGroups(figure.project).front(), figure.images, {}).project;
        QCOMPARE(namesText(figure.project.animations), "run jump");
        Pose pose(checkedScene(figure.project));
        pose.sample("jump", 0.15);
        QCOMPARE(qText(pose.node("a").frame) + ' ' + qText(pose.node("b").frame), "a_1 b_1");
    }

    void layersOfTheSameNamesAreASkinThatKeepsUpWithTheRig()
    {
        Figure figure({limb, trunk});
        const psd::Layer sleeve = slab("arm", {17, 5, 21, 6}, 0xffffffff);
        const ImportedArt winter = importArt({figure.save("hero-winter.psd", {sleeve})}, {.asParts = true});
        const std::optional<SkinArt> skin = asSkin(figure.project, figure.images, winter);
        QVERIFY(skin && skin->isLikely);
        addSkin(figure.project, *skin);
        figure.images.update(winter.images);
        edit::movePivot(figure.project, figure.node("arm").id, {-7, 1});
        QCOMPARE(figure.picture("winter"), trimmed(flat({sleeve, trunk})));

        const Project before = figure.project;
        edit::placeMarks(figure.project, figure.node("arm").rest.frame, {}, {edit::MarkKind::Point, "hand"},
                         {{36, 8}, {}, 45});
        edit::followMarksInSkins(figure.project, before);
        QVERIFY(figure.project.sheets.back().frames.front().points == (std::vector<NamedPoint>{{"hand", {36, 8}, 45}}));

        const psd::Layer coat = slab("body", {9, 4, 14, 22}, 0xff808080);
        figure.save("hero-winter.psd", {sleeve, coat});
        const ReloadedArt dressed = reloadGroup(figure.project, artGroups(figure.project).back(), figure.images, {});
        figure.project = dressed.project;
        figure.images.update(dressed.images);
        QCOMPARE(figure.picture("winter"), trimmed(flat({sleeve, coat})));

        figure.reload({trunk});
        figure.reload({limb, trunk});
        QCOMPARE(figure.picture("winter"), trimmed(flat({sleeve, coat})));

        figure.save("hero-winter.psd", {limb, cap});
        figure.project = reloadGroup(figure.project, artGroups(figure.project).back(), figure.images, {}).project;
        QCOMPARE(namesText(figure.project.nodes), "hero arm body");
        edit::removeSkin(figure.project, figure.project.skins.front().id);
        QCOMPARE(namesText(figure.project.sheets), "hero");
    }

    void aRecolourIsOfferedAsASkinAndAnotherMotionIsNot()
    {
        Figure figure;
        figure.add(importArt({figure.write("run.png", stripImage(4))}));
        const auto skinOf = [&](const QImage &image) {
            return asSkin(figure.project, figure.images, importArt({figure.write("other.png", image)}));
        };
        QVERIFY(!skinOf(stripImage(5)));
        QVERIFY(!skinOf(stripImage(4)).value().isLikely);
        QVERIFY(!skinOf(stripImage(4, 15)).value().isLikely);
        const SkinArt recolour = skinOf(stripImage(4).rgbSwapped()).value();
        QVERIFY(recolour.isLikely);
        addSkin(figure.project, recolour);
        QCOMPARE(figure.project.skins.front().frames.size(), 4U);
        figure.images.update(recolour.art.images);
        QCOMPARE(figure.picture("other"), figure.picture().rgbSwapped());
    }
};

FLIPTWEEN_SUITE(ImportPartsTest)
#include "import_parts_test.moc"
