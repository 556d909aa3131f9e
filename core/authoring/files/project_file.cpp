#include "authoring/files/project_file.h"

#include "authoring/files/file_name.h"
#include "authoring/files/held_files.h"
#include "authoring/files/made_image.h"
#include "authoring/files/read_file.h"
#include "authoring/files/text.h"
#include "runtime/editing/compiled_project.h"
#include "runtime/json/json_value.h"
#include "runtime/json/project_json.h"
#include "runtime/model/problem.h"

#include <QCryptographicHash>
#include <QDir>
#include <QRegularExpression>
#include <QSaveFile>
#include <QSet>

#include <list>

namespace fliptween {
namespace {

/// It tells versions apart, and guards no secret.
constexpr auto digestKind = QCryptographicHash::Md5;

/// With links resolved, as ".." in a relative path is by the system.
QDir folderOf(const QString &file)
{
    return {QFileInfo(file).absoluteDir().canonicalPath()};
}

/// One that stays inside the folder if there is one, so that the folder can be moved.
QString pathFrom(const QDir &folder, const QString &file)
{
    QString plain = folder.relativeFilePath(file);
    if (!plain.startsWith("../") || !QFileInfo::exists(file))
        return plain;
    QString resolved = folder.relativeFilePath(folderOf(file).filePath(QFileInfo(file).fileName()));
    return resolved.startsWith("../") ? plain : resolved;
}

template<class Change>
void changePaths(Project &project, Change change)
{
    for (Sheet &sheet : project.sheets) {
        sheet.image = change(qString(sheet.image)).toStdString();
        if (!sheet.source)
            continue;
        for (std::string &path : sheet.source->files)
            path = change(qString(path)).toStdString();
    }
    for (Sound &sound : project.sounds)
        sound.file = change(qString(sound.file)).toStdString();
}

/// For a folder that was moved while its project was open.
void followMovedFolder(Project &project, const QDir &from, const QDir &to)
{
    changePaths(project, [&](const QString &path) {
        const QString moved = QDir::cleanPath(to.filePath(from.relativeFilePath(path)));
        return !QFileInfo::exists(path) && QFileInfo::exists(moved) ? moved : path;
    });
}

/// Files of which none is replaced until all are written whole.
class Saving {
public:
    void add(const QString &path, const QByteArray &content)
    {
        QSaveFile &file = m_files.emplace_back(path);
        if (!file.open(QIODevice::WriteOnly) || file.write(content) != content.size() || !file.flush())
            refuse(file);
    }

    void commit()
    {
        QStringList paths;
        for (const QSaveFile &file : m_files)
            paths << file.fileName();
        waitUntilReplaceable(paths);
        for (QSaveFile &file : m_files) {
            if (!file.commit())
                refuse(file);
        }
    }

private:
    static void refuse(const QSaveFile &file)
    {
        fail(file.fileName(), Text::tr("cannot be written: %1").arg(file.errorString()));
    }

