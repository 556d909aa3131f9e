#include "widgets/curves/curve_controls.h"

#include "authoring/edit/curves/eases.h"
#include "authoring/edit/recipes/recipe_use.h"
#include "authoring/edit/tracks/key_transform.h"
#include "authoring/edit/tracks/recipe_settings.h"
#include "widgets/common/controls.h"
#include "widgets/common/key_names.h"
#include "widgets/keys/key_gestures.h"

namespace fliptween {
namespace {

/// Pixels of the canvas's width for each selected segment, below which handles would bury the keys.
constexpr double roomForHandles = 12;

/// Particles and the like start over while they are unseen, so their seams are meant.
bool isOfEffect(const Track &track)
{
    return track.vary || (track.recipe && (edit::isMoment(*track.recipe) || edit::makesParticles(*track.recipe)));
}

Vec2 pointOf(const Key &key)
{
    return {key.time, key.number()};
}

/// A drag in the units of a curve. It holds no pointer into the scene, which each preview replaces.
class CurveDrag : public EditGesture {
public:
    CurveDrag(KeyCanvas &canvas, const QString &label, const Plot &plot)
        : EditGesture(canvas.document(), label), m_canvas(canvas), m_track(plot.id()), m_curve(*plot.shape.keys()),
          m_perPixel(plot.toCurve(canvas.axis(), {1, 1}) - plot.toCurve(canvas.axis(), {0, 0}))
    {}

protected:
    Vec2 travelOf(const Pointer &pointer) const
    {
        return {pointer.lockedTravel().x() * m_perPixel.x, pointer.lockedTravel().y() * m_perPixel.y};
    }

    KeyCanvas &m_canvas;
    TrackId m_track;
    /// The mapping as it was when the button was pressed.
    KeyedCurve m_curve;
    Vec2 m_perPixel;
};

class MoveHandle : public CurveDrag {
public:
    MoveHandle(KeyCanvas &canvas, const Plot &plot, HandleControl handle)
        : CurveDrag(canvas, KeyCanvas::tr("Move Handle"), plot), m_handle(handle),
          m_mode(edit::handleMode(m_curve, handle.key))
    {}

    void drag(const Pointer &pointer) override
    {
        Vec2 to = edit::handleOf(m_curve, m_handle.key, m_handle.side).value_or(Vec2{}) + travelOf(pointer);
        if (m_canvas.workspace().snaps(pointer.modifiers) && std::abs(to.y) < 3 * std::abs(m_perPixel.y))
            to.y = 0;
        // The value is rounded to the precision of one pixel.
        const auto rounded = [](double value, double pixel) {
            const double step = std::pow(10.0, std::floor(std::log10(std::max(std::abs(pixel), 1e-9))));
            return std::round(value / step) * step;
        };
        to = {rounded(to.x, m_perPixel.x), rounded(to.y, m_perPixel.y)};
        document().preview([&](Project &project, Selection &) {
            edit::moveHandle(edit::keysOf(project, m_track), m_handle.key, m_handle.side, to, m_mode);
        });
    }

private:
    HandleControl m_handle;
    edit::HandleMode m_mode;
};

class TuneEase : public CurveDrag {
public:
    TuneEase(KeyCanvas &canvas, const Plot &plot, KnobControl knob)
        : CurveDrag(canvas, KeyCanvas::tr("Tune Easing"), plot), m_key(knob.key)
    {}

    void drag(const Pointer &pointer) override
    {
        const Key &from = m_curve.keys[m_key];
        const double rise = m_curve.keys[m_key + 1].number() - from.number();
        m_ease = edit::withKnobPointAt(from.ease,
                                       edit::knobPoint(from.ease).value_or(Vec2{}).y + travelOf(pointer).y / rise);
        document().preview(
            [&](Project &project, Selection &) { edit::keysOf(project, m_track).keys.edit()[m_key].ease = m_ease; });
        Q_EMIT m_canvas.hinted(QString::fromStdString(easeText(m_ease)));
    }

    void finish() override
    {
        m_canvas.workspace().lastEase = m_ease;
        CurveDrag::finish();
    }

private:
    std::size_t m_key;
    Ease m_ease;
};

class MoveGrip : public EditGesture {
public:
    MoveGrip(KeyCanvas &canvas, const Plot &plot, const edit::Grip &grip)
        : EditGesture(canvas.document(), KeyCanvas::tr("Shape Curve")), m_canvas(canvas), m_track(plot.id()),
          m_map(plot.map), m_grip(grip)
    {
        // A wave loops without a seam when whole cycles fill the animation.
        for (int cycles = 1; grip.kind == edit::GripKind::Period && cycles <= 8; ++cycles)
            m_magnets.push_back(grip.anchor + plot.shape.animation().duration / cycles);
    }

