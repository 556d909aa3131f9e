#include "authoring/files/made_image.h"
#include "tests/benchmarks/comparison.h"
#include "widgets/common/theme.h"
#include "widgets/preview/stage_canvas.h"
#include "widgets/workspace/workspace.h"

#include <QApplication>
#include <QPainter>

#include <numbers>

namespace fliptween::bench {
namespace {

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

const bool comparesTheStage = compareClosely({
    {{"a stage of 1,000 moving sprites", paintStageCrowd},
     {"a bare QPainter loop", paintBareCrowd},
     {Target::Kind::AtMost, 1.2}},
});

} // namespace
} // namespace fliptween::bench
