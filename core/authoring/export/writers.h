#pragma once

#include "authoring/export/export.h"
#include "authoring/files/output_batch.h"
#include "authoring/files/text.h"

namespace fliptween {

/// Each folder beside this file offers its own formats.
std::vector<ExportFormat> gameFormats();
std::vector<ExportFormat> pictureFormats();
std::vector<ExportFormat> webFormats();
std::vector<ExportFormat> godotFormats();

/// Throws Error, naming the project's file if it has one.
[[noreturn]] void refuse(const ExportJob &job, const QString &cause);

/// The result of `work`, whose Errors are the project's fault, and so get its file's name.
template<class Work>
auto namingProject(const ExportJob &job, Work work)
{
    try {
        return work();
    } catch (const Error &error) {
        refuse(job, qString(error.what()));
    }
}

/// The project's file and its images.
QStringList protectedFiles(const ExportJob &job);

/// Puts the files in place. This is the last moment at which the job can be cancelled.
void deliver(const ExportJob &job, OutputBatch &batch);

} // namespace fliptween
