#include "authoring/document/document.h"

#include "authoring/edit/patch.h"
#include "authoring/files/text.h"
#include "runtime/editing/compiled_project.h"
#include "runtime/model/validate.h"

#include <QRegularExpression>
#include <QScopedValueRollback>

namespace fliptween {
namespace {

/// In the editor the place is plain from what was just done, so only its last word is kept.
QString sentenceFor(const Problem &problem)
{
    static const QRegularExpression allButLastWord(R"(^.*\.|\[\d+\]$)");
    const QString word = qString(problem.place).remove(allButLastWord);
    const QString cause = qString(problem.cause);
    const QString sentence = cause.startsWith("not a " + word) ? cause : word + ": " + cause;
    return sentence.left(1).toUpper() + sentence.mid(1);
}

Selection firstSelection(const Project &project)
{
    Selection selection;
    if (!project.nodes.empty())
        selection.node = project.nodes.back().id;
    if (!project.animations.empty()) {
        const Animation &first = project.animations.front();
        selection.node = first.tracks.empty() ? selection.node : first.tracks.front().node;
        selection.pickAnimation(project, first.id);
    }
    return selection;
}

} // namespace

class Document::Step : public QUndoCommand {
public:
    Step(Document &document, const QString &label, const State &before, const State &after)
        : QUndoCommand(label), m_document(document),
          m_back{edit::patchBetween(after.project, before.project), before.selection},
          m_forth{edit::patchBetween(before.project, after.project), after.selection}
    {}

    /// For a step after which ids name other parts.
    void makeReset() { m_isReset = true; }

    void undo() override { go(m_back); }

    void redo() override
    {
        // The stack redoes a step as it is pushed, when the document shows it already.
        if (std::exchange(m_isNew, false))
            m_document.announce();
        else
            go(m_forth);
    }

private:
    struct Way {
        edit::Patch patch;
        Selection selection;
    };

    void go(const Way &way)
    {
        State state{m_document.committed(), way.selection};
        way.patch(state.project);
        m_document.m_base.reset();
        m_document.show(std::move(state));
        if (m_isReset)
            Q_EMIT m_document.wasReset();
    }

    Document &m_document;
    Way m_back;
    Way m_forth;
    bool m_isNew = true;
    bool m_isReset = false;
};

Document::Document() = default;

Document::~Document()
{
    // The stack announces that it is emptied, to listeners that may be half destroyed.
    m_undoStack.blockSignals(true);
}

const CompiledAnimation *Document::compiledAnimation() const
{
    const CompiledProject &data = m_scene;
    const std::size_t index = data.indexOf(selection().animation);
    return index == noIndex ? nullptr : &data.animations()[index];
}

void Document::show(State state)
{
    if (!state.project.isIdentical(m_scene.project()))
        m_scene = CompiledProject(state.project, m_scene);
    // Ids that an undone step used stay used, so that a hidden track's id never names another.
    state.project.lastId = std::max(state.project.lastId, m_base ? 0 : m_now.project.lastId);
    m_now = std::move(state);
    m_now.selection.settle(m_now.project);
    announce();
}

void Document::announce()
{
    const QScopedValueRollback announcing(m_isAnnouncing, true);
    Q_EMIT changed();
}

bool Document::preview(const Edit &edit)
{
    if (m_isAnnouncing)
        return false;
    State next = m_base.value_or(m_now);
    m_baseScene = committedScene();
    try {
        edit(next.project, next.selection);
        if (const auto problems = validate(next.project, project()); !problems.empty())
            throw ProjectError(problems);
        if (m_guard)
            m_guard(committed(), next.project);
        m_scene = CompiledProject(next.project, m_scene);
    } catch (const ProjectError &error) {
        Q_EMIT refused(sentenceFor(error.problems().front()));
        return false;
    } catch (const Error &error) {
        Q_EMIT refused(qString(error.what()));
        return false;
    }
    if (!m_base)
        m_base = m_now;
    show(std::move(next));
    return true;
}

void Document::commit(const QString &label)
{
    const std::optional<State> base = std::exchange(m_base, std::nullopt);
    if (base && !base->project.isIdentical(m_now.project))
        m_undoStack.push(new Step(*this, label, *base, m_now));
    else if (base)
        announce();
}

void Document::cancel()
{
    if (m_isAnnouncing)
        return;
    if (std::optional<State> base = std::exchange(m_base, std::nullopt))
        show(std::move(*base));
}

bool Document::apply(const QString &label, const Edit &edit)
{
    if (m_isAnnouncing)
        return false;
    if (preview(edit)) {
        commit(label);
        return true;
    }
    // Also has each field show the project's value again.
    show(std::exchange(m_base, std::nullopt).value_or(m_now));
    return false;
}

void Document::select(const std::function<void(Selection &)> &change)
{
    cancel();
    Selection next = m_now.selection;
    change(next);
    next.settle(project());
    if (std::exchange(m_now.selection, next) != next)
        announce();
}

void Document::updateImages(const ImageStore &images)
{
    m_images.update(images);
    m_images.keepOnly(project());
    announce();
}

void Document::reset(Project project, const StoredFile &stored, ImageStore images)
{
    const Selection selection = firstSelection(project);
    m_base.reset();
    m_stored = stored;
    m_images = std::move(images);
    m_undoStack.clear();
    show({std::move(project), selection});
    Q_EMIT wasReset();
    Q_EMIT storedChanged();
}

void Document::save(const QString &file)
{
    cancel();
    Project saved = saveProject(m_now.project, file, &m_stored);
    m_undoStack.setClean();
    show({std::move(saved), m_now.selection});
    Q_EMIT storedChanged();
}

void Document::reload()
{
    cancel();
    State fresh{loadProject(file(), &m_stored), {}};
    fresh.selection = firstSelection(fresh.project);
    if (const Animation *same = animation() ? findByName(fresh.project.animations, animation()->name) : nullptr)
        fresh.selection.pickAnimation(fresh.project, same->id);
    if (const Node *same = node() ? findByName(fresh.project.nodes, node()->name) : nullptr)
        fresh.selection.pickNode(fresh.project, same->id);
    const State before = m_now;
    m_images = {};
    show(std::move(fresh));
    auto *step = new Step(*this, tr("Reload from Disk"), before, m_now);
    step->makeReset();
    m_undoStack.push(step);
    m_undoStack.setClean();
    Q_EMIT wasReset();
    Q_EMIT storedChanged();
}

} // namespace fliptween
