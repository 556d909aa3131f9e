#include "authoring/edit/clipboard/excerpt.h"
#include "authoring/edit/states/conditions.h"
#include "authoring/edit/states/machines.h"
#include "authoring/edit/states/state_warnings.h"
#include "authoring/edit/tracks/animations.h"
#include "authoring/edit/tracks/sounds.h"
#include "tests/authoring/projects.h"
#include "tests/runtime/states/characters.h"

using namespace fliptween;
using namespace fliptween::test;

class StatesTest : public QObject {
    Q_OBJECT

    static Project withStates(const std::string &states, const std::string &more = "")
    {
        return projectOf(fighterWith("{'name': 'body', " + more + " 'states': [" + states + "]}"), 2);
    }

    static State &state(Project &project, const char *name)
    {
        return *findByName(project.machines.front().states, name);
    }

private Q_SLOTS:
    void conditionsAreSaidInWords()
    {
        QCOMPARE(edit::inWords("!grounded && vy < 0"), "not grounded and vy below 0");
        QCOMPARE(edit::inWords("abs( v )>=2.5||dead"), "v at or beyond ±2.5, or dead");
        QCOMPARE(edit::inWords("(a || b != -1) && a * b > 2"), "(a, or b is not -1) and a * b > 2");
        Project project = withStates("{'name': 'stab', 'on': 'attack', 'when': 'on', 'from': ['idle', 'stab'], "
                                     "'after': 'combo'}, {'name': 'idle'}");
        QCOMPARE(edit::entryInWords(project, project.machines[0], state(project, "stab")),
                 "on attack, when on, from idle or stab, after combo");
        QCOMPARE(edit::entryInWords(project, project.machines[0], state(project, "idle")), "otherwise");
    }

    void wordsCanBeTypedForSigns()
    {
        const std::vector<Input> inputs{{{}, "v"}, {{}, "or"}};
        QCOMPARE(qText(edit::withSignsForWords("not (v above 1) and not or", inputs)), "! (v > 1) && ! or");
    }

    void addingAClauseKeepsTheMeaningOfTheOthers()
    {
        std::vector<std::string> clauses = edit::clausesOf(" a && b || c ");
        clauses.push_back(edit::clauseOf({"v", edit::Comparison::Relation::Within, 3}));
        QCOMPARE(qText(edit::formulaOf(clauses)), "(a && b || c) && abs(v) <= 3");
        QCOMPARE(edit::clausesOf("max(a && b, 1) && c").size(), 2U);
        QVERIFY(!edit::comparisonIn("!v > 3") && !edit::comparisonIn("v > 3 + w") && !edit::comparisonIn("abs(v)"));
    }

