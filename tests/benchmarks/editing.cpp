#include "runtime/editing/compiled_project.h"
#include "tests/benchmarks/comparison.h"
#include "tests/benchmarks/editor_window.h"
#include "tests/benchmarks/large_project.h"
#include "widgets/common/theme.h"

#include <QApplication>
#include <QPainter>
#include <QPainterPath>

namespace fliptween::bench {
namespace {

/// The whole window on a large project, grown until its curves fill a screen by themselves.
struct LargeEditor : EditorWindow {
    explicit LargeEditor(const Project &project = largeProject()) : EditorWindow(project)
    {
        workspace.commands[Command::AllNodes]->setChecked(true);
        curves.setFixedSize(screen);
        stage.setFixedSize(screen / 2);
        QApplication::processEvents();
    }
};

void strokeAPathPerCurve(benchmark::State &state)
{
    const LargeEditor editor;
    const CurveCanvas &curves = editor.curves;
    QImage image(screen, QImage::Format_RGB32);
    while (state.KeepRunning()) {
        image.fill(theme::canvas);
        QPainter painter(&image);
        painter.setRenderHint(QPainter::Antialiasing);
        for (const Track &track : editor.workspace.document.animation()->tracks) {
            const KeyedCurve &curve = *std::get<Curve>(track.source).keyed();
            const ValueMap map = curves.valueMap(track.id).value_or(ValueMap{});
            const auto place = [&](std::size_t key, Vec2 handle) {
                return QPointF(curves.axis().toX(curve.keys[key].time + handle.x),
                               map.toY(curve.keys[key].number() + handle.y));
            };
            QPainterPath path(place(0, {}));
            for (std::size_t i = 1; i < curve.keys.size(); ++i)
                path.cubicTo(place(i - 1, effectiveHandles(curve, i - 1).out), place(i, effectiveHandles(curve, i).in),
                             place(i, {}));
            painter.strokePath(path, QPen(theme::colorOf(track.property), 2));
        }
    }
}

/// A pan, so that nothing drawn can be kept.
void redrawAllCurves(benchmark::State &state)
{
    const LargeEditor editor;
    for (int step = 1; state.KeepRunning(); step = -step) {
        editor.curves.axis().pan(step);
        QApplication::processEvents();
    }
}

void dragAKey(benchmark::State &state)
{
    const LargeEditor editor;
    const std::vector<KeySpot> spots = editor.curves.keySpots();
    editor.timeDrag(state, editor.curves, spots.at(spots.size() - 500).at);
}

/// With the repaint after each step.
template<int Curves, int Keys>
void editAllKeys(benchmark::State &state)
{
    using enum Command;
    LargeEditor editor(largeProject(Curves, Keys));
    Document &document = editor.workspace.document;
    while (state.KeepRunning()) {
        for (const Command command : {SelectAll, NudgeRight, AlignedHandles, Undo, Undo}) {
            editor.workspace.commands[command]->trigger();
            QApplication::processEvents();
        }
    }
    if (document.selection().keys.size() != std::size_t{Curves} * Keys || document.undoStack().count() != 2)
        state.SkipWithError("the keys were not all edited");
}

template<int Steps>
void editSingleKeys(benchmark::State &state)
{
    const Project project = largeProject();
    runMeasuringMemory(state, [&] {
        Document document;
        document.reset(project);
        for (std::size_t step = 0; step < Steps; ++step) {
            document.apply("Move Key", [step](Project &edited, Selection &) {
                const TrackId track = edited.animations.front().tracks[step * 37 % 100].id;
                edit::keysOf(edited, track).keys.edit()[step * 61 % 1000].value = 0.125;
            });
        }
        if (document.undoStack().count() != Steps)
            state.SkipWithError("an edit made no step");
    });
}

constexpr Timed stroking{"an antialiased 2 px QPainterPath for each curve", strokeAPathPerCurve};
const bool comparesEditing = compare({
    {{"redrawing 100 curves of 1,000 keys", redrawAllCurves}, stroking, {Target::Kind::Faster, 25}},
    {{"a step of dragging a key among them", dragAKey}, stroking, {Target::Kind::Faster, 100}},
    {{"1,000 undo steps in that project", editSingleKeys<1000>},
     {"one step", editSingleKeys<1>},
     {Target::Kind::MemoryAdded, 100}},
    {{"editing all 100,000 keys of a curve", editAllKeys<1, 100'000>},
     {"10,000 keys", editAllKeys<1, 10'000>},
     {Target::Kind::AtMost, 13}},
    {{"editing all keys of 3,000 curves", editAllKeys<3000, 10>},
     {"300 curves", editAllKeys<300, 10>},
     {Target::Kind::AtMost, 13}},
});

} // namespace
} // namespace fliptween::bench
