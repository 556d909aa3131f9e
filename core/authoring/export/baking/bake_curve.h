#pragma once

#include "authoring/export/baking/trace.h"

namespace fliptween::baking {

/// A shared curve as linear and hold keys with ids of `project`. One that neither ends nor repeats
/// is baked for `horizon` seconds, with a warning.
Curve bakeCurve(const Curve &curve, double horizon, Project &project, Context &context);

} // namespace fliptween::baking
