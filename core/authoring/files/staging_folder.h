#pragma once

#include <QLockFile>
#include <QTemporaryDir>

namespace fliptween {

/// Removes the staging folders that killed programs left in `parent`. It leaves one whose lock belongs to a running
/// process or to another machine, and one that has files but no lock, which may be anyone's.
void removeAbandonedStaging(const QString &parent);

/// A hidden folder in which files wait until all are whole. It is removed with this object or, if the
/// program is killed first, by `removeAbandonedStaging`.
class StagingFolder {
public:
    /// Throws Error if `parent` cannot be written to.
    explicit StagingFolder(const QString &parent);
    ~StagingFolder();
    Q_DISABLE_COPY_MOVE(StagingFolder)

    /// A path in it that it has not given before.
    QString newFile() { return m_folder.filePath(QString::number(m_fileCount++)); }

private:
    QTemporaryDir m_folder;
    /// Marks the folder as Fliptween's, and as in use while this process lives.
    QLockFile m_lock;
    int m_fileCount = 0;
};

} // namespace fliptween
