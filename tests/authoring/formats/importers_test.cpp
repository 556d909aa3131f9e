#include "authoring/files/is_project_file.h"
#include "authoring/import/add_art.h"
#include "authoring/import/formats/common/numbered_names.h"
#include "authoring/import/gather.h"
#include "authoring/import/import_art.h"
#include "runtime/model/names.h"
#include "tests/authoring/formats/animation_bytes.h"

using namespace fliptween;
using namespace fliptween::test;

namespace {

/// Such as `walk=1,0; run=2,3`: each run's stem and members.
QString runsAmong(const QStringList &names)
{
    QStringList runs;
    for (const NumberedRun &run : numberedRuns(names)) {
        QStringList members;
        for (const qsizetype member : run.members)
            members << QString::number(member);
        runs << run.stem + '=' + members.join(',');
    }
    return runs.join("; ");
}

const char *const lfsPointer = "version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 12345\n";

} // namespace

class ImportersTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void everyKindOfSourceHasOneRow()
    {
        QCOMPARE(importers().size(), allNames<SourceKind>.size());
        for (std::size_t i = 0; i < allNames<SourceKind>.size(); ++i) {
            const Importer &importer = importerOf(static_cast<SourceKind>(i));
            QVERIFY(importer.read && !importer.name.isEmpty());
        }
    }

    void dialogsAndFoldersOfferEveryExtension()
    {
        const Scratch folder;
        QSet<QString> files;
        for (const Importer &importer : importers()) {
            for (const QString &extension : importer.extensions) {
                QVERIFY(artPatterns().split(' ').contains("*." + extension));
                files << folder.write("a." + extension.toUpper(), "");
            }
        }
        folder.write("notes.txt", "");
        const Gathered gathered = gatherFiles(folder.path());
        QCOMPARE(QSet<QString>(gathered.paths.begin(), gathered.paths.end()), files);
        QVERIFY(gathered.warnings.isEmpty());
    }

    void findsTheNumberThatCounts()
    {
        const std::vector<std::pair<QStringList, QString>> cases{
            {{"walk_2@2x.png", "walk_1@2x.png", "walk_1@3x.png", "walk_2@3x.png"}, "walk@2x=1,0; walk@3x=2,3"},
            {{"walk1@2x.png", "walk2@2x.png"}, "walk@2x=0,1"},
            {{"walk_01_left.png", "walk_01_right.png", "walk_02_left.png", "walk_02_right.png"},
             "walk_left=0,2; walk_right=1,3"},
            {{"walk (10).png", "walk (9).png"}, "walk=1,0"},
            {{"walk_1_v2.png", "walk_2_v2.png"}, "walk_v2=0,1"},
            {{"walk_1_32x32.png", "walk_2_32x32.png"}, "walk_32x32=0,1"},
            {{"1_walk.png", "2_walk.png"}, "walk=0,1"},
            {{"frame_0_delay-0.1s.png", "frame_1_delay-0.05s.png"}, "frame=0,1"},
            {{"hit1_1", "hit1_2", "hit2_1", "hit2_2"}, "hit1=0,1; hit2=2,3"},
            {{"Attack10000", "Attack10001", "Attack20000", "Attack20001", "Attack0000", "Attack0001"},
             "Attack1=0,1; Attack2=2,3; Attack=4,5"},
            {{"f9999", "f10000", "f10001"}, "f=0,1,2"},
            {{"p1_jump.png", "p2_jump.png", "p3_jump.png"}, ""},
            {{"icon@1x.png", "icon@2x.png", "icon_16px.png", "icon_32px.png", "Run (32x32)", "Run (32x48)"}, ""},
            {{"hero_1/idle", "hero_2/idle"}, ""},
        };
        for (const auto &[names, runs] : cases)
            QCOMPARE(runsAmong(names), runs);
    }

    void aRunWithANumberInsideIsOneClipAndGrows()
    {
        const Scratch folder;
        const QStringList run{folder.write("walk_1@2x.png", imageOfLetters("r.")),
                              folder.write("walk_2@2x.png", imageOfLetters("g."))};
        const Project project = importArt({folder.path()}).project;
        QCOMPARE(project.clips.size(), 1U);
        QCOMPARE(project.clips.front().frames.size(), 2U);
        const QString added = folder.write("walk_3@2x.png", imageOfLetters("b."));
        folder.write("walk_3@3x.png", imageOfLetters("b."));
        QCOMPARE(runOnDisk(run, QDateTime::fromSecsSinceEpoch(0)), run + QStringList{added});
    }

    void aClipWithARepeatCountEnds()
    {
        const Scratch folder;
        for (const auto &[passes, loop] : {std::pair(2, LoopMode::Once), {0, LoopMode::Loop}}) {
            const QByteArray bytes = apngOf({{imageOfLetters("r")}, {imageOfLetters("g")}}, passes);
            Project project = blankProject();
            addImportedArt(project, importArt({folder.write("a.png", bytes.toStdString())}), {}, {});
            QCOMPARE(project.animations.at(0).loop, loop);
        }
    }

    void saysWhatAForeignFileIsAndWhatToBring()
    {
        const Scratch folder;
        const std::map<QString, QString> advice{{"a.png.meta", "Unity"},     {"a.tres", "Godot"},
                                                {"a.piskel", "from Piskel"}, {"a.pxo", "from Pixelorama"},
                                                {"a.KRA", "from Krita"},     {"a.tga", "to PNG"}};
        for (const auto &kind : advice)
            VERIFY_MENTIONS(errorOf([&] { importArt({folder.write(kind.first, "content")}); }), kind.second);
        for (const char *name : {"a.png", "a.gif", "a.aseprite", "a.json"})
            VERIFY_MENTIONS(errorOf([&] { importArt({folder.write(name, lfsPointer)}); }), "git lfs pull");
        VERIFY_MENTIONS(errorOf([&] { importArt({folder.path()}); }), "from Piskel");
    }

    void aFolderNamesWhatItLeavesOutOnceForEachCause()
    {
        const Scratch folder;
        const QString sheet = folder.write("hero.png", stripImage(4));
        for (int i = 0; i < 30; ++i)
            folder.write(QString("%1.png.meta").arg(i), "fileFormatVersion: 2");
        folder.write("big.png", lfsPointer);
        const Gathered gathered = gatherFiles(folder.path());
        QCOMPARE(gathered.paths, QStringList{sheet});
        QCOMPARE(gathered.warnings.size(), 2);
        VERIFY_MENTIONS(gathered.warnings.join('\n'), "0.png.meta and 29 more: Unity");
        VERIFY_MENTIONS(gathered.warnings.join('\n'), "big.png: a Git LFS pointer");
    }

    void aLargeAtlasIsNoProject()
    {
        const Scratch folder;
        const QString atlas = folder.write("big.json", "{\"frames\": {}}");
        QVERIFY(QFile::resize(atlas, (64 << 20) + 1)); // A hole, which takes no room.
        VERIFY_MENTIONS(errorOf([&] { importArt({atlas}); }), "limit of 64 MB for an atlas");
        const std::string mark = R"("format": "fliptween")";
        QVERIFY(isProjectFile(folder.write("late.json", std::string((1 << 20) - 9, ' ') + mark)));
    }

    void refusesADeviceAndABackslash()
    {
#ifdef Q_OS_UNIX
        const Scratch folder;
        QVERIFY(QFile::link("/dev/zero", folder.path("endless.json")));
        VERIFY_MENTIONS(errorOf([&] { importArt({folder.path("endless.json")}); }), "not a plain file");
        VERIFY_MENTIONS(errorOf([&] { importArt({folder.write("a\\b.png", stripImage(2))}); }), "backslash");
        folder.write("good.png", stripImage(2));
        VERIFY_MENTIONS(gatherFiles(folder.path()).warnings.value(0), "backslash");
#else
        QSKIP("Only Unix has such files.");
#endif
    }
};

FLIPTWEEN_SUITE(ImportersTest)
#include "importers_test.moc"
