#pragma once

#include "authoring/files/project_file.h"

#include <QDateTime>
#include <QLockFile>

#include <memory>

namespace fliptween {

struct UnsavedWork {
    Project project;
    /// As the title bar showed it.
    QString name;
    /// The file that it was opened from or last saved to, if any.
    StoredFile file;
};

/// The place where one running editor keeps its unsaved work. It is locked while this lives, so
/// one that holds work and has no lock was left by a crash. One thread at a time.
class RecoverySlot {
public:
    /// A new one, which touches the disk only once it keeps something.
    explicit RecoverySlot(const QString &folder);
    /// Those that crashes left in `folder`, now locked, the newest first.
    static std::vector<std::unique_ptr<RecoverySlot>> abandonedIn(const QString &folder);

    /// Replaces what it kept, once the new copy is whole. Both throw Error.
    void keep(const UnsavedWork &work);
    UnsavedWork read() const;
    void clear();

    QDateTime keptAt() const;

private:
    RecoverySlot(const QString &folder, const QString &id);

    QString m_file;
    QLockFile m_lock;
};

} // namespace fliptween
