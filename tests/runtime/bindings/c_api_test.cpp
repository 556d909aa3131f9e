#include "tests/runtime/heap.h"
#include "tests/runtime/states/characters.h"

#include <fliptween/fliptween.h>

#include <thread>

using namespace fliptween;
using namespace fliptween::test;

#define VERIFY_REFUSED(call, status, mention) \
    do { \
        QCOMPARE(call, status); \
        QVERIFY2(QString(fliptween_last_error()).contains(mention), fliptween_last_error()); \
    } while (false)

class CApiTest : public QObject {
    Q_OBJECT

    static fliptween_scene parsed(const std::string &members)
    {
        const std::string text = projectText(members, 2);
        fliptween_scene scene = 0;
        if (fliptween_scene_parse(text.data(), static_cast<uint32_t>(text.size()), &scene) != FLIPTWEEN_OK)
            throw Error(fliptween_last_error());
        return scene;
    }

    /// It has outlived its scene's handle.
    static fliptween_player playerOf(const std::string &members)
    {
        const fliptween_scene scene = parsed(members);
        fliptween_player player = 0;
        fliptween_player_create(scene, &player);
        fliptween_release(scene);
        return player;
    }

    static fliptween_player newFighter()
    {
        return playerOf(
            fighterWith("{'name': 'body', 'states': [{'name': 'slash', 'on': 'attack'}, {'name': 'idle'}]}"));
    }

    static double placeOf(fliptween_player player)
    {
        fliptween_node node{};
        return fliptween_player_node(player, "n", 0, &node, sizeof node) == FLIPTWEEN_OK ? node.x : NAN;
    }

    template<class Item, std::size_t count>
    static fliptween_buffer bufferOf(std::array<Item, count> &items)
    {
        return {items.data(), sizeof(Item), count, 0};
    }

    static std::string drawnNodes()
    {
        return lettersSheet()
               + R"('nodes': [{'name': 'n', 'frame': 'B', 'tint': '#ff0000', 'flash': 0.25, 'opacity': 0.5},
            {'name': 'same', 'frame': 'C'}, {'name': 'light', 'frame': 'A', 'blend': 'add'},
            {'name': 'disc', 'shape': {'kind': 'ellipse', 'size': [80, 80]}}])";
    }

