#include "widgets/keys/slide_gesture.h"

#include "authoring/edit/tracks/grips.h"
#include "widgets/common/controls.h"
#include "widgets/common/key_names.h"
#include "widgets/keys/key_gestures.h"

namespace fliptween {

namespace {

class SlideTrack : public EditGesture {
public:
    SlideTrack(KeyCanvas &canvas, const Track &track)
        : EditGesture(canvas.document(), KeyCanvas::tr("Move Curve")), m_canvas(canvas), m_track(track.id),
          m_from{track.delay, track.offset}, m_map(canvas.valueMap(track.id))
    {}

    void drag(const Pointer &pointer) override
    {
        const QPointF travel = pointer.lockedTravel();
        Vec2 to = m_from;
        if (travel.x() != 0)
            to.x = m_canvas.snapTime(to.x + travel.x() / m_canvas.axis().pixelsPerSecond(), pointer, {m_from.x, 0});
        if (travel.y() != 0 && m_map)
            to.y = snapValue(to.y + travel.y() / m_map->slope, *m_map, m_canvas.workspace().snaps(pointer.modifiers),
                             {m_from.y});
        document().preview([&](Project &project, Selection &) { edit::slideTrack(project, m_track, to - m_from); });
        Q_EMIT m_canvas.hinted(withKeyNames(KeyCanvas::tr("Delayed by %1 s     Ctrl toggles snapping, Esc cancels."))
                                   .arg(formatNumber(to.x)));
    }

private:
    KeyCanvas &m_canvas;
    TrackId m_track;
    /// The track's delay and offset at the press.
    Vec2 m_from;
    std::optional<ValueMap> m_map;
};

} // namespace

std::unique_ptr<Gesture> slideTrackGesture(KeyCanvas &canvas, TrackId track)
{
    Document &document = canvas.document();
    document.select([&](Selection &selection) { selection.pickTrack(document.project(), track); });
    return std::make_unique<SlideTrack>(canvas, *document.project().track(track));
}

} // namespace fliptween
