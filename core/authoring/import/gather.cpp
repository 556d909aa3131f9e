#include "authoring/import/gather.h"

#include "authoring/files/is_project_file.h"
#include "authoring/files/made_image.h"
#include "authoring/files/text.h"
#include "authoring/import/formats/common/numbered_names.h"
#include "authoring/import/formats/read_art.h"
#include "runtime/model/limits.h"

#include <QDateTime>
#include <QDirIterator>

namespace fliptween {
namespace {

QStringList imagePatterns()
{
    return {"*.png", "*.jpg", "*.jpeg", "*.bmp", "*.webp"};
}

QStringList artInFolder(const QString &folder, const Progress &progress)
{
    QStringList files;
    for (QDirIterator it(folder, QDir::Files, QDirIterator::Subdirectories); it.hasNext();) {
        progress.report(0, 0);
        const QString file = it.next();
        if (sourceKindOf(file) ? !isProjectFile(file)
                               : QDir::match(imagePatterns(), it.fileName()) && !isMadeImage(file))
            files << file;
        if (std::cmp_greater(files.size(), limits::frames))
            fail(folder, Text::tr("it holds more than %1 pictures").arg(limits::frames));
    }
    if (files.isEmpty())
        fail(folder, Text::tr("it holds no images, atlases, Aseprite files or GIFs"));
    std::ranges::sort(files, isNaturallyBefore);
    return files;
}

/// Its folder and stem, if it has a number.
std::optional<QString> runKey(const QString &file)
{
    const QFileInfo info(file);
    const auto numbered = splitNumber(info.fileName());
    return numbered ? std::optional(info.absolutePath() + '/' + numbered->stem) : std::nullopt;
}

void sortByNumber(QStringList &run)
{
    std::ranges::stable_sort(run, {},
                             [](const QString &file) { return splitNumber(file).value_or(NumberedName{}).number; });
}

} // namespace

Gathered gatherFiles(const QStringList &paths, const Progress &progress)
{
    Gathered all;
    QSet<QString> named;
    for (const QString &path : paths) {
        if (QFileInfo(path).isDir()) {
            all.paths << artInFolder(path, progress);
            continue;
        }
        if (isProjectFile(path))
            fail(path, Text::tr("is a Fliptween project, not art to import"));
        all.paths << path;
        named << path;
    }
    all.paths.removeDuplicates();
    all.found = QSet(all.paths.begin(), all.paths.end()) - named;
    return all;
}

QHash<QString, QStringList> runsOfImages(const QStringList &images)
{
    QHash<QString, QString> firsts;
    QHash<QString, QStringList> runs;
    for (const QString &file : images) {
        const auto key = runKey(file);
        if (key && !firsts.contains(*key))
            firsts[*key] = file;
        runs[key ? firsts[*key] : file] << file;
    }
    std::ranges::for_each(runs, sortByNumber);
    return runs;
}

QStringList runOnDisk(const QStringList &run, const QDateTime &since)
{
    const QSet<QString> known(run.begin(), run.end());
    const auto key = runKey(run.front());
    QStringList now = run;
    now.removeIf([](const QString &file) { return !QFileInfo::exists(file); });
    for (const QFileInfo &file : QFileInfo(run.front()).dir().entryInfoList(imagePatterns(), QDir::Files, QDir::Name)) {
        if (key && !known.contains(file.filePath()) && runKey(file.filePath()) == key
            && file.metadataChangeTime() > since)
            now << file.filePath();
    }
    sortByNumber(now);
    return now.isEmpty() ? run : now;
}

QString artPatterns()
{
    return imagePatterns().join(' ') + " *.gif *.ase *.aseprite *.json *.xml *.plist *.atlas *.atlas.txt *.pack";
}

} // namespace fliptween