private Q_SLOTS:
    void badHandlesAreNamed()
    {
        const fliptween_scene scene = parsed("'nodes': []");
        const fliptween_player released = newFighter();
        QCOMPARE(fliptween_release(released), FLIPTWEEN_OK);
        const fliptween_player next = newFighter();
        VERIFY_REFUSED(fliptween_player_advance(0, 1), FLIPTWEEN_BAD_HANDLE, "is 0");
        VERIFY_REFUSED(fliptween_player_advance(released, 1), FLIPTWEEN_BAD_HANDLE, "was released");
        VERIFY_REFUSED(fliptween_release(released), FLIPTWEEN_BAD_HANDLE, "was released");
        VERIFY_REFUSED(fliptween_player_advance(scene, 1), FLIPTWEEN_BAD_HANDLE, "a scene's, not a player's");
        QCOMPARE(placeOf(next), 100);
    }

    void badInputIsNamedAndChangesNothing()
    {
        const fliptween_player player = newFighter();
        fliptween_scene scene = 7;
        fliptween_event event{};
        fliptween_player_fire(player, "attack");
        fliptween_player_advance(player, 0.125);
        VERIFY_REFUSED(fliptween_scene_parse("{", 1, &scene), FLIPTWEEN_BAD_INPUT, "not valid JSON");
        VERIFY_REFUSED(fliptween_player_fire(player, nullptr), FLIPTWEEN_BAD_INPUT, "`trigger` is null");
        VERIFY_REFUSED(fliptween_player_play(player, "fly", nullptr, 0, nullptr), FLIPTWEEN_BAD_INPUT, "fly");
        VERIFY_REFUSED(fliptween_player_restore(player, "{}", 2), FLIPTWEEN_BAD_INPUT, "not a player");
        VERIFY_REFUSED(fliptween_player_poll(player, &event, sizeof(void *)), FLIPTWEEN_BAD_INPUT, "sizeof");
        QCOMPARE(fliptween_player_advance(player, NAN), FLIPTWEEN_BAD_INPUT);
        const fliptween_options later{0, 0, 0, 0, 16, 0};
        VERIFY_REFUSED(fliptween_player_play(player, "run", &later, sizeof later, nullptr), FLIPTWEEN_BAD_INPUT,
                       "flag");
        QCOMPARE(scene, 7U);
        QCOMPARE(placeOf(player), 400.125);
        QStringList story;
        while (fliptween_player_poll(player, &event, sizeof event) == FLIPTWEEN_OK)
            story << QString("%1 %2").arg(event.kind).arg(event.name);
        QCOMPARE(story.mid(story.size() - 2), QStringList({"5 slash", "0 swings"}));
    }

    void aLongMessageEndsOnAWholeCharacter()
    {
        for (const QString start : {"", "a", "aa"}) {
            fliptween_player_fire(newFighter(), qUtf8Printable(start + QString(3000, u'歩')));
            const QByteArray message = fliptween_last_error();
            QVERIFY(message.contains("歩") && message.isValidUtf8());
        }
    }

    void eachThreadHasItsOwnMessage()
    {
        fliptween_release(0);
        std::thread([] { fliptween_scene_parse(nullptr, 0, nullptr); }).join();
        QCOMPARE(QString(fliptween_last_error()), "the handle is 0");
    }

    void aLaterCallersStructIsZeroedPastOurs()
    {
        struct Later {
            fliptween_entry known;
            double added;
        };
        std::array<Later, 1> entries{{{{}, 9}}};
        fliptween_buffer buffer = bufferOf(entries);
        QCOMPARE(fliptween_scene_list(parsed(drawnNodes()), FLIPTWEEN_IMAGES, &buffer), FLIPTWEEN_OK);
        QCOMPARE(QString(entries[0].known.file), "s.png");
        QCOMPARE(entries[0].added, 0);
    }

    void aSmallBufferLearnsItsSizeAndIsNotOverrun()
    {
        const fliptween_player player = playerOf(drawnNodes());
        std::array<fliptween_vertex, 3> room{};
        room[2].x = 77;
        fliptween_buffer vertices{room.data(), sizeof room[0], 2, 0};
        fliptween_buffer batches{nullptr, sizeof(fliptween_batch), 0, 0};
        VERIFY_REFUSED(fliptween_player_draw(player, nullptr, &vertices, &batches), FLIPTWEEN_TOO_SMALL, "room for");
        // A radius of 40 is within 0.05 of a polygon of 63 sides, and not of one of 62.
        QCOMPARE(vertices.count, 3U * 6 + 63 * 3);
        QCOMPARE(batches.count, 3U);
        QCOMPARE(room[2].x, 77);
    }

    void trianglesComeInBatchesByImageAndBlend()
    {
        std::array<fliptween_vertex, 400> room{};
        std::array<fliptween_batch, 3> runs{};
        fliptween_buffer vertices = bufferOf(room);
        fliptween_buffer batches = bufferOf(runs);
        const fliptween_matrix placement{2, 0, 0, -1, 100, 0};
        QCOMPARE(fliptween_player_draw(playerOf(drawnNodes()), &placement, &vertices, &batches), FLIPTWEEN_OK);
        QStringList told;
        for (const fliptween_batch &run : runs)
            told << QString("from %1, image %2, blend %3").arg(run.first).arg(run.image).arg(run.blend);
        QCOMPARE(told,
                 QStringList({"from 0, image 0, blend 0", "from 12, image 0, blend 1", "from 18, image -1, blend 0"}));
        const fliptween_vertex &corner = room[2];
        QCOMPARE(QList<float>({corner.x, corner.y, corner.u, corner.v}), QList<float>({108, -4, 16, 8}));
        QCOMPARE(QList<float>(corner.color, corner.color + 4), QList<float>({0.75, 0, 0, 0.5}));
        QCOMPARE(QList<float>(corner.flash, corner.flash + 3), QList<float>(3, 0.25));
    }

    void aSavedOrCopiedPlayerGoesOnAlike()
    {
        const std::array players{newFighter(), newFighter(), newFighter()};
        fliptween_player_fire(players[0], "attack");
        fliptween_player_advance(players[0], 0.125);
        std::array<char, 8000> text{};
        fliptween_buffer bytes = bufferOf(text);
        QCOMPARE(fliptween_player_save(players[0], &bytes), FLIPTWEEN_OK);
        QCOMPARE(fliptween_player_restore(players[1], text.data(), bytes.count), FLIPTWEEN_OK);
        QCOMPARE(fliptween_player_copy(players[2], players[0]), FLIPTWEEN_OK);
        for (const fliptween_player player : players) {
            fliptween_player_advance(player, 0.125);
            QCOMPARE(placeOf(player), 400.25);
        }
    }

    void aPlayCanBeSoughtPausedAndAskedAbout()
    {
        const fliptween_player player = newFighter();
        const fliptween_options options{.fade = 0,
                                        .weight = 9,
                                        .speed = 2,
                                        .start = 9,
                                        .given = FLIPTWEEN_HAS_FADE | FLIPTWEEN_HAS_SPEED,
                                        .reserved = 0};
        fliptween_play play = 0;
        fliptween_player_play(player, "walk", &options, sizeof options, &play);
        fliptween_play_seek(player, play, 0.25);
        fliptween_player_advance(player, 0.125);
        fliptween_play_set_speed(player, play, 1);
        fliptween_player_advance(player, 0.125);
        fliptween_player_set_paused(player, 1);
        fliptween_player_advance(player, 0.125);
        fliptween_play_info info{};
        fliptween_player_info whole{};
        fliptween_play_get(player, play, &info, sizeof info);
        fliptween_player_get(player, &whole, sizeof whole);
        QCOMPARE(QString(info.animation), "walk");
        QCOMPARE(QList({info.time, info.weight}), QList({0.625, 1.0}));
        QVERIFY(whole.current == play && whole.paused);
    }

    void aFrameAllocatesNothing()
    {
        const fliptween_player player = playerOf(drawnNodes());
        std::array<fliptween_vertex, 400> room{};
        std::array<fliptween_batch, 3> runs{};
        fliptween_buffer vertices = bufferOf(room);
        fliptween_buffer batches = bufferOf(runs);
        fliptween_event event{};
        const auto frame = [&] {
            fliptween_player_advance(player, 0.1);
            fliptween_player_poll(player, &event, sizeof event);
            return fliptween_player_draw(player, nullptr, &vertices, &batches);
        };
        QCOMPARE(frame(), FLIPTWEEN_OK);
        const std::size_t before = allocationCount();
        frame();
        QCOMPARE(allocationCount(), before);
    }

    void aCrowdAdvancesAndDrawsItsPlayers()
    {
        const fliptween_scene scene = parsed(lettersSheet() + R"('inputs': [{'name': 'v', 'value': 0}],
            'nodes': [{'name': 'n', 'frame': 'B'}, {'name': 'disc', 'blend': 'add', 'shape': {'kind': 'ellipse', 'size': [2, 2]}}],
            'animations': [{'name': 'idle', 'duration': 1}, {'name': 'go', 'duration': 9, 'events': [{'time': 0.25, 'name': 'step'}],
                            'tracks': [{'node': 'n', 'property': 'x', 'curve': {'formula': '10 * t'}}]}],
            'machines': [{'name': 'm', 'states': [{'name': 'go', 'when': 'v > 0', 'fade': 0}, {'name': 'idle'}]}])");
        fliptween_crowd crowd = 0;
        QCOMPARE(fliptween_crowd_create(scene, &crowd), FLIPTWEEN_OK);
        std::array<fliptween_player, 5> players{};
        for (fliptween_player &player : players) {
            fliptween_player_create(scene, &player);
            QCOMPARE(fliptween_crowd_add(crowd, player, nullptr), FLIPTWEEN_OK);
        }
        fliptween_release(players[0]);
        const fliptween_matrix lower{1, 0, 0, 1, 0, 100};
        QCOMPARE(fliptween_crowd_place(crowd, 4, 1, &lower), FLIPTWEEN_OK);
        QCOMPARE(fliptween_crowd_set_input(crowd, 3, 2, "v", std::array{0.0, 1.0}.data()), FLIPTWEEN_OK);
        std::array<uint32_t, 5> indexes{};
        fliptween_buffer eventful = bufferOf(indexes);
        for (int frame = 0; frame < 3; ++frame)
            QCOMPARE(fliptween_crowd_advance(crowd, 0, 5, 0.1, &eventful), FLIPTWEEN_OK);
        QCOMPARE(std::pair(eventful.count, indexes[0]), std::pair(1U, 4U));
        fliptween_event event{};
        QCOMPARE(fliptween_player_poll(players[3], &event, sizeof event), FLIPTWEEN_EMPTY);
        QCOMPARE(fliptween_player_poll(players[4], &event, sizeof event), FLIPTWEEN_OK);
        QCOMPARE(event.name, "step");

        std::array<fliptween_quad, 10> drawn{};
        std::array<fliptween_quad_batch, 10> runs{};
        fliptween_buffer quads = bufferOf(drawn);
        fliptween_buffer batches = bufferOf(runs);
        QCOMPARE(fliptween_crowd_draw(crowd, 0, 5, nullptr, &quads, &batches, indexes.data()), FLIPTWEEN_OK);
        QCOMPARE(indexes, (std::array{2U, 4U, 6U, 8U, 10U}));
        QCOMPARE(drawn[8].corners[2].x, 3.F + 4);
        QCOMPARE(drawn[8].corners[2].y, 100.F + 4);
        QVERIFY(runs[9].first == 9 && runs[9].kind == FLIPTWEEN_ELLIPSE && runs[9].blend == FLIPTWEEN_ADD);
        QCOMPARE(fliptween_crowd_draw(crowd, 0, 1, std::array{4U}.data(), &quads, &batches, nullptr), FLIPTWEEN_OK);
        QVERIFY(quads.count == 2 && drawn[0].corners[2].y == 104);

        quads.capacity = eventful.capacity = 3;
        VERIFY_REFUSED(fliptween_crowd_draw(crowd, 0, 5, nullptr, &quads, &batches, nullptr), FLIPTWEEN_TOO_SMALL,
                       "`quads`");
        QCOMPARE(quads.count, 10U);
        VERIFY_REFUSED(fliptween_crowd_advance(crowd, 0, 5, 1, &eventful), FLIPTWEEN_TOO_SMALL, "`members`");
        VERIFY_REFUSED(fliptween_crowd_advance(crowd, 3, 3, 1, nullptr), FLIPTWEEN_BAD_INPUT, "a crowd of 5");
        VERIFY_REFUSED(fliptween_crowd_add(crowd, players[1], nullptr), FLIPTWEEN_BAD_INPUT, "already");
        VERIFY_REFUSED(fliptween_crowd_add(crowd, newFighter(), nullptr), FLIPTWEEN_BAD_INPUT, "the crowd's scene");
        VERIFY_REFUSED(fliptween_player_set_scene(players[1], scene), FLIPTWEEN_BAD_INPUT, "its crowd's scene");
        VERIFY_REFUSED(fliptween_player_copy(players[1], newFighter()), FLIPTWEEN_BAD_INPUT, "its crowd's scene");

        // The last member takes the place of the second, and then outlives the crowd's handle.
        QCOMPARE(fliptween_crowd_remove(crowd, 1), FLIPTWEEN_OK);
        QCOMPARE(fliptween_crowd_advance(crowd, 1, 1, 0.1, nullptr), FLIPTWEEN_OK);
        QCOMPARE(fliptween_player_set_scene(players[1], scene), FLIPTWEEN_OK);
        fliptween_release(crowd);
        COMPARE_NEAR(placeOf(players[4]), 4, 1e-9);
    }

    void curvesAndSpringsFollowTheirFormulas()
    {
        fliptween_curve ease = 0;
        fliptween_curve shared = 0;
        fliptween_curve_ease("easeInQuad", &ease);
        fliptween_curve_shared(parsed("'curves': [{'name': 'c', 'formula': '3 * t'}]"), "c", &shared);
        std::array values{0.5, 2.0};
        fliptween_curve_sample(ease, values.data(), values.data(), 2);
        fliptween_curve_sample(shared, values.data(), values.data(), 2);
        QCOMPARE(values, (std::array{0.75, 3.0}));

        fliptween_spring spring = 0;
        VERIFY_REFUSED(fliptween_spring_create(1, 2, 0, &spring), FLIPTWEEN_BAD_INPUT, "bounce");
        fliptween_spring_create(2 * std::numbers::pi, 0, 0, &spring);
        VERIFY_REFUSED(fliptween_spring_advance(spring, 1e308, 1, nullptr, nullptr), FLIPTWEEN_BAD_INPUT, "1e15");
        double value = 0;
        double velocity = 0;
        for (const double seconds : {0.3, 0.7})
            fliptween_spring_advance(spring, 1, seconds, &value, &velocity);
        COMPARE_NEAR(value, 1 - 2 / std::numbers::e, 1e-12); // Critically damped: 1 - (1 + t) / e^t.
        COMPARE_NEAR(velocity, 1 / std::numbers::e, 1e-12);
    }
};

FLIPTWEEN_SUITE(CApiTest)
#include "c_api_test.moc"
