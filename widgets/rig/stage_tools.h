#pragma once

class QWidget;

namespace fliptween {

class Workspace;

/// Lays controls over the corners of the stage: the rigging commands while Setup is on, and the choice of skins while
/// the project has any. They float, so that the picture does not shift when they come and go.
void addStageTools(Workspace &workspace, QWidget &stage);

} // namespace fliptween
