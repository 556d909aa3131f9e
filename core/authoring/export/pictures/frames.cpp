#include "authoring/export/writers.h"
#include "authoring/files/text.h"
#include "authoring/render/images.h"

namespace fliptween {

void writeFrames(ExportJob &job)
{
    std::size_t count = 0;
    for (const Sheet &sheet : job.project.sheets)
        count += sheet.frames.size();
    // Wider numbers past 10,000 frames, so that the names still sort in order.
    const qsizetype digits = std::max<qsizetype>(4, QString::number(std::max<std::size_t>(count, 1) - 1).size());

    OutputBatch batch(job.output, protectedFiles(job));
    int index = 0;
    for (const Sheet &sheet : job.project.sheets) {
        const QImage image = job.images.get(sheet).exact;
        for (const Frame &frame : sheet.frames) {
            const QString number = QString::number(index++).rightJustified(digits, '0');
            batch.addPng(number + '-' + safeFileName(qString(frame.name)) + ".png", frameImage(image, frame));
        }
    }
    batch.commit();
}

std::vector<ExportFormat> pictureFormats()
{
    return {{"frames",
             Text::tr("Separate frames"),
             Text::tr("A folder with one PNG for each sprite frame, upright and untrimmed."),
             "",
             {},
             writeFrames}};
}

} // namespace fliptween
