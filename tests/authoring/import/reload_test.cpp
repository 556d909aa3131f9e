#include "authoring/edit/sprites/clips.h"
#include "authoring/edit/sprites/marks.h"
#include "authoring/edit/sprites/sheets.h"
#include "authoring/files/project_file.h"
#include "authoring/import/add_art.h"
#include "authoring/import/feet.h"
#include "authoring/import/formats/common/art.h"
#include "authoring/import/import_art.h"
#include "authoring/import/reload.h"
#include "tests/authoring/pictures.h"
#include "tests/authoring/projects.h"

using namespace fliptween;
using namespace fliptween::test;
using edit::Losses;

/// Reading an atlas, an Aseprite file or numbered images again, into a project that has moved on.
class ReloadTest : public QObject {
    Q_OBJECT

    struct Loaded {
        Project project = blankProject();
        ImageStore images;

        explicit Loaded(const ImportedArt &imported) : images(imported.images) { addImportedArt(project, imported); }

        Frame &frame(std::size_t index) { return project.sheets.front().frames.edit().at(index); }

        Losses reload(const ImportedArt &fresh)
        {
            QStringList news;
            Losses losses = reloadSource(project, artGroups(project).front(), fresh, images, news);
            images.update(fresh.images);
            checkedScene(project);
            return losses;
        }

        QString framesOf(const std::string &clip) const
        {
            QStringList names;
            for (const ClipFrame &entry : findByName(project.clips, clip)->frames)
                names << qText(project.frame(entry.frame)->name);
            return names.join(' ');
        }
    };

    /// Each name's frame is the next cell of `a.png`.
    static ImportedArt atlasOf(const Scratch &scratch, const QStringList &names, int cells = 4)
    {
        QStringList frames;
        for (int i = 0; i < names.size(); ++i)
            frames << QString(R"("%1": {"frame": {"x": %2, "y": 0, "w": 16, "h": 16}})").arg(names[i]).arg(16 * i);
        scratch.write("a.png", stripImage(cells));
        const QString text = R"({"meta": {"image": "a.png"}, "frames": {)" + frames.join(',') + "}}";
        return importArt({scratch.write("a.json", text.toStdString())});
    }

    /// As an Aseprite file is read: frames with numbers only. Each shade is one drawing.
    static ImportedArt drawingsOf(const std::vector<int> &shades, std::vector<Art::Tag> tags, QPoint padding = {})
    {
        Art art{"hero", {SourceKind::Aseprite, {"/hero.ase"}}, {}, {}, std::move(tags), {}};
        QImage page = blankImage(8 * static_cast<int>(shades.size()), 8);
        for (const int shade : shades) {
            const int index = static_cast<int>(art.sprites.size());
            fillBlock(page, {8 * index, 0, 8, 8}, qRgb(shade, 0, 0));
            art.sprites.push_back({0,
                                   {.name = "hero_" + std::to_string(index),
                                    .rect = {8 * index, 0, 8, 8},
                                    .size = PixelPair{12 + padding.x(), 12 + padding.y()},
                                    .offset = {2 + padding.x(), 2 + padding.y()}}});
        }
        art.pages.push_back({{}, page});
        ImportedArt imported;
        imported.name = art.name;
        imported.add(art);
        placeFeet(imported.project, imported.images, imported.guessedPivots);
        return imported;
    }

    static inline const edit::Mark hand{edit::MarkKind::Point, "hand"};

private Q_SLOTS:
    void anUnchangedSourceChangesNothing()
    {
        const Scratch scratch;
        for (const ImportedArt &imported :
             {atlasOf(scratch, {"run_1", "run_2"}), drawingsOf({1, 2}, {{"a", {{0}, {1}}}})}) {
            Loaded loaded(imported);
            const Project before = loaded.project;
            QCOMPARE(loaded.reload(imported), Losses());
            QVERIFY(loaded.project.isIdentical(before));
        }
    }

    void aRepackedAtlasKeepsNamesMarksAndEvents()
    {
        const Scratch scratch;
        Loaded loaded(atlasOf(scratch, {"run_1", "run_2"}));
        loaded.frame(1).name = "stride";
        edit::placeMark(loaded.frame(1), {}, {{3, 4}});
        edit::placeMark(loaded.frame(1), hand, {{5, 6}});
        loaded.project.clips.front().frames.edit().back().events = {"step"};

        QCOMPARE(loaded.reload(atlasOf(scratch, {"run_2", "run_10", "run_1", "jump_1", "jump_2"}, 5)), Losses());
        QCOMPARE(loaded.frame(0).name, "stride");
        QCOMPARE(loaded.frame(0).rect.x, 0);
        QCOMPARE(loaded.frame(0).pivot, (Vec2{3, 4}));
        QCOMPARE(loaded.frame(0).points.at(0).position, (Vec2{5, 6}));
        QCOMPARE(loaded.framesOf("run"), "run_1 stride run_10");
        QCOMPARE(loaded.project.clips.front().frames[1].events, std::vector<std::string>{"step"});
        QCOMPARE(namesText(loaded.project.animations), "run jump");
    }

