#pragma once

#include "authoring/export/baking/bake.h"
#include "authoring/export/export.h"

#include <functional>

namespace fliptween {

/// Takes a page of packed frames as a PNG file, and the name by which its sheet refers to it.
using PageSink = std::function<void(const QString &name, const QByteArray &page)>;

/// `project` with its frames packed into pages that are named after the job's output, and without
/// what only the editor needs.
Project packForGame(Project project, ExportJob &job, const Progress &progress, const PageSink &addPage);

/// The job's project, baked to the job's tolerance. An Error names the project's file.
Project bakeForGame(ExportJob &job, BakeOptions options, const Progress &progress);

/// On one line, without spaces.
std::string compactJson(std::string json);

} // namespace fliptween
