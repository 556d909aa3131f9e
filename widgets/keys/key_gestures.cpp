#include "widgets/keys/key_gestures.h"

#include "authoring/edit/tracks/key_transform.h"
#include "widgets/common/controls.h"
#include "widgets/common/key_names.h"
#include "widgets/common/thumbnail.h"

namespace fliptween {
namespace {

/// The canvas's maps and magnets as they were at the press, so that they hold still during a drag.
class DragStart {
public:
    DragStart(const KeyCanvas &canvas, TrackId track)
    {
        const edit::KeySet &selected = canvas.document().selection().keys;
        for (const TrackId id : selected.tracks())
            maps.emplace(id, canvas.valueMap(id));
        for (const KeySpot &spot : canvas.keySpots()) {
            if (selected.contains(spot.key))
                continue;
            times.push_back(spot.shown.x);
            if (spot.track == track)
                values.push_back(spot.shown.y);
        }
        const Transport &transport = canvas.workspace().transport;
        times.push_back(transport.duration());
        if (!transport.isPlaying())
            times.push_back(transport.time());
    }

    std::map<TrackId, std::optional<ValueMap>> maps;
    std::vector<double> times;
    std::vector<double> values;
};

class MoveKeys : public EditGesture {
public:
    MoveKeys(KeyCanvas &canvas, const QString &label, const KeySpot &grabbed, Document::Edit first,
             std::function<void()> clicked)
        : EditGesture(canvas.document(), label), m_canvas(canvas), m_grabbed(grabbed), m_start(canvas, grabbed.track),
          m_first(std::move(first)), m_clicked(std::move(clicked))
    {
        const auto bounds = edit::boundsOf(document().project(), document().selection().keys);
        m_leastShift = bounds ? std::min(0.0, -bounds->low.x) : 0;
    }

    void drag(const Pointer &pointer) override
    {
        const QPointF travel = pointer.lockedTravel();
        const std::optional<ValueMap> own = m_start.maps[m_grabbed.track];
        Vec2 to = m_grabbed.shown;
        if (travel.x() != 0)
            to.x = m_canvas.snapTime(to.x + travel.x() / m_canvas.axis().pixelsPerSecond(), pointer, m_start.times);
        if (travel.y() != 0 && own)
            to.y = snapValue(to.y + travel.y() / own->slope, *own, m_canvas.workspace().snaps(pointer.modifiers),
                             m_start.values);
        const double seconds = std::max(to.x - m_grabbed.shown.x, m_leastShift);
        const double pixels = own ? (to.y - m_grabbed.shown.y) * own->slope : 0;

        document().preview([&](Project &project, Selection &selection) {
            m_first(project, selection);
            edit::transformKeys(
                project, selection.keys,
                [&](const Track &track) {
                    const std::optional<ValueMap> &map = m_start.maps[track.id];
                    return edit::KeyChange{{seconds}, {map ? pixels / map->slope : 0}};
                },
                m_grabbed.track);
        });
        const QString time = KeyCanvas::tr("%1 s").arg(formatNumber(m_grabbed.shown.x + seconds));
        Q_EMIT m_canvas.hinted(
            (own ? time + ",  " + formatNumber(to.y) : time)
            + withKeyNames(KeyCanvas::tr("     Shift locks an axis, Ctrl toggles snapping, Esc cancels.")));
    }

    void click(const Pointer & /*pointer*/) override
    {
        finish();
        m_clicked();
    }

private:
    KeyCanvas &m_canvas;
    KeySpot m_grabbed;
    DragStart m_start;
    Document::Edit m_first;
    std::function<void()> m_clicked;
    /// Keeps the keys from going before time 0.
    double m_leastShift = 0;
};

class ScaleKeys : public EditGesture {
public:
    ScaleKeys(KeyCanvas &canvas, Qt::Edge edge)
        : EditGesture(canvas.document(), KeyCanvas::tr("Scale Keys")), m_canvas(canvas), m_start(canvas, {}),
          m_isTime(edge == Qt::LeftEdge || edge == Qt::RightEdge)
    {
        const QRectF box = canvas.selectionBox().value_or(QRectF());
        const auto times =
            edit::boundsOf(document().project(), document().selection().keys).value_or(edit::KeyBounds{});
        const double low = m_isTime ? times.low.x : box.top();
        const double high = m_isTime ? times.high.x : box.bottom();
        const bool fromLow = edge == Qt::LeftEdge || edge == Qt::TopEdge;
        const Workspace &workspace = canvas.workspace();
        m_edge = fromLow ? low : high;
        m_pivot = fromLow ? high : low;
        if (workspace.commands.isOn(Command::ScaleAboutCentre))
            m_pivot = (low + high) / 2;
        else if (workspace.commands.isOn(Command::ScaleAboutPlayhead) && m_isTime
                 && std::abs(workspace.transport.time() - m_edge) > instant)
            m_pivot = workspace.transport.time();
    }

