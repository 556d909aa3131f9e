#include "authoring/document/document.h"

#include "authoring/document/slow_edits.h"
#include "authoring/edit/recipes/recipe_update.h"
#include "authoring/edit/sprites/skins.h"
#include "authoring/files/text.h"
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

/// Whether a track that was of a recipe is now an ordinary one.
bool endsRecipe(const Project &before, const Project &after)
{
    return std::ranges::any_of(before.animations, [&](const Animation &animation) {
        const Animation *now = findById(after.animations, animation.id);
        return now && std::ranges::any_of(animation.tracks, [now](const Track &track) {
                   const Track *same = track.recipe ? findById(now->tracks, track.id) : nullptr;
                   return same && !same->recipe;
               });
    });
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

Document::Document()
    : m_history([this]() -> const Project & { return committed(); },
                [this](DocumentState state, bool isRenumbered) {
                    m_base.reset();
                    ++m_revision;
                    if (isRenumbered)
                        replaceProject({Jobs::Kind::Ordinary}, [&] { show(std::move(state)); });
                    else
                        show(std::move(state));
                }),
      m_jobs([this] { return m_holdsJobs() || isPreviewing(); }),
      m_editJobs([this] { return m_holdsJobs() || (isPreviewing() && !isPreviewingSlowEdit()); }),
      m_slowEdits(std::make_unique<SlowEdits>(*this))
{}

Document::~Document() = default;

const CompiledAnimation *Document::compiledAnimation() const
{
    const std::size_t index = m_compiled.indexOf(selection().animation);
    return index == noIndex ? nullptr : &m_compiled.animations()[index];
}

void Document::show(DocumentState state)
{
    if (!m_base && m_compiled.isDraft())
        m_compiled = m_baseCompiled;
    if (!state.project.isIdentical(m_compiled.project()))
        m_compiled = CompiledProject(state.project, m_compiled);
    state.selection.dropMissing(state.project);
    showCompiled(std::move(state));
}

void Document::showCompiled(DocumentState state)
{
    // The images that were just shown stay too, so that one undo or Escape reads nothing again.
    if (state.project.sheets != m_now.project.sheets)
        m_images.keepOnly({&state.project, &committed(), &m_now.project});
    // Ids that an undone step used stay used, so that a hidden track's id never names another.
    state.project.lastId = std::max(state.project.lastId, m_base ? 0 : m_now.project.lastId);
    m_now = std::move(state);
    announce();
}

void Document::announce()
{
    const QScopedValueRollback announcing(m_isAnnouncing, true);
    Q_EMIT changed();
}

void Document::stage(const Edit &edit, const EditOptions &options, bool isDraft)
{
    DocumentState next = m_base.value_or(m_now);
    if (options.series)
        next.project = m_history.startOf(*options.series);
    m_baseCompiled = committedScene();
    try {
        const std::optional<Project> start = next.project.skins.empty() ? std::nullopt : std::optional(next.project);
        edit(next.project, next.selection);
        const auto requireValid = [&] {
            if (const auto problems = validate(next.project, project()); !problems.empty())
                throw ProjectError(problems);
        };
        requireValid();
        if (start)
            edit::followMarksInSkins(next.project, *start);
        if (m_guard)
            m_guard(committed(), next.project);
        if (edit::updateRecipes(next.project, m_compiled))
            requireValid();
        next.selection.dropMissing(next.project);
        m_compiled = isDraft ? CompiledProject::draft(next.project, m_compiled, next.selection.animation)
                             : CompiledProject(next.project, m_compiled);
    } catch (const ProjectError &error) {
        fail(sentenceFor(error.problems().front()));
    }
    if (!m_base)
        m_base = m_now;
    m_previewSeries = options.series;
    m_isSlowPreview = options.isSlow;
    m_images.update(options.images);
    showCompiled(std::move(next));
}

bool Document::preview(const Edit &edit, const EditOptions &options)
{
    if (m_isAnnouncing)
        return false;
    const auto cause = causeOfFailure([&] { stage(edit, options, m_draftsPreviews()); });
    if (cause)
        Q_EMIT refused(*cause);
    return !cause;
}

bool Document::completeDraft()
{
    try {
        const bool isUnchanged = project().isIdentical(m_baseCompiled.project());
        m_compiled = isUnchanged ? m_baseCompiled : CompiledProject(project(), m_compiled);
        return true;
    } catch (const ProjectError &error) {
        cancel();
        Q_EMIT refused(sentenceFor(error.problems().front()));
        return false;
    }
}

void Document::commit(const QString &label)
{
    if (m_compiled.isDraft() && !completeDraft())
        return;
    const std::optional<DocumentState> base = std::exchange(m_base, std::nullopt);
    if (!base)
        return;
    if (!base->project.isIdentical(m_now.project)) {
        ++m_revision;
        m_history.push({label, m_previewSeries}, *base, m_now);
        if (endsRecipe(base->project, m_now.project))
            Q_EMIT notice(
                tr("The recipe's tracks were changed by hand, so its sliders are gone. Undo brings them back."));
    }
    announce();
}

void Document::cancel()
{
    if (m_isAnnouncing)
        return;
    Q_EMIT cancelled();
    if (std::optional<DocumentState> base = std::exchange(m_base, std::nullopt))
        show(std::move(*base));
}

void Document::applyOrThrow(const QString &label, const Edit &edit, const EditOptions &options)
{
    try {
        stage(edit, options, false);
    } catch (const Error &) {
        // Also has each field show the project's value again.
        show(std::exchange(m_base, std::nullopt).value_or(m_now));
        throw;
    }
    if (!options.images.isEmpty())
        ++m_revision;
    commit(label);
}

bool Document::apply(const QString &label, const Edit &edit, const EditOptions &options)
{
    if (m_isAnnouncing)
        return false;
    const auto cause = causeOfFailure([&] { applyOrThrow(label, edit, options); });
    if (cause)
        Q_EMIT refused(*cause);
    return !cause;
}

void Document::select(const std::function<void(Selection &)> &change)
{
    cancel();
    Selection next = m_now.selection;
    change(next);
    next.dropMissing(project());
    if (std::exchange(m_now.selection, next) != next)
        announce();
}

void Document::finishPendingEdits()
{
    cancel();
    m_editJobs.waitUntilIdle();
}

void Document::replaceProject(std::initializer_list<Jobs::Kind> cancelledKinds, const std::function<void()> &replace)
{
    std::vector<Jobs::Job> stopped = m_jobs.cancelAll(cancelledKinds);
    std::ranges::move(m_editJobs.cancelAll(cancelledKinds), std::back_inserter(stopped));
    Q_EMIT cancelled();
    replace();
    Q_EMIT wasReset();
    for (const Jobs::Job &job : stopped) {
        if (job.abandoned)
            job.abandoned();
    }
}

void Document::reset(Project project, const StoredFile &stored, ImageStore images)
{
    const Selection selection = firstSelection(project);
    replaceProject({Jobs::Kind::Ordinary, Jobs::Kind::Save}, [&] {
        m_base.reset();
        ++m_revision;
        m_stored = stored;
        m_images = std::move(images);
        m_history.clear();
        show({std::move(project), selection});
    });
    Q_EMIT storedChanged();
}

void Document::reload(Project project, const StoredFile &stored, ImageStore images)
{
    cancel();
    DocumentState fresh{std::move(project), {}};
    fresh.selection = firstSelection(fresh.project);
    if (const Animation *same = animation() ? findByName(fresh.project.animations, animation()->name) : nullptr)
        fresh.selection.pickAnimation(fresh.project, same->id);
    if (const Node *same = node() ? findByName(fresh.project.nodes, node()->name) : nullptr)
        fresh.selection.pickNode(fresh.project, same->id);

    replaceProject({Jobs::Kind::Ordinary}, [&] {
        const DocumentState before = m_now;
        ++m_revision;
        m_stored = stored;
        m_images = std::move(images);
        show(std::move(fresh));
        m_history.push({.label = tr("Reload from Disk"), .renumbers = true}, before, m_now);
        undoStack().setClean();
    });
    Q_EMIT storedChanged();
}

void Document::markSaved(const Project &saved, const StoredFile &stored, const Relocation &relocation,
                         const ImageStore &images)
{
    m_stored = stored;
    if (saved.isIdentical(committed()))
        undoStack().setClean();
    else
        undoStack().resetClean();
    DocumentState moved = m_now;
    if (!relocation.isEmpty()) {
        ++m_revision;
        m_history.keepThroughUndo(relocation);
        m_images.update(images);
        relocation.applyTo(moved.project);
        if (m_base)
            relocation.applyTo(m_base->project);
    }
    show(std::move(moved));
    Q_EMIT storedChanged();
}

} // namespace fliptween
