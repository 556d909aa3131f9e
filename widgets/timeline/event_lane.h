#pragma once

#include "widgets/keys/time_canvas.h"

class QLineEdit;

namespace fliptween {

/// The animation's events, with those of its frames and impacts beside them in outline.
class EventLane : public TimeCanvas {
    Q_OBJECT

public:
    EventLane(Workspace &workspace, TimeAxis &axis);

    /// Opens a field over the first selected event. False if there is none.
    bool renameSelected();

protected:
    void paintContent(QPainter &painter) override;
    std::unique_ptr<Gesture> press(const Pointer &pointer) override;
    std::unique_ptr<Gesture> doublePress(const Pointer &pointer) override;
    Hover hover(QPointF at) override;
    void contextMenuEvent(QContextMenuEvent *event) override;
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    const Marker *markerAt(QPointF at) const;
    void pick(const Pointer &pointer);
    void addEvent(double time);
    void finishRenaming(bool keep);

    QLineEdit *m_nameField;
    MarkerId m_renaming;
};

} // namespace fliptween
