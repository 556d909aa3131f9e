#include "widgets/slicer/art_watcher.h"

#include "authoring/edit/sprites/rescale.h"
#include "authoring/edit/sprites/sheets.h"
#include "authoring/files/project_file.h"
#include "authoring/files/text.h"
#include "authoring/import/gather.h"
#include "authoring/import/import_art.h"
#include "widgets/workspace/workspace.h"

#include <QFileInfo>

namespace fliptween {
namespace {

/// How long files must be left alone before they are read, and before a bad reading is believed.
constexpr std::chrono::milliseconds quietTime(100);
constexpr std::chrono::milliseconds doubtTime(1500);

/// Runs off the window's thread. `sheets` are one group.
ImportedArt readAgain(const std::vector<Sheet> &sheets, const std::optional<Source> &source, const Progress &progress)
{
    ImportedArt fresh = source ? importArt(*source, progress) : ImportedArt();
    for (const Sheet &sheet : sheets) {
        if (const QString error = fresh.images.get(sheet).error; !source && !error.isEmpty())
            fail(error);
    }
    return fresh;
}

edit::Losses takeReading(Project &project, const ArtGroup &group, ImportedArt &fresh, ImageStore &old)
{
    const Sheet sheet = edit::partOf(project.sheets, group.front());
    if (sheet.source)
        return reloadSource(project, group, fresh, old);
    try {
        const QImage image = fresh.images.get(sheet).exact;
        const auto factor = edit::scaleBetween(old.get(sheet).exact, image);
        if (factor && edit::rescaleSheet(edit::partOf(project.sheets, sheet.id), *factor)) {
            fresh.warnings << ArtWatcher::tr(
                                  "The art is %1 times its former size. Its frames, pivots, points and boxes "
                                  "were scaled along, and its motion was not.")
                                  .arg(*factor);
        }
        edit::Losses losses = edit::followImage(project, sheet.id, image);
        if (!sheet.frames.empty() && edit::partOf(project.sheets, sheet.id).frames.empty())
            fail(ArtWatcher::tr("none of its frames is left"));
        return losses;
    } catch (const Error &error) {
        fail(qString(sheet.image), qString(error.what()));
    }
}

} // namespace

ArtWatcher::ArtWatcher(Workspace &workspace, QObject *parent) : QObject(parent), m_workspace(workspace)
{
    m_timer.setSingleShot(true);
    m_timer.setInterval(quietTime);
    connect(&m_timer, &QTimer::timeout, this, &ArtWatcher::check);
    // A busy folder must not put the check off for ever.
    for (const auto signal : {&QFileSystemWatcher::fileChanged, &QFileSystemWatcher::directoryChanged}) {
        connect(&m_system, signal, this, [this] {
            if (!m_timer.isActive())
                m_timer.start();
        });
    }
    connect(&workspace.document, &Document::changed, this, &ArtWatcher::followProject);
    connect(&workspace.document, &Document::wasReset, this, &ArtWatcher::startAfresh);
    workspace.commands.handle(Command::ReloadArt, this, [this] {
        for (const ArtGroup &group : artGroups(m_workspace.document.project())) {
            m_watches[group.front()].doubt = QDeadlineTimer(0);
            read(group);
        }
    });
}

void ArtWatcher::followProject()
{
    const Document &document = m_workspace.document;
    if (document.isPreviewing() || std::exchange(m_files, inputFiles(document.project())) == m_files)
        return;
    for (const ArtGroup &group : artGroups(document.project())) {
        // Other files, after an import or an undo, are not a change on disk.
        Watch &watch = m_watches[group.front()];
        if (const Stamps now = stampsOf(group); now.keys() != watch.read.keys())
            watch.read = now;
    }
    watchFiles();
}

void ArtWatcher::startAfresh()
{
    const Document &document = m_workspace.document;
    m_watches.clear();
    m_files.clear();
    followProject();
    const QFileInfo saved(document.file());
    for (const ArtGroup &group : document.file().isEmpty() ? std::vector<ArtGroup>() : artGroups(document.project())) {
        // Reading a source again changes nothing unless it changed. Cutting again might, in a project written by hand.
        const Sheet &sheet = edit::partOf(document.project().sheets, group.front());
        const bool isNewer = QFileInfo(qString(sheet.image)).lastModified() > saved.lastModified();
        m_watches[group.front()].readAt = saved.lastModified();
        if (missingFile(sheet).isEmpty() && (sheet.source || (isNewer && !sheet.slice.empty()))) {
            m_watches[group.front()].isOpening = true;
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
    for (const QString &file : filesOf(m_workspace.document.committed(), group, m_watches[group.front()].readAt)) {
        const QFileInfo info(file);
        stamps[file] = {info.size(), info.lastModified(), info.metadataChangeTime()};
    }
    return stamps;
}

void ArtWatcher::check()
{
    watchFiles();
    for (const ArtGroup &group : artGroups(m_workspace.document.committed())) {
        Watch &watch = m_watches[group.front()];
        const Stamps now = stampsOf(group);
        if (now == watch.read)
            continue;
        const bool isQuiet = std::exchange(watch.seen, now) == now;
        if (!isQuiet)
            watch.doubt.reset();
        if (isQuiet && (!watch.doubt || watch.doubt->hasExpired()) && !m_workspace.document.isPreviewing())
            read(group);
        else
            m_timer.start();
    }
}

void ArtWatcher::read(const ArtGroup &group)
{
    const Project &project = m_workspace.document.committed();
    std::vector<Sheet> sheets;
    for (const SheetId id : group)
        sheets.push_back(edit::partOf(project.sheets, id));
    Watch &watch = m_watches[group.front()];
    std::optional<Source> source = sheets.front().source;
    if (source)
        source = sourceOnDisk(*source, watch.readAt);
    // From now on, so that a cancelled reading is not tried again until the next change.
    const Stamps stamps = watch.read = watch.seen = stampsOf(group);
    const auto work = [=, this](const Progress &progress) -> Jobs::Finish {
        return
            [=, this, fresh = readAgain(sheets, source, progress)] { conclude(group, stamps, [&] { return fresh; }); };
    };
    const auto failed = [=, this](const QString &cause) {
        conclude(group, stamps, [&]() -> ImportedArt { fail(cause); });
    };
    m_workspace.jobs.start({tr("Reading %1").arg(QFileInfo(stamps.firstKey()).fileName()), work, failed});
}

void ArtWatcher::conclude(const ArtGroup &group, const Stamps &stamps, const std::function<ImportedArt()> &result)
{
    Document &document = m_workspace.document;
    const std::vector<ArtGroup> groups = artGroups(document.committed());
    if (std::ranges::count(groups, group) == 0 || m_watches[group.front()].read != stamps)
        return;
    Watch &watch = m_watches[group.front()];
    const Setback *undone = setbackToUndo(group, watch);
    Project start = undone ? undone->before : document.committed();
    start.lastId = document.committed().lastId;
    ImageStore oldImages = undone ? undone->imagesBefore : document.images();
    Project next = start;
    ImportedArt fresh;
    edit::Losses losses;
    QString failure;
    try {
        fresh = result();
        losses = takeReading(next, group, fresh, oldImages);
    } catch (const Error &error) {
        failure = qString(error.what());
    }
    const bool isDoubted = (!failure.isEmpty() || !losses.isEmpty()) && !watch.doubt;
    // As after a git checkout: the project's own reload goes first, and must not find it edited.
    const bool awaitsReload = !document.isModified() && document.stored().wasChanged();
    if (isDoubted || awaitsReload || document.isPreviewing() || stampsOf(group) != stamps) {
        watch.doubt = isDoubted ? QDeadlineTimer(doubtTime) : watch.doubt;
        watch.read.clear();
        m_timer.start();
        return;
    }
    watch.doubt.reset();
    if (!failure.isEmpty()) {
        const bool isMissing = !missingFile(edit::partOf(document.project().sheets, group.front())).isEmpty();
        report(watch,
               isMissing ? QStringList() : QStringList(tr("%1. The last good version is still in use.").arg(failure)));
        return;
    }
    const QString name = QFileInfo(filesOf(next, {group.front()}, watch.readAt).front()).fileName();
    watch.readAt = QDateTime::currentDateTimeUtc();
    document.images().update(fresh.images);
    const bool differs = !next.isIdentical(document.project());
    if (differs)
        document.apply(tr("Reload %1").arg(name), [&](Project &project, Selection &) { project = next; });
    if (!std::exchange(watch.isOpening, false) || differs)
        Q_EMIT m_workspace.notice(tr("Reloaded %1").arg(name));
    watch.reported << (undone ? undone->losses : QStringList());
    watch.setback = losses.isEmpty() ? std::nullopt : std::optional(Setback{start, oldImages, next, losses});
    report(watch, differs ? fresh.warnings : QStringList(), losses);
}

const ArtWatcher::Setback *ArtWatcher::setbackToUndo(const ArtGroup &group, const Watch &watch) const
{
    const Document &document = m_workspace.document;
    if (!watch.setback || !watch.setback->after.isIdentical(document.committed())
        || !document.selection().losses.contains(watch.setback->losses.front()))
        return nullptr;
    return std::ranges::count(artGroups(watch.setback->before), group) > 0 ? &*watch.setback : nullptr;
}

void ArtWatcher::report(Watch &watch, const QStringList &sentences, const QStringList &losses)
{
    m_workspace.document.select([&](Selection &selection) {
        for (const QString &outdated : std::exchange(watch.reported, sentences))
            selection.losses.removeAll(outdated);
        selection.losses = losses + sentences + selection.losses;
        selection.losses.removeDuplicates();
    });
    m_workspace.document.updateImages({});
}

} // namespace fliptween
