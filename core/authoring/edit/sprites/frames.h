#pragma once

#include "authoring/edit/sprites/frame_uses.h"

#include <QImage>

// Frames made and changed by hand. Cutting the sheet again leaves them alone. Rectangles are kept
// inside `image`, which is the sheet's.

namespace fliptween::edit {

/// Throws Error if the sheet's frames come from a source, whose next reload would undo a change.
void requireOwnFrames(const Sheet &sheet);

FrameId drawFrame(Project &project, SheetId sheet, const QImage &image, QRect rect);
/// Their marks go along, so the picture shifts against the pivot.
void moveFrames(Sheet &sheet, const std::vector<FrameId> &frames, const QImage &image, QPoint by);
/// Its marks stay on their pixels.
void resizeFrame(Sheet &sheet, FrameId frame, const QImage &image, QRect rect);
/// Along the line of that direction through `at`. Returns the second part, which follows the
/// first on the sheet.
FrameId splitFrame(Project &project, SheetId sheet, FrameId frame, const QImage &image, Qt::Orientation line, int at);
/// The first of the frames grows to enclose them all, and the others are removed.
Losses joinFrames(Project &project, SheetId sheet, const std::vector<FrameId> &frames, const QImage &image);
Losses removeFrames(Project &project, SheetId sheet, const std::vector<FrameId> &frames);

} // namespace fliptween::edit
