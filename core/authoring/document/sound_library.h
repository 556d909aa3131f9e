#pragma once

#include "authoring/document/jobs.h"
#include "authoring/sound/recording.h"

#include <QDateTime>
#include <QFileSystemWatcher>
#include <QTimer>

#include <map>

namespace fliptween {

class Document;

/// The open project's sounds. Each is read in the background, and again when its file changes.
class SoundLibrary : public QObject {
    Q_OBJECT

public:
    /// Both are empty while it is first being read.
    struct Entry {
        std::shared_ptr<const Recording> recording = {};
        /// Why it cannot be read.
        QString error = {};
    };

    /// An event of the selected animation that has a sound.
    struct Cue {
        /// As the transport's position: a ping-pong has its way back here too.
        double time;
        std::string name;
        Entry sound;
    };

    explicit SoundLibrary(Document &document);

    /// For the events of that name. Empty if they have no sound.
    Entry entryOf(std::string_view event) const;
    /// In order of time.
    std::vector<Cue> cues() const;
    /// The times in the selected animation at which its sounds peak.
    std::vector<double> peaks() const;
    bool isBusy() const { return m_jobs.isBusy(); }

Q_SIGNALS:
    void changed();
    /// Names the files that were just found unreadable, with the causes. Each is named once for each change of it.
    void unreadable(const QString &causes);

private:
    struct File {
        Entry entry;
        /// Its size and time of change when it was last asked for.
        std::pair<qint64, QDateTime> stamp;
    };

    void followProject();
    void readChanged();
    void read(const QString &path);

    Document &m_document;
    std::map<QString, File> m_files;
    QStringList m_causes;
    QFileSystemWatcher m_system;
    QTimer m_settling;
    Jobs m_jobs;
};

} // namespace fliptween
