#include "authoring/document/history.h"

#include "authoring/edit/patch.h"

#include <span>

namespace fliptween {

class History::Step : public QUndoCommand {
public:
    Step(History &history, const StepInfo &info, const DocumentState &before, const DocumentState &after,
         bool replacesLast)
        : QUndoCommand(info.label), m_history(history), m_series(info.series), m_renumbers(info.renumbers),
          m_replacesLast(replacesLast), m_changesNothing(replacesLast && before.project.isIdentical(after.project)),
          m_back{edit::patchBetween(after.project, before.project), before.selection, history.m_relocations.size()},
          m_forth{edit::patchBetween(before.project, after.project), after.selection, history.m_relocations.size()}
    {}

    const std::optional<Series> &series() const { return m_series; }
    const Selection &selectionBefore() const { return m_back.selection; }
    void rewind(Project &project) const { patch(project, m_back); }

    void undo() override { restore(m_back); }
    void redo() override
    {
        // The stack redoes a step as it is pushed, when the document shows it already.
        if (!std::exchange(m_isNew, false))
            restore(m_forth);
    }

    /// The stack offers to merge only steps that have the same id.
    int id() const override { return 0; }
    bool mergeWith(const QUndoCommand *command) override
    {
        const auto *next = static_cast<const Step *>(command);
        if (next->m_replacesLast) {
            m_back = next->m_back;
            m_forth = next->m_forth;
            setObsolete(next->m_changesNothing);
        }
        return next->m_replacesLast;
    }

private:
    struct Direction {
        edit::Patch patch;
        Selection selection;
        /// How many relocations had happened when the patch was made. It knows of no later ones.
        std::size_t relocations;
    };

    void patch(Project &project, const Direction &direction) const
    {
        direction.patch(project);
        for (const Relocation &later : std::span(m_history.m_relocations).subspan(direction.relocations))
            later.applyTo(project);
    }

    void restore(const Direction &direction) const
    {
        DocumentState state{m_history.m_committed(), direction.selection};
        patch(state.project, direction);
        m_history.m_restore(std::move(state), m_renumbers);
    }

    History &m_history;
    std::optional<Series> m_series;
    bool m_renumbers;
    bool m_replacesLast;
    bool m_changesNothing;
    Direction m_back;
    Direction m_forth;
    bool m_isNew = true;
};

History::History(std::function<const Project &()> committed, Restore restore)
    : m_committed(std::move(committed)), m_restore(std::move(restore))
{}

History::~History()
{
    // The stack announces that it is emptied, to listeners that may be half destroyed.
    m_stack.blockSignals(true);
}

const History::Step *History::stepIn(Series series, int index) const
{
    const auto *step = static_cast<const Step *>(m_stack.command(index));
    return step && step->series() == series ? step : nullptr;
}

bool History::continues(Series series) const
{
    return stepIn(series, m_stack.index() - 1) != nullptr;
}

Project History::startOf(Series series) const
{
    Project project = m_committed();
    const std::uint32_t lastId = project.lastId;
    for (int index = m_stack.index() - 1; stepIn(series, index); --index)
        stepIn(series, index)->rewind(project);
    project.lastId = lastId; // Undo can bring back the parts that have the ids used since.
    return project;
}

void History::push(const StepInfo &info, const DocumentState &before, const DocumentState &after)
{
    // A step that leads to the saved file stays, so that undo can return to that.
    const bool mayMerge = info.series && info.series->isOneStep() && !m_stack.isClean();
    if (const Step *last = mayMerge ? stepIn(*info.series, m_stack.index() - 1) : nullptr) {
        DocumentState earlier{before.project, last->selectionBefore()};
        last->rewind(earlier.project);
        m_stack.push(new Step(*this, info, earlier, after, true));
    } else {
        m_stack.push(new Step(*this, info, before, after, false));
    }
}

void History::clear()
{
    m_stack.clear();
    m_relocations.clear();
}

} // namespace fliptween
