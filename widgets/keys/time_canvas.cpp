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
    std::vector<double> all = m_workspace.sounds.library.peaks();
    all.insert(all.end(), magnets.begin(), magnets.end());
    return nearestWithin(time, all, 5 / m_axis.pixelsPerSecond()).value_or(m_workspace.transport.nearestFrame(time));
}

std::optional<double> nearestWithin(double value, const std::vector<double> &magnets, double reach)
{
    const auto nearest =
        std::ranges::min_element(magnets, {}, [value](double magnet) { return std::abs(magnet - value); });
    return nearest != magnets.end() && std::abs(*nearest - value) <= reach ? std::optional(*nearest) : std::nullopt;
}

} // namespace fliptween
