#include "authoring/files/staging_folder.h"

#include "authoring/files/text.h"

#include <QDir>

namespace fliptween {
namespace {

constexpr auto stagingLockName = "fliptween-export.lock";

/// Leaves a folder without the lock file, which may be anyone's, and one whose lock belongs to a running
/// process or to another machine.
void removeAbandonedStaging(const QString &parent)
{
    const auto folders =
        QDir(parent).entryInfoList({".fliptween-??????"}, QDir::Dirs | QDir::Hidden | QDir::NoSymLinks);
    for (const QFileInfo &found : folders) {
        QDir folder(found.filePath());
        QLockFile lock(folder.filePath(stagingLockName));
        lock.setStaleLockTime(0); // Only the end of its process frees a lock, however old it is.
        if (folder.exists(stagingLockName) && lock.tryLock(0)) {
            lock.unlock();
            folder.removeRecursively();
        }
    }
}

} // namespace

StagingFolder::StagingFolder(const QString &parent)
    : m_folder(QDir(parent).filePath(".fliptween-XXXXXX")), m_lock(m_folder.filePath(stagingLockName))
{
    if (!m_folder.isValid())
        fail(parent, Text::tr("cannot be written to: %1").arg(m_folder.errorString()));
    // If the file system has no locks, the folder is merely never swept up.
    m_lock.tryLock(0);
    removeAbandonedStaging(parent);
}

} // namespace fliptween