    void drag(const Pointer &pointer) override
    {
        const edit::GripInfo info = edit::gripInfo(m_grip.kind);
        const QPointF travel = pointer.at - pointer.start;
        const double to =
            info.movesInTime
                ? m_canvas.snapTime(m_grip.at.x + travel.x() / m_canvas.axis().pixelsPerSecond(), pointer, m_magnets)
                : snapValue(m_grip.at.y + travel.y() / m_map.slope, m_map,
                            m_canvas.workspace().snaps(pointer.modifiers));
        document().preview([&](Project &project, Selection &) {
            edit::separateFromCopies(project, m_track);
            edit::moveGrip(project, m_track, m_grip, to);
        });
        const double shown = m_grip.kind == edit::GripKind::Period ? to - m_grip.anchor : to;
        // The place of a band's edge is not the number that it sets.
        Q_EMIT m_canvas.hinted(withKeyNames(KeyCanvas::tr("%1: %2     Ctrl toggles snapping, Esc cancels."))
                                   .arg(m_grip.kind >= edit::GripKind::LowGain ? KeyCanvas::tr("edge") : info.name,
                                        formatNumber(shown) + (info.movesInTime ? " s" : "")));
    }

private:
    KeyCanvas &m_canvas;
    TrackId m_track;
    ValueMap m_map;
    edit::Grip m_grip;
    std::vector<double> m_magnets;
};

class CloseSeam : public Gesture {
public:
    CloseSeam(Document &document, TrackId track) : m_document(document), m_track(track) {}

    void drag(const Pointer & /*pointer*/) override {}

    void click(const Pointer & /*pointer*/) override
    {
        m_document.apply(KeyCanvas::tr("Close Loop Seam"),
                         [this](Project &project, Selection &) { edit::closeSeam(project, m_track); });
    }

private:
    Document &m_document;
    TrackId m_track;
};

void addSegmentControls(const Plot &plot, const TimeAxis &axis, std::size_t first, std::vector<CurveControl> &out)
{
    const KeyedCurve &curve = *plot.shape.keys();
    const Key &from = curve.keys[first];
    const Key &to = curve.keys[first + 1];
    if (const auto handles = edit::segmentHandles(curve, first)) {
        const auto add = [&](std::size_t key, edit::Side side, Vec2 handle, bool isAutomatic) {
            const Vec2 point = pointOf(curve.keys[key]);
            out.push_back({plot.id(), plot.toCanvas(axis, point + handle),
                           HandleControl{key, side, plot.toCanvas(axis, point), isAutomatic}});
        };
        add(first, edit::Side::Out, handles->out, !from.out);
        add(first + 1, edit::Side::In, handles->in, !to.in);
    } else if (const auto knob = edit::knobPoint(from.ease); knob && from.number() != to.number()) {
        const Vec2 point{std::lerp(from.time, to.time, knob->x), std::lerp(from.number(), to.number(), knob->y)};
        out.push_back({plot.id(), plot.toCanvas(axis, point), KnobControl{first}});
    }
}

/// The segments in view that have a selected key at either end, as the indexes of their first keys.
std::vector<std::size_t> selectedSegments(const Plot &plot, const TimeAxis &axis, int width,
                                          const edit::KeySet &selected)
{
    std::vector<std::size_t> segments;
    if (!plot.shape.keys() || !selected.touches(plot.id()))
        return segments;
    const std::vector<Key> &keys = plot.shape.keys()->keys.items();
    const std::span inView = SpotFilter::inView(width).keysOf(plot.shape.track(), *plot.shape.keys(), axis);
    const auto first = static_cast<std::size_t>(inView.data() - keys.data());
    for (std::size_t i = first - std::min<std::size_t>(first, 1); i < first + inView.size() && i + 1 < keys.size();
         ++i) {
        if (selected.contains(keys[i].id, plot.id()) || selected.contains(keys[i + 1].id, plot.id()))
            segments.push_back(i);
    }
    return segments;
}

} // namespace

std::vector<CurveControl> controlsOf(const Plot &plot, const TimeAxis &axis, int width, const edit::KeySet &selected)
{
    std::vector<CurveControl> controls;
    if (plot.graph != Graph::Value || plot.isLocked)
        return controls;
    const edit::Seam seam = isOfEffect(plot.shape.track()) ? edit::Seam::Smooth : edit::seamOf(plot.shape);
    // A kink is often meant, as in a hop, so it is marked on the selected curve alone.
    if (seam == edit::Seam::ValueJumps || (seam == edit::Seam::SpeedJumps && plot.isCurrent)) {
        const double duration = plot.shape.animation().duration;
        const QPointF end(axis.toX(duration), plot.map.toY(plot.valueAt(duration)));
        const QPointF restart(end.x(), plot.map.toY(plot.valueAt(0)));
        controls.push_back({plot.id(), (end + restart) / 2 + QPointF(30, 0), SeamControl{seam, restart}});
    }

    for (const edit::Grip &grip : plot.isCurrent ? edit::gripsOf(plot.shape) : std::vector<edit::Grip>())
        controls.push_back({plot.id(), {axis.toX(grip.at.x), plot.map.toY(grip.at.y)}, grip});
    const std::vector<std::size_t> segments = selectedSegments(plot, axis, width, selected);
    if (static_cast<double>(segments.size()) * roomForHandles <= width) {
        for (const std::size_t first : segments)
            addSegmentControls(plot, axis, first, controls);
    }
    return controls;
}

std::unique_ptr<Gesture> controlGesture(const CurveControl &control, const Plot &plot, KeyCanvas &canvas)
{
    using Result = std::unique_ptr<Gesture>;
    return std::visit(
        Overloaded{
            [&](const HandleControl &handle) -> Result { return std::make_unique<MoveHandle>(canvas, plot, handle); },
            [&](KnobControl knob) -> Result { return std::make_unique<TuneEase>(canvas, plot, knob); },
            [&](const edit::Grip &grip) -> Result { return std::make_unique<MoveGrip>(canvas, plot, grip); },
            [&](const SeamControl &) -> Result {
                return std::make_unique<CloseSeam>(canvas.document(), control.track);
            }},
        control.kind);
}

} // namespace fliptween
