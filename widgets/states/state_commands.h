#pragma once

class QMenu;
class QWidget;

namespace fliptween {

class Document;
class Workspace;

/// Connects the commands of the States menu, for as long as `owner` lasts.
void handleStateCommands(Workspace &workspace, QWidget *owner);

/// Gives the menu an entry for each animation, which adds a state that plays it.
void fillWithNewStates(QMenu &menu, Document &document);

} // namespace fliptween
