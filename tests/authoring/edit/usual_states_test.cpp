#include "authoring/actions/usual_states.h"
#include "authoring/edit/states/machines.h"
#include "authoring/edit/states/state_warnings.h"
#include "authoring/edit/states/usual_names.h"
#include "authoring/playground/rehearsal.h"
#include "tests/authoring/projects.h"
#include "tests/runtime/states/characters.h"

using namespace fliptween;
using namespace fliptween::test;

class UsualStatesTest : public QObject {
    Q_OBJECT

    /// Each loops for half a second, as imported clips do. The x of the first is 100 plus the time, of the second 200,
    /// and so on.
    static Project packOf(const QString &names)
    {
        std::string animations;
        int base = 0;
        for (const QString &name : names.split(','))
            animations.append(animations.empty() ? "" : ", ")
                .append(clockAnimation(name.toStdString(), base += 100, 0.5, "'loop': 'loop',"));
        return projectOf("'stage': {'width': 160, 'height': 120}, 'nodes': [{'name': 'n'}], 'animations': ["
                         + animations + "]");
    }

    static Rehearsal written(const QString &names)
    {
        Project project = packOf(names);
        edit::writeUsualStates(project, *edit::likelyBody(project));
        return Rehearsal(CompiledProject(readProject(writeProject(project))));
    }

    /// Holds the keys, and tells the states that were entered.
    static QString hold(Rehearsal &rehearsal, HeldKeys keys, double seconds)
    {
        QStringList entered;
        for (int frame = 0; frame < qRound(60 * seconds); ++frame) {
            rehearsal.record(1.0 / 60, keys);
            for (const StateEvent &event : rehearsal.player().stateEvents()) {
                if (event.kind == StateEventKind::Entered)
                    entered << qText(event.state);
            }
        }
        return entered.join(' ');
    }

    static void fire(Rehearsal &rehearsal, const char *trigger)
    {
        rehearsal.act([trigger](Player &player, const Project &) { player.fire(trigger); });
    }

    /// The number of the animation that shows, from 1. Negative if it is mirrored.
    static int shown(Rehearsal &rehearsal)
    {
        return static_cast<int>(rehearsal.player().pose().node("n").world.e / 100);
    }

private Q_SLOTS:
    void readsTheNamesThatPacksUse()
    {
        using enum edit::UsualName::Action;
        QVERIFY((edit::readUsualName("hero_Idle") == edit::UsualName{Idle, {}, 0, 1}));
        QVERIFY((edit::readUsualName("WalkUpLeft") == edit::UsualName{Walk, 5}));
        QVERIFY((edit::readUsualName("RUN-NE") == edit::UsualName{Run, 7}));
        QVERIFY((edit::readUsualName("Attack 2 (32x32)") == edit::UsualName{Attack, {}, 2}));
        QVERIFY((edit::readUsualName("Take Hit") == edit::UsualName{Hurt, {}, 0, 1}));
        QVERIFY((edit::readUsualName("03-death_down") == edit::UsualName{Die, 2}));
        QVERIFY(!edit::readUsualName("island") && !edit::readUsualName("left") && !edit::readUsualName("_CrouchWalk"));
    }

    void writesAPlatformer()
    {
        Rehearsal hero = written("Idle,Walk,Run,Jump,Fall,Land,Attack1,Attack2,Hurt,Death");
        QVERIFY(edit::stateWarnings(hero.scene()).empty());
        QCOMPARE(hold(hero, {}, 0.1), "idle");
        QCOMPARE(hold(hero, {.left = true, .walk = true}, 0.3), "move");
        QCOMPARE(shown(hero), -2);
        QCOMPARE(hold(hero, {.right = true}, 0.5), ""); // Turning does not restart the cycle.
        QCOMPARE(shown(hero), 3);
        QCOMPARE(hold(hero, {.right = true, .jump = true}, 1), "jump fall move");
        hold(hero, {}, 0.5);
        QCOMPARE(hold(hero, {.up = true}, 1.5), "jump fall land idle");
        fire(hero, "attack");
        QCOMPARE(hold(hero, {}, 0.2), "attack1");
        fire(hero, "attack");
        QCOMPARE(hold(hero, {}, 1), "attack2 idle");
        fire(hero, "hit");
        QCOMPARE(hold(hero, {}, 1), "hurt idle");
        hero.act([](Player &player, const Project &) { player.setInput("dead", 1); });
        QCOMPARE(hold(hero, {.left = true}, 2), "die");
        COMPARE_NEAR(hero.player().pose().node("n").world.e, 1000.5, 1e-9);
    }

