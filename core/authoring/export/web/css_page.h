#pragma once

#include "authoring/export/web/web_scene.h"

namespace fliptween::web {

/// The classes that a style sheet gives out.
struct CssClasses {
    std::string art;
    /// For each animation, for each node.
    std::vector<std::vector<std::string>> ofNodes;
};

/// A page without scripts that shows a stage for each animation. `styleSheet` is the name of a
/// file beside it. Throws Error or Cancelled.
std::string cssPage(std::span<const Play> plays, const CssClasses &classes, const QString &styleSheet,
                    const Progress &progress);

} // namespace fliptween::web
