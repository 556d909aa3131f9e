#pragma once

#include "widgets/common/picture_view.h"
#include "widgets/preview/gizmo.h"
#include "widgets/preview/interaction.h"
#include "widgets/preview/stage_aids.h"
#include "widgets/preview/stage_overlay.h"
#include "widgets/preview/stage_picker.h"
#include "widgets/rig/skeleton.h"
#include "widgets/workspace/workspace.h"

namespace fliptween {

/// The pose at the playhead, or the player's in Interact mode.
class StageCanvas : public Canvas {
    Q_OBJECT

public:
    explicit StageCanvas(Workspace &workspace);

    const Pose &pose();
    /// Maps the scene's coordinates to the canvas's pixels.
    QTransform toCanvas() const { return m_view.toCanvas(); }
    std::optional<Gizmo> gizmo() const
    {
        return Gizmo::of(m_workspace, toCanvas(), m_workspace.document.selection().node);
    }
    /// The sign in the corner that says what a drag will change. Empty if there is none.
    QString dragSign() const;
    Skeleton skeleton() const { return {m_workspace, toCanvas()}; }

    Interaction &interaction() { return m_interaction; }
    const EventFlashes &flashes() const { return m_flashes; }

    double zoomFactor() const { return m_view.zoom(); }
    void setZoomFactor(double zoom);
    void fitAll();
    void fitSelection();

Q_SIGNALS:
    void viewChanged();

protected:
    void paintContent(QPainter &painter) override;
    void paintOverlay(QPainter &painter) override;
    std::unique_ptr<Gesture> press(const Pointer &pointer) override;
    Hover hover(QPointF at) override;
    void pan(QPointF pixels) override;
    void zoom(QPointF at, QPointF factor) override;
    void contextMenuEvent(QContextMenuEvent *event) override;
    void resizeEvent(QResizeEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;
    /// The playground's keys come before any shortcut.
    bool event(QEvent *event) override;

private:
    /// What a press takes hold of, before any art.
    enum class Grip { None, BendButton, Pivot, PathPoint, Rotation, Skew, Corner, Target, Ground };
    Grip gripAt(QPointF at);
    bool isLinking() const { return m_workspace.commands.isOn(Command::LinkTool); }

    void followDocument();
    void showView();
    QRectF stageRect() const;
    QBrush background() const;
    void paintScene(QPainter &painter);
    void paintTrails(QPainter &painter);
    void paintHandles(QPainter &painter);
    /// The selected node's, unless it is locked.
    std::optional<Gizmo> handles() const;
    StagePicker picker();

    Workspace &m_workspace;
    PictureView m_view;
    StageAids m_aids;
    Interaction m_interaction;
    EventFlashes m_flashes;
    DrawList m_list;
    /// What a drag from the pointer's place would change.
    std::vector<Property> m_pointed{Property::X, Property::Y};
};

} // namespace fliptween
