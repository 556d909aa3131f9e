#include "authoring/files/staging_folder.h"

#include "authoring/files/text.h"

#include <QDateTime>
#include <QDir>

#include <algorithm>

namespace fliptween {
namespace {

constexpr auto stagingLockName = "fliptween-export.lock";

/// While the lock is still there, so that a kill meanwhile leaves a folder that can be recognised.
void removeStagedFiles(QDir folder)
{
    for (const QString &name : folder.entryList(QDir::Files | QDir::Hidden, QDir::Unsorted)) {
        if (name != stagingLockName)
            folder.remove(name);
    }
}

/// As when a kill came just after the folder was made, or just before it was removed.
bool hasLongHadNoOwner(const QDir &folder)
{
    const auto entries = folder.entryInfoList(QDir::AllEntries | QDir::Hidden | QDir::System | QDir::NoDotAndDotDot);
    const auto isBlankLock = [](const QFileInfo &file) {
        return file.fileName() == stagingLockName && file.size() == 0;
    };
    return std::ranges::all_of(entries, isBlankLock)
           && QFileInfo(folder.path()).lastModified().secsTo(QDateTime::currentDateTime()) >= 2;
}

} // namespace

void removeAbandonedStaging(const QString &parent)
{
    const auto folders =
        QDir(parent).entryInfoList({".fliptween-??????"}, QDir::Dirs | QDir::Hidden | QDir::NoSymLinks);
    for (const QFileInfo &found : folders) {
        QDir folder(found.filePath());
        QLockFile lock(folder.filePath(stagingLockName));
        lock.setStaleLockTime(0); // Only the end of its process frees a lock, however old it is.
        if (hasLongHadNoOwner(folder) || (folder.exists(stagingLockName) && lock.tryLock(0))) {
            removeStagedFiles(folder);
            lock.unlock();
            folder.removeRecursively();
        }
    }
}

StagingFolder::StagingFolder(const QString &parent)
    : m_folder(QDir(parent).filePath(".fliptween-XXXXXX")), m_lock(m_folder.filePath(stagingLockName))
{
    if (!m_folder.isValid())
        fail(parent, Text::tr("cannot be written to: %1").arg(m_folder.errorString()));
    // If the file system has no locks, the folder is merely never swept up.
    m_lock.tryLock(0);
}

StagingFolder::~StagingFolder()
{
    removeStagedFiles(m_folder.path());
}

} // namespace fliptween
