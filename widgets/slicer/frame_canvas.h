#pragma once

#include "authoring/actions/marking.h"
#include "widgets/slicer/picture_canvas.h"

namespace fliptween {

class Workspace;

/// One frame, upright and large, whose pivot, points and boxes are dragged here.
class FrameCanvas : public PictureCanvas {
    Q_OBJECT

public:
    FrameCanvas(Workspace &workspace, Marking &marking);

    /// On the canvas.
    QRectF rectOf(edit::MarkPlace place) const;

protected:
    void paintContent(QPainter &painter) override;
    std::unique_ptr<Gesture> press(const Pointer &pointer) override;
    Hover hover(QPointF at) override;
    bool nudge(QPoint pixels) override;

private:
    struct Hit {
        edit::Mark mark;
        /// Of a box.
        Qt::Edges edges = {};
    };

    const Frame *frame() const;
    std::optional<Hit> hitAt(QPointF at) const;
    void paintFrame(QPainter &painter, const Frame &shown, Vec2 shift) const;
    void paintMark(QPainter &painter, const edit::Mark &mark, edit::MarkPlace place, bool isSelected) const;

    Workspace &m_workspace;
    Marking &m_marking;
};

} // namespace fliptween
