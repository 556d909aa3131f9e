#pragma once

#include <QDir>
#include <QHash>
#include <QStringList>

#include <functional>
#include <map>
#include <memory>
#include <vector>

class QImage;

namespace fliptween {

class StagingFolder;

/// Files for one folder, none of which replaces an earlier one until all have been written.
/// A symbolic link is written through, and only a plain file is ever replaced.
/// Without a `commit` it leaves no trace. Every function throws Error, naming the file.
class OutputBatch {
public:
    using Writer = std::function<void(QIODevice &)>;

    /// Makes the folder if need be. `inputs` are files that must not be replaced.
    OutputBatch(const QString &folder, const QStringList &inputs);
    ~OutputBatch();
    Q_DISABLE_COPY_MOVE(OutputBatch)

    /// A file that has this content already is left alone, so that no engine imports it again.
    void add(const QString &name, const QByteArray &content);
    /// For a file too long to hold in memory. The device remembers a failed write, so `write` need not.
    void addStreamed(const QString &name, const Writer &write);
    /// A PNG to add. `series` names a run of files whose number varies, and is written into it.
    static QByteArray pngOf(QImage image, const QString &series);

    /// The files that an earlier batch wrote as `series`, whose names still match `pattern`, and
    /// that this one has not added. No other program's file is among them.
    QStringList leftovers(const QString &series, const QRegularExpression &pattern) const;
    /// Has `commit` delete these, except for inputs.
    void remove(const QStringList &names) { m_removed << names; }

    /// Puts the files in place, in the order that they were added.
    void commit();

private:
    /// Makes a folder with its parents, and in the end removes those of them that stayed empty.
    class MadeFolders {
    public:
        explicit MadeFolders(const QString &path);
        ~MadeFolders();
        Q_DISABLE_COPY_MOVE(MadeFolders)

        void keep() { m_paths.clear(); }

    private:
        /// The innermost first.
        QStringList m_paths;
    };

    struct StagedFile {
        QString name;
        /// Where it is now, and where `name` leads.
        QString path;
        QString destination;
    };

    bool isInput(const QFileInfo &file) const;
    /// Where `name` leads, without links. Throws unless a file may be put there.
    QString destinationOf(const QString &name) const;
    /// The same, and keeps it from other names. The first file in each folder sweeps up after killed exports there.
    QString claim(const QString &name);
    void stage(const QString &name, const QString &destination, const Writer &write);

    MadeFolders m_made;
    QDir m_folder;
    /// One in each folder that files go to, as a file can be moved in one step only within its file system.
    /// Null while all the files of that folder are up to date.
    std::map<QString, std::unique_ptr<StagingFolder>> m_staging;
    QStringList m_inputs;
    std::vector<StagedFile> m_files;
    /// The name that leads to each destination, by its `pathKey`.
    QHash<QString, QString> m_destinations;
    QStringList m_removed;
};

} // namespace fliptween
