#include "widgets/slicer/sheet_gestures.h"

#include "authoring/actions/cutting.h"
#include "authoring/edit/sprites/frames.h"
#include "authoring/slice/cut.h"
#include "widgets/common/theme.h"
#include "widgets/common/thumbnail.h"
#include "widgets/workspace/workspace.h"

#include <QPainter>

namespace fliptween {
namespace {

class PickFrames : public Gesture {
public:
    PickFrames(Document &document, const SheetCanvas &canvas)
        : m_document(document), m_canvas(canvas), m_before(document.selection().frames)
    {}

    void drag(const Pointer &pointer) override
    {
        m_band = QRectF(pointer.start, pointer.at).normalized().adjusted(0, 0, 0.01, 0.01);
        std::vector<FrameId> found;
        for (const Frame &frame : m_document.sheet()->frames) {
            if (m_canvas.rectOf(frame).intersects(m_band))
                found.push_back(frame.id);
        }
        pick(found, pointer);
    }

    void click(const Pointer &pointer) override
    {
        const Frame *hit = m_canvas.frameAt(pointer.at);
        if (hit && pointer.shift() && !m_before.empty())
            pick(framesUpTo(hit), pointer);
        else
            pick(hit ? std::vector{hit->id} : std::vector<FrameId>(), pointer);
    }

    void cancel() override
    {
        m_document.select([this](Selection &selection) { selection.frames = m_before; });
    }

    void paint(QPainter &painter) const override { paintRubberBand(painter, m_band); }

private:
    std::vector<FrameId> framesUpTo(const Frame *last) const
    {
        std::vector<FrameId> found;
        for (const Frame *frame = findById(m_document.sheet()->frames, m_before.back()); frame && frame != last;) {
            frame += frame < last ? 1 : -1;
            found.push_back(frame->id);
        }
        return found;
    }

    void pick(const std::vector<FrameId> &frames, const Pointer &pointer)
    {
        m_document.select([&](Selection &selection) {
            selection.frames = pointer.shift() || pointer.control() ? m_before : std::vector<FrameId>();
            const std::set<FrameId> had(selection.frames.begin(), selection.frames.end());
            for (const FrameId frame : frames) {
                if (!had.contains(frame))
                    selection.frames.push_back(frame);
                else if (pointer.control())
                    std::erase(selection.frames, frame);
            }
            selection.clipEntry.reset();
            selection.cut = cutAt(m_document.sheet()->slice, m_canvas.pixelAt(pointer.start)).value_or(selection.cut);
        });
    }

    Document &m_document;
    const SheetCanvas &m_canvas;
    std::vector<FrameId> m_before;
    QRectF m_band;
};

/// An edit of the selected sheet, in whole pixels of its image.
class SheetGesture : public EditGesture {
public:
    SheetGesture(Workspace &shared, const SheetCanvas &on, const QString &label)
        : EditGesture(shared.document, label), canvas(on),
          image(sheetImage(shared.document, shared.document.project(), shared.document.selection()))
    {}

protected:
    QPoint travel(QPointF onCanvas) const { return (onCanvas / canvas.view().zoom()).toPoint(); }

    QRect resized(PixelRect rect, Qt::Edges edges, const Pointer &pointer) const
    {
        return withEdgesMoved(toQRect(rect), edges, travel(pointer.at - pointer.start)).toRect() & image.rect();
    }

    QRect spanned(const Pointer &pointer) const
    {
        const auto corner = [this](QPointF at) { return QPointF(canvas.view().toPicture(at).toPoint()); };
        return QRectF(corner(pointer.start), corner(pointer.at)).normalized().toRect() & image.rect();
    }

    const SheetCanvas &canvas;
    QImage image;
};

class ChangeFrames : public SheetGesture {
public:
    ChangeFrames(Workspace &shared, const SheetCanvas &on, Qt::Edges edges)
        : SheetGesture(shared, on, edges ? SheetCanvas::tr("Resize Frame") : SheetCanvas::tr("Move Frames")),
          m_edges(edges)
    {}

    void drag(const Pointer &pointer) override
    {
        document().preview([&](Project &project, const Selection &selection) {
            Sheet &sheet = edit::partOf(project.sheets, selection.sheet);
            const FrameId first = selection.frames.front();
            if (m_edges)
                edit::resizeFrame(sheet, first, image,
                                  resized(edit::partOf(sheet.frames, first).rect, m_edges, pointer));
            else
                edit::moveFrames(sheet, selection.frames, image, travel(pointer.lockedTravel()));
        });
    }

    void click(const Pointer &pointer) override { PickFrames(document(), canvas).click(pointer); }

private:
    Qt::Edges m_edges;
};

class DrawFrame : public SheetGesture {
public:
    DrawFrame(Workspace &shared, const SheetCanvas &on) : SheetGesture(shared, on, SheetCanvas::tr("Draw Frame")) {}

    void drag(const Pointer &pointer) override
    {
        document().preview([&](Project &project, Selection &selection) {
            if (const QRect rect = spanned(pointer); !rect.isEmpty())
                selection.frames = {edit::drawFrame(project, selection.sheet, image, rect)};
        });
    }

