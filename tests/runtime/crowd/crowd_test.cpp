#include "tests/runtime/heap.h"
#include "tests/runtime/states/random_rigs.h"

#include <fliptween/crowd.h>
#include <fliptween/draw_list.h>

#include <numeric>
#include <thread>

using namespace fliptween;
using namespace fliptween::test;

namespace {

/// Whether the quad shows the item, by the rule that `QuadVertex` states.
bool showsItem(std::span<const QuadVertex> quad, const QuadBatch &batch, const DrawItem &item, const DrawEffect &effect)
{
    const auto *sprite = std::get_if<SpriteArt>(&item.art);
    const auto *shape = std::get_if<ShapeArt>(&item.art);
    bool isSame = batch.blend == effect.blend
                  && (sprite ? !batch.shape && batch.sheet == sprite->sheet : batch.shape == shape->kind);
    const auto expect = [&](double actual, double expected, double tolerance) {
        isSame = isSame && std::abs(actual - expected) <= tolerance;
    };
    const PixelRect source = sprite ? sprite->source : PixelRect{0, 0, 1, 1};
    constexpr std::array<Vec2, 4> shares{{{0, 0}, {1, 0}, {1, 1}, {0, 1}}};
    for (std::size_t i = 0; i < 4; ++i) {
        const Vec2 at = item.transform.map({shares[i].x * item.size.x, shares[i].y * item.size.y});
        expect(quad[i].x, at.x, 1e-9 + 1e-7 * std::abs(at.x));
        expect(quad[i].y, at.y, 1e-9 + 1e-7 * std::abs(at.y));
        expect(quad[i].u, source.x + shares[i].x * source.width, 0);
        expect(quad[i].v, source.y + shares[i].y * source.height, 0);
        std::size_t byte = 0;
        for (const auto channel : {&Color::red, &Color::green, &Color::blue}) {
            const double art = shape ? shape->color.*channel : 1;
            expect(quad[i].color[byte], 255 * art * (item.tint.*channel) * (1 - effect.flash), 0.5001);
            expect(quad[i].flash[byte++], 255 * (effect.flashColor.*channel) * effect.flash, 0.5001);
        }
        expect(quad[i].color[3], 255 * item.opacity, 0.5001);
    }
    return isSame;
}

/// A crowd, beside single players that are given the same calls.
struct TwinCrowd {
    TwinCrowd(const Scene &scene, std::uint32_t size) : crowd(scene)
    {
        while (crowd.size() < size)
            add();
    }

    void add()
    {
        const double n = crowd.size();
        crowd.add({1.5, 0.25, -0.5, n / 50 - 2, 7 * n, -n});
        singles.emplace_back(crowd.scene());
    }

    /// The first difference in a step, or else nothing.
    QString step(double seconds)
    {
        const std::span<const std::uint32_t> eventful = crowd.advance(seconds);
        for (std::uint32_t member = 0; member < crowd.size(); ++member) {
            Player &single = singles[member];
            const bool hasEvents = !single.advance(seconds).empty() || !single.stateEvents().empty();
            if (hasEvents != std::ranges::binary_search(eventful, member) || (hasEvents && !hasSameEvents(member)))
                return QString("the events of %1").arg(member);
            eventCount += single.events().size();
        }
        return {};
    }

    bool hasSameEvents(std::uint32_t member)
    {
        return std::ranges::equal(singles[member].events(), crowd.player(member).events())
               && std::ranges::equal(singles[member].stateEvents(), crowd.player(member).stateEvents(), {},
                                     &StateEvent::state, &StateEvent::state);
    }

    /// The first difference in drawing these members, or else nothing.
    QString draw(std::span<const std::uint32_t> members)
    {
        std::vector<QuadVertex> vertices(4 * crowd.mostQuads() * members.size());
        const std::size_t count = writer.writeListed(crowd, vertices, members);
        std::vector<const QuadBatch *> batchOf;
        for (const QuadBatch &batch : writer.batches()) {
            if (batch.first != batchOf.size() || batch.count == 0)
                return "a batch is out of place";
            batchOf.insert(batchOf.end(), batch.count, &batch);
        }
        std::size_t quad = 0;
        for (std::size_t i = 0; i < members.size() && batchOf.size() == count; ++i) {
            list.build(singles[members[i]].pose(), crowd.placement(members[i]));
            if (writer.ends()[i] != quad + list.items().size())
                return QString("the count of %1").arg(members[i]);
            for (std::size_t item = 0; item < list.items().size(); ++item, ++quad) {
                if (!showsItem(std::span(vertices).subspan(4 * quad), *batchOf[quad], list.items()[item],
                               list.effectOf(item)))
                    return QString("%1 of %2").arg(qText(list.items()[item].node)).arg(members[i]);
            }
        }
        quadCount += quad;
        return quad == count ? QString() : "the count";
    }

