#include "authoring/edit/clipboard/paste.h"
#include "authoring/edit/rig/pivots.h"
#include "authoring/edit/rig/reaching.h"
#include "authoring/edit/rig/restacking.h"
#include "authoring/edit/rig/swinging.h"
#include "authoring/edit/scene/arrange.h"
#include "authoring/edit/scene/nodes.h"
#include "fliptween/draw_list.h"
#include "runtime/model/format_version.h"
#include "tests/authoring/projects.h"
#include "tests/support/dice.h"
#include "tests/support/suite.h"

using namespace fliptween;
using namespace fliptween::test;

class RiggingTest : public QObject {
    Q_OBJECT

    /// A body with a bent leg, an arm behind it and one in front, and a tail. `kick` turns the thigh.
    struct Puppet {
        Project project = projectOf(R"('nodes': [{'name': 'root'},
            {'name': 'far', 'parent': 'body', 'y': -8, 'shape': {'kind': 'rectangle', 'size': [4, 14], 'pivot': [2, 0]}},
            {'name': 'tail', 'parent': 'body', 'x': -6, 'shape': {'kind': 'rectangle', 'size': [12, 3], 'pivot': [12, 1.5]}},
            {'name': 'tuft', 'parent': 'tail', 'x': -12, 'shape': {'kind': 'rectangle', 'size': [6, 3], 'pivot': [6, 1.5]}},
            {'name': 'body', 'parent': 'root', 'y': -40, 'rotation': 10, 'shape': {'kind': 'rectangle', 'size': [14, 20]}},
            {'name': 'thigh', 'parent': 'body', 'y': 9, 'rotation': 15, 'shape': {'kind': 'rectangle', 'size': [4, 15], 'pivot': [2, 0]}},
            {'name': 'shin', 'parent': 'thigh', 'y': 15, 'rotation': -40, 'shape': {'kind': 'rectangle', 'size': [4, 15], 'pivot': [2, 0]}},
            {'name': 'foot', 'parent': 'shin', 'y': 15, 'rotation': 15, 'shape': {'kind': 'rectangle', 'size': [9, 3], 'pivot': [2, 1]}},
            {'name': 'arm', 'parent': 'body', 'y': -8, 'shape': {'kind': 'rectangle', 'size': [4, 8], 'pivot': [2, 0]}},
            {'name': 'hand', 'parent': 'arm', 'y': 8, 'shape': {'kind': 'rectangle', 'size': [3, 6], 'pivot': [1.5, 0]}}],
            'animations': [{'name': 'a', 'duration': 1, 'loop': 'loop'},
                {'name': 'kick', 'duration': 1, 'tracks': [{'node': 'thigh', 'property': 'rotation', 'curve': {'formula': '-60 * t'}}]}])");

        Node &node(const char *name) { return *findByName(project.nodes, name); }
        edit::Moment at(const char *name, const char *animation = "", double time = 0)
        {
            const Animation *found = findByName(project.animations, animation);
            return {found ? found->id : AnimationId{}, node(name).id, time};
        }
        /// The names and the corners of all that is drawn, from the back.
        QString picture(const char *animation = "a", double time = 0, bool hasCorners = true) const
        {
            Pose pose(checkedScene(project));
            pose.sample(animation, time);
            DrawList list;
            list.build(pose);
            QStringList words;
            for (const DrawItem &item : list.items()) {
                words << qText(item.node);
                for (const Vec2 corner :
                     hasCorners ? std::vector<Vec2>{{}, item.size, {0, item.size.y}} : std::vector<Vec2>())
                    words << QString("%1,%2")
                                 .arg(qRound(item.transform.map(corner).x * 997))
                                 .arg(qRound(item.transform.map(corner).y * 997));
            }
            return words.join(' ');
        }
        QString stack(double time = 0) const { return picture("a", time, false); }
        Matrix world(const char *name) const { return Pose(checkedScene(project)).node(name).world; }
    };