    void drag(const Pointer &pointer) override
    {
        const QPointF travel = pointer.at - pointer.start;
        const double edge = m_isTime ? m_canvas.snapTime(m_edge + travel.x() / m_canvas.axis().pixelsPerSecond(),
                                                         pointer, m_start.times)
                                     : m_edge + travel.y();
        const double exact = (edge - m_pivot) / (m_edge - m_pivot);
        const double scale = m_isTime ? exact : std::round(exact * 100) / 100;
        if (m_isTime && std::abs(scale) < 1e-6)
            return; // It would pile all the keys on one instant.
        document().preview([&](Project &project, const Selection &selection) {
            edit::transformKeys(
                project, selection.keys,
                [&](const Track &track) {
                    const std::optional<ValueMap> &map = m_start.maps[track.id];
                    if (m_isTime)
                        return edit::KeyChange{{0, scale, m_pivot}};
                    return map ? edit::KeyChange{{}, {0, scale, map->toValue(m_pivot)}} : edit::KeyChange{};
                },
                selection.track);
        });
        Q_EMIT m_canvas.hinted(KeyCanvas::tr("%1%     Esc cancels.").arg(formatNumber(100 * scale, 0)));
    }

private:
    KeyCanvas &m_canvas;
    DragStart m_start;
    bool m_isTime;
    /// Both in seconds, or in pixels for values.
    double m_edge;
    double m_pivot;
};

class BoxSelect : public Gesture {
public:
    BoxSelect(KeyCanvas &canvas, std::function<void(QPointF)> clicked)
        : m_document(canvas.document()), m_before(m_document.selection()), m_spots(canvas.keySpots()),
          m_clicked(std::move(clicked))
    {}

    void drag(const Pointer &pointer) override
    {
        m_band = QRectF(pointer.start, pointer.at).normalized();
        std::vector<edit::KeySet::Entry> entries;
        for (const KeySpot &spot : m_spots) {
            if (m_band.contains(spot.at))
                entries.push_back({spot.key, spot.track});
        }
        const edit::KeySet inside(std::move(entries));
        edit::KeySet keys = pointer.shift() || pointer.control() ? m_before.keys.with(inside) : inside;
        if (pointer.control())
            keys = keys.where([&](const auto &entry) {
                return m_before.keys.contains(entry.key, entry.track) != inside.contains(entry.key, entry.track);
            });
        m_document.select([&](Selection &selection) {
            selection = m_before;
            selection.pickKeys(m_document.project(), keys);
        });
    }

    void click(const Pointer &pointer) override
    {
        if (pointer.shift() || pointer.control())
            return;
        m_document.select([this](Selection &selection) { selection.pickKeys(m_document.project(), {}); });
        m_clicked(pointer.at);
    }

    void cancel() override
    {
        m_document.select([this](Selection &selection) { selection = m_before; });
    }

    void paint(QPainter &painter) const override { paintRubberBand(painter, m_band); }

private:
    Document &m_document;
    Selection m_before;
    std::vector<KeySpot> m_spots;
    std::function<void(QPointF)> m_clicked;
    QRectF m_band;
};

} // namespace

double snapValue(double value, const ValueMap &map, bool snaps, const std::vector<double> &magnets)
{
    const double pixel = 1 / std::abs(map.slope);
    const double step = roundStep(snaps ? 2.5 * pixel : pixel / 10);
    const std::optional<double> magnet = snaps ? nearestWithin(value, magnets, 4 * pixel) : std::nullopt;
    return magnet.value_or(std::round(value / step) * step);
}

std::unique_ptr<Gesture> moveKeysGesture(KeyCanvas &canvas, const KeySpot &grabbed, const Pointer &pointer)
{
    Document &document = canvas.document();
    const auto pick = [&document](const edit::KeySet &keys) {
        document.select([&](Selection &selection) { selection.pickKeys(document.project(), keys); });
    };
    const edit::KeySet alone = canvas.keysAt(grabbed);
    const bool wasSelected = std::ranges::all_of(
        alone, [&](const auto &entry) { return document.selection().keys.contains(entry.key, entry.track); });
    const bool extends = pointer.shift() || pointer.control();

    edit::KeySet keys = wasSelected || extends ? document.selection().keys.with(alone) : alone;
    pick(keys);

    // Taking keys out of the selection waits for the release, as the press may start a drag.
    if (wasSelected && pointer.control())
        keys = keys.where([&](const auto &entry) { return !alone.contains(entry.key, entry.track); });
    else if (!extends)
        keys = alone;
    return std::make_unique<MoveKeys>(
        canvas, KeyCanvas::tr("Move Keys"), grabbed, [](Project &, Selection &) {}, [pick, keys] { pick(keys); });
}

std::unique_ptr<Gesture> addKeyGesture(KeyCanvas &canvas, const Document::Edit &add)
{
    const Project &project = canvas.document().project();
    const edit::KeySet &keys = canvas.document().selection().keys;
    const auto [key, track] = *keys.begin();
    const KeySpot spot{track, key, edit::boundsOf(project, keys).value_or(edit::KeyBounds{}).low, {}};
    return std::make_unique<MoveKeys>(canvas, KeyCanvas::tr("Add Key"), spot, add, [] {});
}

std::unique_ptr<Gesture> scaleKeysGesture(KeyCanvas &canvas, Qt::Edge edge)
{
    return std::make_unique<ScaleKeys>(canvas, edge);
}

std::unique_ptr<Gesture> boxSelectGesture(KeyCanvas &canvas, std::function<void(QPointF)> clicked)
{
    return std::make_unique<BoxSelect>(canvas, std::move(clicked));
}

} // namespace fliptween
