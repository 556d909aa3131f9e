#pragma once

#include <QWidget>

namespace fliptween {

class Workspace;

/// The strip under the timeline: the pencil, and the key tools or else the controls of a fresh take.
class ToolStrip : public QWidget {
public:
    explicit ToolStrip(Workspace &workspace);
};

} // namespace fliptween
