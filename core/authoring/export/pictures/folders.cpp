#include "authoring/export/pictures/film.h"
#include "authoring/export/pictures/formats.h"
#include "authoring/export/pictures/png_series.h"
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
    QSize largest;
    for (const Sheet &sheet : job.project.sheets) {
        for (const Frame &frame : sheet.frames) {
            if (frame.size)
                checkPictureSize(job, '"' + qString(frame.name) + '"', {frame.size->x, frame.size->y});
            largest = largest.expandedTo({frame.fullSize().x, frame.fullSize().y});
        }
    }
    OutputBatch batch(job.output, protectedFiles(job));
    // With the sheet's name, so that another character's frames in the same folder are not taken for leftovers.
    PngSeries files(batch, "frames of " + qString(job.project.sheets.front().name),
                    threadsForPictures(job.threads, largest));
    int index = 0;
    for (const Sheet &sheet : job.project.sheets) {
        const QImage image = job.images.get(sheet).exact;
        for (const Frame &frame : sheet.frames) {
            job.progress.report(index, count);
            files.add(paddedNumber(index++, count) + '-' + safeFileName(qString(frame.name)) + ".png",
                      [image, &frame] { return frameImage(image, frame); });
        }
    }
    files.finish(QRegularExpression(R"(^\d{4,}-.*\.png$)"));
    deliver(job, batch);
}

void writePngs(ExportJob &job)
{
    const Film film(job);
    job.warnings << film.omissions(Carries::OneAnimation);
    const QString stem = safeFileName(qString(film.name())) + '_';
    for (const Animation &other : job.project.animations) {
        if (other.name != film.name()
            && stem.compare(safeFileName(qString(other.name)) + '_', Qt::CaseInsensitive) == 0) {
            job.warnings
                << Text::tr("the pictures of \"%1\" can replace these, as their files get the same names, or differ "
                            "only in case; export the two to different folders")
                       .arg(qString(other.name));
        }
    }
    OutputBatch batch(job.output, protectedFiles(job));
    PngSeries files(batch, "png", film.threadsToDraw(job.threads));
    for (int i = 0; i < film.count(); ++i) {
        job.progress.report(i, film.count());
        files.add(stem + paddedNumber(i, film.count()) + ".png", [&film, i] { return film.pictureAt(film.start(i)); });
    }
    files.finish(QRegularExpression('^' + QRegularExpression::escape(stem) + R"(\d{4,}\.png$)"));
    deliver(job, batch);
}

} // namespace fliptween
