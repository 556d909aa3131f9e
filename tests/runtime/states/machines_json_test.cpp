#include "runtime/model/limits.h"
#include "tests/runtime/states/characters.h"

#include <QRegularExpression>

using namespace fliptween;
using namespace fliptween::test;

class MachinesJsonTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void mistakesAreNamed_data()
    {
        QTest::addColumn<QString>("state");
        QTest::addColumn<QString>("problem");
        const auto row = [](const char *members, const char *problem) {
            QTest::newRow(members) << members << qText(doubleQuoted(problem));
        };
        row("'when': 'sped > 1'", "states[0].when: not a formula: there is no input named 'sped'");
        row("'when': 't > 1'", "no input named 't'");
        row("'when': 'v = 1'", "expected '==' at character 3");
        row("'stay': 'v & w'", "expected '&&'");
        row("'when': 'attack'", "'attack' is a trigger");
        row("'on': 'v'", "states[0].on: takes a trigger");
        row("'on': 'kick'", "no input named 'kick'");
        row("'from': ['fly']", "states[0].from[0]: there is no state named 'fly'");
        row("'from': []", "needs at least one state");
        row("'fade': -1", "must be 0 or more");
        row("'play': 'fly'", "no animation named 'fly'");
        row("'play': {}", "at least one direction");
        row("'play': {'e': 'run', 'up': 'run'}", "unknown key 'up'");
        row("'play': {'by': 'v'}", "play.at: is missing");
        row("'play': {'by': 'v', 'at': []}", "at least one animation");
        row("'play': {'by': 'v', 'at': [[2, 'run'], [2, 'walk']]}", "at[1]: its value must be above");
        row("'play': {'e': {'by': 'v', 'at': ['run']}}", "play.e.at[0]: must be a list of a number and");
    }

    void mistakesAreNamed()
    {
        QFETCH(const QString, state);
        QFETCH(const QString, problem);
        const QString error =
            errorOf([&] { return fighter("{'name': 'run', " + state.toStdString() + "}, {'name': 'idle'}"); });
        VERIFY_MENTIONS(error, problem);
        QVERIFY2(!error.contains('\n'), qPrintable(error));
    }

    void aMachineNeedsAPlainLastState()
    {
        VERIFY_MENTIONS(errorOf([] { return fighter(""); }), "at least one state");
        VERIFY_MENTIONS(errorOf([] { return fighter("{'name': 'idle', 'when': 'v'}"); }), "the last state");
        VERIFY_MENTIONS(errorOf([] { return fighter("{'name': 'fly'}"); }), "no animation named \"fly\"");
        VERIFY_MENTIONS(errorOf([] { return fighter("{'name': 'idle'}, {'name': 'idle'}"); }), "used twice");
        VERIFY_MENTIONS(errorOf([] { return sceneOf("'inputs': [{'name': 'a', 'value': 0}]"); }),
                        "needs format version 2");
    }

    void anInputMayHaveAnyNameThatAFormulaCanSpell()
    {
        Player player(sceneOf(
            R"('inputs': [{'name': 'höhe_2', 'value': 3}, {'name': 'floor', 'value': 2.5}, {'name': 'height', 'value': 1}],
            'machines': [{'name': 'm', 'states': [{'name': 'a', 'play': null, 'when': 'höhe_2 == floor(floor) + height'}, {'name': 'b', 'play': null}]}])",
            2));
        QCOMPARE(storyOf(player, 0), "+a");
    }

    void theLimitsHold()
    {
        const auto listOf = [](std::size_t count, const QString &item) {
            QStringList items;
            for (std::size_t i = 0; i < count; ++i)
                items << item.arg(i);
            return items.join(", ").toStdString();
        };
        const auto errorsFor = [&](std::size_t more) {
            const std::string last = ", {'name': 'idle'}";
            return QStringList{
                errorOf(
                    [&] { return sceneOf("'inputs': [" + listOf(limits::inputs + more, "{'name': 'i%1'}") + "]", 2); }),
                errorOf([&] {
                    return sceneOf(
                        fighterWith(listOf(limits::machines + more, "{'name': 'm%1', 'states': [{'name': 'idle'}]}")),
                        2);
                }),
                errorOf([&] { return fighter(listOf(limits::states + more, "{'name': 's%1', 'play': null}")); }),
                errorOf([&] {
                    return fighter(listOf(limits::awaitedEvents + more, "{'name': 's%1', 'play': null, 'after': 'e%1'}")
                                   + last);
                }),
                errorOf([&] {
                    return fighter("{'name': 's', 'play': {'by': 'v', 'at': ["
                                   + listOf(limits::blendStops + more, "[%1, 'run']") + "]}}");
                })};
        };
        QCOMPARE(errorsFor(0).join(""), "");
        QCOMPARE(errorsFor(1).filter(QRegularExpression("limit is|more than 64")).size(), 5);
    }
};

FLIPTWEEN_SUITE(MachinesJsonTest)
#include "machines_json_test.moc"
