#pragma once

#include "authoring/document/selection.h"
#include "authoring/files/relocation.h"

#include <QUndoStack>

#include <functional>

namespace fliptween {

/// What an undo step restores.
struct DocumentState {
    Project project;
    Selection selection;
};

/// Edits in a row that amend each other: each starts from the project as it was before the first.
/// So a wrong cut followed by the right one loses nothing, and nudged keys pass over others unharmed.
/// Any other edit ends the series.
struct Series {
    enum class Kind { Cut, ColorKey, Reload, Nudge, Take };

    Kind kind;
    /// Keeps series of one kind apart. For cuts and colour keys it is the sheet's id, and for the others a serial
    /// number.
    std::uint32_t number = 0;

    bool operator==(const Series &) const = default;
    /// Nudges in a row undo as one move, as a drag does. The others are a step each.
    bool isOneStep() const { return kind == Kind::Nudge; }
};

/// A document's undo steps. Each holds a `Patch` each way, and the selection before and after.
class History {
public:
    struct StepInfo {
        QString label;
        std::optional<Series> series = {};
        /// Whether ids name other parts after it, as they do after the file is read again.
        bool renumbers = false;
    };
    /// Shows the state that an undo or a redo leads to.
    using Restore = std::function<void(DocumentState state, bool isRenumbered)>;

    /// `committed` gives the project that the steps so far have led to.
    History(std::function<const Project &()> committed, Restore restore);
    ~History();

    QUndoStack &stack() { return m_stack; }
    const QUndoStack &stack() const { return m_stack; }

    /// Records an edit that the document has made already.
    void push(const StepInfo &info, const DocumentState &before, const DocumentState &after);
    void clear();

    /// Whether the last step belongs to `series`.
    bool continues(Series series) const;
    /// The committed project without the last steps that belong to `series`.
    Project startOf(Series series) const;

    /// Saving has moved the project's images. That is no edit, so no earlier step may take it back.
    void keepThroughUndo(Relocation relocation) { m_relocations.push_back(std::move(relocation)); }

private:
    class Step;

    /// Null if there is none, or it does not belong to `series`.
    const Step *stepIn(Series series, int index) const;

    std::function<const Project &()> m_committed;
    Restore m_restore;
    /// In order of time.
    std::vector<Relocation> m_relocations;
    QUndoStack m_stack;
};

} // namespace fliptween