    void click(const Pointer &pointer) override { PickFrames(document(), canvas).click(pointer); }
};

/// Along the drag, or for a click across the frame's longer side.
std::pair<Qt::Orientation, int> splitLine(const SheetCanvas &canvas, PixelRect frame, const Pointer &pointer)
{
    const QPointF travel = pointer.at - pointer.start;
    const bool isUpright =
        travel.manhattanLength() > 6 ? std::abs(travel.y()) > std::abs(travel.x()) : frame.width >= frame.height;
    const QPoint at = canvas.view().toPicture(pointer.start).toPoint();
    return isUpright ? std::pair(Qt::Vertical, at.x()) : std::pair(Qt::Horizontal, at.y());
}

class SplitFrame : public SheetGesture {
public:
    SplitFrame(Workspace &shared, const SheetCanvas &on, const Frame &frame)
        : SheetGesture(shared, on, SheetCanvas::tr("Split Frame")), m_frame(frame.id), m_rect(frame.rect)
    {}

    void drag(const Pointer &pointer) override
    {
        const auto line = splitLine(canvas, m_rect, pointer);
        document().preview([&](Project &project, Selection &selection) {
            selection.frames = {m_frame,
                                edit::splitFrame(project, selection.sheet, m_frame, image, line.first, line.second)};
        });
    }

    void click(const Pointer &pointer) override
    {
        drag(pointer);
        finish();
    }

private:
    FrameId m_frame;
    PixelRect m_rect;
};

class ResizeRegion : public SheetGesture {
public:
    ResizeRegion(Workspace &shared, const SheetCanvas &on, Qt::Edges edges)
        : SheetGesture(shared, on, {}), m_edges(edges),
          m_cut(selectedCut(document().project(), document().selection())), m_region(regionOf(m_cut, image.size()))
    {}

    void drag(const Pointer &pointer) override
    {
        m_region = toPixelRect(resized(regionOf(m_cut, image.size()), m_edges, pointer));
        document().slowEdits().preview(resizing());
    }

    /// The frames of a large sheet lag behind the pointer, and the outline must not.
    void paint(QPainter &painter) const override { paintRubberBand(painter, canvas.rectOf(m_region)); }
    void finish() override { document().slowEdits().apply(resizing()); }

private:
    SlowEdit resizing() const
    {
        return recut(document(), SheetCanvas::tr("Resize Region"),
                     [region = m_region](Project &project, Selection &selection) {
                         Cut cut = selectedCut(project, selection);
                         cut.region = region;
                         setSelectedCut(project, selection, cut);
                     });
    }

    Qt::Edges m_edges;
    /// As it was at the press.
    Cut m_cut;
    PixelRect m_region;
};

class DrawRegion : public SheetGesture {
public:
    DrawRegion(Workspace &shared, const SheetCanvas &on) : SheetGesture(shared, on, {}) {}

    void drag(const Pointer &pointer) override { m_region = spanned(pointer); }
    void paint(QPainter &painter) const override { paintRubberBand(painter, canvas.rectOf(toPixelRect(m_region))); }

    void finish() override
    {
        if (!m_region.isEmpty())
            cutByDetection(document(), toPixelRect(m_region));
    }

    void click(const Pointer &pointer) override
    {
        document().select([&](Selection &selection) {
            selection.cut = cutAt(document().sheet()->slice, canvas.pixelAt(pointer.at)).value_or(selection.cut);
        });
    }

private:
    QRect m_region;
};

} // namespace

std::unique_ptr<Gesture> pickFramesGesture(Document &document, const SheetCanvas &canvas)
{
    return std::make_unique<PickFrames>(document, canvas);
}

std::unique_ptr<Gesture> changeFramesGesture(Workspace &workspace, const SheetCanvas &canvas, Qt::Edges edges)
{
    return std::make_unique<ChangeFrames>(workspace, canvas, edges);
}

std::unique_ptr<Gesture> drawFrameGesture(Workspace &workspace, const SheetCanvas &canvas)
{
    return std::make_unique<DrawFrame>(workspace, canvas);
}

std::unique_ptr<Gesture> splitFrameGesture(Workspace &workspace, const SheetCanvas &canvas, const Frame &frame)
{
    return std::make_unique<SplitFrame>(workspace, canvas, frame);
}

std::unique_ptr<Gesture> regionGesture(Workspace &workspace, const SheetCanvas &canvas, Qt::Edges edges)
{
    if (edges)
        return std::make_unique<ResizeRegion>(workspace, canvas, edges);
    return std::make_unique<DrawRegion>(workspace, canvas);
}

void paintSplit(QPainter &painter, const SheetCanvas &canvas, PixelRect frame, const Pointer &pointer)
{
    const auto [line, at] = splitLine(canvas, frame, pointer);
    const QLineF cut = line == Qt::Vertical ? QLineF(at, frame.y, at, frame.y + frame.height)
                                            : QLineF(frame.x, at, frame.x + frame.width, at);
    painter.setPen(QPen(theme::warning, 1.5));
    painter.drawLine(canvas.view().toCanvas().map(cut));
}

} // namespace fliptween
