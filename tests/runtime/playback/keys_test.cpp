#include "tests/runtime/scenes.h"

using namespace fliptween;
using namespace fliptween::test;

namespace {

void compareReferenceField(const QString &field, const NodePose &node, const QJsonValue &expected, double tolerance)
{
    const std::map<QString, double> numbers{{"n.x", node.x},
                                            {"n.y", node.y},
                                            {"n.rotation", node.rotation},
                                            {"n.scaleX", node.scaleX},
                                            {"n.scaleY", node.scaleY}};
    if (field == "n.frame") {
        QCOMPARE(qText(node.frame), expected.toString());
    } else if (field == "n.world") {
        const std::array matrix{node.world.a, node.world.b, node.world.c, node.world.d, node.world.e, node.world.f};
        for (std::size_t i = 0; i < matrix.size(); ++i)
            COMPARE_NEAR(matrix.at(i), numbersOf(expected).at(i), tolerance);
    } else {
        COMPARE_NEAR(numbers.at(field), expected.toDouble(), tolerance);
    }
}

} // namespace

class KeysTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void matchesBlender_data() { addReferenceRows("keyframes"); }
    void matchesBlender()
    {
        QFETCH(QJsonObject, reference);
        QFETCH(double, tolerance);
        const NamedCurve curve =
            curveOf("'keys': " + QJsonDocument(reference["keys"].toArray()).toJson().toStdString());
        const auto times = numbersOf(reference["t"]);
        const auto values = numbersOf(reference["value"]);
        for (std::size_t i = 0; i < times.size(); ++i)
            COMPARE_NEAR(curve(times[i]), values[i], tolerance);
    }

    /// Whole projects, which also cover clips, following and events.
    void matchesWorkedExamples_data() { addReferenceRows("behaviour"); }
    void matchesWorkedExamples()
    {
        QFETCH(QJsonObject, reference);
        QFETCH(double, tolerance);
        const Scene scene = Scene::parse(QJsonDocument(reference["project"].toObject()).toJson().toStdString());
        const bool steps = reference.contains("steps");
        const auto times = numbersOf(reference[steps ? "steps" : "at"]);
        const QJsonObject expect = reference["expect"].toObject();
        Player player(scene);
        const PlayId play = player.play("a");
        for (std::size_t i = 0; i < times.size(); ++i) {
            const QString events = stepText(player, steps ? times[i] : 0).remove("finished:a").trimmed();
            const NodePose node = steps ? player.pose().node("n") : nodeAt(scene, times[i]);
            for (const QString &field : expect.keys()) {
                const QJsonValue expected = expect[field][static_cast<qsizetype>(i)];
                if (field == "events")
                    QCOMPARE(events, expected.toVariant().toStringList().join(' '));
                else if (field == "finished")
                    QCOMPARE(player.isFinished(play), expected.toBool());
                else
                    compareReferenceField(field, node, expected, tolerance);
            }
        }
    }

    void extrapolatesBeforeTheFirstKey()
    {
        for (const auto &row :
             {std::pair("hold", 10.0), {"loop", 25}, {"pingpong", 15}, {"offset", 5}, {"linear", 5}}) {
            const NamedCurve curve = curveOf("'before': '" + std::string(row.first) + R"(', 'keys': [
            {'time': 1, 'value': 10, 'ease': 'linear'}, {'time': 3, 'value': 30}])");
            COMPARE_NEAR(curve(0.5), row.second, 1e-12);
            QCOMPARE(curve(9), 30.0);
        }
    }

    void leavesAlongTheEndTangent()
    {
        const auto beyond = [](const std::string &first, const std::string &last) {
            return curveOf("'after': 'linear', 'keys': [{'time': 0, 'value': 0" + first + "}, {'time': 2, 'value': 4"
                           + last + "}]")(3);
        };
        COMPARE_NEAR(beyond("", ""), 4, 1e-12);
        COMPARE_NEAR(beyond("", ", 'in': [-0.5, 1]"), 2, 1e-12);
        COMPARE_NEAR(beyond(", 'ease': 'easeInQuad'", ""), 8, 1e-6);
        COMPARE_NEAR(beyond(", 'ease': 'hold'", ""), 4, 1e-12);
        COMPARE_NEAR(beyond(", 'ease': 'easeInCirc'", ""), 4, 1e-12); // Vertical counts as flat.
    }

    void automaticHandlesNeverOvershoot()
    {
        const NamedCurve curve = curveOf(R"('keys': [{'time': 0, 'value': 0}, {'time': 0.1, 'value': 9},
        {'time': 2, 'value': 10}, {'time': 2.1, 'value': 10}, {'time': 3, 'value': 50}])");
        for (int i = 0; i < 300; ++i)
            QVERIFY(curve(i * 0.01) <= curve((i + 1) * 0.01));
        QCOMPARE(curve(2.05), 10.0);
    }

    void handlesBendBetweenEqualValues()
    {
        const NamedCurve curve =
            curveOf("'keys': [{'time': 0, 'value': 1, 'out': [1, 4]}, {'time': 3, 'value': 1, 'in': [-1, 4]}]");
        COMPARE_NEAR(curve(1.5), 4, 1e-12);
    }

    void keysAreSortedAndOneIsEnough()
    {
        COMPARE_NEAR(curveOf("'keys': [{'time': 2, 'value': 8}, {'time': 0, 'value': 0, 'ease': 'linear'}]")(0.5), 2,
                     1e-12);
        QCOMPARE(curveOf("'after': 'offset', 'keys': [{'time': 2, 'value': 8}]")(5), 8.0);
    }

    void alternateCountsCyclesOfKeys()
    {
        const auto scene = [](const std::string &after) {
            return sceneOf(
                oneTrack("'property': 'x', 'alternate': true, 'offset': 100, 'curve': {'after': '" + after
                         + "', 'keys': [{'time': 0, 'value': 0, 'ease': 'linear'}, {'time': 1, 'value': 4}]}"));
        };
        for (const auto &row : {std::pair(0.25, 101.0), {1, 104}, {1.25, 99}, {2.25, 101}})
            COMPARE_NEAR(nodeAt(scene("loop"), row.first).x, row.second, 1e-12);
        for (const auto &row : {std::pair(1.25, 103.0), {2.25, 99}, {3.25, 97}, {4.25, 101}})
            COMPARE_NEAR(nodeAt(scene("pingpong"), row.first).x, row.second, 1e-12);
    }

    void switchesHoldOrFollowANumber()
    {
        const Scene keyed = sceneOf(oneTrack(R"('property': 'visible', 'curve': {'keys': [
        {'time': 0, 'value': true, 'ease': 'linear'}, {'time': 1, 'value': false}]})"));
        QVERIFY(nodeAt(keyed, 0.99).visible);
        QVERIFY(!nodeAt(keyed, 1).visible);
        const Scene driven = sceneOf(oneTrack("'property': 'flipX', 'curve': {'formula': 't'}"));
        QCOMPARE(nodeAt(driven, 0.49).scaleX, 1.0);
        QCOMPARE(nodeAt(driven, 0.5).scaleX, -1.0);
    }

    void theLastKeyEndsAnAnimation()
    {
        const std::string track =
            "'property': 'x', 'speed': 2, 'delay': 1, 'curve': {'keys': [{'time': 3, 'value': 0}]}";
        QCOMPARE(sceneOf(oneTrack(track, "'loop': 'loop'")).duration("a"), 2.5);
        QCOMPARE(sceneOf(oneTrack("'property': 'x', 'curve': {'formula': 't'}", "'loop': 'loop'")).duration("a"), 0.0);
    }
};

FLIPTWEEN_SUITE(KeysTest)
#include "keys_test.moc"
