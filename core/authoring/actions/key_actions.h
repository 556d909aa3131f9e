#pragma once

#include "authoring/document/document.h"
#include "authoring/edit/curves/handles.h"

// Edits of the selected keys, and the rule that keeps a locked track from all edits.

namespace fliptween {

void setSelectedEase(Document &document, const Ease &ease);
void setSelectedHandleMode(Document &document, edit::HandleMode mode);

/// Moves the selected keys in time by small steps. Nudges in a row are one move and one undo step, as
/// a drag is, so that keys pass over others unharmed.
class KeyNudger : public QObject {
    Q_OBJECT

public:
    explicit KeyNudger(Document &document);

    /// No key goes before time 0 that was not there already.
    void nudge(double seconds);

private:
    Document &m_document;
    Series m_series{Series::Kind::Nudge};
    /// Seconds that the series has moved the keys so far; 0 once anything else changes.
    double m_total = 0;
};

/// For a `Document::Guard`: throws Error if the edit removed or changed the track, or the curve that it plays.
void requireTrackUnchanged(const Project &before, const Project &after, TrackId locked);

} // namespace fliptween
