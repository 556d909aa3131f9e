#include "authoring/document/art_watcher.h"

#include "authoring/edit/names.h"
#include "authoring/files/text.h"

#include <QFileInfo>

namespace fliptween {
namespace {

/// How long files must be left alone before they are read, and before a bad reading is accepted.
constexpr std::chrono::milliseconds quietTime(100);
constexpr std::chrono::milliseconds retryTime(1500);
/// A checkout or a copy writes a project and its art in any order, so art must be this much newer to count as changed.
constexpr int copyingSeconds = 10;

} // namespace

struct ArtWatcher::Reading {
    ArtGroup group;
    /// These two are as they were when it started.
    Stamps stamps;
    std::uint64_t revision = 0;
    Series series;
    ImageStore imagesBefore;
    /// Absent if it failed, and then `failure` says why.
    std::optional<ReloadedArt> art = {};
    QString failure = {};
    /// Whether the project's own file has changed too, as after a git checkout.
    bool isProjectOutdated = false;
};

ArtWatcher::ArtWatcher(Document &document, QObject *parent) : QObject(parent), m_document(document)
{
    m_timer.setSingleShot(true);
    m_timer.setInterval(quietTime);
    connect(&m_timer, &QTimer::timeout, this, &ArtWatcher::check);
    // The timer is not restarted, or a busy folder would put the check off for ever.
    for (const auto signal : {&QFileSystemWatcher::fileChanged, &QFileSystemWatcher::directoryChanged}) {
        connect(&m_system, signal, this, [this] {
            if (!m_timer.isActive())
                m_timer.start();
        });
    }
    connect(&document, &Document::changed, this, &ArtWatcher::followProject);
    connect(&document, &Document::wasReset, this, &ArtWatcher::startAfresh);
}

void ArtWatcher::reloadAll()
{
    for (const ArtGroup &group : artGroups(m_document.committed())) {
        Watch &watch = m_watches[group.front()];
        watch.retryAt = QDeadlineTimer(0);
        watch.trigger = Trigger::FileChanged;
        read(group);
    }
}

void ArtWatcher::followProject()
{
    if (m_document.isPreviewing() || std::exchange(m_files, inputFiles(m_document.project())) == m_files)
        return;
    for (const ArtGroup &group : artGroups(m_document.project())) {
        // Other files, after an import or an undo, are not a change on disk.
        Watch &watch = m_watches[group.front()];
        if (const Stamps now = stampsOf(group); now.keys() != watch.read.keys())
            watch.read = now;
    }
    watchFiles();
    m_timer.start(); // A sheet that an undo brought back may have changed while it was away.
}

void ArtWatcher::startAfresh()
{
    m_watches.clear();
    m_files.clear();
    followProject();
    if (m_document.file().isEmpty())
        return;
    const QDateTime savedAt = QFileInfo(m_document.file()).lastModified().addSecs(copyingSeconds);
    for (const ArtGroup &group : artGroups(m_document.project())) {
        const Sheet &sheet = edit::partOf(m_document.project().sheets, group.front());
        Watch &watch = m_watches[group.front()];
        watch.readAt = std::min(savedAt, watch.readAt);
        const Stamps stamps = stampsOf(group);
        const bool lacksImage = sheet.source && sheet.source->needsMadeImage() && sheet.madeImage.empty();
        const bool isNewer =
            lacksImage || std::ranges::any_of(stamps, [&](const auto &stamp) { return std::get<1>(stamp) > savedAt; });
        if (missingFile(sheet).isEmpty() && (sheet.source || (isNewer && !sheet.slice.empty()))) {
            const bool hasOtherFiles = sheet.source && sourceOnDisk(*sheet.source, savedAt) != *sheet.source;
            watch.trigger = isNewer || hasOtherFiles ? Trigger::OpenedWithNewerArt : Trigger::OpenedWithOlderArt;
            read(group);
        }
    }
}

void ArtWatcher::watchFiles()
{
    // Folders too: a file that is saved by renaming another over it is a new file.
    QSet<QString> wanted;
    for (const QString &file : std::as_const(m_files))
        wanted << file << QFileInfo(file).path();
    wanted.removeIf([](const QString &path) { return path.startsWith(':') || !QFileInfo::exists(path); });
    const QStringList list = m_system.files() + m_system.directories();
    const QSet<QString> watched(list.begin(), list.end());
    if (const QStringList stale = (watched - wanted).values(); !stale.isEmpty())
        m_system.removePaths(stale);
    if (const QStringList added = (wanted - watched).values(); !added.isEmpty())
        m_system.addPaths(added);
}

ArtWatcher::Stamps ArtWatcher::stampsOf(const ArtGroup &group)
{
    Stamps stamps;
    for (const QString &file : filesOf(m_document.committed(), group, m_watches[group.front()].readAt)) {
        const QFileInfo info(file);
        stamps[file] = {info.size(), info.lastModified(), info.metadataChangeTime()};
    }
    return stamps;
}

void ArtWatcher::check()
{
    watchFiles();
    for (const ArtGroup &group : artGroups(m_document.committed())) {
        Watch &watch = m_watches[group.front()];
        const Stamps now = stampsOf(group);
        if (now == watch.read)
            continue;
        const bool isQuiet = std::exchange(watch.seen, now) == now;
        if (!isQuiet) {
            watch.retryAt.reset();
            watch.trigger = Trigger::FileChanged;
        }
        if (isQuiet && (!watch.retryAt || watch.retryAt->hasExpired()) && !m_document.isPreviewing())
            read(group);
        else
            m_timer.start();
    }
}

void ArtWatcher::read(const ArtGroup &group)
{
    // They count as read from now on, so that a cancelled reading is not tried again until the next change.
    Watch &watch = m_watches[group.front()];
    watch.read = watch.seen = stampsOf(group);
    m_document.jobs().start({.title = tr("Reading %1").arg(QFileInfo(watch.read.firstKey()).fileName()),
                             .failed = [this](const QString &cause) { Q_EMIT m_document.refused(cause); },
                             .prepare = [this, group] { return prepareReading(group); }});
}

bool ArtWatcher::amendsLossyReloads(const ArtGroup &group, const Watch &watch) const
{
    const History &history = m_document.history();
    return watch.lossy && history.continues(watch.lossy->series)
           && m_document.selection().losses.contains(watch.lossy->losses.front())
           && std::ranges::count(artGroups(history.startOf(watch.lossy->series)), group) > 0;
}

Jobs::Work ArtWatcher::prepareReading(const ArtGroup &group)
{
    if (std::ranges::count(artGroups(m_document.committed()), group) == 0)
        return [](const Progress &) { return Jobs::Finish(); };
    const Watch &watch = m_watches[group.front()];
    const bool amends = amendsLossyReloads(group, watch);
    const Reading start{group, watch.read, m_document.revision(),
                        amends ? watch.lossy->series : Series{Series::Kind::Reload, ++m_seriesCount},
                        amends ? watch.lossy->imagesBefore : m_document.images()};
    // With unsaved edits the project is not reloaded unasked, so its file does not matter.
    const StoredFile stored = m_document.isModified() ? StoredFile() : m_document.stored();
    return [this, start, stored, project = m_document.history().startOf(start.series),
            since = watch.readAt](const Progress &progress) -> Jobs::Finish {
        Reading reading = start;
        try {
            reading.art = reloadGroup(project, reading.group, reading.imagesBefore, since, progress);
        } catch (const Error &error) {
            reading.failure = qString(error.what());
        }
        reading.isProjectOutdated = stored.wasChanged();
        return [this, reading] { finishReading(reading); };
    };
}

void ArtWatcher::finishReading(const Reading &reading)
{
    const ArtGroup &group = reading.group;
    if (std::ranges::count(artGroups(m_document.committed()), group) == 0
        || m_watches[group.front()].read != reading.stamps)
        return;
    Watch &watch = m_watches[group.front()];
    const bool mayBeHalfWritten = (!reading.art || !reading.art->losses.isEmpty()) && !watch.retryAt;
    // If the project's own file has changed too, that is reloaded first: an edit now would count as unsaved work and
    // stop it.
    if (mayBeHalfWritten || reading.isProjectOutdated || reading.revision != m_document.revision()
        || stampsOf(group) != reading.stamps) {
        if (mayBeHalfWritten)
            watch.retryAt = QDeadlineTimer(retryTime);
        watch.read.clear();
        m_timer.start();
        return;
    }
    watch.retryAt.reset();
    if (reading.art)
        applyReading(reading, watch);
    else if (missingFile(edit::partOf(m_document.committed().sheets, group.front())).isEmpty())
        showMessages(watch, {tr("%1. The last good version is still in use.").arg(reading.failure)});
    else
        showMessages(watch, {}); // The Sheet panel offers to locate a missing file.
}

void ArtWatcher::applyReading(const Reading &reading, Watch &watch)
{
    const ReloadedArt &art = *reading.art;
    const QString name = QFileInfo(filesOf(art.project, {reading.group.front()}, watch.readAt).front()).fileName();
    const bool differs = !art.project.isIdentical(m_document.committed());
    const Trigger trigger = std::exchange(watch.trigger, Trigger::FileChanged);
    if (differs && trigger == Trigger::OpenedWithOlderArt) {
        showMessages(watch,
                     {tr("%1 differs from what the project was saved with. Sheet > Reload Art takes it as it is now.")
                          .arg(name)});
        return;
    }

    const QStringList warnings = differs ? art.warnings : QStringList();
    const bool amends = watch.lossy && watch.lossy->series == reading.series;
    const auto reload = [&](Project &project, Selection &selection) {
        project = art.project;
        selection.replaceLosses(watch.messages + (amends ? watch.lossy->losses : QStringList()), art.losses + warnings);
    };
    if (const auto cause = causeOfFailure(
            [&] { m_document.applyOrThrow(tr("Reload %1").arg(name), reload, {reading.series, art.images}); })) {
        showMessages(watch, {tr("%1 was not reloaded. %2 Sheet > Reload Art tries again.").arg(name, *cause)});
        return;
    }
    watch.readAt = QDateTime::currentDateTimeUtc();
    watch.messages = warnings;
    watch.lossy.reset();
    if (!art.losses.isEmpty())
        watch.lossy = {reading.series, reading.imagesBefore, art.losses};
    if (differs || trigger == Trigger::FileChanged)
        Q_EMIT m_document.notice(tr("Reloaded %1").arg(name));
}

void ArtWatcher::showMessages(Watch &watch, const QStringList &messages)
{
    m_document.select([&](Selection &selection) { selection.replaceLosses(watch.messages, messages); });
    watch.messages = messages;
}

} // namespace fliptween
