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
    /// The knob that turns the selected point. Nothing for any other mark.
    std::optional<QPointF> angleHandle() const;

    /// A point of the frame just before or after the shown one in its clip, placed by their pivots.
    struct Ghost {
        edit::Mark mark;
        edit::MarkPlace place;
        bool isEarlier;
    };
    std::vector<Ghost> ghosts() const;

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
    /// One there that the shown frame lacks.
    std::optional<Ghost> missingPointAt(QPointF at) const;
    bool isOnAngleHandle(QPointF at) const;
    void paintGhosts(QPainter &painter) const;
    void paintFrame(QPainter &painter, const Frame &shown, Vec2 shift) const;
    void paintMark(QPainter &painter, const edit::Mark &mark, edit::MarkPlace place, bool isSelected) const;

    Workspace &m_workspace;
    Marking &m_marking;
};

} // namespace fliptween
