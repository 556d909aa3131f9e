#pragma once

#include "widgets/keys/time_canvas.h"

class QLineEdit;

namespace fliptween {

/// Moves the selected events. `grabbed` is the time of the one under the pointer.
std::unique_ptr<Gesture> moveEventsGesture(const TimeCanvas &lane, double grabbed);

/// The animation's events, with those of its frames and impacts beside them in outline.
class EventLane : public TimeCanvas {
    Q_OBJECT

public:
    EventLane(Workspace &workspace, TimeAxis &axis);

    /// Opens a field over the first selected event. False if there is none.
    bool renameSelected();
    /// The name of the event whose diamond is there, a frame's or a bounce's too. Empty if there is none.
    std::string eventAt(double x) const;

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
