#include "widgets/keys/time_canvas.h"

namespace fliptween {

TimeCanvas::TimeCanvas(const QString &name, Workspace &workspace, TimeAxis &axis)
    : Canvas(name), m_workspace(workspace), m_axis(axis)
{
    connect(&workspace.document, &Document::changed, this, &Canvas::refresh);
    connect(&workspace, &Workspace::trackViewChanged, this, &Canvas::refresh);
    connect(&axis, &TimeAxis::changed, this, &Canvas::refresh);
    connect(&workspace.transport, &Transport::timeChanged, this, qOverload<>(&QWidget::update));
    connect(this, &Canvas::hinted, &workspace, &Workspace::hint);
}

double TimeCanvas::snapTime(double time, const Pointer &pointer, const std::vector<double> &magnets) const
{
    if (!m_workspace.snaps(pointer.modifiers))
        return std::round(time * 1e4) / 1e4;
    const double reach = 5 / m_axis.pixelsPerSecond();
    std::vector<double> candidates = m_workspace.sounds.library.peaks();
    if (const auto magnet = nearestWithin(time, magnets, reach))
        candidates.push_back(*magnet);
    return nearestWithin(time, candidates, reach).value_or(m_workspace.transport.nearestFrame(time));
}

std::optional<double> nearestWithin(double value, const std::vector<double> &magnets, double reach)
{
    std::optional<double> nearest;
    for (const double magnet : magnets) {
        if (const double distance = std::abs(magnet - value);
            distance <= reach && (!nearest || distance < std::abs(*nearest - value)))
            nearest = magnet;
    }
    return nearest;
}

} // namespace fliptween
