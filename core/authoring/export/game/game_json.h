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

/// The job's project through `bake` or `bakeAnimations`. An Error names the project's file.
Project bakeForGame(ExportJob &job, decltype(bake) &baker, const Progress &progress);

} // namespace fliptween
