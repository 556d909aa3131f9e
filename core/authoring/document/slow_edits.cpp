#include "authoring/document/slow_edits.h"

#include "authoring/files/text.h"

namespace fliptween {

SlowEdits::SlowEdits(Document &document) : m_document(document)
{
    connect(&document, &Document::cancelled, this, [this] { m_wanted.reset(); });
    connect(&document.editJobs(), &Jobs::becameIdle, this, [this] {
        if (m_wanted)
            queuePreview();
        else if (m_document.isPreviewingSlowEdit())
            m_document.cancel(); // The edit that was to replace it failed, or was cancelled.
    });
}

Jobs::Work SlowEdits::workFor(const SlowEdit &edit, const OnFinished &onFinished)
{
    const Draft start{edit.series ? m_document.history().startOf(*edit.series) : m_document.committed(),
                      m_document.images()};
    return [this, onFinished, start, series = edit.series, work = edit.prepare(),
            revision = m_document.revision()](const Progress &progress) -> Jobs::Finish {
        Draft draft = start;
        const SlowEdit::Outcome outcome = work(draft, progress);
        return [this, onFinished, draft, outcome, series, revision] {
            const Document::Edit finished = [&](Project &project, Selection &selection) {
                project = draft.project;
                if (outcome.select)
                    outcome.select(selection);
            };
            onFinished(revision == m_document.revision() ? &finished : nullptr, {series, draft.images, true}, outcome);
        };
    };
}

Jobs::Job SlowEdits::jobToApply(const SlowEdit &edit)
{
    const OnFinished onFinished = [this, edit](const Document::Edit *finished, const EditOptions &options,
                                               const SlowEdit::Outcome &outcome) {
        if (!finished)
            m_document.editJobs().startNext(jobToApply(edit));
        else if (m_document.apply(edit.label, *finished, options) && outcome.applied)
            outcome.applied();
    };
    const auto failed = [this](const QString &cause) {
        Q_EMIT m_document.refused(cause);
        m_document.apply({}, [](Project &, Selection &) {}); // Has each field show the project's value again.
    };
    const auto abandoned = [this, label = edit.label] {
        Q_EMIT m_document.refused(Text::tr("%1 was stopped, as the open project was replaced.").arg(label));
    };
    return {.title = edit.label,
            .failed = failed,
            .prepare = [this, edit, onFinished] { return workFor(edit, onFinished); },
            .abandoned = abandoned};
}

void SlowEdits::apply(const SlowEdit &edit)
{
    m_wanted.reset();
    m_document.editJobs().start(jobToApply(edit));
}

void SlowEdits::preview(const SlowEdit &edit)
{
    m_wanted = std::make_shared<const SlowEdit>(edit);
    if (!m_document.editJobs().isBusy())
        queuePreview();
}

void SlowEdits::queuePreview()
{
    if (std::exchange(m_tried, m_wanted) == m_wanted)
        return;
    const OnFinished onFinished = [this](const Document::Edit *finished, const EditOptions &options,
                                         const SlowEdit::Outcome &) {
        if (!finished)
            m_tried.reset();
        else if (m_wanted)
            m_document.preview(*finished, options);
    };
    m_document.editJobs().start(
        {.title = m_wanted->label,
         .failed = [this](const QString &cause) { Q_EMIT m_document.refused(cause); },
         .prepare = [this, edit = m_wanted, onFinished] { return workFor(*edit, onFinished); }});
}

} // namespace fliptween
