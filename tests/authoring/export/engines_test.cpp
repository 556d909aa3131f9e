#include "authoring/export/engines/loading_code.h"
#include "tests/authoring/pictures.h"
#include "tests/authoring/projects.h"

#include <QRegularExpression>

using namespace fliptween;
using namespace fliptween::test;

class EnginesTest : public QObject {
    Q_OBJECT

    static const ExportRoute &routeOf(const char *engine, int index = 0)
    {
        return findEngine(engine)->routes.at(static_cast<std::size_t>(index));
    }

    static Project projectPlaying(const std::string &animation)
    {
        Project project = projectOf("'animations': [{'name': 'other', 'duration': 1}, {'name': 'a', 'duration': 1}]");
        project.animations.back().name = animation;
        project.stage.origin = {160, 120}; // As in the manual's games.
        project.stage.pixelArt = true;
        return project;
    }

    static QString codeOf(const ExportRoute &route, const QString &output, const std::string &animation = "a")
    {
        return loadingCode(route, projectPlaying(animation), output, animation).at(0).text;
    }

    /// The lines of each fenced block of a page. The C++ page's blocks are parts of one program, so they are joined
    /// too.
    static QList<QStringList> blocksOf(const Loading &loading)
    {
        static const QRegularExpression fence("```\\w+\\n(.*?)```", QRegularExpression::DotMatchesEverythingOption);
        QList<QStringList> blocks;
        QStringList all;
        for (const auto &match : fence.globalMatch(QString::fromUtf8(sourceText("docs/" + loading.page)))) {
            blocks << match.captured(1).split('\n');
            all << blocks.back();
        }
        return loading.language == CodeLanguage::Cpp ? blocks << all : blocks;
    }

    static bool holdsInOrder(const QStringList &block, const QStringList &lines)
    {
        qsizetype at = 0;
        return std::ranges::all_of(lines, [&](const QString &line) { return (at = block.indexOf(line, at) + 1) > 0; });
    }

private Q_SLOTS:
    void theLinesAreTheManuals_data()
    {
        QTest::addColumn<QByteArray>("engine");
        QTest::addColumn<int>("route");
        QTest::addColumn<QString>("file");
        QTest::addColumn<QString>("animation");
        const auto row = [](const char *engine, int route, const char *file, const char *animation) {
            QTest::addRow("%s %d", engine, route) << QByteArray(engine) << route << file << animation;
        };
        row("godot4", 0, "fox/fox.flip.json", "walk");
        row("godot4", 1, "art/hero.tscn", "kick");
        row("godot3", 0, "art/hero.tscn", "run");
        for (const char *engine : {"phaser", "pixi", "canvas"})
            row(engine, 0, "hero.json", "land");
        row("love", 0, "art/hero.json", "run");
        row("bevy", 0, "assets/hero.flip.json", "run");
        row("cpp", 0, "hero.flip.json", "idle");
        row("c", 0, "hero.json", "run");
    }
    /// The manual's code may do more, such as printing the events by which the consumer tests see it work.
    void theLinesAreTheManuals()
    {
        QFETCH(QByteArray, engine);
        QFETCH(int, route);
        QFETCH(QString, file);
        QFETCH(QString, animation);
        const Scratch game;
        for (const char *marker : {"project.godot", "main.lua", "Cargo.toml"})
            game.write(marker, std::string());
        const ExportRoute &chosen = routeOf(engine, route);
        const std::string name = animation.toStdString();
        const auto samples = loadingCode(chosen, projectPlaying(name), game.path(file), name);
        QVERIFY(samples.at(0).text.contains(QFileInfo(file).fileName()));
        for (const CodeSample &sample : samples) {
            const QStringList lines = sample.text.split('\n', Qt::SkipEmptyParts);
            QVERIFY2(std::ranges::any_of(blocksOf(*chosen.loading),
                                         [&](const QStringList &block) { return holdsInOrder(block, lines); }),
                     qPrintable(sample.text));
        }
    }

