#include "app/window/main_window.h"
#include "authoring/files/made_image.h"
#include "runtime/playback/scene_data.h"
#include "tests/benchmarks/comparison.h"
#include "tests/benchmarks/large_project.h"
#include "widgets/common/theme.h"
#include "widgets/curves/curve_canvas.h"
#include "widgets/document/workspace.h"
#include "widgets/preview/stage_canvas.h"

#include <QApplication>
#include <QMouseEvent>
#include <QPainter>
#include <QPainterPath>

#include <numbers>

namespace fliptween::bench {
namespace {

constexpr QSize screen(1920, 1080);

/// The whole window on the large project, grown until its curves fill a screen by themselves.
struct LargeEditor {
    MainWindow window;
    Workspace &workspace = window.workspace();
    CurveCanvas &curves = *window.findChild<CurveCanvas *>();

    LargeEditor()
    {
        window.show();
        window.start({});
        workspace.document.reset(largeProject());
        workspace.transport.setPlaying(false);
        workspace.commands[Command::AllNodes]->setChecked(true);
        curves.setFixedSize(screen);
        window.findChild<StageCanvas *>()->setFixedSize(screen / 2);
        QApplication::processEvents();
    }

    void sendMouse(QEvent::Type type, QPointF at)
    {
        QMouseEvent event(type, at, curves.mapToGlobal(at), type == QEvent::MouseMove ? Qt::NoButton : Qt::LeftButton,
                          Qt::LeftButton, {});
        QApplication::sendEvent(&curves, &event);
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
    LargeEditor editor;
    const std::vector<KeySpot> spots = editor.curves.keySpots();
    const QPointF key = spots.at(spots.size() - 500).at;
    editor.sendMouse(QEvent::MouseButtonPress, key);
    editor.sendMouse(QEvent::MouseMove, key + QPointF(4, 4)); // Picking it up redraws all curves, once.
    for (int step = 0; state.KeepRunning(); ++step)
        editor.sendMouse(QEvent::MouseMove, key + QPointF(5 + step % 40, 5 + step % 30));
    if (editor.workspace.document.project().isIdentical(editor.workspace.document.committed()))
        state.SkipWithError("no key moved");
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

constexpr int crowdSize = 1000;
constexpr double swayDegrees = 20;
constexpr double bobPixels = 4;

QImage crowdSprite()
{
    QImage image(32, 32, QImage::Format_ARGB32);
    image.fill(0);
    QPainter painter(&image);
    painter.setBrush(Qt::darkYellow);
    painter.drawEllipse(1, 1, 29, 29);
    return image;
}

QPointF placeInCrowd(int i)
{
    const QPoint cell(i % 40, i / 40);
    return {30 + 46.0 * cell.x(), 30 + 41.0 * cell.y()};
}

/// Each node sways and bobs on its own two tracks.
Project crowdProject()
{
    Project project;
    project.stage = {screen.width(), screen.height(), {}, 60, true, {}};
    const Frame frame{project.newId<Frame>(), "f", {0, 0, 32, 32}};
    project.sheets.push_back({.id = project.newId<Sheet>(),
                              .name = "s",
                              .image = "s.png",
                              .frames = {{frame}},
                              .madeImage = encodeMadeImage(crowdSprite().copy(0, 0, 64, 32))});
    Animation animation{project.newId<Animation>(), "a", 1.0, LoopMode::Loop};
    for (int i = 0; i < crowdSize; ++i) {
        Node &node = project.nodes.emplace_back(Node{project.newId<Node>(), "n" + std::to_string(i)});
        node.rest.frame = frame.id;
        node.rest[Property::X] = placeInCrowd(i).x();
        node.rest[Property::Y] = placeInCrowd(i).y();
        for (const auto &[property, gain] : {std::pair(Property::Rotation, swayDegrees), {Property::Y, bobPixels}})
            animation.tracks.push_back({.id = project.newId<Track>(),
                                        .node = node.id,
                                        .property = property,
                                        .source = Curve{Wave{}},
                                        .gain = gain,
                                        .delay = i * 0.013,
                                        .add = true});
    }
    project.animations.push_back(std::move(animation));
    return project;
}

class BareCrowd : public QWidget {
public:
    double time = 0;

protected:
    void paintEvent(QPaintEvent * /*event*/) override
    {
        QPainter painter(this);
        painter.fillRect(rect(), theme::canvas);
        for (int i = 0; i < crowdSize; ++i) {
            const double swing = (1 - std::cos(2 * std::numbers::pi * (time - i * 0.013))) / 2;
            const QPointF at = placeInCrowd(i);
            painter.setTransform(
                QTransform::fromTranslate(at.x(), at.y() + bobPixels * swing).rotate(swayDegrees * swing));
            painter.drawImage(QPointF(-16, -16), m_sprite);
        }
    }

private:
    QImage m_sprite = crowdSprite().convertToFormat(QImage::Format_ARGB32_Premultiplied);
};

void paintBareCrowd(benchmark::State &state)
{
    BareCrowd crowd;
    crowd.setAttribute(Qt::WA_OpaquePaintEvent);
    crowd.resize(screen);
    crowd.show();
    QApplication::processEvents();
    for (int frame = 0; state.KeepRunning(); ++frame) {
        crowd.time = frame % 60 / 60.0;
        crowd.update();
        QApplication::processEvents();
    }
}

void paintStageCrowd(benchmark::State &state)
{
    Workspace workspace;
    StageCanvas stage(workspace);
    stage.resize(screen);
    stage.show();
    workspace.document.reset(crowdProject());
    workspace.document.select([](Selection &selection) { selection.node = {}; }); // The loop draws no handles.
    stage.setZoomFactor(1);
    QApplication::processEvents();
    for (int frame = 0; state.KeepRunning(); ++frame) {
        workspace.transport.seek(frame % 60 / 60.0);
        QApplication::processEvents();
    }
}

constexpr Timed stroking{"an antialiased 2 px QPainterPath for each curve", strokeAPathPerCurve};
const bool comparesEditing = compare({
    {{"redrawing 100 curves of 1,000 keys", redrawAllCurves}, stroking, {Target::Kind::Faster, 25}},
    {{"a step of dragging a key among them", dragAKey}, stroking, {Target::Kind::Faster, 100}},
    {{"1,000 undo steps in that project", editSingleKeys<1000>},
     {"one step", editSingleKeys<1>},
     {Target::Kind::MemoryAdded, 100}},
    {{"a stage of 1,000 moving sprites", paintStageCrowd},
     {"a bare QPainter loop", paintBareCrowd},
     {Target::Kind::AtMost, 1.2}},
});

} // namespace
} // namespace fliptween::bench