    void writesATopDownWalker()
    {
        Rehearsal walker = written("idle_down,idle_up,idle_left,walk_down,walk_up,walk_left,walk_ne");
        QVERIFY(playgroundOf(walker.scene().project()).body == Playground::Body::TopDown);
        QVERIFY(edit::stateWarnings(walker.scene()).empty());
        const auto shownAfter = [&](HeldKeys keys) {
            hold(walker, keys, 0.3);
            return shown(walker);
        };
        QCOMPARE(shownAfter({.up = true}), 5);
        QCOMPARE(shownAfter({}), 2);
        QCOMPARE(shownAfter({.right = true}), -6);
        QCOMPARE(shownAfter({}), -3);
        QCOMPARE(shownAfter({.left = true, .up = true}), -7);
        QCOMPARE(shownAfter({.down = true}), 4);
    }

    void anSBesideUAndDIsTheSide()
    {
        Rehearsal walker = written("D_Walk,U_Walk,S_Walk");
        for (const auto &[keys, animation] :
             {std::pair(HeldKeys{.down = true}, 1), {{.up = true}, 2}, {{.left = true}, -3}}) {
            hold(walker, keys, 0.3);
            QCOMPARE(shown(walker), animation);
        }
    }

    void theBodyGoesOnFeedingARenamedInput()
    {
        Project project = written("idle,run,jump").scene().project();
        edit::renameInput(project, findByName(project.inputs, "speed")->id, "pace");
        edit::renameInput(project, findByName(project.inputs, "grounded")->id, "onFloor");
        Rehearsal hero(CompiledProject(readProject(writeProject(project))));
        QCOMPARE(hold(hero, {.left = true, .jump = true}, 1), "jump run");
    }

    void makesDoWithFewAnimationsAndNamesThoseLeftOver()
    {
        Project project = packOf("Wall Jump,Jump,Run,Dance");
        QCOMPARE(edit::writeUsualStates(project, Playground::Body::Platformer), (QStringList{"Wall Jump", "Dance"}));
        Rehearsal runner((CompiledProject(project)));
        hold(runner, {}, 0.2);
        COMPARE_NEAR(xOf(runner.player()), 300, 1e-9);
        QCOMPARE(hold(runner, {.jump = true}, 1), "jump idle");
        edit::writeUsualStates(project, Playground::Body::TopDown);
        QVERIFY(project.machines.size() == 1 && edit::stateWarnings(CompiledProject(project)).empty());
        VERIFY_MENTIONS(errorOf([] {
                            Project other = packOf("a,b");
                            edit::writeUsualStates(other, {});
                        }),
                        "usual name");
    }

    void aJumpHasTheHeightThatIsSet()
    {
        Rehearsal hero = written("idle,jump");
        double top = 0;
        for (int frame = 0; frame < 60; ++frame) {
            hero.record(1.0 / 60, {.jump = true});
            top = std::min(top, hero.body().position.y);
        }
        COMPARE_NEAR(top, -hero.scene().project().playground->jump, 1e-6);
        QVERIFY(hero.body().isGrounded);
    }

    void theLastTenSecondsPlayAgainInAnEditedProject()
    {
        Rehearsal hero = written("idle,run,attack");
        hold(hero, {}, 11);
        fire(hero, "attack");
        QCOMPARE(hold(hero, {}, 1), "attack idle");
        QCOMPARE(hero.frames().size(), 600U);
        hero.seek(540 + 45);
        COMPARE_NEAR(xOf(hero.player()), 100.25, 1e-6);

        Project project = hero.scene().project();
        project.animations[2].duration = 0.9;
        hero.setScene(CompiledProject(project));
        COMPARE_NEAR(xOf(hero.player()), 300.75, 1e-6);
        QCOMPARE(hero.frames()[540 + 50].outcomes[0].state, 0U);
        // Playing on from there forgets what came after.
        hold(hero, {}, 0.05);
        QCOMPARE(hero.frames().size(), 540U + 45 + 3);
    }
};

FLIPTWEEN_SUITE(UsualStatesTest)
#include "usual_states_test.moc"
