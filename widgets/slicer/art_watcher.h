#pragma once

#include "authoring/import/reload.h"

#include <QDateTime>
#include <QDeadlineTimer>
#include <QFileSystemWatcher>
#include <QTimer>

namespace fliptween {

class Workspace;

/// Reloads the project's art when its files change, and sources when the project opens.
class ArtWatcher : public QObject {
    Q_OBJECT

public:
    ArtWatcher(Workspace &workspace, QObject *parent);

private:
    /// For each file, its size and the times of its last write and its last rename.
    using Stamps = QMap<QString, std::tuple<qint64, QDateTime, QDateTime>>;

    /// A reading that lost something. The next starts from before it, unless the user has gone on
    /// or dismissed the report, so that saving the wrong art and then the right art loses nothing.
    struct Setback {
        Project before;
        ImageStore imagesBefore;
        Project after;
        QStringList losses;
    };

    struct Watch {
        /// As last read, and as last looked at. Files are read once they have stopped changing.
        Stamps read = {};
        Stamps seen = {};
        QDateTime readAt = QDateTime::currentDateTimeUtc();
        /// Set by a bad reading, which may be of a half-written file: until then it is not believed.
        std::optional<QDeadlineTimer> doubt = {};
        /// What the last reading reported besides losses, which the next one outdates.
        QStringList reported = {};
        std::optional<Setback> setback = {};
        /// Its reading is only a check on a project that was just opened.
        bool isOpening = false;
    };

    void followProject();
    void startAfresh();
    void watchFiles();
    Stamps stampsOf(const ArtGroup &group);
    void check();
    void read(const ArtGroup &group);
    void conclude(const ArtGroup &group, const Stamps &stamps, const std::function<ImportedArt()> &result);
    /// Null if there is none, or it stands.
    const Setback *setbackToUndo(const ArtGroup &group, const Watch &watch) const;
    void report(Watch &watch, const QStringList &sentences, const QStringList &losses = {});

    Workspace &m_workspace;
    QFileSystemWatcher m_system;
    QTimer m_timer;
    QStringList m_files;
    /// By the first sheet of each group.
    std::map<SheetId, Watch> m_watches;
};

} // namespace fliptween
