#include "tests/runtime/heap.h"
#include "tests/runtime/states/random_rigs.h"

using namespace fliptween;
using namespace fliptween::test;

class BlocksTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    /// One node with copies has the whole scene posed a node at a time, with no vectors across its tracks.
    void blocksOfNodesGiveWhatOneNodeAtATimeDoes()
    {
        for (int seed = 0; seed < 24; ++seed) {
            const RigFeatures features{seed % 2 == 1, seed % 4 > 1, false, seed % 3 == 0, seed < 20 ? 7 : 70};
            Dice dice(seed);
            Dice same(seed);
            const Scene scene = sceneOf(randomRig(dice, features), 2);
            Player together(scene);
            Player apart(sceneOf(randomRig(same, features, ", {'name': 'more', 'copies': {'count': 2}}"), 2));
            for (int frame = 0; frame < 60; ++frame) {
                const auto call = randomCall(dice, scene);
                for (Player *player : {&together, &apart}) {
                    call(*player);
                    player->advance(0.037);
                }
                const Pose &own = together.pose();
                const Pose &other = apart.pose();
                for (const std::string &node : scene.nodes()) {
                    QVERIFY2(own.node(node) == other.node(node), qPrintable(QString("seed %1").arg(seed)));
                    QCOMPARE(own.details(node).drawOrder, other.details(node).drawOrder);
                    QCOMPARE(own.details(node).greatestFlash, other.details(node).greatestFlash);
                    QVERIFY(own.details(node).inheritedTint == other.details(node).inheritedTint);
                }
            }
        }
    }

    void aMixOfVeryManyPlaysIsTheirSum()
    {
        Player player(sceneOf(R"('nodes': [{'name': 'n'}, {'name': 'b'}, {'name': 'c'}], 'animations': [{'name': 'a',
            'duration': 9, 'tracks': [{'node': 'n', 'property': 'x', 'curve': {'formula': '1 + t'}}]}])"));
        for (int i = 0; i < 100; ++i)
            player.layer("a", {.fade = 0, .weight = 0.5, .start = i * 0.01});
        COMPARE_NEAR(xOf(player), 0.5 * (100 + 49.5), 1e-9);
    }

    void aPlayerTakesTwoKilobytesAndAQuarterOfOneForEachNode()
    {
        for (const int nodes : {1, 3, 18, 100}) {
            for (const bool hasMachine : {false, true}) {
                std::string members =
                    R"('animations': [{'name': 'a', 'duration': 1, 'events': [{'time': 0, 'name': 'e'}]}],
                    'inputs': [{'name': 'v', 'value': 0}], 'nodes': [{'name': 'n'})";
                for (int i = 1; i < nodes; ++i)
                    members += ", {'name': 'n" + std::to_string(i) + "'}";
                members += hasMachine ? "], 'machines': [{'name': 'm', 'states': [{'name': 'a'}]}]" : "]";
                const Scene scene = sceneOf(members, 2);
                const std::ptrdiff_t before = bytesHeld();
                Player player(scene);
                player.play("a");
                player.advance(0.1);
                player.pose();
                QCOMPARE_LE(bytesHeld() - before, 2048 + 256 * nodes);
            }
        }
        for (const int copies : {2, 40, 300, 5000}) {
            const Scene scene =
                sceneOf("'nodes': [{'name': 'n', 'copies': {'count': " + std::to_string(copies) + "}}]");
            const std::ptrdiff_t before = bytesHeld();
            const Player player(scene);
            QCOMPARE_LE(bytesHeld() - before, 2048 + 256 * copies);
        }
    }
};

FLIPTWEEN_SUITE(BlocksTest)
#include "blocks_test.moc"
