#include "authoring/import/gather.h"

#include "authoring/files/foreign_formats.h"
#include "authoring/files/is_project_file.h"
#include "authoring/files/made_image.h"
#include "authoring/files/text.h"
#include "authoring/import/formats/common/numbered_names.h"
#include "authoring/import/formats/read_art.h"
#include "runtime/model/limits.h"

#include <QDateTime>
#include <QDirIterator>
#include <QMap>
#include <QSet>

namespace fliptween {
namespace {

QStringList patternsOf(const QStringList &extensions)
{
    QStringList patterns;
    for (const QString &extension : extensions)
        patterns << "*." + extension;
    patterns.removeDuplicates();
    return patterns;
}

/// A project reads a backslash in a path as a slash, so it could not find such a file again.
QString backslashAdvice(const QString &file)
{
    const QFileInfo info(file);
    if (!(info.absoluteFilePath() + info.canonicalFilePath()).contains('\\'))
        return {};
    return Text::tr("a project cannot refer to a path with a backslash in it: rename the file or its folder");
}

bool isArt(const QString &file)
{
    const auto reads = [&](const Importer &importer) { return hasExtensionOf(importer, file); };
    return std::ranges::any_of(importers(), reads) && !isProjectFile(file);
}

/// One for each cause, however many files it holds for. `leftOut` has the files under their causes.
QStringList warningsOf(const QMap<QString, QStringList> &leftOut)
{
    QStringList warnings;
    for (auto it = leftOut.begin(); it != leftOut.end(); ++it) {
        const QString first = *std::ranges::min_element(*it, isNaturallyBefore);
        const QString files = it->size() == 1 ? first : Text::tr("%2 and %1 more").arg(it->size() - 1).arg(first);
        warnings << Text::tr("Left out %1: %2").arg(files, it.key());
    }
    return warnings;
}

QStringList artInFolder(const QString &folder, QStringList &warnings, const Progress &progress)
{
    QStringList files;
    QMap<QString, QStringList> leftOut;
    for (QDirIterator it(folder, QDir::Files, QDirIterator::Subdirectories); it.hasNext();) {
        progress.report(0, 0);
        const QString file = it.next();
        if (const QString advice = foreignFormatAdvice(file); !advice.isEmpty())
            leftOut[advice] << file;
        else if (!isArt(file) || (!sourceKindOf(file) && isMadeImage(file)))
            continue;
        else if (const QString cause = backslashAdvice(file); !cause.isEmpty())
            leftOut[cause] << file;
        else
            files << file;
        if (std::cmp_greater(files.size(), limits::frames))
            fail(folder, Text::tr("it holds more than %1 pictures").arg(limits::frames));
    }
    if (files.isEmpty()) {
        QStringList kinds;
        for (const Importer &importer : importers()) {
            if (!importer.extensions.isEmpty())
                kinds << importer.name;
        }
        const QString last = kinds.takeLast();
        const QString cause = Text::tr("it holds no %1 or %2").arg(kinds.join(", "), last);
        fail(folder, (QStringList(cause) + warningsOf(leftOut)).join('\n'));
    }
    warnings << warningsOf(leftOut);
    std::ranges::sort(files, isNaturallyBefore);
    return files;
}

} // namespace

Gathered gatherFiles(const QString &path, const Progress &progress)
{
    if (QFileInfo(path).isDir()) {
        Gathered all;
        all.paths = artInFolder(path, all.warnings, progress);
        return all;
    }
    if (isProjectFile(path))
        fail(path, Text::tr("is a Fliptween project, not art to import"));
    if (const QString cause = backslashAdvice(path); !cause.isEmpty() && QFileInfo::exists(path))
        fail(path, cause);
    return {{path}, {}};
}

QHash<QString, QStringList> runsOfImages(const QStringList &images)
{
    QHash<QString, QStringList> folders;
    QHash<QString, QStringList> runs;
    for (const QString &file : images) {
        folders[QFileInfo(file).absolutePath()] << file;
        runs[file] = QStringList(file);
    }
    for (const QStringList &files : std::as_const(folders)) {
        QStringList names;
        for (const QString &file : files)
            names << QFileInfo(file).fileName();
        for (const NumberedRun &run : numberedRuns(names)) {
            QStringList members;
            for (const qsizetype member : run.members) {
                members << files[member];
                runs.remove(files[member]);
            }
            runs[files[std::ranges::min(run.members)]] = members;
        }
    }
    return runs;
}

QStringList runOnDisk(const QStringList &run, const QDateTime &since)
{
    const QSet<QString> known(run.begin(), run.end());
    QStringList candidates = run;
    const QStringList patterns = patternsOf(importerOf(SourceKind::Images).extensions);
    for (const QFileInfo &file : QFileInfo(run.front()).dir().entryInfoList(patterns, QDir::Files, QDir::Name)) {
        if (!known.contains(file.filePath()) && file.metadataChangeTime() > since)
            candidates << file.filePath();
    }
    // New files may make another number in the names count, which must not break up the run.
    QStringList now = runsOfImages(candidates).value(run.front());
    if (!QSet<QString>(now.begin(), now.end()).contains(known))
        now = run;
    now.removeIf([](const QString &file) { return !QFileInfo::exists(file); });
    return now.isEmpty() ? run : now;
}

QString artPatterns()
{
    QStringList extensions;
    for (const Importer &importer : importers())
        extensions << importer.extensions;
    return patternsOf(extensions).join(' ');
}

} // namespace fliptween
