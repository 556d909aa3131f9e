#include "widgets/curves/value_axis.h"

#include "authoring/edit/tracks/tracks.h"

namespace fliptween {
namespace {

/// The pixels that a fitted curve fills in a graph of that height. A low graph keeps less room above and below it.
double fittedHeight(int height)
{
    return std::max({height - 52.0, 0.65 * height, 20.0});
}

/// -1 for a `y` curve, so that up on the graph is up on the stage.
double signOf(const Plot &plot)
{
    return plot.shape.track().property == Property::Y ? -1 : 1;
}

} // namespace

void ValueAxis::update(Scale &scale, std::pair<double, double> range, double usualHalf, bool frozen)
{
    const auto [low, high] = range;
    const double half = (high - low) / 2;
    const bool fits = low >= scale.middle - 1.15 * scale.half && high <= scale.middle + 1.15 * scale.half;
    const bool shrank = half < scale.fitted / 3;
    if (scale.half > 0 && (frozen || (fits && !shrank)))
        return;
    const bool isFlat = half < 1e-9 * std::max(1.0, std::abs(high));
    scale = {(low + high) / 2, isFlat ? usualHalf : half, isFlat ? 0 : half};
}

void ValueAxis::place(std::vector<Plot> &plots, const Project &project, bool normalise, bool frozen, int height)
{
    m_height = height;
    std::optional<std::pair<double, double>> all;
    double usualForAll = 0;
    for (const Plot &plot : plots) {
        Scale &own = m_scales[normalise ? plot.id() : TrackId{}];
        if (frozen && own.half > 0)
            continue;
        const auto [low, high] = plot.range();
        const std::pair range = signOf(plot) > 0 ? std::pair(low, high) : std::pair(-high, -low);
        const double usual = 1.5 * std::abs(edit::defaultAmplitude(project, plot.shape.track().property));
        if (normalise)
            update(own, range, usual, frozen);
        all = {std::min(range.first, all.value_or(range).first), std::max(range.second, all.value_or(range).second)};
        usualForAll = std::max(usualForAll, usual);
    }
    if (all && !normalise)
        update(m_scales[{}], *all, usualForAll, frozen);

    for (Plot &plot : plots) {
        const Scale &scale = m_scales[normalise ? plot.id() : TrackId{}];
        // Each curve is drawn a little lower than the last, or curves of one shape would hide each other.
        const double rank = normalise ? static_cast<double>((&plot - plots.data()) % 4) : 0;
        const double perValue = pixelsPerUnit() * (1 - 0.12 * rank) / scale.half;
        plot.map = {height / 2.0 + m_centre * pixelsPerUnit() + scale.middle * perValue, -signOf(plot) * perValue};
    }
}

double ValueAxis::pixelsPerUnit() const
{
    return m_zoom * fittedHeight(m_height) / 2;
}

void ValueAxis::reset()
{
    *this = {};
}

void ValueAxis::pan(double pixels)
{
    m_centre += pixels / pixelsPerUnit();
}

void ValueAxis::zoom(double y, double factor)
{
    const double above = m_height / 2.0 - y;
    const double fixed = m_centre + above / pixelsPerUnit();
    m_zoom = std::clamp(m_zoom * factor, 1e-3, 1e4);
    m_centre = fixed - above / pixelsPerUnit();
}

void ValueAxis::fit(double top, double bottom)
{
    pan((m_height - top - bottom) / 2);
    if (bottom - top > 1)
        zoom(m_height / 2.0, fittedHeight(m_height) / (bottom - top));
}

} // namespace fliptween
