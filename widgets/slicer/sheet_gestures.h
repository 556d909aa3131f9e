#pragma once

#include "widgets/slicer/sheet_canvas.h"

namespace fliptween {

/// Picks frames by a click or a box. Shift adds, and Ctrl toggles.
std::unique_ptr<Gesture> pickFramesGesture(Document &document, const SheetCanvas &canvas);
/// Resizes the selected frame by those edges; with none, moves all that are selected.
std::unique_ptr<Gesture> changeFramesGesture(Workspace &workspace, const SheetCanvas &canvas, Qt::Edges edges);
std::unique_ptr<Gesture> drawFrameGesture(Workspace &workspace, const SheetCanvas &canvas);
std::unique_ptr<Gesture> splitFrameGesture(Workspace &workspace, const SheetCanvas &canvas, const Frame &frame);
/// Resizes the selected region by those edges; with none, draws a new one or picks one.
std::unique_ptr<Gesture> regionGesture(Workspace &workspace, const SheetCanvas &canvas, Qt::Edges edges);

/// The line along which the pointer would split a frame.
void paintSplit(QPainter &painter, const SheetCanvas &canvas, PixelRect frame, const Pointer &pointer);

} // namespace fliptween
