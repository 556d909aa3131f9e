#include "authoring/document/document.h"
#include "runtime/editing/compiled_project.h"
#include "runtime/json/project_json.h"
#include "runtime/model/validate.h"
#include "tests/support/suite.h"
#include "tests/widgets/random_edits/moves.h"

#include <QFileInfo>

#include <ranges>
#include <set>

namespace fliptween::test::random_edits {

/// Whether no two tracks or keys have one id, which `validate` takes on trust.
bool hasDistinctIds(const Project &project)
{
    std::vector<std::uint32_t> ids{0};
    const auto addKeys = [&](const Curve *curve) {
        for (const Key &key : curve && curve->keyed() ? curve->keyed()->keys : SharedList<Key>())
            ids.push_back(key.id.number);
    };
    for (const SharedCurve &shared : project.curves)
        addKeys(&shared.curve);
    for (const Animation &animation : project.animations) {
        for (const Track &track : animation.tracks) {
            ids.push_back(track.id.number);
            addKeys(std::get_if<Curve>(&track.source));
        }
    }
    std::ranges::sort(ids);
    return std::ranges::adjacent_find(ids) == ids.end() && ids.back() <= project.lastId;
}

/// The document's scene is put together from its earlier ones.
bool playsAsIfCompiledAfresh(const Document &document)
{
    Pose kept(document.scene());
    Pose fresh(CompiledProject(document.project()).scene());
    for (const std::string &animation : document.scene().animations()) {
        kept.sample(animation, 0.37);
        fresh.sample(animation, 0.37);
        for (const Node &node : document.project().nodes) {
            const NodePose &a = kept.node(node.name);
            const NodePose &b = fresh.node(node.name);
            if (a.world != b.world || a.opacity != b.opacity || a.tint != b.tint || a.frame != b.frame)
                return false;
        }
    }
    return true;
}

} // namespace fliptween::test::random_edits

namespace fliptween {

class RandomEditsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void longSequencesStayValidAndUndo()
    {
        using namespace test::random_edits;
        const std::array groups{keyMoves(),  trackMoves(), keyMoves(),  trackMoves(),
                                partMoves(), listMoves(),  sliceMoves()};
        Project start =
            readProjectFile(QFileInfo(test::sourceFile("tests/runtime/everything.flip.json")).filesystemFilePath());
        std::set<std::string> effective;
        QStringList invalid;
        const int seeds = std::max(10, qEnvironmentVariableIntValue("FLIPTWEEN_SEEDS"));
        for (int seed = 1; seed <= seeds; ++seed) {
            // Followers are slow to compile, so only the first sequences have any.
            for (Animation &animation : start.animations) {
                for (Track &track : animation.tracks)
                    track.follow = seed > 2 ? std::nullopt : track.follow;
            }
            // A source's frames cannot be cut or changed by hand.
            if (seed > 2)
                start.sheets.front().source.reset();
            Picker dice(seed);
            Document document;
            document.reset(start);
            QUndoStack &history = document.undoStack();
            std::vector states{start};
            for (int step = 0; step < 300; ++step) {
                const Move move = dice.from(groups.at(dice.below(groups.size())));
                const QString where = QString("seed %1, step %2, %3").arg(seed).arg(step).arg(move.name);
                const Project before = document.project();
                const int steps = history.count();
                const bool applied = document.apply(where, [&](Project &project, Selection &) {
                    move.run(project, dice);
                    if (const auto problems = validate(project); !problems.empty())
                        invalid << where + ": " + ProjectError(problems).what();
                });
                const bool changed = !document.project().isIdentical(before);
                QVERIFY2(applied || !changed, qPrintable(where));
                QVERIFY2(history.count() == steps + (changed ? 1 : 0), qPrintable(where));
                QVERIFY2(hasDistinctIds(document.project()), qPrintable(where));
                if (changed)
                    effective.insert(move.name);
                if (step % 20 == 19) {
                    QVERIFY2(readProject(writeProject(document.project())) == document.project(), qPrintable(where));
                    QVERIFY2(playsAsIfCompiledAfresh(document), qPrintable(where));
                }
                if (changed)
                    states.push_back(document.project());
            }

            const Project end = document.project();
            QCOMPARE(writeProject(readProject(writeProject(end))), writeProject(end));
            for (const Project &state : std::views::reverse(states)) {
                QVERIFY(document.project().isIdentical(state));
                history.undo();
            }
            QVERIFY(document.project().isIdentical(start) && !document.isModified());
            history.setIndex(history.count());
            QVERIFY(document.project().isIdentical(end));
        }
        QVERIFY2(invalid.isEmpty(), qPrintable(invalid.mid(0, 8).join('\n')));
        QCOMPARE(effective.size(), keyMoves().size() + trackMoves().size() + partMoves().size() + listMoves().size()
                                       + sliceMoves().size());
    }
};

FLIPTWEEN_SUITE(RandomEditsTest)

} // namespace fliptween

#include "random_edits_test.moc"
