#pragma once

#include "runtime/model/machine.h"
#include "widgets/common/animation_drop.h"
#include "widgets/common/canvas.h"
#include "widgets/scene/animation_pictures.h"

namespace fliptween {

class Workspace;

/// Such as "North-east", for one of the `compassPoints`.
QString nameOfPoint(std::size_t point);

/// The selected state's compass: eight places for animations. A side that is mirrored from the other shows faintly.
class CompassRose : public Canvas, public AnimationDropTarget {
public:
    explicit CompassRose(Workspace &workspace);

    QPointF centreOf(std::size_t point) const;

    void showDropAt(std::optional<QPointF> at) override;
    void dropAnimation(AnimationId animation, QPointF at) override;

protected:
    void paintContent(QPainter &painter) override;
    void paintOverlay(QPainter &painter) override;
    std::unique_ptr<Gesture> press(const Pointer &pointer) override;
    Hover hover(QPointF at) override;
    void wheelEvent(QWheelEvent *event) override;

private:
    std::optional<Compass> compass() const;
    std::size_t pointAt(QPointF at) const;
    void paintPoint(QPainter &painter, const Compass &shown, std::size_t point);

    Workspace &m_workspace;
    AnimationPictures m_pictures;
    std::optional<QPointF> m_dropAt;
};

} // namespace fliptween