    void everyFormatIsOfferedAndEveryEngineIsInTheManual()
    {
        const QString index = QString::fromUtf8(sourceText("docs/export.md"));
        QSet<const ExportFormat *> offered;
        int withLines = 0;
        for (const Engine &engine : engines()) {
            QVERIFY2(index.contains("\n| " + engine.title + " |"), qPrintable(engine.title));
            for (const ExportRoute &route : engine.routes) {
                offered << route.format;
                withLines += route.loading ? 1 : 0;
                QVERIFY(!route.loading || index.contains("](" + route.loading->page));
            }
        }
        QCOMPARE(offered.size(), std::ssize(exportFormats()));
        QCOMPARE(withLines, 10); // The rows of the test above.
    }

    void namesStayText()
    {
        using enum CodeLanguage;
        const QString name = QString::fromStdU32String(U"a\"'\\?é\n1\u202e\U000e0001");
        QCOMPARE(quotedIn(JavaScript, name), "'a\"\\'\\\\?é\\u{a}1\\u{202e}\\u{e0001}'");
        QCOMPARE(quotedIn(Rust, name), "\"a\\\"'\\\\?é\\u{a}1\\u{202e}\\u{e0001}\"");
        QCOMPARE(quotedIn(GdScript, name), "\"a\\\"'\\\\?é\\u000a1\\u202e\\udb40\\udc01\"");
        QCOMPARE(quotedIn(Lua, name), "'a\"\\'\\\\?é\\0101\\226\\128\\174\\243\\160\\128\\129'");
        for (const CodeLanguage language : {C, Cpp})
            QCOMPARE(quotedIn(language, name), "\"a\\\"'\\\\\\?é\\0121\\342\\200\\256\\363\\240\\200\\201\"");

        const QString lua = codeOf(routeOf("love"), "/nowhere/it's $ANIMATION.json", "$FILE");
        VERIFY_MENTIONS(lua, "new('it\\'s $ANIMATION.json')");
        VERIFY_MENTIONS(lua, "play('$FILE')");
    }

    void aFileIsNamedAsTheGameFindsIt()
    {
        const Scratch game;
        VERIFY_MENTIONS(codeOf(routeOf("godot3"), game.path("new/a.tscn")), "\"res://a.tscn\"");
        game.write("project.godot", std::string());
        VERIFY_MENTIONS(codeOf(routeOf("godot3"), game.path("new/a.tscn")), "\"res://new/a.tscn\"");
        VERIFY_MENTIONS(codeOf(routeOf("pixi"), game.path("a #1?.json")), "'a%20%231%3F.json'");
        VERIFY_MENTIONS(codeOf(routeOf("bevy"), game.path("assets/x/a.flip.json")), "(\"x/a.flip.json\")");
        game.write("Cargo.toml", std::string());
        VERIFY_MENTIONS(codeOf(routeOf("bevy"), game.path("assets/assets/a.flip.json")), "(\"assets/a.flip.json\")");
    }

    void theAnimationIsOneThatTheGameCanPlay()
    {
        VERIFY_MENTIONS(codeOf(routeOf("godot4", 1), "/a.tscn", "up/down"), "play(\"up_down\", 0)");
        VERIFY_MENTIONS(codeOf(routeOf("godot4", 0), "/a.flip.json", "up/down"), "play(\"up/down\", 0.2)");
        VERIFY_MENTIONS(loadingCode(routeOf("pixi"), projectPlaying("a"), "/a.json", "gone")[0].text, "play('other')");
        QVERIFY(!loadingCode(routeOf("pixi"), Project(), "/a.json")[0].text.contains(".play("));

        Project withStates = projectPlaying("a");
        withStates.machines.emplace_back();
        QVERIFY(!loadingCode(routeOf("pixi"), withStates, "/a.json")[0].text.contains(".play("));
        VERIFY_MENTIONS(loadingCode(routeOf("godot3"), withStates, "/a.tscn")[0].text, "play(\"other\")");
    }

    void aPlaceThatCannotBeLoadedIsNamed()
    {
        const Scratch game;
        VERIFY_MENTIONS(loadingProblem(routeOf("godot4"), game.path("a/a.flip.json")), "project.godot");
        game.write("project.godot", std::string());
        QCOMPARE(loadingProblem(routeOf("godot4"), game.path("a/a.flip.json")), "");
        VERIFY_MENTIONS(loadingProblem(routeOf("bevy"), "/game/assets/a#1.flip.json"), "label");
        QCOMPARE(loadingProblem(routeOf("bevy"), "/game #2/assets/a.flip.json"), "");
    }
};

FLIPTWEEN_SUITE(EnginesTest)
#include "engines_test.moc"
