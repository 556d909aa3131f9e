#pragma once

#include "authoring/document/document.h"

namespace fliptween {

/// Copies of the project and its images, for an edit to change on another thread.
struct Draft {
    Project project;
    ImageStore images;
};

/// An edit that takes too long for the window's thread, such as cutting a large sheet.
struct SlowEdit {
    /// The parts of the edit that must run on the window's thread.
    struct Outcome {
        /// Changes the selection as it is when the edit lands, in the same undo step.
        std::function<void(Selection &)> select = {};
        /// Runs once the edit is committed.
        std::function<void()> applied = {};
    };
    /// Runs on another thread, so it holds copies of all it needs. It may throw Error.
    using Work = std::function<Outcome(Draft &, const Progress &)>;

    QString label;
    std::optional<Series> series;
    /// Runs on the window's thread when the edit's turn comes, so it sees the edits before it.
    std::function<Work()> prepare;
};

/// Runs a document's slow edits, in order. One whose project has changed by the time it is done runs
/// again on the new project, so it never overwrites another edit.
class SlowEdits : public QObject {
    Q_OBJECT

public:
    explicit SlowEdits(Document &document);

    /// One undo step. Any preview stays on show until then.
    void apply(const SlowEdit &edit);
    /// For each move of a drag. Moves that come while one is being worked out are skipped, all but the
    /// last. `apply` or `Document::cancel` ends it.
    void preview(const SlowEdit &edit);

private:
    /// Receives the finished edit, or null if the project has changed meanwhile.
    using OnFinished = std::function<void(const Document::Edit *, const EditOptions &, const SlowEdit::Outcome &)>;

    Jobs::Work workFor(const SlowEdit &edit, const OnFinished &onFinished);
    Jobs::Job jobToApply(const SlowEdit &edit);
    void queuePreview();

    Document &m_document;
    /// The latest move of the drag under way, if there is one.
    std::shared_ptr<const SlowEdit> m_wanted;
    /// The move that was last worked out. Null once it is out of date.
    std::shared_ptr<const SlowEdit> m_tried;
};

} // namespace fliptween
