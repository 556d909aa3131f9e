#include "authoring/document/sound_library.h"

#include "authoring/document/document.h"
#include "authoring/files/text.h"

#include <QFileInfo>

namespace fliptween {
namespace {

/// More peaks than these would leave nowhere to drop a key between them.
constexpr std::size_t mostPeaks = 2000;

} // namespace

SoundLibrary::SoundLibrary(Document &document) : m_document(document)
{
    // A program may take a moment to write a file.
    m_settling.setSingleShot(true);
    m_settling.setInterval(300);
    connect(&m_settling, &QTimer::timeout, this, &SoundLibrary::readChanged);
    for (const auto signal : {&QFileSystemWatcher::fileChanged, &QFileSystemWatcher::directoryChanged})
        connect(&m_system, signal, &m_settling, qOverload<>(&QTimer::start));
    connect(&document, &Document::changed, this, &SoundLibrary::followProject);
    connect(&m_jobs, &Jobs::becameIdle, this, [this] {
        if (!m_causes.isEmpty())
            Q_EMIT unreadable(std::exchange(m_causes, {}).join("  "));
    });
}

void SoundLibrary::followProject()
{
    std::map<QString, File> wanted;
    bool hasNew = false;
    for (const Sound &sound : m_document.project().sounds) {
        const QString path = qString(sound.file);
        const auto known = m_files.find(path);
        hasNew = hasNew || known == m_files.end();
        wanted[path] = known == m_files.end() ? File{{}, {-1, {}}} : known->second;
    }
    m_files = std::move(wanted);
    if (hasNew)
        readChanged();
}

void SoundLibrary::readChanged()
{
    if (const QStringList watched = m_system.files() + m_system.directories(); !watched.isEmpty())
        m_system.removePaths(watched);
    for (auto &[path, file] : m_files) {
        const QFileInfo info(path);
        // Its folder too: a file that is saved by renaming another over it is a new file.
        for (const QString &watched : {path, info.path()}) {
            if (!watched.startsWith(':') && QFileInfo::exists(watched))
                m_system.addPath(watched);
        }
        if (const std::pair stamp(info.size(), info.lastModified()); std::exchange(file.stamp, stamp) != stamp)
            read(path);
    }
}

void SoundLibrary::read(const QString &path)
{
    const auto keep = [this, path](const Entry &entry) {
        const auto file = m_files.find(path);
        if (file == m_files.end())
            return;
        if (!entry.error.isEmpty() && entry.error != file->second.entry.error)
            m_causes << entry.error;
        file->second.entry = entry;
        Q_EMIT changed();
    };
    m_jobs.start({.work = [keep, path](const Progress &progress) -> Jobs::Finish {
                      return [keep, sound = std::make_shared<const Recording>(readSound(path, progress))] {
                          keep({sound});
                      };
                  },
                  .failed = [keep](const QString &cause) { keep({{}, cause}); }});
}

SoundLibrary::Entry SoundLibrary::entryOf(std::string_view event) const
{
    const Sound *sound = findByName(m_document.project().sounds, event);
    const auto file = sound ? m_files.find(qString(sound->file)) : m_files.end();
    return file == m_files.end() ? Entry() : file->second.entry;
}

std::vector<SoundLibrary::Cue> SoundLibrary::cues() const
{
    std::vector<Cue> heard;
    if (!m_document.compiledAnimation() || m_files.empty())
        return heard;
    for (const fliptween::Cue &cue : m_document.compiledAnimation()->cues) {
        if (findByName(m_document.project().sounds, cue.name))
            heard.push_back({cue.time, cue.name, entryOf(cue.name)});
    }
    return heard;
}

std::vector<double> SoundLibrary::peaks() const
{
    std::vector<double> times;
    for (const Cue &cue : cues()) {
        for (const double peak :
             cue.sound.recording ? std::span(cue.sound.recording->peaks) : std::span<const double>()) {
            if (cue.time + peak <= m_document.compiledAnimation()->duration && times.size() < mostPeaks)
                times.push_back(std::round((cue.time + peak) * 1e6) / 1e6);
        }
    }
    return times;
}

} // namespace fliptween
