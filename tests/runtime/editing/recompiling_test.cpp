#include "runtime/editing/compiled_project.h"
#include "runtime/editing/earlier_compilation.h"
#include "runtime/model/validate.h"
#include "tests/runtime/editing/random_changes.h"

#include <functional>
#include <set>

namespace fliptween::test::recompiling {

using namespace random_changes;

bool posesAlike(const CompiledProject &a, const CompiledProject &b, std::size_t animation)
{
    Pose first(a.scene());
    Pose second(b.scene());
    return std::ranges::all_of(std::array{0.013, 0.07, 0.16, 0.29}, [&](double time) {
        first.sampleByIndex(static_cast<AnimationIndex>(animation), time);
        second.sampleByIndex(static_cast<AnimationIndex>(animation), time);
        return std::ranges::equal(instancesOf(first), instancesOf(second), [](const auto &x, const auto &y) {
            return x.pose.world == y.pose.world && x.pose.tint == y.pose.tint && x.pose.frame == y.pose.frame
                   && x.opacity == y.opacity && x.shown == y.shown;
        });
    });
}

/// Bit for bit.
bool playsAlike(const CompiledProject &a, const CompiledProject &b, std::size_t animation)
{
    const auto isSameCue = [](const Cue &p, const Cue &q) {
        return p.time == q.time && p.name == q.name && p.node == q.node;
    };
    const auto isSameSwing = [](const CopySwing &p, const CopySwing &q) {
        return p.lag == q.lag && p.angles->times == q.angles->times && p.angles->degrees == q.angles->degrees;
    };
    const CompiledAnimation &x = a.animations()[animation];
    const CompiledAnimation &y = b.animations()[animation];
    return x.duration == y.duration && x.loop == y.loop && x.fade == y.fade && x.next == y.next
           && std::ranges::equal(x.cues, y.cues, isSameCue) && std::ranges::equal(x.swings, y.swings, isSameSwing)
           && posesAlike(a, b, animation);
}

bool playsAlike(const CompiledProject &a, const CompiledProject &b)
{
    for (std::size_t i = 0; i < a.animations().size(); ++i) {
        if (!playsAlike(a, b, i))
            return false;
    }
    return true;
}

std::string textOf(const std::vector<Problem> &problems)
{
    return problems.empty() ? std::string() : ProjectError(problems).what();
}

/// A project, and the one that a change made of it.
struct Step {
    Project before;
    Project after;
    const char *change;
    QString where;
};

/// Each kind of change once, in a seeded order. Each starts from the last valid project.
std::vector<Step> randomSteps(int seed)
{
    Dice dice(seed);
    std::vector<Step> steps;
    Project project = smallRig();
    for (std::vector<NamedChange> left = allChanges(); !left.empty();) {
        std::swap(left[dice.below(left.size())], left.back());
        const auto [name, change] = left.back();
        left.pop_back();
        Project next = project;
        if (next.animations.empty())
            break;
        try {
            change({next, dice});
        } catch (const Error &) {
            continue;
        }
        steps.push_back({project, next, name, QString("seed %1, step %2, %3").arg(seed).arg(steps.size()).arg(name)});
        if (validate(next).empty())
            project = std::move(next);
    }
    return steps;
}

std::vector<Step> validSteps(int seed)
{
    std::vector<Step> steps = randomSteps(seed);
    std::erase_if(steps, [](const Step &step) { return !validate(step.after).empty(); });
    return steps;
}

int seedCount(int usual)
{
    return std::max(usual, qEnvironmentVariableIntValue("FLIPTWEEN_SEEDS"));
}

/// The swings of the small rig that a change has solved again, such as "walk:tail hit:tail".
QString solvedAgainAfter(const std::function<void(Project &)> &change)
{
    static const CompiledProject earlier(smallRig());
    std::set<const SwingAngles *> known;
    for (const CompiledAnimation &animation : earlier.animations()) {
        for (const CopySwing &swing : animation.swings)
            known.insert(swing.angles.get());
    }
    Project project = earlier.project();
    change(project);
    const CompiledProject later(project, earlier);
    QStringList names;
    for (std::size_t a = 0; a < project.animations.size(); ++a) {
        for (std::size_t n = 0; n < project.nodes.size(); ++n) {
            const auto &swing = later.nodes()[n].swing;
            if (swing && !known.contains(later.animations()[a].swings[swing->first].angles.get()))
                names << qText(project.animations[a].name + ':' + project.nodes[n].name);
        }
    }
    return names.join(' ');
}

Node &nodeNamed(Project &project, std::string_view name)
{
    return *findByName(project.nodes, name);
}

} // namespace fliptween::test::recompiling

