#include "tests/benchmarks/comparison.h"
#include "tests/benchmarks/editor_window.h"
#include "tests/benchmarks/usual_character.h"

namespace fliptween::bench {
namespace {

/// The window, as large as the screen, on the usual character with one of its nodes selected.
struct CharacterEditor : EditorWindow {
    CharacterEditor(int animations, std::string_view node) : EditorWindow(usualCharacter(animations))
    {
        window.resize(screen);
        const Project &project = workspace.document.project();
        workspace.document.select(
            [&](Selection &selection) { selection.pickNode(project, findByName(project.nodes, node)->id); });
        QApplication::processEvents();
    }
};

void dragMiddleKey(benchmark::State &state, int animations, std::string_view node)
{
    const CharacterEditor editor(animations, node);
    const std::vector<KeySpot> spots = editor.curves.keySpots();
    editor.timeDrag(state, editor.curves, spots.at(spots.size() - 4).at);
}

/// It moves all ten swings of its animation.
template<int Animations>
void dragKeyOfHips(benchmark::State &state)
{
    dragMiddleKey(state, Animations, "hips");
}

/// It moves no swing, so the step is as short as any, and what other animations add shows most.
template<int Animations>
void dragKeyOfSword(benchmark::State &state)
{
    dragMiddleKey(state, Animations, "sword");
}

/// It moves six swings in every animation.
template<int Animations>
void dragChestInSetup(benchmark::State &state)
{
    const CharacterEditor editor(Animations, "chest");
    editor.workspace.commands[Command::Setup]->setChecked(true);
    QApplication::processEvents();
    const Matrix chest = editor.stage.pose().node("chest").world;
    const Vec2 onArt = chest.map({0, -30});
    editor.timeDrag(state, editor.stage, editor.stage.toCanvas().map(QPointF(onArt.x, onArt.y)));
    const Document &document = editor.workspace.document;
    if (*findByName(document.project().nodes, "chest") == *findByName(document.committed().nodes, "chest"))
        state.SkipWithError("the chest did not move");
}

const bool comparesEditingACharacter = compare({
    {{"a step of dragging a key of the hips, among 40 animations", dragKeyOfHips<40>},
     {"that key of the hips in one animation", dragKeyOfHips<1>},
     {Target::Kind::AtMost, 1.5}},
    {{"a step of dragging a key of the sword, among 40 animations", dragKeyOfSword<40>},
     {"that key of the sword in one animation", dragKeyOfSword<1>},
     {Target::Kind::AtMost, 1.5}},
    {{"a step of dragging the chest in Setup, with 40 animations", dragChestInSetup<40>},
     {"the chest with one animation", dragChestInSetup<1>},
     {Target::Kind::AtMost, 1.5}},
});

} // namespace
} // namespace fliptween::bench
