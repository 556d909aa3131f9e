#include "widgets/preview/recorder.h"

#include "authoring/edit/curves/stroke.h"
#include "widgets/workspace/take_flow.h"

namespace fliptween {

namespace {

/// A hand that means to move along one axis strays this far along the other, as a share of its travel.
constexpr double strayShare = 0.08;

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
    // Rounded up to a frame, so that the keys reach the playhead and the node stays under the pointer.
    const double last = std::min(
        {std::ceil(m_now / transport.frameDuration() - 1e-6) * transport.frameDuration(), m_end, first + length});
    // The second part stops short of the first. The further apart they are, the more room the curve gets between them.
    const double apart = std::abs(edit::strokeBetween(channel.points, first, last).back().y - channel.base)
                         / edit::strokeHeight(channel.points);
    const double gap = std::max(transport.frameDuration(), transport.nearestFrame(length * (0.05 + 0.2 * apart)));
    for (const auto &[part, shift] : {std::pair(TimeRange{first, std::min(last, m_lap.to)}, 0.0),
                                      {{std::max(m_lap.to, first), std::min(last, first + length - gap)}, length}}) {
        if (part.to - part.from < 1e-3)
            continue;
        std::vector<Vec2> points = edit::strokeBetween(channel.points, part.from, part.to);
        for (Vec2 &point : points)
            point.x -= shift;
        m_take.strokes.push_back(
            {node, property, {}, std::move(points), channel.precision, {}, shift > 0 && first < m_lap.to});
    }
}

void Recorder::finish()
{
    finishTake(m_workspace, m_take, tr("Record Motion"));
    Q_EMIT m_workspace.hint({});
}

} // namespace fliptween
