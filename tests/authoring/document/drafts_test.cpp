#include "tests/authoring/document/documents.h"

using namespace fliptween;
using namespace fliptween::test;

class DraftsTest : public QObject {
    Q_OBJECT

    /// A tail that swings in two animations, of which the first is selected. The second also shakes a loose node, in
    /// more detail than a swing can follow.
    struct Wagging : OpenDocument {
        Wagging()
        {
            const std::string sway = "{'node': 'body', 'property': 'x', 'curve': {'keys': [{'time': 0, 'value': 0}, "
                                     "{'time': 1, 'value': 30}]}}";
            reset(projectOf(R"('nodes': [{'name': 'body'}, {'name': 'loose'},
                    {'name': 'tail', 'parent': 'body', 'swing': {'tip': [0, 30], 'spring': {'duration': 0.5}}}],
                'animations': [{'name': 'shown', 'duration': 1, 'tracks': [)"
                                + sway + "]}, {'name': 'other', 'duration': 10000, 'tracks': [" + sway + R"(,
                    {'node': 'loose', 'property': 'x', 'curve': {'wave': {'shape': 'square', 'period': 0.001}}}]}])",
                            2));
            draftPreviewsWhile([this] { return drafts; });
        }

        bool drafts = true;
    };

    static void lengthenTail(Project &project, Selection & /*selection*/)
    {
        project.nodes.back().swing = Swing{{0, 60}, {TimedSpring{0.5}}};
    }

    static double tailAngle(const Scene &scene, const char *animation)
    {
        Pose pose(scene);
        pose.sample(animation, 0.3);
        return pose.node("tail").rotation;
    }

    static bool swingsAsAfresh(const Document &document, const char *animation)
    {
        return tailAngle(document.scene(), animation) == tailAngle(compile(document.project()), animation);
    }

private Q_SLOTS:
    void aPreviewSolvesTheSelectedAnimationAndItsCommitTheOthers()
    {
        Wagging document;
        QVERIFY(document.preview(lengthenTail));
        QVERIFY(swingsAsAfresh(document, "shown") && !swingsAsAfresh(document, "other"));
        QVERIFY(!document.committedScene().isDraft());
        const CompiledProject draft = document.compiled();
        QVERIFY(draft.isAsGoodAs(document.compiled()));
        document.commit("Lengthen");
        QVERIFY(!draft.isAsGoodAs(document.compiled()));
        QVERIFY(swingsAsAfresh(document, "shown") && swingsAsAfresh(document, "other"));
        QCOMPARE(document.steps(), 1);
    }

    void noOtherEndOfAPreviewLeavesADraft()
    {
        const std::vector<void (*)(Wagging &)> endings{
            [](Wagging &document) { document.cancel(); },
            [](Wagging &document) { document.apply("Lengthen", lengthenTail); },
            [](Wagging &document) { document.setWidth(0); },
            [](Wagging &document) { document.undoStack().undo(); },
            [](Wagging &document) { document.reset(document.project()); },
            [](Wagging &document) {
                document.preview([](Project &, Selection &) {});
                document.commit("Nothing");
            },
        };
        for (const auto end : endings) {
            Wagging document;
            document.setWidth(100);
            QVERIFY(document.preview(lengthenTail) && document.compiled().isDraft());
            end(document);
            QVERIFY(!document.isPreviewing() && swingsAsAfresh(document, "other"));
        }
    }

    void whileOthersPlayAPreviewIsWhole()
    {
        Wagging document;
        document.drafts = false;
        QVERIFY(document.preview(lengthenTail));
        QVERIFY(swingsAsAfresh(document, "other"));
    }

    void aLimitThatAnotherAnimationPassesRefusesTheCommit()
    {
        Wagging document;
        const Project before = document.project();
        QVERIFY(document.preview([](Project &project, Selection &) { project.nodes[2].parent = project.nodes[1].id; }));
        document.commit("Link");
        VERIFY_MENTIONS(document.refusals.join(' '), "too much detail");
        QVERIFY(document.project().isIdentical(before) && !document.isPreviewing());
        QCOMPARE(document.steps(), 0);
        QVERIFY(swingsAsAfresh(document, "other"));
    }
};

FLIPTWEEN_SUITE(DraftsTest)
#include "drafts_test.moc"
