#include "tests/runtime/heap.h"
#include "tests/runtime/states/random_machines.h"

using namespace fliptween;
using namespace fliptween::test;

namespace {

/// What a game does at one instant, and for how long it then lets the player run. Those times often meet a hold's end.
struct Beat {
    std::vector<std::function<void(Player &)>> calls;
    double seconds;
};

std::vector<Beat> randomScript(Dice &dice)
{
    std::vector<Beat> script(25);
    for (Beat &beat : script) {
        beat.seconds = 0.05 * dice.roll(1, 14);
        for (int i = dice.roll(1, 3); i > 0; --i) {
            const std::string input = dice.from(Words{"v", "w", "on"});
            const double value = dice.roll(-2, 2);
            const std::vector<std::function<void(Player &)>> calls{
                [=](Player &player) { player.setInput(input, value); },
                [=](Player &player) { player.setInput(input, value); },
                [=](Player &player) { player.fire(value > 0 ? "hit" : "attack"); },
                [=](Player &player) {
                    value > 1 ? void(player.play("slash", {.fade = 0.2})) : player.stop(player.current(), 0.1);
                },
                [=](Player &player) { player.moveTo("n", {0, 10 * value}); }};
            beat.calls.push_back(dice.from(calls));
        }
    }
    return script;
}

void begin(const Beat &beat, Player &player)
{
    for (const auto &call : beat.calls)
        call(player);
}

} // namespace

class RandomMachinesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void anyCuttingOfTimeGivesTheSameResult()
    {
        qsizetype changes = 0;
        for (int seed = 0; seed < 500; ++seed) {
            Dice dice(seed);
            const Scene scene = randomScene(dice);
            Player whole(scene);
            Player cut(scene);
            for (const Beat &beat : randomScript(dice)) {
                begin(beat, whole);
                begin(beat, cut);
                const QString story = storyOf(whole, beat.seconds);
                QString pieces;
                for (double left = beat.seconds; left > 1e-12;) {
                    const double step = std::min(left, dice.from(std::array{0.0, 0.001, 1.0 / 60, 0.05, 0.1, 1.0 / 7}));
                    pieces += ' ' + storyOf(cut, step);
                    left -= step;
                    cut.setInput("v", cut.input("v")); // As a game does on every frame.
                }
                QVERIFY2(pieces.simplified() == story,
                         qPrintable(QString("seed %1: %2, not %3").arg(seed).arg(pieces.simplified(), story)));
                COMPARE_NEAR(cut.pose().node("n").world.e, whole.pose().node("n").world.e, 1e-6);
                changes += story.count('+');
            }
        }
        QVERIFY(changes > 3000);
    }

    void aCopyAndARestoredPlayerGoOnExactly()
    {
        for (int seed = 0; seed < 100; ++seed) {
            Dice dice(seed);
            const Scene scene = randomScene(dice);
            Player original(scene);
            Player restored(scene);
            Player copy((Scene()));
            for (const Beat &beat : randomScript(dice)) {
                for (Player *player : {&original, &restored})
                    begin(beat, *player);
                copy = original;
                Player fresh(scene);
                fresh.restore(restored.save());
                restored = std::move(fresh);
                const QString story = storyOf(original, beat.seconds);
                for (Player *player : {&copy, &restored}) {
                    QCOMPARE(storyOf(*player, beat.seconds), story);
                    QVERIFY(player->pose().node("n") == original.pose().node("n"));
                    QCOMPARE(player->current(), original.current());
                }
            }
        }
    }

    void framesAndRollbacksAllocateNothing()
    {
        for (int seed = 0; seed < 30; ++seed) {
            Dice dice(seed);
            Player player(randomScene(dice));
            player.moveTo("n", {0, 1});
            Player past(player);
            const std::vector<Beat> script = randomScript(dice);
            const Player start(player);
            // A player this small starts with room for few plays, and keeps the room that its first run needs.
            std::size_t before = 0;
            for (int run = 0; run < 2; ++run) {
                before = allocationCount();
                player = start;
                for (const Beat &beat : script) {
                    past = player;
                    begin(beat, player);
                    for (int frame = 0; frame < 60 * beat.seconds; ++frame) {
                        player.advance(1.0 / 60);
                        player.pose();
                    }
                    if (&beat == &script[9])
                        player = past;
                }
            }
            QCOMPARE(allocationCount(), before);
        }
    }
};

FLIPTWEEN_SUITE(RandomMachinesTest)
#include "random_machines_test.moc"
