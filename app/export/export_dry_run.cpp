#include "app/export/export_dry_run.h"

#include "authoring/files/project_file.h"
#include "authoring/files/text.h"

#include <QDirIterator>

namespace fliptween {
namespace {

constexpr qsizetype mostImagesShown = 144;
/// Pixels across all of them, laid out in a square.
constexpr double widestPreview = 2048;

} // namespace

ExportDryRun::ExportDryRun(const ExportFormat &format, ExportJob job)
{
    if (!folder.isValid())
        fail(Text::tr("there is no folder for a preview: %1").arg(folder.errorString()));
    const QString name = QFileInfo(job.output).fileName();
    output = job.output = format.suffix.isEmpty() ? folder.path() : folder.filePath(name);
    const Progress progress = job.progress;
    job.projectFile.clear(); // The dialog need not name it, nor the dry run's own folder.
    try {
        warnings = exportProject(format, job);
    } catch (const Error &error) {
        fail(qString(error.what()).remove(folder.path() + '/'));
    }

    for (QDirIterator it(folder.path(), QDir::Files | QDir::Hidden, QDirIterator::Subdirectories); it.hasNext();) {
        files << QDir(folder.path()).relativeFilePath(it.next());
        bytes += sizes[files.back()] = it.fileInfo().size();
    }
    // Without their suffixes, a first page comes before the numbered ones.
    std::ranges::sort(files, {},
                      [&](const QString &file) { return std::pair(file != name, file.section('.', 0, -2)); });

    if (format.preview == ExportPreview::Images) {
        QStringList pngs = files;
        pngs.removeIf([](const QString &file) { return !file.endsWith(".png"); });
        pngs = pngs.mid(0, mostImagesShown);
        const auto side = static_cast<int>(widestPreview / std::sqrt(pngs.size()));
        for (const QString &file : std::as_const(pngs)) {
            progress.report(1, 1);
            const QImage image = readImage(folder.filePath(file));
            imageSize = imageSize.expandedTo(image.size());
            const bool isLarge = std::max(image.width(), image.height()) > side;
            images.push_back(isLarge ? image.scaled(side, side, Qt::KeepAspectRatio, Qt::SmoothTransformation) : image);
        }
    } else if (format.preview == ExportPreview::Gif) {
        movie = std::make_shared<Movie>(std::move(job), MovieClock::gif());
    } else if (format.preview == ExportPreview::Movie) {
        movie = std::make_shared<Movie>(std::move(job), MovieClock::milliseconds());
    } else if (format.suffix == ".json") {
        project = loadProject(output);
    }
}

} // namespace fliptween
