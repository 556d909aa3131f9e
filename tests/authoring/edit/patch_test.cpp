#include "authoring/edit/patch.h"
#include "tests/authoring/projects.h"
#include "tests/support/dice.h"

using namespace fliptween;
using namespace fliptween::test;

class PatchTest : public QObject {
    Q_OBJECT

    static bool leadsTo(const Project &from, const Project &to)
    {
        Project patched = from;
        edit::patchBetween(from, to)(patched);
        return patched.isIdentical(to) && patched.lastId == to.lastId;
    }

    /// Removes, repeats or swaps items. The result need not be a valid project.
    template<class T>
    static void disturb(std::vector<T> &list, Dice &dice)
    {
        if (list.empty())
            return;
        const auto any = [&] { return list.begin() + static_cast<std::ptrdiff_t>(dice.below(list.size())); };
        switch (dice.below(8)) {
        case 0: list.erase(any()); break;
        case 1: list.insert(any(), T(*any())); break;
        case 2: std::iter_swap(any(), any()); break;
        default: break;
        }
    }

    static void disturb(Curve &curve, Dice &dice)
    {
        if (auto *keyed = std::get_if<KeyedCurve>(&curve.source))
            disturb(keyed->keys.edit(), dice);
        if (dice.below(10) == 0)
            curve.source = Noise{};
    }

    static Project disturbed(Project project, Dice &dice)
    {
        project.fade += dice.roll(0, 1);
        project.lastId += static_cast<std::uint32_t>(dice.below(2));
        for (Sheet &sheet : project.sheets) {
            disturb(sheet.frames.edit(), dice);
            sheet.colorKeyTolerance += dice.roll(0, 1);
        }
        for (Clip &clip : project.clips)
            disturb(clip.frames.edit(), dice);
        for (SharedCurve &shared : project.curves)
            disturb(shared.curve, dice);
        for (Animation &animation : project.animations) {
            for (Track &track : animation.tracks) {
                if (auto *curve = std::get_if<Curve>(&track.source))
                    disturb(*curve, dice);
            }
            disturb(animation.tracks, dice);
            disturb(animation.events.edit(), dice);
        }
        disturb(project.sheets, dice);
        disturb(project.clips, dice);
        disturb(project.curves, dice);
        disturb(project.nodes, dice);
        disturb(project.animations, dice);
        return project;
    }

private Q_SLOTS:
    void anyChangeIsMadeAndTakenBack()
    {
        const Project start = readProject(everythingText());
        for (int seed = 0; seed < 300; ++seed) {
            Dice dice(seed);
            const Project changed = disturbed(start, dice);
            QVERIFY2(leadsTo(start, changed) && leadsTo(changed, start), qPrintable(QString::number(seed)));
        }
        QVERIFY(leadsTo(start, {}) && leadsTo({}, start));
    }

    void equalNeighboursAreNotCountedTwice()
    {
        Project two;
        two.clips = {{.frames = std::vector<ClipFrame>(2)}};
        Project three = two;
        three.clips[0].frames.edit().emplace_back();
        QVERIFY(leadsTo(two, three) && leadsTo(three, two));
    }

    void itHoldsOnlyTheKeysThatDiffer()
    {
        Project from = projectWithKeys("{'time': 0, 'value': 0}, {'time': 1, 'value': 1}, {'time': 2, 'value': 2}");
        Project to = from;
        curveAt(to).keys.edit()[1].value = 5.0;
        const edit::Patch patch = edit::patchBetween(from, to);

        // Applied where the other keys differ, it leaves those as they are.
        curveAt(from).keys.edit()[2].value = 9.0;
        patch(from);
        QCOMPARE(keysText(curveAt(from)), "0:0 1:5 2:9");
    }

    void anUntouchedListStaysShared()
    {
        Project from = projectWithKeys("{'time': 0, 'value': 0}");
        Project to = from;
        trackAt(to).gain = 2;
        edit::patchBetween(from, to)(from);
        QCOMPARE(trackAt(from).gain, 2);
        QCOMPARE(&curveAt(from).keys.items(), &curveAt(to).keys.items());
    }
};

FLIPTWEEN_SUITE(PatchTest)
#include "patch_test.moc"
