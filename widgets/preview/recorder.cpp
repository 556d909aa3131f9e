#include "widgets/preview/recorder.h"

#include "authoring/edit/curves/stroke.h"
#include "widgets/workspace/take_flow.h"

namespace fliptween {

namespace {

/// A hand that means to move along one axis strays this far along the other, as a share of its travel.
constexpr double strayShare = 0.08;

/// The points from one time to another, which are within them.
std::vector<Vec2> pointsBetween(const std::vector<Vec2> &points, double from, double to)
{
    const auto at = [&](double time) {
        const auto next = std::ranges::upper_bound(points.begin() + 1, points.end() - 1, time, {}, &Vec2::x);
        const Vec2 last = *(next - 1);
        return Vec2{time, std::lerp(last.y, next->y, std::clamp((time - last.x) / (next->x - last.x), 0.0, 1.0))};
    };
    std::vector<Vec2> part{at(from)};
    std::ranges::copy_if(points, std::back_inserter(part),
                         [&](Vec2 point) { return point.x > from + instant && point.x < to - instant; });
    part.push_back(at(to));
    return part;
}

} // namespace

Recorder::Recorder(Workspace &workspace) : m_workspace(workspace), m_take(startTake(workspace))
{
    Transport &transport = workspace.transport;
    m_lap = transport.range().value_or(TimeRange{0, transport.duration()});
    // On a ping-pong's way back, time would run the wrong way.
    if (transport.position() > transport.duration())
        transport.seek(m_lap.from);
    transport.setPlaying(true);
    m_start = m_now = m_position = transport.position();
    const bool wraps = workspace.document.animation()->loop == LoopMode::Loop;
    m_end = wraps ? m_start + m_lap.to - m_lap.from : m_lap.to;
    connect(&transport, &Transport::timeChanged, this, &Recorder::sample);
}

void Recorder::hold(const std::vector<PoseChange> &changes)
{
    for (const PoseChange &change : changes) {
        const auto [found, isNew] = m_channels.try_emplace({change.node, change.property});
        Channel &channel = found->second;
        if (isNew) {
            channel.base = edit::keyedValueAt(m_workspace.document.committed(),
                                              {m_take.animation, change.node, m_start}, change.property);
            channel.precision = change.precision;
            channel.points = {{m_now, channel.base}};
        }
        channel.travel = change.to - change.from;
    }
}

void Recorder::sample()
{
    const double passed =
        m_workspace.transport.position() - std::exchange(m_position, m_workspace.transport.position());
    // Pausing goes back a little, to the nearest frame.
    const double step = passed < 0 && m_workspace.transport.isPlaying() ? passed + m_lap.to - m_lap.from : passed;
    if (step <= instant || m_now >= m_end)
        return;
    m_now += step;
    m_take.strokes.clear();
    for (auto &[key, channel] : m_channels)
        channel.points.push_back({m_now, channel.base + channel.travel});
    for (const auto &[key, channel] : m_channels) {
        const auto [node, property] = key;
        const bool isAxis = property == Property::X || property == Property::Y;
        const auto across =
            isAxis ? m_channels.find({node, property == Property::X ? Property::Y : Property::X}) : m_channels.end();
        const double stray = across == m_channels.end() ? 0 : strayShare * edit::strokeHeight(across->second.points);
        if (edit::strokeHeight(channel.points) > std::max(stray, 2 * channel.precision))
            addStrokes(node, property, channel);
    }
    previewTake(m_workspace, m_take);
    Q_EMIT m_workspace.hint(m_now < m_end ? tr("Recording.  Esc cancels.")
                                          : tr("The lap is full.  Let go to keep it, or press Esc."));
}

void Recorder::addStrokes(NodeId node, Property property, const Channel &channel)
{
    const Transport &transport = m_workspace.transport;
    const double length = m_lap.to - m_lap.from;
    const double first = std::max(m_lap.from, transport.nearestFrame(channel.points.front().x));
    // It may end between frames while it runs, or the node would trail behind the pointer.
    const double last = std::min(
        {std::ceil(m_now / transport.frameDuration() - 1e-6) * transport.frameDuration(), m_end, first + length});
    // The second part stops short of the first, which leaves the curve room to get from one to the other.
    const double gap = std::max(transport.frameDuration(), transport.nearestFrame(length / 20));
    for (const auto &[part, shift] : {std::pair(TimeRange{first, std::min(last, m_lap.to)}, 0.0),
                                      {{m_lap.to, std::min(last, first + length - gap)}, length}}) {
        if (part.to - part.from < 1e-3)
            continue;
        std::vector<Vec2> points = pointsBetween(channel.points, part.from, part.to);
        for (Vec2 &point : points)
            point.x -= shift;
        m_take.strokes.push_back({node, property, {}, std::move(points), channel.precision});
    }
}

void Recorder::finish()
{
    finishTake(m_workspace, m_take, tr("Record Motion"));
}

} // namespace fliptween