    void whatASourceDropsIsNamed()
    {
        const Scratch scratch;
        Loaded loaded(atlasOf(scratch, {"run_1", "run_2", "jump_1", "jump_2"}));
        edit::placeMark(loaded.frame(3), hand, {{5, 6}});
        const QString reported = loaded.reload(atlasOf(scratch, {"run_1", "run_2"}, 2)).join(' ');
        VERIFY_MENTIONS(reported, "Frames removed: jump_1, jump_2.");
        VERIFY_MENTIONS(reported, "removed with them: hand.");
        VERIFY_MENTIONS(reported, "Clips removed, with their tracks: jump.");
    }

    void marksFollowTheirDrawingWhenAFrameIsPutIn()
    {
        Loaded loaded(drawingsOf({10, 20, 30}, {{"walk", {{0}, {1}, {2}}}}));
        edit::placeMark(loaded.frame(1), hand, {{5, 6}});
        const FrameId marked = loaded.frame(1).id;
        // The canvas grew at the left and the top, too.
        QCOMPARE(loaded.reload(drawingsOf({10, 15, 20, 31}, {{"walk", {{0}, {1, 0.25}, {2}, {3}}}}, {4, 1})), Losses());
        QVERIFY(loaded.frame(2).id == marked);
        QCOMPARE(loaded.frame(2).points.at(0).position, (Vec2{9, 7}));
        QCOMPARE(loaded.frame(1).pivot, (Vec2{6 + 4, 10 + 1}));
        QCOMPARE(loaded.framesOf("walk"), "hero_0 hero_1-2 hero_1 hero_2");
        QCOMPARE(loaded.project.clips.front().frames[1].duration, 0.25);
    }

    void clipsChangedOrDeletedHereStaySo()
    {
        Loaded loaded(drawingsOf({10, 20}, {{"tuned", {{0}, {1}}}, {"gone", {{0}}}, {"old", {{1}}}}));
        edit::setClipRate(loaded.project.clips.front(), 4);
        edit::removeClip(loaded.project, loaded.project.clips[1].id);
        QCOMPARE(loaded.reload(drawingsOf({10, 20}, {{"tuned", {{1}}}, {"gone", {{0}}}, {"new", {{1}}}})),
                 Losses("Clips changed both here and in the source, and kept as they are here: tuned."));
        QCOMPARE(namesText(loaded.project.clips), "tuned new");
        QCOMPARE(edit::clipDuration(loaded.project.clips.front()), 0.5);
    }

    void numberedImagesAreSavedBesideTheProjectAndFoundAgain()
    {
        const Scratch scratch;
        const QImage strip = stripImage(3);
        for (const int i : {0, 1})
            scratch.write(QString("art/walk%1.png").arg(i + 9), strip.copy(16 * i, 0, 16, 16));
        const Loaded first(importArt({scratch.path("art")}));
        saveProject(first.project, scratch.path("p.flip.json"));

        Project project = loadProject(scratch.path("p.flip.json"));
        ImageStore images;
        const Sheet sheet = project.sheets.front();
        QCOMPARE(QFileInfo(qText(sheet.image)).dir(), QDir(scratch.path()));
        QCOMPARE(frameImage(images.get(sheet).exact, sheet.frames[1]), strip.copy(16, 0, 16, 16));

        scratch.write("art/walk11.png", strip.copy(32, 0, 16, 16));
        const Source source = sourceOnDisk(*sheet.source, QDateTime::currentDateTimeUtc().addSecs(-60));
        QStringList news;
        QCOMPARE(reloadSource(project, {sheet.id}, importArt(source), images, news), Losses());
        QCOMPARE(project.clips.front().frames.size(), 3U);
    }

    void locatingOneFileFindsItsNeighbours()
    {
        const Scratch scratch;
        Loaded loaded(
            importArt({scratch.write("old/a.png", stripImage(2)), scratch.write("old/b.png", stripImage(3))}));
        QVERIFY(QDir(scratch.path()).rename("old", "new"));
        QCOMPARE(missingFile(loaded.project.sheets.front()), scratch.path("old/a.png"));
        edit::relinkFile(loaded.project, scratch.path("old/a.png"), scratch.path("new/a.png"));
        QCOMPARE(inputFiles(loaded.project), (QStringList{scratch.path("new/a.png"), scratch.path("new/b.png")}));
    }
};

FLIPTWEEN_SUITE(ReloadTest)
#include "reload_test.moc"
