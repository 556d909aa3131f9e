#include "authoring/export/pictures/film.h"
#include "authoring/export/pictures/formats.h"
#include "authoring/files/file_name.h"
#include "authoring/files/text.h"

#include <QRegularExpression>

// The formats that fill a folder with numbered files.

namespace fliptween {
namespace {

/// Wider past 10,000 files, so that the names still sort in order.
QString paddedNumber(int index, int count)
{
    return QString::number(index).rightJustified(std::max<qsizetype>(4, QString::number(count - 1).size()), '0');
}

} // namespace

void writeFrames(ExportJob &job)
{
    const auto count = static_cast<int>(countFrames(job));
    // So that another character's frames in the same folder are not taken for leftovers.
    const QString series = "frames of " + qString(job.project.sheets.front().name);
    OutputBatch batch(job.output, protectedFiles(job));
    int index = 0;
    for (const Sheet &sheet : job.project.sheets) {
        const QImage image = job.images.get(sheet).exact;
        for (const Frame &frame : sheet.frames) {
            job.progress.report(index, count);
            if (frame.size)
                checkPictureSize(job, '"' + qString(frame.name) + '"', {frame.size->x, frame.size->y});
            batch.addPng(paddedNumber(index++, count) + '-' + safeFileName(qString(frame.name)) + ".png",
                         frameImage(image, frame), series);
        }
    }
    batch.remove(batch.leftovers(series, QRegularExpression(R"(^\d{4,}-.*\.png$)")));
    deliver(job, batch);
}

void writePngs(ExportJob &job)
{
    Film film(job);
    job.warnings << film.omissions(Carries::OneAnimation);
    const QString series = "png";
    const QString stem = safeFileName(qString(film.name())) + '_';
    OutputBatch batch(job.output, protectedFiles(job));
    for (int i = 0; i < film.count(); ++i) {
        job.progress.report(i, film.count());
        batch.addPng(stem + paddedNumber(i, film.count()) + ".png", film.pictureAt(film.start(i)), series);
    }
    batch.remove(
        batch.leftovers(series, QRegularExpression('^' + QRegularExpression::escape(stem) + R"(\d{4,}\.png$)")));
    deliver(job, batch);
}

} // namespace fliptween
