#include "authoring/edit/sprites/frames.h"

#include "authoring/edit/sprites/marks.h"
#include "authoring/files/text.h"
#include "authoring/render/images.h"
#include "authoring/slice/cut.h"
#include "authoring/slice/grid.h"

#include <QFileInfo>

#include <set>

namespace fliptween::edit {
namespace {

/// Marks the frame as edited by hand, and makes its cut leave that place alone.
Frame &takeByHand(Sheet &sheet, Frame &frame)
{
    requireOwnFrames(sheet);
    if (const auto cut = cutAt(sheet.slice, centreOf(frame.rect)); cut && !frame.byHand)
        sheet.slice[*cut].omit.push_back(centreOf(frame.rect));
    frame.byHand = true;
    return frame;
}

PixelRect insideImage(QRect rect, const QImage &image)
{
    if (!rect.isValid() || !rect.intersects(image.rect()))
        fail(Text::tr("A frame needs at least one pixel of the image."));
    return toPixelRect(rect & image.rect());
}

Vec2 feetIn(const QImage &image, PixelRect rect)
{
    const Vec2 feet = feetOf(image, {rect});
    return {feet.x, feet.y > 0 ? feet.y : rect.height};
}

} // namespace

void requireOwnFrames(const Sheet &sheet)
{
    if (!sheet.hasOwnFrames()) {
        fail(Text::tr("These frames come from %1. Change them there, and they reload.")
                 .arg(QFileInfo(qString(sheet.source->files.front())).fileName()));
    }
}

FrameId drawFrame(Project &project, SheetId sheet, const QImage &image, QRect rect)
{
    const Sheet &own = partOf(project.sheets, sheet);
    requireOwnFrames(own);
    std::vector<Frame> frames = own.frames.items();
    const PixelRect inside = insideImage(rect, image);
    frames.push_back({.rect = inside, .pivot = feetIn(image, inside), .byHand = true});
    replaceFrames(project, sheet, std::move(frames));
    return own.frames.back().id;
}

void moveFrames(Sheet &sheet, const std::vector<FrameId> &frames, const QImage &image, QPoint by)
{
    const std::set<FrameId> moved(frames.begin(), frames.end());
    QRect all;
    for (const Frame &frame : sheet.frames)
        all |= moved.contains(frame.id) ? toQRect(frame.rect) : QRect();
    by = {std::max(std::min(by.x(), image.width() - 1 - all.right()), -all.left()),
          std::max(std::min(by.y(), image.height() - 1 - all.bottom()), -all.top())};
    if (by.isNull())
        return;
    for (Frame &frame : sheet.frames.edit()) {
        if (moved.contains(frame.id)) {
            takeByHand(sheet, frame);
            frame.rect = toPixelRect(toQRect(frame.rect).translated(by));
        }
    }
}

void resizeFrame(Sheet &sheet, FrameId frame, const QImage &image, QRect rect)
{
    const PixelRect inside = insideImage(rect, image);
    if (inside == partOf(sheet.frames, frame).rect)
        return;
    Frame &own = takeByHand(sheet, partOf(sheet.frames.edit(), frame));
    shiftMarks(own, PixelPair{own.rect.x - own.offset.x - inside.x, own.rect.y - own.offset.y - inside.y}.toVec2());
    own.rect = inside;
    own.size.reset();
    own.offset = {};
}

FrameId splitFrame(Project &project, SheetId sheet, FrameId frame, const QImage &image, Qt::Orientation line, int at)
{
    Sheet &own = partOf(project.sheets, sheet);
    const QRect whole = toQRect(partOf(own.frames, frame).rect);
    QRect first = whole;
    QRect second = whole;
    if (line == Qt::Vertical) {
        first.setRight(at - 1);
        second.setLeft(at);
    } else {
        first.setBottom(at - 1);
        second.setTop(at);
    }
    if (!first.isValid() || !second.isValid())
        fail(Text::tr("Split a frame between its edges."));
    resizeFrame(own, frame, image, first);

    std::vector<Frame> frames = own.frames.items();
    const auto place = std::ranges::find(frames, frame, &Frame::id);
    const auto index = static_cast<std::size_t>(place - frames.begin()) + 1;
    const PixelRect rest = insideImage(second, image);
    place->pivot = feetIn(image, place->rect);
    frames.insert(place + 1, {.rect = rest, .pivot = feetIn(image, rest), .byHand = true});
    replaceFrames(project, sheet, std::move(frames));
    return own.frames[index].id;
}

Losses joinFrames(Project &project, SheetId sheet, const std::vector<FrameId> &frames, const QImage &image)
{
    if (frames.size() < 2)
        fail(Text::tr("Select the frames to join first."));
    Sheet &own = partOf(project.sheets, sheet);
    QRect all;
    for (const FrameId frame : frames)
        all |= toQRect(partOf(own.frames, frame).rect);
    resizeFrame(own, frames.front(), image, all);
    return removeFrames(project, sheet, {frames.begin() + 1, frames.end()});
}

Losses removeFrames(Project &project, SheetId sheet, const std::vector<FrameId> &frames)
{
    Sheet &own = partOf(project.sheets, sheet);
    const std::set<FrameId> gone(frames.begin(), frames.end());
    std::vector<Frame> kept;
    for (Frame frame : own.frames) {
        if (gone.contains(frame.id))
            takeByHand(own, frame);
        else
            kept.push_back(std::move(frame));
    }
    return replaceFrames(project, sheet, std::move(kept));
}

} // namespace fliptween::edit
