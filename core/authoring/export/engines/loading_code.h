#pragma once

#include "authoring/export/engines/engines.h"

namespace fliptween {

/// The route's lines for an export of `project` to `output`, which is absolute. They play `animation`, or the first if
/// the project lacks it. Empty for a route that has none.
std::vector<CodeSample> loadingCode(const ExportRoute &route, const Project &project, const QString &output,
                                    const std::string &animation = {});

/// Why the route's engine could not load that file, in a sentence. Empty if it can.
QString loadingProblem(const ExportRoute &route, const QString &output);

} // namespace fliptween
