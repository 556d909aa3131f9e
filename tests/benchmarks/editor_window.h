#pragma once

#include "app/window/main_window.h"
#include "widgets/curves/curve_canvas.h"
#include "widgets/preview/stage_canvas.h"
#include "widgets/workspace/workspace.h"

#include <QApplication>
#include <QMouseEvent>
#include <benchmark/benchmark.h>

namespace fliptween::bench {

/// The whole window on a project, paused.
struct EditorWindow {
    MainWindow window;
    Workspace &workspace = window.workspace();
    CurveCanvas &curves = *window.findChild<CurveCanvas *>();
    StageCanvas &stage = *window.findChild<StageCanvas *>();

    explicit EditorWindow(const Project &project)
    {
        window.show();
        window.start({});
        workspace.document.reset(project);
        workspace.transport.setPlaying(false);
    }

    /// With all the repainting that follows.
    static void sendMouse(QWidget &canvas, QEvent::Type type, QPointF at)
    {
        QMouseEvent event(type, at, canvas.mapToGlobal(at), type == QEvent::MouseMove ? Qt::NoButton : Qt::LeftButton,
                          Qt::LeftButton, {});
        QApplication::sendEvent(&canvas, &event);
        QApplication::processEvents();
    }

    /// Each iteration is one step of a drag.
    void timeDrag(benchmark::State &state, QWidget &canvas, QPointF from) const
    {
        sendMouse(canvas, QEvent::MouseButtonPress, from);
        sendMouse(canvas, QEvent::MouseMove, from + QPointF(4, 4)); // Picking a key up redraws all curves, once.
        for (int step = 0; state.KeepRunning(); ++step)
            sendMouse(canvas, QEvent::MouseMove, from + QPointF(5 + step % 40, 5 + step % 30));
        if (workspace.document.project().isIdentical(workspace.document.committed()))
            state.SkipWithError("the drag changed nothing");
    }
};

} // namespace fliptween::bench
