#pragma once

#include "authoring/export/export.h"

namespace fliptween {

/// A style sheet, and NAME.preview.html beside it.
void writeCss(ExportJob &job);

/// One node's motion, to paste into a style sheet.
struct CssSnippet {
    QString rules;
    QString className;
    QString node;
    /// Whether the node also changes its frame or tint, which the rules leave out.
    bool leavesOutArt;
};

/// Of `node` if the animation moves it, and otherwise of the node that the animation is about.
/// The class starts with `prefix`. Throws Error if nothing moves, or Cancelled.
CssSnippet cssSnippet(const Project &project, AnimationId animation, NodeId node, const QString &prefix,
                      const Progress &progress = {});

} // namespace fliptween