namespace fliptween {

class RecompilingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void everyKindOfChangePlaysAsIfCompiledAfresh()
    {
        using namespace test::recompiling;
        std::set<std::string_view> effective;
        for (int seed = 1; seed <= seedCount(12); ++seed) {
            CompiledProject kept(smallRig());
            CompiledProject draft = kept;
            for (const Step &step : validSteps(seed)) {
                const CompiledProject fresh(step.after);
                kept = CompiledProject(step.after, kept);
                QVERIFY2(playsAlike(kept, fresh), qPrintable(step.where));
                if (step.after.animations.empty())
                    break;

                draft = CompiledProject::draft(step.after, draft, step.after.animations.back().id);
                QVERIFY2(playsAlike(draft, fresh, step.after.animations.size() - 1), qPrintable(step.where));
                QVERIFY2(playsAlike(draft.isDraft() ? CompiledProject(step.after, draft) : draft, fresh),
                         qPrintable(step.where));
                if (!step.after.isIdentical(step.before))
                    effective.insert(step.change);
            }
        }
        // These always leave something that refers to what is gone.
        effective.insert({"remove frame", "remove clip", "kind of shared curve"});
        for (const auto &[name, change] : allChanges())
            QVERIFY2(effective.contains(name), name);
    }

    void changesThatRandomOnesSeldomMeetPlayAsIfCompiledAfresh()
    {
        using namespace test::recompiling;
        Project project = smallRig();
        std::erase_if(project.animations[1].tracks,
                      [](const Track &track) { return track.property == Property::Frame; });
        project.animations[0].tracks[3].vary = Vary{.gain = Interval{1, 2}, .even = true};
        nodeNamed(project, "sword").copies = Copies{3};
        CompiledProject kept(project);
        const auto playsAsAfresh = [&] {
            kept = CompiledProject(project, kept);
            return playsAlike(kept, CompiledProject(project));
        };
        nodeNamed(project, "sword").copies = Copies{2};
        QVERIFY(playsAsAfresh());
        nodeNamed(project, "sword").copies = Copies{.count = 2, .stagger = 0.5}; // It lengthens "hit".
        QVERIFY(playsAsAfresh());
        nodeNamed(project, "head").rest.frame = project.sheets[0].frames[1].id; // The flag rides it.
        QVERIFY(playsAsAfresh());
    }

    void reusedWorkCountsTheSameTowardsTheLimit()
    {
        using namespace test::recompiling;
        const auto isSameCost = [](const AnimationCost &a, const AnimationCost &b) {
            return a.ofTracks == b.ofTracks && a.ofSwings == b.ofSwings;
        };
        EarlierWork none;
        Compilation kept = compileScene(smallRig(), PartIndexes(smallRig()), none, std::nullopt);
        for (const Step &step : validSteps(1)) {
            const PartIndexes was(step.before);
            const PartIndexes now(step.after);
            EarlierCompilation earlier({step.before, was}, kept, {step.after, now});
            kept = compileScene(step.after, now, earlier, std::nullopt);
            QVERIFY2(
                std::ranges::equal(kept.costs, compileScene(step.after, now, none, std::nullopt).costs, isSameCost),
                qPrintable(step.where));
        }
    }

    void anUnrelatedProjectWithTheSameIdsIsNoHarm()
    {
        using namespace test::recompiling;
        const CompiledProject other(readProject(test::projectText(
            "'nodes': [{'name': 'n'}], 'animations': [{'name': 'a'}, {'name': 'b'}, {'name': 'c'}, {'name': 'd'}]")));
        const CompiledProject rig(smallRig());
        QVERIFY(playsAlike(CompiledProject(rig.project(), other), rig));
        QVERIFY(playsAlike(CompiledProject(other.project(), rig), other));
    }

