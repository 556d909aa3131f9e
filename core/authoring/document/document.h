#pragma once

#include "authoring/document/selection.h"
#include "authoring/files/project_file.h"
#include "authoring/render/images.h"
#include "runtime/editing/compiled_project.h"

#include <QObject>
#include <QUndoStack>

#include <functional>

namespace fliptween {

/// The open project, always valid and compiled, with its selection and its undo history.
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
    const CompiledProject &compiled() const { return m_scene; }
    const Scene &scene() const { return m_scene.scene(); }
    /// The selected ones, or null.
    const Animation *animation() const { return findById(project().animations, selection().animation); }
    const CompiledAnimation *compiledAnimation() const;
    const Node *node() const { return findById(project().nodes, selection().node); }
    const Track *track() const { return project().track(selection().track); }
    const Sheet *sheet() const { return findById(project().sheets, selection().sheet); }
    const Clip *clip() const { return findById(project().clips, selection().clip); }

    ImageStore &images() { return m_images; }
    /// Shows these in place of the images that it has read.
    void updateImages(const ImageStore &images);
    QUndoStack &undoStack() { return m_undoStack; }

    /// One undo step, unless nothing changes.
    bool apply(const QString &label, const Edit &edit);
    /// Shows the edit, made from the last committed state, in place of any earlier preview.
    bool preview(const Edit &edit);
    void commit(const QString &label);
    void cancel();
    bool isPreviewing() const { return m_base.has_value(); }
    const Project &committed() const { return m_base ? m_base->project : m_now.project; }
    const CompiledProject &committedScene() const { return m_base ? m_baseScene : m_scene; }

    /// Sees each edit's result beside the committed project, and throws Error to refuse it.
    using Guard = std::function<void(const Project &before, const Project &after)>;
    void setGuard(Guard guard) { m_guard = std::move(guard); }

    void select(const std::function<void(Selection &)> &change);

    /// Starts afresh.
    void reset(Project project, const StoredFile &stored = {}, ImageStore images = {});
    const StoredFile &stored() const { return m_stored; }
    /// Empty for a project that has not been saved.
    const QString &file() const { return m_stored.path; }
    bool isModified() const { return !m_undoStack.isClean(); }
    /// Both throw Error, and then change nothing. A reload is a step that can be undone.
    void save(const QString &file);
    void reload();

Q_SIGNALS:
    /// Of the project, the selection or both.
    void changed();
    /// By `reset` or `reload`, after which ids name other parts.
    void wasReset();
    void storedChanged();
    void refused(const QString &cause);

private:
    struct State {
        Project project;
        Selection selection;
    };
    class Step;

    void show(State state);
    void announce();

    State m_now;
    /// The committed state, during a preview.
    std::optional<State> m_base;
    CompiledProject m_baseScene;
    CompiledProject m_scene;
    Guard m_guard;
    /// Listeners cannot edit: the change that they are hearing of is not finished.
    bool m_isAnnouncing = false;
    StoredFile m_stored;
    ImageStore m_images;
    QUndoStack m_undoStack;
};

} // namespace fliptween
