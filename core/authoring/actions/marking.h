#pragma once

#include "authoring/document/selection.h"
#include "authoring/edit/sprites/marks.h"

namespace fliptween {

enum class MarkScope { Frame, Selected, Clip, Sheet, Project };

/// Edits a frame's marks, which are its pivot, points and boxes, and applies each change to the frames in scope.
class Marking {
public:
    /// The selected frame of the clip or of the sheet, or else the first of either. Null if none.
    static const Frame *shownFrame(const Project &project, const Selection &selection);
    /// Its place in the selected clip, if it has one.
    static std::optional<std::size_t> shownEntry(const Project &project, const Selection &selection);
    /// The selected one; the pivot while the shown frame lacks it.
    static edit::Mark shownMark(const Project &project, const Selection &selection);
    static std::set<FrameId> framesIn(MarkScope scope, const Project &project, const Selection &selection);

    /// Pivots mostly hold for a whole sheet, while points and boxes move from frame to frame.
    MarkScope &scopeOf(edit::MarkKind kind) { return kind == edit::MarkKind::Pivot ? m_pivots : m_others; }
    std::set<FrameId> reached(const Project &project, const Selection &selection);
    /// Changes the place of the shown mark.
    void move(Project &project, const Selection &selection, const std::function<void(edit::MarkPlace &)> &change);

    /// Adds a point or a box in the middle of the shown frame, and selects it. Returns how many frames got it.
    std::size_t add(Project &project, Selection &selection, edit::MarkKind kind);
    /// The same for one that other frames have, at the place that it has in the nearest of those.
    std::size_t addKnown(Project &project, Selection &selection, const edit::Mark &mark);
    /// Takes the shown point or box off the frames in scope.
    void remove(Project &project, const Selection &selection);

private:
    std::size_t place(Project &project, Selection &selection, const edit::Mark &mark, edit::MarkPlace where);
    MarkScope m_pivots = MarkScope::Sheet;
    MarkScope m_others = MarkScope::Frame;
};

} // namespace fliptween
