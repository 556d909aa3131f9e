#include "authoring/export/depfile.h"

#include "authoring/export/writers.h"

#include <QRegularExpression>

namespace fliptween {
namespace {

QByteArray escapedForMake(QString path)
{
    static const QRegularExpression special(R"(([ #]|:(?!/)))");
    if (path.contains('\n'))
        fail(path, Text::tr("has a line break in its name, which a depfile cannot hold"));
    return path.replace(special, R"(\\1)").replace('$', "$$").toUtf8();
}

} // namespace

QStringList filesReadBy(const ExportJob &job)
{
    QStringList files{QFileInfo(job.projectFile).absoluteFilePath()};
    for (const Sheet &sheet : job.project.sheets)
        files << qString(sheet.image);
    for (const Sound &sound : job.project.sounds)
        files << qString(sound.file);
    files.removeDuplicates();
    return files;
}

void writeDepfile(const QString &file, const ExportJob &job)
{
    QByteArray rule = escapedForMake(job.output) + ':';
    for (const QString &input : filesReadBy(job))
        rule += " \\\n  " + escapedForMake(input);
    OutputBatch batch(QFileInfo(file).absolutePath(), protectedFiles(job) << job.output);
    batch.add(QFileInfo(file).fileName(), rule + '\n');
    batch.commit();
}

} // namespace fliptween
