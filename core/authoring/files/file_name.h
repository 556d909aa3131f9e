#pragma once

#include <QHash>
#include <QStringList>

// What file systems make of names, so that a project can pass between Linux and Windows.

namespace fliptween {

/// `name` with whatever a file system could misread replaced, for use as a part of a file's name. Other scripts stay.
QString safeFileName(const QString &name);
/// The same, for all of a name but its extension. `AUX` and Windows' other names of devices get a `_`.
QString safeFileStem(const QString &name);

/// Why Windows cannot have a file at `path`, whose names are parted by `/`. Empty if it can.
QString whyNotOnWindows(const QString &path);
/// On Windows, throws Error for such a path, which might lead to a device or to another file.
void requireLegalPath(const QString &path);
/// For each of these paths that Windows cannot have, or cannot tell from another, a sentence that says so.
QStringList windowsWarnings(const QStringList &paths);

/// `path`, in folded case on the systems that ignore case. Canonical paths of one file have equal keys.
QString pathKey(const QString &path);

/// Finds the files that paths from Windows or macOS mean. It reads each folder once.
class DiskSpelling {
public:
    /// The absolute `path` if it exists. Otherwise the only one that differs from it just in case or in how its
    /// accents are composed, if there is such a one.
    QString of(const QString &path);

private:
    /// The names in each folder, by their folded forms.
    QHash<QString, QMultiHash<QString, QString>> m_folders;
};

} // namespace fliptween