    void validatingAnEditFindsAllProblems()
    {
        using namespace test::recompiling;
        int invalid = 0;
        for (int seed = 1; seed <= seedCount(30); ++seed) {
            for (const Step &step : randomSteps(seed)) {
                const std::string problems = textOf(validate(step.after));
                QVERIFY2(textOf(validate(step.after, step.before)) == problems, qPrintable(step.where));
                invalid += problems.empty() ? 0 : 1;
            }
        }
        QVERIFY(invalid > 100);
    }

    void onlyTheSwingsThatAChangeMovesAreSolvedAgain()
    {
        using namespace test::recompiling;
        const auto afterGain = [](std::size_t track) {
            return solvedAgainAfter([track](Project &p) { p.animations.front().tracks[track].gain = 2; });
        };
        QCOMPARE(afterGain(0), "walk:tail walk:tuft walk:tassel walk:flag");
        QCOMPARE(afterGain(1), "walk:tassel");
        QCOMPARE(afterGain(3), "");

        const auto afterRest = [](const char *node, Property property) {
            return solvedAgainAfter([=](Project &p) { nodeNamed(p, node).rest[property] = 0.5; });
        };
        QCOMPARE(afterRest("tuft", Property::X), "walk:tuft hit:tuft");
        QCOMPARE(afterRest("sword", Property::Y), "");
        QCOMPARE(afterRest("body", Property::Opacity), "");
        QCOMPARE(afterRest("body", Property::X), ""); // Both animations set it.

        QCOMPARE(solvedAgainAfter([](Project &p) { p.sheets[0].frames.edit()[0].pivot = Vec2{1, 1}; }),
                 "walk:flag hit:flag");
        QCOMPARE(solvedAgainAfter([](Project &p) { p.clips[0].direction = Direction::Reverse; }), "walk:flag hit:flag");
        QCOMPARE(solvedAgainAfter([](Project &p) { nodeNamed(p, "body").name = "trunk"; }), "");
        QCOMPARE(solvedAgainAfter([](Project &p) { std::swap(p.animations[0], p.animations[1]); }), "");
        QCOMPARE(solvedAgainAfter([](Project &p) { p.nodes.insert(p.nodes.begin(), {p.newId<Node>(), "new"}); }), "");
    }

    void tracksShareCompiledCurvesWhereTheyAreEqual()
    {
        using namespace test::recompiling;
        const auto curveOf = [](const CompiledProject &scene, std::size_t animation, std::size_t track) {
            return &std::get<Signal>(scene.animations()[animation].tracks[track].source).curve();
        };
        const CompiledProject earlier(smallRig());
        QVERIFY(curveOf(earlier, 0, 4) == curveOf(earlier, 1, 4));

        Project project = earlier.project();
        project.animations[0].tracks[4].source = Curve{Formula{"height * t"}};
        const CompiledProject later(project, earlier);
        QVERIFY(curveOf(later, 0, 3) == curveOf(earlier, 0, 3) && curveOf(later, 1, 3) == curveOf(earlier, 1, 3));
        const CompiledProject fresh(project);
        QVERIFY(curveOf(fresh, 0, 4) != curveOf(fresh, 1, 4));
    }

    void aDraftLeavesOutOnlyTheChangedSwingsOfOtherAnimations()
    {
        using namespace test::recompiling;
        const CompiledProject earlier(smallRig());
        Project project = earlier.project();
        const AnimationId walk = project.animations.front().id;
        project.animations.front().tracks.front().gain = 2;
        QVERIFY(!CompiledProject::draft(project, earlier, walk).isDraft());

        nodeNamed(project, "tail").rest[Property::Rotation] = 30;
        const CompiledProject draft = CompiledProject::draft(project, earlier, walk);
        QVERIFY(draft.isDraft());
        QVERIFY(!playsAlike(draft, CompiledProject(project), 1));
        QVERIFY(!CompiledProject(project, draft).isDraft());
    }
};

FLIPTWEEN_SUITE(RecompilingTest)

} // namespace fliptween

#include "recompiling_test.moc"