    QString drawAll()
    {
        std::vector<std::uint32_t> all(crowd.size());
        std::iota(all.begin(), all.end(), 0);
        return draw(all);
    }

    /// A call on one member, or a change of members.
    void stir(Dice &dice)
    {
        const auto member = static_cast<std::uint32_t>(dice.below(crowd.size()));
        const double value = dice.roll(-2, 2);
        switch (dice.below(12)) {
        case 0:
            crowd.addPlayer(crowd.remove(member));
            std::swap(singles[member], singles.back());
            break;
        case 1:
        case 2:
            crowd.setInput(member, crowd.scene().inputIndex("v"), value);
            singles[member].setInput("v", value);
            break;
        default: {
            const auto call = randomCall(dice, crowd.scene());
            call(crowd.player(member));
            call(singles[member]);
        }
        }
    }

    Crowd crowd;
    std::vector<Player> singles;
    QuadWriter writer;
    DrawList list;
    std::size_t eventCount = 0;
    std::size_t quadCount = 0;
};

Scene marchers()
{
    return sceneOf(lettersSheet() + R"('nodes': [{'name': 'n', 'frame': 'B'}], 'inputs': [{'name': 'go', 'trigger': 1}],
        'animations': [{'name': 'a', 'duration': 2, 'loop': 'loop', 'events': [{'time': 0.5, 'name': 'step'}],
                        'tracks': [{'node': 'n', 'property': 'x', 'curve': {'formula': '10 * t'}}]}],
        'machines': [{'name': 'm', 'states': [{'name': 'a'}]}])",
                   2);
}

Crowd crowdOf(const Scene &scene, int size)
{
    Crowd crowd(scene);
    for (int i = 0; i < size; ++i)
        crowd.add(Matrix::translation({0, 100.0 * i}));
    return crowd;
}

} // namespace

class CrowdTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void drawsWhatSinglePlayersDo()
    {
        std::size_t quads = 0;
        for (int seed = 0; seed < 48; ++seed) {
            Dice dice(seed);
            const RigFeatures features{seed % 2 == 1, seed % 4 > 1, seed % 8 > 3, seed % 3 > 0};
            TwinCrowd twins(sceneOf(randomRig(dice, features), 2), seed % 16 == 5 ? 131 : 21);
            for (int frame = 0; frame < 40; ++frame) {
                for (std::uint32_t calls = twins.crowd.size() / (frame < 20 ? 3 : 12); calls > 0; --calls)
                    twins.stir(dice);
                const QString difference = twins.step(0.031) + (frame % 4 == 3 ? twins.drawAll() : QString());
                QVERIFY2(difference.isEmpty(),
                         qPrintable(QString("seed %1, frame %2: %3").arg(seed).arg(frame).arg(difference)));
            }
            quads += twins.quadCount;
        }
        QCOMPARE_GT(quads, 30'000U);
    }

    /// The steps often end on cues and on the ends of loops and holds, or within an instant of them.
    void membersThatAreLeftAloneKeepASinglePlayersTimeExactly()
    {
        std::size_t events = 0;
        for (int seed = 0; seed < 120; ++seed) {
            Dice dice(seed);
            const std::string machine = "{'name': 'm', 'states': [" + randomState(dice, 0, 3) + ", "
                                        + randomState(dice, 1, 3) + ", " + randomState(dice, 2, 3) + "]}";
            TwinCrowd twins(sceneOf(fighterWith(seed % 3 == 0 ? "" : machine), 2), 6);
            for (int frame = 0; frame < 300; ++frame) {
                if (frame < 8 || dice.below(8) == 0)
                    twins.stir(dice);
                const double seconds = dice.from(std::array{0.05, 0.05, 0.025, 0.05 - 7e-10, 0.05 + 7e-10, 0.0, 1e-12});
                const QString difference = twins.step(seconds);
                QVERIFY2(difference.isEmpty(),
                         qPrintable(QString("seed %1, frame %2: %3").arg(seed).arg(frame).arg(difference)));
            }
            for (std::uint32_t member = 0; member < twins.crowd.size(); ++member) {
                QVERIFY(twins.hasSameEvents(member));
                QCOMPARE(qText(twins.crowd.player(member).save()), qText(twins.singles[member].save()));
            }
            events += twins.eventCount;
        }
        QCOMPARE_GT(events, 5000U);
    }

    void drawsOnlyTheListedAndLosesNoEventsOfTheOthers()
    {
        Crowd crowd = crowdOf(marchers(), 300);
        QuadWriter writer;
        std::vector<QuadVertex> vertices(4UL * 5);
        std::size_t steps = 0;
        for (int frame = 0; frame < 30; ++frame) {
            for (const std::uint32_t member : crowd.advance(0.1))
                steps += crowd.player(member).events().size();
            QCOMPARE(writer.writeListed(crowd, vertices, std::array<std::uint32_t, 5>{299, 0, 7, 8, 7}), 5U);
        }
        QCOMPARE(steps, 2U * 300);
        // After 3 s it is 1 s into its loop. The frame B is 8 pixels wide, about its centre.
        COMPARE_NEAR(vertices[0].x, 10 - 4, 1e-5);
        QCOMPARE(vertices[0].y, 29'900.F - 4);
        QCOMPARE(vertices[4 * 4 + 2].y, 700.F + 4);
        QCOMPARE(vertices[2].u, 16.F);
        QCOMPARE(writer.batches().size(), 1U);
    }

    void aPlayerThatIsHeldOnToStaysUpToDate()
    {
        Crowd crowd = crowdOf(marchers(), 1);
        Player &held = crowd.player(0);
        for (int frame = 1; frame < 15; ++frame) {
            crowd.advance(0.1);
            QCOMPARE(eventsText(held.events()), frame == 5 ? "step" : "");
            COMPARE_NEAR(xOf(held), frame, 1e-9);
            crowd.advance(0);
        }
        for (int frame = 0; frame < 3; ++frame) {
            crowd.advance(0.1);
            crowd.add(); // It moves the members in memory.
        }
        Player gone = crowd.remove(0);
        COMPARE_NEAR(xOf(gone), 17, 1e-9);
    }

    void veryLargeScenesAndVeryLongMixesAreDrawnToo()
    {
        Dice dice(1);
        TwinCrowd large(sceneOf(randomRig(dice, {.hasEffects = true, .hasMachines = true},
                                          ", {'name': 'many', 'frame': 'A', 'copies': {'count': 600, 'step': [1, 0]}}"),
                                2),
                        5);
        QCOMPARE(large.step(0.3) + large.drawAll(), "");

        TwinCrowd mixed(sceneOf(randomRig(dice, {}), 2), 12);
        for (int layer = 0; layer < 30; ++layer) {
            for (Player *player : {&mixed.crowd.player(5), &mixed.singles[5]})
                player->layer("walk", {.weight = 0.02});
        }
        QCOMPARE(mixed.step(0.3) + mixed.drawAll(), "");
    }

    void threadsTakeARangeEach()
    {
        Dice dice(3);
        const Scene scene = sceneOf(randomRig(dice, {.isRigged = true, .hasMachines = true}), 2);
        const auto run = [](Crowd &crowd, MemberRange members, std::vector<QuadVertex> &vertices) {
            QuadWriter writer;
            vertices.resize(4 * crowd.mostQuads() * members.count);
            for (std::uint32_t frame = 0; frame < 50; ++frame) {
                for (std::uint32_t member = members.first; member < members.first + members.count; ++member)
                    crowd.setInput(member, InputIndex{0}, (member + frame / 20) % 5 - 2.0);
                crowd.advance(0.02, members);
                writer.write(crowd, vertices, members);
            }
            vertices.resize(4 * writer.ends().back());
        };
        Crowd whole = crowdOf(scene, 300);
        Crowd split = crowdOf(scene, 300);
        std::vector<QuadVertex> all, front, back;
        run(whole, {0, 300}, all);
        std::thread other([&] { run(split, {0, 140}, front); });
        run(split, {140, 160}, back);
        other.join();
        front.insert(front.end(), back.begin(), back.end());
        QVERIFY(!all.empty() && std::ranges::equal(std::as_bytes(std::span(all)), std::as_bytes(std::span(front))));
    }

    void reloadsWithItsStateKept()
    {
        Crowd crowd = crowdOf(marchers(), 8);
        QuadWriter writer;
        std::vector<QuadVertex> vertices(4UL * 8);
        for (int frame = 0; frame < 3; ++frame) {
            crowd.advance(0.1);
            writer.write(crowd, vertices);
        }
        crowd.setScene(sceneOf(
            lettersSheet()
                + R"('nodes': [{'name': 'n', 'frame': 'C'}], 'inputs': [{'name': 'u', 'value': 0}, {'name': 'v', 'value': 0}],
            'animations': [{'name': 'a', 'duration': 2, 'tracks': [{'node': 'n', 'property': 'x', 'curve': {'formula': '100 * t'}}]}],
            'machines': [{'name': 'm', 'states': [{'name': 'a'}]}])",
            2));
        crowd.advance(0.1);
        crowd.setInput(7, InputIndex{1}, 3);
        writer.write(crowd, vertices);
        COMPARE_NEAR(vertices[4UL * 7].x, 40 - 4, 1e-5);
        QCOMPARE(vertices[4UL * 7].u, 16.F);
        QCOMPARE(crowd.player(7).input("v"), 3);
    }

    void badCallsAreNamedAndChangeNothing()
    {
        Crowd crowd = crowdOf(marchers(), 6);
        crowd.advance(0.1);
        QuadWriter writer;
        std::vector<QuadVertex> vertices(4UL * 6);
        Player stranger(marchers());
        VERIFY_MENTIONS(errorOf([&] { crowd.player(6); }), "no member 6");
        VERIFY_MENTIONS(errorOf([&] { crowd.remove(6); }), "no member 6");
        VERIFY_MENTIONS(errorOf([&] { crowd.advance(1, {7, 1}); }), "no member 7");
        VERIFY_MENTIONS(errorOf([&] { crowd.advance(NAN); }), "a step");
        VERIFY_MENTIONS(errorOf([&] { crowd.advance(-0.01); }), "backwards");
        VERIFY_MENTIONS(errorOf([&] { crowd.setPlacement(0, {.e = INFINITY}); }), "finite");
        VERIFY_MENTIONS(errorOf([&] { crowd.setInput(0, InputIndex{0}, 0); }), "is a trigger");
        VERIFY_MENTIONS(errorOf([&] { crowd.setInput(0, InputIndex{1}, 0); }), "input");
        VERIFY_MENTIONS(errorOf([&] { crowd.addPlayer(std::move(stranger)); }), "the crowd's scene");
        VERIFY_MENTIONS(errorOf([&] { writer.write(crowd, std::span(vertices).first(23)); }), "need it for 24");
        VERIFY_MENTIONS(errorOf([&] { writer.writeListed(crowd, vertices, std::array{0U, 9U}); }), "no member 9");
        crowd.advance(0.1);
        crowd.player(5).reverse();
        VERIFY_MENTIONS(errorOf([&] { crowd.advance(0.1); }), "backwards");
        QCOMPARE(crowd.size(), 6U);
        for (std::uint32_t member = 0; member < crowd.size(); ++member)
            COMPARE_NEAR(xOf(crowd.player(member)), 2, 1e-9);

        crowd.player(5).setScene(marchers());
        VERIFY_MENTIONS(errorOf([&] { writer.write(crowd, vertices); }), "another scene");
        const Player taken = std::move(crowd.player(4));
        VERIFY_MENTIONS(errorOf([&] { crowd.advance(0.1, {0, 5}); }), "moved away");
        VERIFY_MENTIONS(errorOf([&] { crowd.setInput(4, InputIndex{0}, 0); }), "moved away");
        QVERIFY(crowd.advance(1, {6, 9}).empty());
    }

    void aFrameAllocatesNothing()
    {
        Crowd crowd = crowdOf(marchers(), 200);
        QuadWriter writer;
        std::vector<QuadVertex> vertices(4UL * 200);
        crowd.advance(0.1);
        writer.write(crowd, vertices);
        const std::size_t before = allocationCount();
        for (int frame = 0; frame < 50; ++frame) {
            crowd.advance(0.1);
            writer.write(crowd, vertices);
        }
        QCOMPARE(allocationCount(), before);
    }
};

FLIPTWEEN_SUITE(CrowdTest)
#include "crowd_test.moc"
