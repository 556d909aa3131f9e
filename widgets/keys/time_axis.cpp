#include "widgets/keys/time_axis.h"

#include "widgets/common/controls.h"
#include "widgets/common/theme.h"
#include "widgets/workspace/workspace.h"

#include <QPainter>

namespace fliptween {
namespace {

/// Pixels before the start, for the value labels, and after the end, for the loop's ghost.
constexpr double roomBefore = 62;
constexpr double roomAfter = 70;
constexpr double labelSpacing = 64;

} // namespace

double roundStep(double least)
{
    const double power = std::pow(10.0, std::floor(std::log10(least)));
    for (const double factor : {1, 2, 5}) {
        if (factor * power >= least)
            return factor * power;
    }
    return 10 * power;
}

TimeAxis::TimeAxis(Workspace &workspace) : m_workspace(workspace)
{
    connect(&workspace.document, &Document::changed, this, &TimeAxis::followDocument);
    connect(&workspace.document, &Document::wasReset, this, &TimeAxis::fitAll);
    workspace.commands.watch({Command::RulerInFrames}, this, [this] { Q_EMIT changed(); });
}

void TimeAxis::followDocument()
{
    const bool isAnother = std::exchange(m_animation, m_workspace.document.selection().animation.number) != m_animation;
    // The axis is not refitted during a drag, as the time under the pointer would change.
    if (isAnother || (m_fitting && !m_workspace.document.isPreviewing()))
        fitAll();
}

std::vector<TimeAxis::Tick> TimeAxis::ticks() const
{
    const bool inFrames = m_workspace.commands.isOn(Command::RulerInFrames);
    const double unit = inFrames ? m_workspace.transport.frameDuration() : 1;
    const double step = std::max(roundStep(labelSpacing / m_pixelsPerSecond / unit), inFrames ? 1.0 : 0.0);
    const int parts = !inFrames || std::fmod(step, 2) == 0 ? 2 : static_cast<int>(step);
    const double small = step * unit / parts;
    std::vector<Tick> result;
    for (auto n = static_cast<qint64>(std::floor(m_start / small)) - parts;
         toX(static_cast<double>(n) * small) < m_width; ++n) {
        const double time = static_cast<double>(n) * small;
        result.push_back({time, n % parts == 0 ? formatNumber(time / unit, 6) : QString()});
    }
    return result;
}

void TimeAxis::setWidth(int pixels)
{
    m_width = pixels;
    if (m_fitting)
        fitAll();
}

void TimeAxis::pan(double pixels)
{
    if (pixels == 0)
        return;
    m_fitting = false;
    m_start -= pixels / m_pixelsPerSecond;
    Q_EMIT changed();
}

void TimeAxis::zoom(double x, double factor)
{
    if (factor == 1)
        return;
    const double time = toTime(x);
    m_fitting = false;
    m_pixelsPerSecond = std::clamp(m_pixelsPerSecond * factor, 1e-3, 1e6);
    m_start = time - x / m_pixelsPerSecond;
    Q_EMIT changed();
}

void TimeAxis::show(double from, double to)
{
    m_pixelsPerSecond = std::clamp(std::max(50.0, m_width - roomBefore - roomAfter) / (to - from), 1e-3, 1e6);
    m_start = from - roomBefore / m_pixelsPerSecond;
    Q_EMIT changed();
}

void TimeAxis::fit(double from, double to)
{
    const double pad = to - from < instant ? 4 * m_workspace.transport.frameDuration() : 0;
    m_fitting = false;
    show(from - pad, to + pad);
}

void TimeAxis::fitAll()
{
    const double duration = m_workspace.transport.duration();
    m_fitting = true;
    show(0, duration > 0 ? duration : 1);
}

TimeAxis::Grid TimeAxis::grid() const
{
    const auto width = static_cast<double>(m_width);
    Grid result{
        {}, std::clamp(toX(0), 0.0, width), std::clamp(toX(m_workspace.transport.duration()) + 1, 0.0, width), width};
    for (const Tick &tick : ticks())
        result.lines.push_back({std::floor(toX(tick.time)), tick.label.isEmpty()});
    return result;
}

void TimeAxis::Grid::paint(QPainter &painter, int height) const
{
    for (const Line &line : lines)
        painter.fillRect(QRectF(line.x, 0, 1, height), theme::faded(theme::text, line.isMinor ? 0.03 : 0.07));
    const QColor shade = theme::faded(Qt::black, 0.22);
    painter.fillRect(QRectF(0, 0, start, height), shade);
    painter.fillRect(QRectF(end, 0, width - end, height), shade);
}

void TimeAxis::paintPlayhead(QPainter &painter, int height) const
{
    const double x = std::clamp<double>(toX(m_workspace.transport.time()), -9, m_width + 9);
    if (m_workspace.document.animation())
        painter.fillRect(QRectF(std::floor(x) - 0.25, 0, 1.5, height), theme::accent);
}

} // namespace fliptween