    std::list<QSaveFile> m_files;
};

/// Never over another file; an equal one is used as it is.
QString copyInto(const QDir &folder, const QString &source, Saving &saving)
{
    const QByteArray content = readFile(source);
    const QFileInfo name(source);
    QString target = folder.filePath(name.fileName());
    for (int n = 2; QFileInfo::exists(target); ++n) {
        if (readFile(target) == content)
            return target;
        target = folder.filePath(QString("%1-%2.%3").arg(name.completeBaseName(), QString::number(n), name.suffix()));
    }
    saving.add(target, content);
    return target;
}

/// As when a project was copied or renamed in its folder.
bool isShownByAnother(const QString &image, const QString &project)
{
    const QByteArray name = QByteArray::fromStdString(jsonString(QFileInfo(image).fileName().toStdString()));
    return std::ranges::any_of(folderOf(project).entryInfoList({"*.json"}, QDir::Files), [&](const QFileInfo &other) {
        QFile file(other.filePath());
        return other != QFileInfo(project) && std::cmp_less_equal(other.size(), limits::fileBytes)
               && file.open(QIODevice::ReadOnly) && file.readAll().contains(name);
    });
}

/// As `PROJECT.SHEET.png`, over no file but an earlier made image of this project alone. `used` has the paths of the
/// project's other images, in folded case.
void saveMadeImage(Sheet &sheet, const QString &project, QSet<QString> &used, Saving &saving)
{
    const QByteArray content(&sheet.madeImage.front(), std::ssize(sheet.madeImage));
    const QString prefix = folderOf(project).filePath(projectName(project) + '.');
    const QString stem = prefix + safeFileName(qString(sheet.name));
    const auto isThere = [&](const QString &file) { return QFileInfo(file).isFile() && readFile(file) == content; };
    const auto isUsable = [&](const QString &file) {
        return !used.contains(file.toCaseFolded())
               && (!QFileInfo::exists(file) || isThere(file)
                   || (isMadeImage(file) && !isShownByAnother(file, project)));
    };
    // It keeps its file when the sheet is renamed.
    QString target = qString(sheet.image);
    if (!target.startsWith(prefix) || !QFileInfo::exists(target) || !isUsable(target))
        target = stem + ".png";
    for (int n = 2; !isUsable(target); ++n)
        target = stem + '-' + QString::number(n) + ".png";
    if (!isThere(target))
        saving.add(target, content);
    used << target.toCaseFolded();
    sheet.image = target.toStdString();
}

void saveMadeImages(Project &project, const QString &file, Saving &saving)
{
    QSet<QString> used;
    for (const Sheet &sheet : project.sheets) {
        if (sheet.madeImage.empty())
            used << qString(sheet.image).toCaseFolded();
    }
    for (Sheet &sheet : project.sheets) {
        if (!sheet.madeImage.empty())
            saveMadeImage(sheet, file, used, saving);
    }
}

/// One that is missing is left for the image store to report, and for a reload to make again.
void loadMadeImages(Project &project)
{
    for (Sheet &sheet : project.sheets) {
        if (const QFileInfo file(qString(sheet.image));
            sheet.source && sheet.source->needsMadeImage() && file.isFile() && file.isReadable()) {
            const QByteArray content = readFile(file.filePath());
            sheet.madeImage = std::vector<char>(content.begin(), content.end());
        }
    }
}

} // namespace

bool StoredFile::isAt(const QString &file) const
{
    return !path.isEmpty() && QFileInfo(path) == QFileInfo(file);
}

bool StoredFile::wasChanged() const
{
    QFile file(path);
    QCryptographicHash now(digestKind);
    return file.exists() && !(file.open(QIODevice::ReadOnly) && now.addData(&file) && now.result() == digest);
}

Project loadProject(const QString &file, StoredFile *stored, QStringList *warnings)
{
    const QByteArray content = readFile(file);
    try {
        Project project = readProject({content.constData(), static_cast<std::size_t>(content.size())});
        const CompiledProject compiled(project); // For the limits that only compiling finds.
        const QDir folder = folderOf(file);
        DiskSpelling spelling;
        changePaths(project, [&](const QString &path) {
            const QString written = QDir::cleanPath(folder.absoluteFilePath(path));
            QString found = spelling.of(written);
            if (warnings && found != written) {
                *warnings << Text::tr("%1: its file is spelled %2, so a game that loads this project itself will not "
                                      "find it. Saving the project in the editor corrects the path")
                                 .arg(path, pathFrom(folder, found));
            }
            return found;
        });
        loadMadeImages(project);
        if (stored)
            *stored = {file, QCryptographicHash::hash(content, digestKind)};
        return project;
    } catch (const ProjectError &error) {
        throw ProjectError(error.problems(), file.toStdString());
    }
}

Project saveProject(Project project, const QString &file, StoredFile *stored)
{
    requireLegalPath(file);
    if (!QFileInfo(file).absoluteDir().mkpath("."))
        fail(file, Text::tr("its folder cannot be made"));
    for (const QString &input : inputFiles(project)) {
        if (QFileInfo::exists(file) && QFileInfo(input) == QFileInfo(file))
            fail(file,
                 Text::tr("is one of the project's images or sounds, and would be overwritten; choose another name"));
    }
    const QDir folder = folderOf(file);
    if (stored && !stored->path.isEmpty())
        followMovedFolder(project, QFileInfo(stored->path).absoluteDir(), folder);
    Saving saving;
    // An example's files are copied out of the program, except for made images, which are written under new names.
    const auto isMade = [&](const QString &path) {
        return std::ranges::any_of(project.sheets, [&](const Sheet &sheet) {
            return !sheet.madeImage.empty() && qString(sheet.image) == path;
        });
    };
    changePaths(project, [&](const QString &path) {
        return path.startsWith(":/") && !isMade(path) ? copyInto(folder, path, saving) : path;
    });
    saveMadeImages(project, file, saving);
    Project written = project;
    changePaths(written, [&](const QString &path) { return pathFrom(folder, path); });
    const QByteArray content = QByteArray::fromStdString(writeProject(written));
    saving.add(file, content);
    saving.commit();
    if (stored)
        *stored = {file, QCryptographicHash::hash(content, digestKind)};
    return project;
}

QStringList inputFiles(const Project &project)
{
    QStringList files;
    for (const Sheet &sheet : project.sheets) {
        files << qString(sheet.image);
        if (!sheet.source)
            continue;
        for (const std::string &path : sheet.source->files)
            files << qString(path);
    }
    for (const Sound &sound : project.sounds)
        files << qString(sound.file);
    return files;
}

QStringList portabilityWarnings(const Project &project, const QString &file)
{
    const QDir folder = folderOf(file);
    QStringList paths{QFileInfo(file).fileName()};
    for (const QString &input : inputFiles(project))
        paths << pathFrom(folder, input);
    return windowsWarnings(paths);
}

QString projectName(const QString &file)
{
    static const QRegularExpression ending(R"((\.flip)?\.json$)", QRegularExpression::CaseInsensitiveOption);
    return QFileInfo(file).fileName().remove(ending);
}

} // namespace fliptween
