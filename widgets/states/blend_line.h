#pragma once

#include "runtime/model/machine.h"
#include "runtime/model/vary.h"
#include "widgets/common/animation_drop.h"
#include "widgets/common/canvas.h"
#include "widgets/scene/animation_pictures.h"

namespace fliptween {

class Workspace;

/// The selected blend: a line of values, with its animations standing on it.
class BlendLine : public Canvas, public AnimationDropTarget {
public:
    explicit BlendLine(Workspace &workspace);

    double xOf(double value) const;
    /// Rounded to what a pixel can tell apart.
    double valueAt(double x) const;

    void showDropAt(std::optional<QPointF> at) override;
    void dropAnimation(AnimationId animation, QPointF at) override;

protected:
    void paintContent(QPainter &painter) override;
    void paintOverlay(QPainter &painter) override;
    std::unique_ptr<Gesture> press(const Pointer &pointer) override;
    std::unique_ptr<Gesture> doublePress(const Pointer &pointer) override;
    Hover hover(QPointF at) override;
    void contextMenuEvent(QContextMenuEvent *event) override;
    void wheelEvent(QWheelEvent *event) override;

private:
    /// Of the project as it shows, or as it was before the present drag.
    std::optional<Blend> blend() const;
    Interval range() const;
    std::optional<std::size_t> stopAt(QPointF at) const;
    void typeValue(std::size_t stop);
    void showMenu(QPointF at);

    Workspace &m_workspace;
    AnimationPictures m_pictures;
    std::optional<QPointF> m_dropAt;
};

} // namespace fliptween
