#pragma once

#include "widgets/workspace/workspace.h"

namespace fliptween {

/// A property that a drag has taken from one value to another.
struct PoseChange {
    NodeId node;
    Property property;
    double from;
    double to;
    /// The change of one pixel.
    double precision;
};

/// Captures one drag as the animation plays, for at most one lap. The motion adds to what the property's keys gave at
/// the start, so tracks that lie over them go on playing.
class Recorder : public QObject {
    Q_OBJECT
public:
    /// Starts playback.
    explicit Recorder(Workspace &workspace);

    /// The pointer has moved.
    void hold(const std::vector<PoseChange> &changes);
    void finish();

private:
    struct Channel {
        /// The track's value at the start, and the drag's travel now.
        double base;
        double travel;
        double precision;
        /// Times run on past the lap's end.
        std::vector<Vec2> points;
    };

    void sample();
    void addStrokes(NodeId node, Property property, const Channel &channel);

    Workspace &m_workspace;
    edit::Take m_take;
    TimeRange m_lap;
    /// When the capture began, has got to, and must stop. They are not wrapped, so they may lie past the lap's end.
    double m_start = 0;
    double m_now = 0;
    double m_end = 0;
    /// The playhead at the last sample.
    double m_position = 0;
    std::map<std::pair<NodeId, Property>, Channel> m_channels;
};

} // namespace fliptween
