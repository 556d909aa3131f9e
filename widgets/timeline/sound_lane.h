#pragma once

#include "widgets/keys/time_canvas.h"

namespace fliptween {

/// The waveform of each event that has a sound, from that event's time on.
class SoundLane : public TimeCanvas {
    Q_OBJECT

public:
    SoundLane(Workspace &workspace, TimeAxis &axis);

protected:
    void paintContent(QPainter &painter) override;
    std::unique_ptr<Gesture> press(const Pointer &pointer) override;
    Hover hover(QPointF at) override;
    void contextMenuEvent(QContextMenuEvent *event) override;

private:
    /// Of those whose sound covers that place, the one that starts last.
    const Marker *markerAt(QPointF at) const;
    void pick(const Marker *marker);
    /// Asks for another file for the sound of that name.
    void chooseFile(const std::string &event);
};

} // namespace fliptween
