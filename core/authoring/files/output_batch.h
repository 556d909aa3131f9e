#pragma once

#include <QDir>
#include <QStringList>
#include <QTemporaryDir>

class QImage;

namespace fliptween {

/// Files for one folder, none of which replaces an earlier one until all have been written.
/// Every function throws Error, naming the file.
class OutputBatch {
public:
    /// Makes the folder if need be. `inputs` are files that must not be replaced.
    OutputBatch(const QString &folder, const QStringList &inputs);

    void add(const QString &name, const QByteArray &content);
    void addPng(const QString &name, const QImage &image);
    /// Puts the files in place, in the order that they were added.
    void commit();

private:
    QDir m_folder;
    QTemporaryDir m_staging;
    QStringList m_inputs;
    QStringList m_names;
};

/// `name` with whatever a file system could misread replaced. Other scripts stay.
QString safeFileName(const QString &name);

} // namespace fliptween
