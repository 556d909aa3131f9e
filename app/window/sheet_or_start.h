#pragma once

namespace fliptween {

class FileFlows;
class Panel;
class Workspace;

/// One panel that shows the start screen until there is work of the user's own, and then the sheet.
/// A command for either brings up the dock that holds it.
Panel *makeSheetOrStart(Workspace &workspace, FileFlows &files);

} // namespace fliptween