private Q_SLOTS:
    void parentingChangesNeitherThePictureNorWhatIsInFront()
    {
        Puppet puppet;
        puppet.node("arm").rest[Property::Order] = -3;
        puppet.node("thigh").rest[Property::Stretch] = 1.5;
        puppet.node("tail").rest.isOn(Property::FlipX) = true;
        const QString before = puppet.picture();
        Dice dice(3);
        for (int i = 0; i < 40; ++i) {
            const NodeId child = dice.from(puppet.project.nodes).id;
            const NodeId parent = dice.from(puppet.project.nodes).id;
            errorOf([&] { edit::placeNode(puppet.project, child, parent, edit::Placement::Inside); });
            QCOMPARE(puppet.picture(), before);
        }
    }

    void aPivotMovesAloneEvenInALimbThatReaches()
    {
        Puppet puppet;
        const QString before = puppet.picture();
        edit::addReach(puppet.project, puppet.at("foot"));
        edit::addSwing(puppet.project, puppet.node("tail").id);
        for (const char *name : {"body", "thigh", "shin", "foot", "tail", "root"}) {
            const Vec2 wanted = puppet.world(name).map({7, 1});
            edit::movePivot(puppet.project, puppet.node(name).id, {7, 1});
            COMPARE_NEAR(puppet.world(name).e, wanted.x, 1e-6);
            QCOMPARE(puppet.picture(), before);
        }
    }

    void reachChangesNoPoseAndThenPlantsTheFoot()
    {
        Puppet puppet;
        const QString rest = puppet.picture();
        const QString kick = puppet.picture("kick", 0.5);
        const Matrix foot = puppet.world("foot");
        const edit::AddedReach added = edit::addReach(puppet.project, puppet.at("foot"));
        QCOMPARE(puppet.node("foot target").parent, puppet.node("root").id);
        QCOMPARE(puppet.node("shin").reach.value().bend, Bend::CounterClockwise);
        QCOMPARE(added.turnedOffIn, std::vector<std::string>{"kick"});
        QCOMPARE(puppet.picture(), rest);
        QCOMPARE(puppet.picture("kick", 0.5), kick);

        puppet.node("body").rest[Property::Y] += 9;
        puppet.node("body").rest[Property::Rotation] = -20;
        for (const Vec2 point : {Vec2{}, Vec2{7, 0}})
            COMPARE_POINT(puppet.world("foot").map(point), foot.map(point).x, foot.map(point).y);

        edit::removeReach(puppet.project, puppet.node("shin").id);
        QCOMPARE(namesText(puppet.project.nodes), namesText(Puppet().project.nodes));
        QCOMPARE(puppet.project.animations.back().tracks.size(), 1U);
    }

    void reachInAnAnimationKeepsThePoseAtThePlayhead()
    {
        Puppet puppet;
        const QString shown = puppet.picture("kick", 0.5);
        edit::addReach(puppet.project, puppet.at("foot", "kick", 0.5));
        QCOMPARE(puppet.picture("kick", 0.5), shown);
        QCOMPARE(puppet.picture(), Puppet().picture());
    }

    void aLimbOfTwoPartsReachesWithItsFarEnd()
    {
        Puppet puppet;
        edit::addReach(puppet.project, puppet.at("hand"));
        const Reach reach = puppet.node("hand").reach.value();
        QCOMPARE(reach.bones, 2);
        QCOMPARE(reach.tip, (Vec2{0, 6}));
        edit::addReach(puppet.project, puppet.at("far"));
        QCOMPARE(puppet.node("far").reach.value().bones, 1);
    }

    void aCopiedLimbHasItsOwnTargetAndADeletedTargetFreesIt()
    {
        Puppet puppet;
        edit::addReach(puppet.project, puppet.at("foot"));
        edit::duplicateNode(puppet.project, puppet.node("thigh").id);
        QCOMPARE(puppet.node("shin-2").reach.value().target, puppet.node("foot target-2").id);
        edit::paste(puppet.project, edit::copyNodes(puppet.project, {}, {puppet.node("thigh").id}), {});
        QCOMPARE(puppet.node("foot-3").reach.value().target, puppet.node("foot aim-3").id);
        const auto kneeOf = [&](const char *shin) { return Pose(checkedScene(puppet.project)).node(shin).rotation; };
        COMPARE_NEAR(kneeOf("shin-3"), kneeOf("shin"), 1e-4);
        VERIFY_MENTIONS(errorOf([&] { edit::groupNodes(puppet.project, {puppet.node("shin").id}); }),
                        "no group can go between");
        QVERIFY(edit::removeParts(puppet.project, {puppet.node("thigh-2").id, puppet.node("thigh-3").id}).empty());
        QVERIFY(!namesText(puppet.project.nodes).contains('-'));
        QCOMPARE(edit::removeParts(puppet.project, {puppet.node("foot target").id}),
                 (std::vector<std::string>{"shin", "foot"}));
        QVERIFY(!puppet.node("shin").reach && !puppet.node("foot").reach);
        checkedScene(puppet.project);
    }

    void anArmPassesBehindTheBodyAndComesBack()
    {
        Puppet puppet;
        const QString front = "far tail tuft body thigh shin foot arm hand";
        const Node *passed =
            findById(puppet.project.nodes,
                     edit::restack(puppet.project, puppet.at("arm", "a", 0.3), edit::Restacking::Back).passed);
        QCOMPARE(passed->name, "body");
        for (int presses = 0; presses < 4 && puppet.stack(0.7) != front; ++presses)
            edit::restack(puppet.project, puppet.at("arm", "a", 0.7), edit::Restacking::Forward);
        for (const double time : {0.0, 0.29, 0.7, 0.99})
            QCOMPARE(puppet.stack(time), front);
        for (const double time : {0.3, 0.69})
            QCOMPARE(puppet.stack(time), "far tail tuft arm hand body thigh shin foot");
        QCOMPARE(puppet.picture("kick", 0, false), front);
    }

    void atRestItIsTheListThatChanges()
    {
        Puppet puppet;
        edit::restack(puppet.project, puppet.at("arm"), edit::Restacking::Back);
        QCOMPARE(puppet.stack(), "far tail tuft arm hand body thigh shin foot");
        edit::restack(puppet.project, puppet.at("tail"), edit::Restacking::Forward);
        QCOMPARE(puppet.stack(), "far arm hand body tail tuft thigh shin foot");
        QCOMPARE(neededVersion(puppet.project).version, 1);
        VERIFY_MENTIONS(errorOf([&] { edit::restack(puppet.project, puppet.at("far"), edit::Restacking::Back); }),
                        "at the back already");
    }

    void anEditSolvesSwingsAsAFreshLoadDoes()
    {
        Puppet puppet;
        QCOMPARE(edit::addSwing(puppet.project, puppet.node("tail").id), 2U);
        puppet.project.animations.back().tracks.front().node = puppet.node("body").id;
        const CompiledProject earlier(puppet.project);
        puppet.node("tail").swing->method.kind = TimedSpring{0.9, 0};
        const auto angleIn = [](const CompiledProject &scene) {
            Pose pose(scene.scene());
            pose.sample("kick", 0.5);
            return pose.node("tuft").rotation;
        };
        QCOMPARE(angleIn(CompiledProject(puppet.project, earlier)), angleIn(CompiledProject(puppet.project)));
        QVERIFY(std::abs(angleIn(CompiledProject(puppet.project)) - angleIn(earlier)) > 1);
    }
};

FLIPTWEEN_SUITE(RiggingTest)
#include "rigging_test.moc"
