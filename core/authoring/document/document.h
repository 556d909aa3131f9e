#pragma once

#include "authoring/document/history.h"
#include "authoring/document/jobs.h"
#include "authoring/files/project_file.h"
#include "authoring/render/images.h"
#include "runtime/editing/compiled_project.h"

#include <QObject>

#include <functional>

namespace fliptween {

class SlowEdits;

struct EditOptions {
    /// If it is given, the edit amends those before it in the series.
    std::optional<Series> series = {};
    /// Pixels that come with the edit. They are shown only if it is accepted.
    ImageStore images = {};
    /// Whether `SlowEdits` made it. Unlike any other preview, its preview does not keep `editJobs` from finishing.
    bool isSlow = false;
};

/// The open project, always valid and compiled, with its images, its selection, its undo history and
/// the jobs that work on it. Nothing else changes any of them.
class Document : public QObject {
    Q_OBJECT

public:
    /// Changes copies of both. If it throws Error or leaves the project invalid, nothing changes
    /// and `refused` says why.
    using Edit = std::function<void(Project &, Selection &)>;

    Document();
    ~Document() override;

    /// These show a preview while there is one.
    const Project &project() const { return m_now.project; }
    const Selection &selection() const { return m_now.selection; }
    const CompiledProject &compiled() const { return m_compiled; }
    const Scene &scene() const { return m_compiled.scene(); }
    const ImageStore &images() const { return m_images; }

    /// The selected ones, or null.
    const Animation *animation() const { return findById(project().animations, selection().animation); }
    const CompiledAnimation *compiledAnimation() const;
    const Node *node() const { return findById(project().nodes, selection().node); }
    const Track *track() const { return project().track(selection().track); }
    const Sheet *sheet() const { return findById(project().sheets, selection().sheet); }
    const Clip *clip() const { return findById(project().clips, selection().clip); }

    /// One undo step, unless the project stays the same.
    bool apply(const QString &label, const Edit &edit, const EditOptions &options = {});
    /// The same, but it throws Error with the cause in place of announcing a refusal.
    void applyOrThrow(const QString &label, const Edit &edit, const EditOptions &options = {});
    /// Shows the edit, made from the last committed state, in place of any earlier preview.
    bool preview(const Edit &edit, const EditOptions &options = {});
    /// It refuses and cancels a preview that was a draft, if the whole scene passes a limit.
    void commit(const QString &label);
    void cancel();
    void select(const std::function<void(Selection &)> &change);

    bool isPreviewing() const { return m_base.has_value(); }
    bool isPreviewingSlowEdit() const { return isPreviewing() && m_isSlowPreview; }
    const Project &committed() const { return m_base ? m_base->project : m_now.project; }
    const CompiledProject &committedScene() const { return m_base ? m_baseCompiled : m_compiled; }
    /// Changes whenever the committed project or its pixels do. A job whose result was worked out at
    /// another revision must not apply it.
    std::uint64_t revision() const { return m_revision; }
    const History &history() const { return m_history; }
    QUndoStack &undoStack() { return m_history.stack(); }

    /// Sees each edit's result beside the committed project, and throws Error to refuse it.
    using Guard = std::function<void(const Project &before, const Project &after)>;
    void setGuard(Guard guard) { m_guard = std::move(guard); }

    /// While `condition` holds, nothing plays but the selected animation. A preview's scene is then a
    /// `CompiledProject::draft`, which `commit` completes.
    void draftPreviewsWhile(std::function<bool()> condition) { m_draftsPreviews = std::move(condition); }

    /// For imports, exports and other work that may take minutes. None finishes during a preview.
    Jobs &jobs() { return m_jobs; }
    /// For slow edits and saves, which must happen in the order asked for, and not wait for `jobs`.
    Jobs &editJobs() { return m_editJobs; }
    SlowEdits &slowEdits() { return *m_slowEdits; }
    bool isBusy() const { return m_jobs.isBusy() || m_editJobs.isBusy(); }
    /// Lets no job finish while `condition` holds, as while a dialog asks about the project as it is.
    void holdJobsWhile(std::function<bool()> condition) { m_holdsJobs = std::move(condition); }
    /// Ends any preview, and waits until the slow edits and saves that were asked for are done.
    void finishPendingEdits();

    /// Starts afresh, and cancels the jobs of the project that was open.
    void reset(Project project, const StoredFile &stored = {}, ImageStore images = {});
    /// Takes the project's file as it is on disk now, as a step that can be undone.
    void reload(Project project, const StoredFile &stored, ImageStore images);
    /// `saved`, which was the committed project when saving began, is now in `stored`. `images` are those that have
    /// moved.
    void markSaved(const Project &saved, const StoredFile &stored, const Relocation &relocation,
                   const ImageStore &images);

    const StoredFile &stored() const { return m_stored; }
    /// Empty for a project that has not been saved.
    const QString &file() const { return m_stored.path; }
    bool isModified() const { return !m_history.stack().isClean(); }

Q_SIGNALS:
    /// Of the project, its images or the selection. Listeners must not edit.
    void changed();
    /// By `reset` or `reload`, after which ids name other parts.
    void wasReset();
    void storedChanged();
    /// `cancel` was called, whether or not a preview was showing yet.
    void cancelled();
    /// Both are sentences for the user.
    void refused(const QString &cause);
    void notice(const QString &text);

private:
    /// Runs and checks the edit, and shows it as a preview. Throws Error, and then changes nothing.
    void stage(const Edit &edit, const EditOptions &options, bool isDraft);
    /// Compiles what a draft has left out. If that fails, it refuses and cancels the preview, and returns false.
    bool completeDraft();
    void show(DocumentState state);
    /// For a state whose project `m_compiled` already has, and has all that is selected.
    void showCompiled(DocumentState state);
    void announce();
    /// Runs `replace` between cancelling the jobs of these kinds and telling their owners.
    void replaceProject(std::initializer_list<Jobs::Kind> cancelledKinds, const std::function<void()> &replace);

    DocumentState m_now;
    CompiledProject m_compiled;
    /// The committed state, during a preview.
    std::optional<DocumentState> m_base;
    CompiledProject m_baseCompiled;
    std::optional<Series> m_previewSeries;
    bool m_isSlowPreview = false;
    std::uint64_t m_revision = 0;
    bool m_isAnnouncing = false;
    Guard m_guard;
    std::function<bool()> m_holdsJobs = [] { return false; };
    std::function<bool()> m_draftsPreviews = [] { return false; };
    StoredFile m_stored;
    ImageStore m_images;
    History m_history;
    Jobs m_jobs;
    Jobs m_editJobs;
    std::unique_ptr<SlowEdits> m_slowEdits;
};

} // namespace fliptween
