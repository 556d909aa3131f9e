#include "authoring/actions/key_actions.h"

#include "authoring/edit/tracks/key_transform.h"
#include "authoring/files/text.h"

namespace fliptween {

void setSelectedEase(Document &document, const Ease &ease)
{
    document.apply(Text::tr("Change Easing"),
                   [&](Project &project, const Selection &selection) { edit::setEase(project, selection.keys, ease); });
}

void setSelectedHandleMode(Document &document, edit::HandleMode mode)
{
    document.apply(Text::tr("Change Handles"), [mode](Project &project, const Selection &selection) {
        edit::changeKeys(project, selection.keys,
                         [mode](KeyedCurve &curve, std::size_t key) { edit::setHandleMode(curve, key, mode); });
    });
}

KeyNudger::KeyNudger(Document &document) : m_document(document)
{
    connect(&document, &Document::changed, this, [this] { m_total = 0; });
}

void KeyNudger::nudge(double seconds)
{
    if (m_total == 0)
        ++m_series.number;
    const double wanted = m_total + seconds;
    double total = 0;
    const auto move = [&](Project &project, const Selection &selection) {
        const double earliest = edit::boundsOf(project, selection.keys).value_or(edit::KeyBounds{}).low.x;
        total = std::abs(wanted) < instant ? 0 : std::max(wanted, std::min(0.0, -earliest));
        if (total != 0)
            edit::transformKeys(
                project, selection.keys, [total](const Track &) { return edit::KeyChange{{total}}; }, selection.track);
    };
    if (m_document.apply(tr("Nudge Keys"), move, {m_series}))
        m_total = total;
}

void requireTrackUnchanged(const Project &before, const Project &after, TrackId locked)
{
    const Track *was = before.track(locked);
    const Track *now = after.track(locked);
    const auto differ = [](const Curve *a, const Curve *b) { return a && b && *a != *b; };
    if (was && (!now || *was != *now || differ(before.curveOf(*was), after.curveOf(*now))))
        fail(Text::tr("That would change a locked track."));
}

} // namespace fliptween
