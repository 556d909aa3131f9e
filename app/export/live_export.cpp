#include "app/export/live_export.h"

#include "authoring/export/export_cache.h"
#include "authoring/export/godot/addon.h"
#include "widgets/workspace/workspace.h"

#include <QDir>
#include <QMenu>
#include <QTimer>

namespace fliptween {

LiveExport::LiveExport(Workspace &workspace, ExportMemory &memory, QObject *parent)
    : QObject(parent), m_workspace(workspace), m_memory(memory)
{
    Document &document = workspace.document;
    connect(&document, &Document::changed, this, [this, &document] {
        if (document.revision() != m_revision)
            request();
    });
    connect(&workspace.sounds.library, &SoundLibrary::changed, this, &LiveExport::request);
    for (const Jobs *queue : {&m_jobs, &workspace.jobs})
        connect(queue, &Jobs::becameIdle, this, &LiveExport::exportAll, Qt::QueuedConnection);
    // Another project must not be written over this one's exports. The same one, read again from its file, goes on.
    connect(&document, &Document::wasReset, this, [this, &document] {
        if (document.file().isEmpty() || document.file() != m_file)
            m_workspace.commands[Command::Live]->setChecked(false);
    });
    connect(&document, &Document::storedChanged, this,
            [this] { QTimer::singleShot(0, this, &LiveExport::followFile); });
    workspace.commands.watch({Command::Live}, this, [this](bool on) {
        if (!on)
            m_cache.reset();
    });
}

bool LiveExport::isOn() const
{
    return m_cache != nullptr;
}

std::vector<ExportChoice> LiveExport::choices() const
{
    std::vector<ExportChoice> all = m_memory.live();
    if (m_addonOutput)
        all.push_back({findExportFormat("baked"), *m_addonOutput, {.isFitted = true}});
    return all;
}

bool LiveExport::start()
{
    m_file = m_workspace.document.file();
    m_memory.follow(m_file);
    m_addonOutput.reset();
    if (const auto cause = causeOfFailure([this] { m_addonOutput = godot::prepareAddonExport(m_file); }))
        Q_EMIT m_workspace.document.refused(*cause);
    if (choices().empty())
        return false;
    m_cache = std::make_shared<ExportCache>();
    m_warnings.reset();
    request();
    return true;
}

/// After Save As, the project has the exports of its new file.
void LiveExport::followFile()
{
    if (!isOn() || m_file == m_workspace.document.file() || start())
        return;
    m_workspace.commands[Command::Live]->setChecked(false);
    Q_EMIT m_workspace.notice(tr("Saved. Live is off, as the new file has no exports yet."));
}

void LiveExport::request()
{
    m_revision = m_workspace.document.revision();
    // Later, so that a change of project has turned Live off first.
    if (isOn() && !std::exchange(m_isOwed, true))
        QTimer::singleShot(0, this, &LiveExport::exportAll);
}

void LiveExport::exportAll()
{
    // An export by hand may be writing the same files, from an older project.
    if (m_jobs.isBusy() || m_workspace.jobs.has(Jobs::Kind::Independent) || !std::exchange(m_isOwed, false) || !isOn())
        return;
    const Document &document = m_workspace.document;
    m_memory.follow(document.file());
    document.images().readAll(document.committed());
    ExportJob job{document.committed(), document.file(), {}, {}, document.images()};
    job.cache = m_cache;
    const auto work = [this, job, all = choices()](const Progress &progress) mutable -> Jobs::Finish {
        QStringList failures;
        QStringList warnings;
        job.progress = progress;
        for (const ExportChoice &choice : all) {
            job.output = choice.output;
            job.options = choice.options;
            if (const auto cause = causeOfFailure([&] { warnings << exportProject(*choice.format, job); }))
                failures << tr("Live could not export %1: %2").arg(QFileInfo(choice.output).fileName(), *cause);
        }
        return [=, this] { report(failures, warnings); };
    };
    m_jobs.start({.work = work, .failed = [this](const QString &cause) { report({cause}, {}); }});
}

void LiveExport::report(const QStringList &failures, const QStringList &warnings)
{
    const bool hadFailed = std::exchange(m_hasFailed, !failures.isEmpty());
    m_workspace.commands[Command::Live]->setIconText(m_hasFailed ? tr("Live (failed)") : tr("Live"));
    if (m_hasFailed) {
        Q_EMIT m_workspace.document.refused(failures.front());
        return;
    }
    // Only news is told, or every edit would bring a message.
    const std::optional<QStringList> seen = std::exchange(m_warnings, warnings);
    const auto fresh =
        std::ranges::find_if(warnings, [&](const QString &warning) { return seen && !seen->contains(warning); });
    if (fresh != warnings.end()) {
        Q_EMIT m_workspace.document.refused(tr("Live: %1").arg(*fresh));
    } else if (!seen || hadFailed) {
        QStringList outputs;
        for (const ExportChoice &choice : choices())
            outputs << QDir::toNativeSeparators(choice.output);
        Q_EMIT m_workspace.notice(tr("Live: each edit is exported to %1.").arg(outputs.join(tr(" and "))));
    }
}

void LiveExport::fillMenu(QMenu &menu)
{
    menu.clear();
    m_memory.follow(m_workspace.document.file());
    const std::vector<ExportChoice> live = m_memory.live();
    for (const ExportFormat &format : exportFormats()) {
        const std::optional<ExportChoice> choice = m_memory.recall(format);
        if (!choice)
            continue;
        const QString text = tr("%1: %2").arg(format.title, QDir::toNativeSeparators(choice->output));
        QAction *entry = menu.addAction(QString(text).replace('&', "&&"), this, [this, &format](bool on) {
            m_memory.setLive(format, on);
            if (isOn() && !start())
                m_workspace.commands[Command::Live]->setChecked(false);
        });
        entry->setCheckable(true);
        entry->setChecked(std::ranges::count(live, &format, &ExportChoice::format) > 0);
    }
    if (menu.isEmpty())
        menu.addAction(tr("Export the project once, and that export is offered here"))->setEnabled(false);
}

} // namespace fliptween
