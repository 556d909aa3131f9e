#pragma once

#include "authoring/document/document.h"
#include "authoring/import/reload_group.h"

#include <QDateTime>
#include <QDeadlineTimer>
#include <QFileSystemWatcher>
#include <QMap>
#include <QTimer>

namespace fliptween {

/// Reloads the project's art when its files change, and checks its sources when the project opens.
class ArtWatcher : public QObject {
    Q_OBJECT

public:
    explicit ArtWatcher(Document &document, QObject *parent = nullptr);

    /// Reads all art again now, whether or not it seems to have changed.
    void reloadAll();

private:
    /// For each file, its size and the times of its last write and its last rename.
    using Stamps = QMap<QString, std::tuple<qint64, QDateTime, QDateTime>>;

    /// Reloads in a row that each lost frames, clips or events. The next one amends them while their report
    /// is on show, so that saving the wrong art and then the right art loses nothing.
    struct LossyReloads {
        Series series;
        /// The pixels before the first of them, by which frames are recognised in the new art.
        ImageStore imagesBefore;
        /// What the last of them reported.
        QStringList losses;
    };

    enum class Trigger {
        FileChanged,
        /// The project was just opened, and this art was written after it was saved.
        OpenedWithNewerArt,
        /// The project was just opened, and this art is no newer. It must look as it was saved.
        OpenedWithOlderArt,
    };

    /// What is known about the files of one group.
    struct Watch {
        /// As last read, and as last looked at. Files are read once they have stopped changing.
        Stamps read = {};
        Stamps seen = {};
        QDateTime readAt = QDateTime::currentDateTimeUtc();
        /// A reading that fails or loses something may be of a half-written file. It is tried again at
        /// this deadline, and accepted if the files are still the same.
        std::optional<QDeadlineTimer> retryAt = {};
        /// The warnings and errors of the last reading, which the next one takes off the screen.
        QStringList messages = {};
        std::optional<LossyReloads> lossy = {};
        Trigger trigger = Trigger::FileChanged;
    };

    /// One reading of a group, from the start of its job to the end.
    struct Reading;

    void followProject();
    void startAfresh();
    void watchFiles();
    Stamps stampsOf(const ArtGroup &group);
    void check();
    void read(const ArtGroup &group);
    Jobs::Work prepareReading(const ArtGroup &group);
    /// Whether the group's next reload is to start from before its last ones.
    bool amendsLossyReloads(const ArtGroup &group, const Watch &watch) const;
    void finishReading(const Reading &reading);
    void applyReading(const Reading &reading, Watch &watch);
    void showMessages(Watch &watch, const QStringList &messages);

    Document &m_document;
    QFileSystemWatcher m_system;
    QTimer m_timer;
    QStringList m_files;
    /// By the first sheet of each group.
    std::map<SheetId, Watch> m_watches;
    std::uint32_t m_seriesCount = 0;
};

} // namespace fliptween