    void renamingAnInputRenamesItEverywhere()
    {
        Project project =
            withStates(R"({'name': 'go', 'when': 'v>1e2&&-v<w', 'stay': 'abs(v)', 'speed': 'v', 'on': 'hit',
                                         'play': {'n': {'by': 'v+v', 'at': [[0, 'run']]}}}, {'name': 'idle'})",
                       "'facing': {'x': 'v', 'y': '2*v'},");
        for (const char *name : {"e2", "abs", "tempo"})
            edit::renameInput(project, project.inputs[0].id, name);
        edit::renameInput(project, project.inputs[4].id, "was hit");
        QVERIFY(project.inputs[0].name == "tempo" && validate(project).empty());
        VERIFY_MENTIONS(
            qText(writeProject(project)),
            qText(doubleQuoted("'when': 'tempo>1e2&&-tempo<w', 'on': 'was hit', 'stay': 'abs(tempo)', 'play': {'n': "
                               "{'by': 'tempo+tempo', 'at': [[0, 'run']]}}, 'speed': 'tempo'")));
        QCOMPARE(qText(project.machines[0].facing->y), "2*tempo");
        VERIFY_MENTIONS(errorOf([&] { edit::renameInput(project, project.inputs[0].id, "my speed"); }),
                        "could not read");
        VERIFY_MENTIONS(errorOf([&] { edit::renameInput(project, project.inputs[0].id, "w"); }), "already");
        VERIFY_MENTIONS(errorOf([&] { edit::removeInput(project, project.inputs[1].id); }), "while “go” reads it");
        VERIFY_MENTIONS(errorOf([&] { edit::setInputKind(project, project.inputs[4].id, InputKind::Number); }),
                        "while “go” reads it");
    }

    void statesFollowTheirAnimationsAndEvents()
    {
        Project project = withStates(R"({'name': 'stab', 'when': 'on', 'after': 'combo', 'hold': 'combo'},
            {'name': 'go', 'when': 'v', 'play': {'e': {'by': 'v', 'at': [[0, 'walk'], [1, 'run']]}, 'n': 'run'}}, {'name': 'idle'})");
        findByName(project.animations, "idle")->name = "rest";
        const Animation &slash = *findByName(project.animations, "slash");
        edit::renameMarker(project, slash.id, slash.events[1].id, "open");
        edit::removeAnimation(project, findByName(project.animations, "run")->id);
        const QString text = qText(writeProject(project));
        for (const char *part : {"{'name': 'idle', 'play': 'rest'}", "'after': 'open', 'hold': 'open'",
                                 "'play': {'e': {'by': 'v', 'at': [[0, 'walk']]}}}"})
            VERIFY_MENTIONS(text, qText(doubleQuoted(part)));
        edit::removeAnimation(project, findByName(project.animations, "walk")->id);
        QVERIFY(validate(project).empty() && edit::animationsOf(state(project, "go")).empty());
        QVERIFY(edit::copyAnimation(project, project.animations[0].id).project.machines.empty());
    }

    void removingAStateNeverOpensAnotherToAll()
    {
        Project project = withStates(
            R"({'name': 'stab', 'on': 'attack', 'from': ['slash'], 'after': 'combo'}, {'name': 'slash', 'on': 'attack', 'from': ['run']},
                                        {'name': 'run', 'when': 'v'}, {'name': 'idle'})");
        edit::removeState(project, state(project, "slash").id);
        QCOMPARE(state(project, "stab").from, std::vector{state(project, "run").id});
        QVERIFY(state(project, "stab").after.empty());
        edit::removeState(project, state(project, "run").id);
        QCOMPARE(state(project, "stab").from, std::vector{state(project, "stab").id});
        const QString refusal = errorOf([&] { edit::removeState(project, state(project, "idle").id); });
        VERIFY_MENTIONS(refusal, "cannot be “stab”");
    }

    void mistakesAreFlagged_data()
    {
        QTest::addColumn<QString>("states");
        QTest::addColumn<QString>("reason");
        const auto row = [](const char *states, const char *reason) { QTest::newRow(states) << states << reason; };
        row("{'name': 'walk', 'when': 'abs(v) > 5'}, {'name': 'run', 'when': 'v > 60'}",
            "“run” of “body” can never be reached: “walk”, above it");
        row("{'name': 'walk', 'when': 'on'}, {'name': 'stab', 'when': '!on'}, {'name': 'run', 'when': 'v'}",
            "a state above it always wins");
        row("{'name': 'stab', 'on': 'hit'}, {'name': 'run', 'on': 'hit', 'when': 'v'}", "“stab”, above it");
        row("{'name': 'run', 'when': 'v > 2 && (v < 1 || v == 2)'}", "its condition is never true");
        row("{'name': 'run', 'when': 'on > 1'}", "its condition is never true");
        row("{'name': 'run', 'on': 'hit', 'from': ['run']}", "only from states that are never reached");
        row("{'name': 'run', 'on': 'hit', 'after': 'combo'}", "fires the event “combo”");
        row("{'name': 'run', 'from': ['idle']}", "never shows");
        row("{'name': 'run', 'on': 'hit', 'hold': 'combo'}", "which it never fires");
        row("{'name': 'run', 'on': 'hit', 'play': null}", "plays nothing");
        // None of these is a mistake.
        row("{'name': 'run', 'when': 'v > 60'}, {'name': 'walk', 'when': 'v > 5'}", "");
        row("{'name': 'walk', 'when': 'v > 5'}, {'name': 'run', 'when': 'v >= 5'}", "");
        row("{'name': 'walk', 'when': 'v > 5', 'stay': 'v > 9'}, {'name': 'run', 'when': 'v > 6'}", "");
        row("{'name': 'walk', 'when': 'v * w > 5'}, {'name': 'run', 'when': 'v * w > 6 - v'}", "");
        row("{'name': 'stab', 'on': 'attack', 'from': ['slash'], 'after': 'combo'}, {'name': 'slash', 'on': 'attack'}",
            "");
    }

    void mistakesAreFlagged()
    {
        QFETCH(const QString, states);
        QFETCH(const QString, reason);
        QStringList sentences;
        for (const edit::StateWarning &warning :
             edit::stateWarnings(CompiledProject(withStates(states.toStdString() + ", {'name': 'idle'}")))) {
            if (warning.state)
                sentences << warning.sentence;
        }
        QCOMPARE(sentences.size(), reason.isEmpty() ? 0 : 1);
        VERIFY_MENTIONS(sentences.join(""), reason);
    }

    void inputsThatNothingReadsAreFlagged()
    {
        const Project project =
            withStates("{'name': 'run', 'on': 'hit', 'speed': 'v'}, {'name': 'idle'}", "'facing': {'x': 'w'},");
        QStringList sentences;
        for (const edit::StateWarning &warning : edit::stateWarnings(CompiledProject(project)))
            sentences << warning.sentence;
        QCOMPARE(sentences, (QStringList{"Nothing reads the input “on”.", "Nothing reads the input “attack”."}));
    }
};

FLIPTWEEN_SUITE(StatesTest)
#include "states_test.moc"
