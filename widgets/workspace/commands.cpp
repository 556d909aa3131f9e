#include "widgets/workspace/commands.h"

#include "widgets/common/key_names.h"
#include "widgets/common/theme.h"

#include <QActionGroup>
#include <QSettings>

namespace fliptween {

Commands::Commands()
{
    addFileAndEditing();
    addSlicing();
    addRigging();
    addStates();
    addAnimating();
    addShaping();
    addViews();
}

QAction *Commands::add(Command command, const QString &text, const QString &shortcuts, const QString &tip)
{
    auto *action = new QAction(text, this);
    action->setIconVisibleInMenu(false);
    action->setMenuRole(QAction::NoRole); // Or macOS would guess from the title, and take Setup for its Preferences.
    const auto keys = shortcuts.isEmpty() ? QList<QKeySequence>() : QKeySequence::listFromString(shortcuts);
    m_entries[command] = {action, tip, tip.isEmpty() ? action->iconText() : tip, keys};
    setShortcuts(command, keys);
    return action;
}

void Commands::setShortcuts(Command command, const QList<QKeySequence> &keys)
{
    const Entry &entry = m_entries.at(command);
    entry.action->setShortcuts(keys);
    entry.action->setToolTip(
        keys.isEmpty() ? entry.words
                       : QString("%1  (%2)").arg(entry.words, keys.front().toString(QKeySequence::NativeText)));
}

std::vector<Command> Commands::all() const
{
    std::vector<Command> commands;
    commands.reserve(m_entries.size());
    for (const auto &[command, entry] : m_entries)
        commands.push_back(command);
    return commands;
}

std::optional<Command> Commands::commandOf(const QAction *action) const
{
    const auto found = std::ranges::find(m_entries, action, [](const auto &entry) { return entry.second.action; });
    return found == m_entries.end() ? std::nullopt : std::optional(found->first);
}

QAction *Commands::addSetting(Command command, const char *key, bool on, const QString &text, const QString &shortcuts,
                              const QString &tip)
{
    QAction *action = add(command, text, shortcuts, tip);
    action->setObjectName(key);
    action->setCheckable(true);
    action->setChecked(on);
    return action;
}

void Commands::makeExclusive(std::initializer_list<Command> choices)
{
    auto *group = new QActionGroup(this);
    for (const Command choice : choices)
        group->addAction((*this)[choice]);
}

void Commands::addFileAndEditing()
{
    using enum Command;
    add(New, tr("&New Project"), "Ctrl+N");
    add(NewWindow, tr("New &Window"), "Ctrl+Alt+N", tr("Open another project beside this one"));
    add(CloseWindow, tr("&Close Window"), "Ctrl+W");
    add(Recover, tr("Recover &Unsaved Work…"), {}, tr("Restore the work that a crash left behind"));
    add(Open, tr("&Open…"), "Ctrl+O", tr("Open a project, or art for a new one"));
    add(AddArt, tr("Add &Art…"), "Ctrl+I",
        tr("Add sheets, atlases, Aseprite or Photoshop files, GIFs or numbered images"))
        ->setIcon(theme::icon("plus"));
    add(AddArtToNode, tr("Add Art to Selected Node…"), {}, tr("Add art as more animations of the selected node"));
    add(AddArtAsNode, tr("Add Art as New Node…"), {}, tr("Add art as a node of its own"));
    add(AddFolder, tr("Add F&older of Art…"), {}, tr("Add all the art in a folder, as one character"));
    add(Save, tr("&Save"), "Ctrl+S");
    add(SaveAs, tr("Save &As…"), "Ctrl+Shift+S");
    add(Export, tr("&Export…"), "Ctrl+E", tr("Export for a game"))->setIconText(tr("Export…"));
    add(ExportAgain, tr("Export A&gain"), "Ctrl+Shift+E", tr("Repeat the last export of this project"));
    addSetting(Live, "", false, tr("&Live"), "Ctrl+Alt+E",
               tr("Export again after each edit, for a game that is running"));
    add(InstallAddon, tr("&Install Godot Add-on…"), {},
        tr("Let a Godot 4 project open Fliptween's projects directly, and play their states"));
    add(Quit, tr("&Quit"), "Ctrl+Q")->setMenuRole(QAction::QuitRole);

    add(Undo, tr("&Undo"), "Ctrl+Z");
    add(Redo, tr("&Redo"), "Ctrl+Shift+Z; Ctrl+Y");
    add(Cut, tr("Cu&t"), "Ctrl+X");
    add(Copy, tr("&Copy"), "Ctrl+C");
    add(Paste, tr("&Paste"), "Ctrl+V",
        tr("Paste keys at the playhead, tracks, nodes, an animation, or an easing onto the selected keys"));
    add(PasteMotion, tr("Paste M&otion"), {},
        tr("Give the copied motion to the selected nodes, from their own rest poses"));
    add(PasteMirrored, tr("Paste &Mirrored"), "Ctrl+Shift+V",
        tr("Paste motion with x and rotation going the other way"));
    add(PasteOpposite, tr("Paste on Opposite &Limb"), "Ctrl+Alt+V",
        tr("Give the copied motion to the selected node, half a loop later"));
    add(Duplicate, tr("D&uplicate"), "Ctrl+D");
    add(Delete, tr("&Delete"), "Del; Backspace");
    add(Rename, tr("Re&name"), "F2");
    add(SelectAll, tr("Select &All"), "Ctrl+A");

    add(AddSprite, tr("Add &Sprite"), {}, tr("Add a node that shows the selected frame"));
    add(AddEllipse, tr("Add &Ellipse"));
    add(AddRectangle, tr("Add &Rectangle"));
    add(AddGroup, tr("Add E&mpty Node"));
    add(GroupNodes, tr("&Group"), "Ctrl+G", tr("Put the selected nodes under a new one"));
    add(LockNodes, tr("&Lock or Unlock on Stage"), "Ctrl+Alt+L",
        tr("Keep the stage from picking or dragging the selected nodes"));
    addSetting(Setup, "", false, tr("Set&up"), "Shift+S",
               tr("Change the rest pose, which every animation starts from"));
    add(StageSettings, tr("Stage Se&ttings"), {}, tr("The stage's size, origin and frame rate"))
        ->setIcon(theme::icon("settings"));
}

void Commands::addSlicing()
{
    using enum Command;
    addSetting(ShowCuts, "", false, tr("&Slice"), "F7", tr("Cut the sheet into frames"));
    addSetting(ShowClips, "", true, tr("Cl&ips"), "F8", tr("Make clips of the frames, and time them"));
    addSetting(ShowMarks, "", false, tr("&Points"), "F9", tr("Set pivots, attachment points and hit boxes"));
    makeExclusive({ShowCuts, ShowClips, ShowMarks});
    addSetting(SelectTool, "", true, tr("Select and Move"), "Q", tr("Select, move and resize frames"))
        ->setIcon(theme::icon("pointer"));
    addSetting(DrawTool, "", false, tr("Draw Frames"), "D", tr("Draw frames by hand"))->setIcon(theme::icon("draw"));
    addSetting(SplitTool, "", false, tr("Split Frames"), "X", tr("Split a frame in two"))
        ->setIcon(theme::icon("split"));
    addSetting(RegionTool, "", false, tr("Regions"), "G", tr("Cut a part of the sheet by its own grid or islands"))
        ->setIcon(theme::icon("region"));
    addSetting(ColorKeyTool, "", false, tr("Pick Colour Key"), "B",
               tr("Pick the background colour, to make it transparent"))
        ->setIcon(theme::icon("eyedropper"));
    makeExclusive({SelectTool, DrawTool, SplitTool, RegionTool, ColorKeyTool});
    add(ClearColorKey, tr("Remove Colour Key"), {}, tr("This colour is transparent. Click to show it again"));
    add(DetectGrid, tr("&Detect Frames"), {}, tr("Cut by the best guess from the pixels"));
    add(JoinFrames, tr("&Join Frames"), "J", tr("Make one frame around the selected ones"));
    add(RevertManualEdits, tr("Re&vert Changes by Hand"), {},
        tr("Go back to the frames that the grid or the islands give"));

    add(NewClip, tr("New &Clip"), "Ctrl+L", tr("Make a clip of the selected frames, in the order picked"))
        ->setIconText(tr("New clip"));
    add(ClipsFromRows, tr("A Clip for Each Ro&w"), "Ctrl+Shift+L",
        tr("Make a clip of each row of the selected frames, or of the sheet"))
        ->setIconText(tr("Per row"));
    add(AppendToClip, tr("Add Selected &Frames to Clip"));
    add(DeleteClip, tr("De&lete Clip"));
    add(AddPoint, tr("Add Poi&nt"), {}, tr("Add a named point, which a child node can ride"))
        ->setIconText(tr("+ Point"));
    add(AddBox, tr("Add &Box"), {}, tr("Add a named box, for the game to test hits against"))->setIconText(tr("+ Box"));
    add(PreviousFrame, tr("Previous Frame"), "PgUp")->setIcon(theme::icon("left"));
    add(NextFrame, tr("Next Frame"), "PgDown")->setIcon(theme::icon("right"));
    add(ReloadArt, tr("R&eload Art"), "Ctrl+R", tr("Read every image and source again"))->setIconText(tr("Reload"));
    add(LocateImage, tr("Locate &Missing File…"), {}, tr("Say where this sheet's file is now"))
        ->setIconText(tr("Locate…"));
    add(RemoveSheet, tr("&Remove Sheet"));
}

void Commands::addRigging()
{
    using enum Command;
    add(AddParts, tr("Add &Parts…"), {},
        tr("Add a node for each layer of an Aseprite or Photoshop file, or for each image"));
    add(AddSkin, tr("Add S&kin…"), {}, tr("Add other art of the same layout, such as a recolour or an outfit"));
    addSetting(LinkTool, "", false, tr("&Link"), "W", tr("Drag from a part to the one that it hangs on"));
    add(AddReach, tr("Add &Reach"), "Shift+I", tr("Give the selected hand or foot a target, which its limb follows"))
        ->setIconText(tr("Reach"));
    add(FlipBend, tr("Flip B&end"), "Shift+F", tr("Bend the knee or elbow the other way"));
    add(RemoveReach, tr("Re&move Reach"))->setIconText(tr("Remove reach"));
    add(AddSwing, tr("Add &Swing"), "Shift+W",
        tr("Make the selected part, and those below it, trail behind their parents' motion"))
        ->setIconText(tr("Swing"));
    add(RemoveSwing, tr("Remove S&wing"), {}, tr("Stop the selected part, and those below it, from swinging"))
        ->setIconText(tr("Remove swing"));
    add(BringForward, tr("Bring &Forward"), "Ctrl+]",
        tr("Draw it in front of the next part, from the playhead on, or in Setup always"))
        ->setIconText(tr("Forward"));
    add(SendBack, tr("Send &Back"), "Ctrl+[",
        tr("Draw it behind the next part, from the playhead on, or in Setup always"))
        ->setIconText(tr("Back"));
    addSetting(GroundLine, "", false, tr("&Ground Line"), {},
               tr("A line to stand on, which the feet's targets snap to. Drag it in Setup"))
        ->setIconText(tr("Ground"));
    addSetting(ShowSkeleton, "skeleton", false, tr("Skele&ton"), "Shift+B", tr("Show the bones outside Setup too"));
}

void Commands::addStates()
{
    using enum Command;
    add(MakePlatformer, tr("Make &Platformer"), {},
        tr("Write the states of a side-view character from the animations' names, and play it"));
    add(MakeTopDown, tr("Make &Top-Down"), {},
        tr("Write the states of a character seen from above from the animations' names, and play it"));
    add(AddState, tr("Add &State"), {}, tr("Add a state that plays the selected animation"));
    add(AddNumber, tr("Add &Number"), {}, tr("Add an input for a quantity, such as speed"));
    add(AddSwitch, tr("Add S&witch"), {}, tr("Add an input that is on or off, such as grounded"));
    add(AddTrigger, tr("Add T&rigger"), {}, tr("Add an input for something that happens, such as attack"));
    add(AddMachine, tr("Add &Machine"), {},
        tr("Add a list of states. A further one plays over the first, as arms that aim do over legs that run"));
    add(RemoveMachine, tr("&Delete Machine"));
}

void Commands::addAnimating()
{
    using enum Command;
    add(AddAnimation, tr("&New Animation"), "Ctrl+Shift+N")->setIcon(theme::icon("plus"));
    add(Retime, tr("Re&time…"), {}, tr("Stretch the whole animation to a new length"));
    add(AddEvent, tr("Add &Event"), "E", tr("Add an event at the playhead"))->setIcon(theme::icon("plus"));
    add(AddSound, tr("Add So&und…"), {}, tr("Add an event at the playhead that plays a WAV, Ogg or MP3"))
        ->setIcon(theme::icon("plus"));
    QAction *mute = addSetting(Mute, "mute", false, tr("&Mute"), "M", tr("Mute the sounds"));
    mute->setIcon(theme::icon("sound"));
    connect(mute, &QAction::toggled, mute, [mute](bool on) { mute->setIcon(theme::icon(on ? "mute" : "sound")); });
    add(CopyAnimationCss, tr("Copy as &CSS"), {}, tr("Copy the selected node's motion, as a class for a web page"));
    add(Play, tr("&Play or Pause"), "Space")->setIcon(theme::icon("play"));
    add(StepBack, tr("Step &Back"), ",");
    add(StepForward, tr("Step &Forward"), ".");
    add(PreviousKey, tr("Previous Key"), "Alt+,")->setIcon(theme::icon("previous"));
    add(NextKey, tr("Next Key"), "Alt+.")->setIcon(theme::icon("next"));
    add(GoToStart, tr("Go to &Start"), "Shift+Space")->setIcon(theme::icon("start"));
    addSetting(Loop, "loop", true, tr("&Loop"), "L", tr("Start over at the end"));
    add(LoopFromHere, tr("Loop from Playhead"), "[");
    add(LoopToHere, tr("Loop to Playhead"), "]");
    add(ClearLoopRange, tr("Clear Loop Range"), "\\");

    add(AddKey, tr("&Add Key"), "K; I", tr("Add a key to the selected track at the playhead"));
    add(AutomaticHandles, tr("Automatic Handles"), "1");
    add(AlignedHandles, tr("Aligned Handles"), "2");
    add(FreeHandles, tr("Free Handles"), "3");
    add(ReverseKeys, tr("&Reverse in Time"), "R");
    add(FlipKeys, tr("&Flip Values"), "Shift+R");
    // Elsewhere these keys move through lists and confirm fields.
    for (QAction *local :
         {add(TypeValue, tr("&Type a Value"), "Return; Enter"), add(NudgeLeft, tr("Earlier"), "Left"),
          add(NudgeRight, tr("Later"), "Right"), add(NudgeUp, tr("Up"), "Up"), add(NudgeDown, tr("Down"), "Down")})
        local->setShortcutContext(Qt::WidgetShortcut);
    addSetting(ScaleAboutEdge, "scaleAboutEdge", true, tr("The Opposite Edge"));
    addSetting(ScaleAboutCentre, "scaleAboutCentre", false, tr("The Centre"));
    addSetting(ScaleAboutPlayhead, "scaleAboutPlayhead", false, tr("The Playhead"));
    makeExclusive({ScaleAboutEdge, ScaleAboutCentre, ScaleAboutPlayhead});
    add(CopyCss, tr("Copy Segment as &CSS"), "Ctrl+Shift+C", tr("Copy this segment as a CSS easing"))
        ->setIconText(tr("Copy"));
    add(SaveEasing, tr("Save &Easing…"), {}, tr("Save this easing as a preset"))->setIconText(tr("Save"));
    add(HideTrack, tr("&Hide or Show"), "H");
    add(SoloTrack, tr("S&olo"), "Shift+H");
    add(LockTrack, tr("&Lock or Unlock"), "Shift+L");
    add(ShareCurve, tr("S&hare Curve"), {}, tr("Name this curve, so that other tracks and the game's code can use it"));
    add(MakeUnique, tr("Make &Unique"), {}, tr("Give this track its own copy of the curve"));
    add(ConvertToKeys, tr("Con&vert or Simplify to Keys…"), {}, tr("Replace the track's curve by a few editable keys"));
    add(CloseSeam, tr("Close Loop &Seam"), {}, tr("Make the track's end meet its start in value and speed"));
    add(NewSeed, tr("&New Seed"), "Shift+N", tr("Roll again whatever the selected node's copies leave to chance"))
        ->setIconText(tr("New seed"));

    addSetting(AutoKey, "", false, tr("Auto-&key"), "Shift+K", tr("Set a key whenever a value changes"));
    addSetting(Snap, "snap", true, tr("S&nap"), "S",
               withKeyNames(tr("Snap to frames, keys, round values and whole pixels; Ctrl inverts it")));
}

void Commands::addShaping()
{
    using enum Command;
    add(ShowRecipes, tr("Recipe &Gallery…"), "Shift+A", tr("Add a ready-made motion"))->setIconText(tr("+ Recipe"));
    add(SaveRecipe, tr("Save as &Recipe…"), {}, tr("Keep tracks of this node as a recipe, for any node and project"))
        ->setIconText(tr("Save tracks as a recipe…"));
    add(ImportRecipe, tr("Add Recipe from &File…"), {}, tr("Add a recipe that someone shared to the gallery"))
        ->setIconText(tr("Add from a file…"));
    add(KeyPose, tr("Key &Pose"), "Ctrl+K",
        tr("Add a key at the playhead to every keyed track of the selected nodes and their children"));
    addSetting(Pencil, "", false, tr("&Pencil"), "P", tr("Draw over the selected track's curve"))
        ->setIcon(theme::icon("pencil"));
    addSetting(Record, "", false, tr("Rec&ord"), "Shift+P",
               tr("Perform a motion: drag, turn or scale a node while it plays"))
        ->setIcon(theme::icon("record"));
    add(InBetween, tr("&In-between…"), {},
        tr("Put the keys, or a new pose at the playhead, nearer to the key before or after"));
    add(SmoothKeys, tr("&Smooth…"), {}, tr("Even out the keys' values"));
    add(Exaggerate, tr("&Exaggerate…"), {}, tr("Make the motion larger or smaller"));
    add(ShiftLoop, tr("Shift &Loop…"), {}, tr("Make the tracks earlier or later, with wrap-around"));
    add(Stagger, tr("S&tagger…"), {}, tr("Make each selected node move later than the one before it"));
}

void Commands::addViews()
{
    using enum Command;
    add(FitSelection, tr("&Fit Selection"), "F");
    add(FitAll, tr("Fit &All"), "A; Home");
    addSetting(DopeSheet, "", false, tr("&Dope Sheet"), "C", tr("Switch between the curves and the dope sheet"))
        ->setIconText(tr("Dope sheet"));
    addSetting(Normalise, "normalise", true, tr("&Normalise"), "N", tr("Scale each curve to fill the view"));
    addSetting(SpeedGraph, "", false, tr("&Speed Graph"), "V", tr("Show speed in place of value"))
        ->setIconText(tr("Speed"));
    addSetting(RulerInFrames, "rulerInFrames", false, tr("&Ruler in Frames"), "T",
               tr("Count the ruler in frames or in seconds"));
    addSetting(AllNodes, "allNodes", false, tr("Tracks of All N&odes"), {}, tr("Show the tracks of every node"))
        ->setIconText(tr("All"));
    addSetting(Onion, "onion", false, tr("&Onion Skin"), "F3", tr("Show the poses just before and after"))
        ->setIconText(tr("Onion"));
    addSetting(Trail, "trail", true, tr("Motion &Trail and Path"), "F4",
               tr("Show where the node goes, with a dot per frame, or a line for each copy that varies"))
        ->setIconText(tr("Path"));
    addSetting(Compare, "", false, tr("Pin for &Comparison"), "F6",
               tr("Pin the present motion as a ghost, and keep editing"))
        ->setIconText(tr("Pin"));
    addSetting(Interact, "", false, tr("&Interact"), "F5",
               tr("Try it as a game would: play its states with the keys, or move its target and trigger animations"));
    addSetting(GamePixels, "gamePixels", false, tr("Snap Picture to &Pixels"), {},
               tr("Draw at the stage's own resolution, then enlarge"));
    addSetting(ProjectBackground, "projectBackground", true, tr("The Project's"));
    addSetting(CheckerBackground, "checkerBackground", false, tr("Checkers"));
    addSetting(DarkBackground, "darkBackground", false, tr("Dark"));
    addSetting(LightBackground, "lightBackground", false, tr("Light"));
    makeExclusive({ProjectBackground, CheckerBackground, DarkBackground, LightBackground});
    add(FillWindow, tr("Fill &Window with Panel"), "`",
        tr("Show only the panel under the pointer, or all of them again"));
    add(ResetLayout, tr("Reset &Layout"));
    add(ShowStart, tr("&Start Screen"));
    add(FindCommand, tr("&Find Command…"), "Ctrl+P",
        tr("Search the commands, nodes and animations, and change shortcuts"));
    add(Manual, tr("&Manual"), "F1", tr("Read the guides and the reference"));
    add(Shortcuts, tr("&Keys and Mouse"), "Shift+F1");
    add(About, tr("&About Fliptween"))->setMenuRole(QAction::AboutRole);
}

void Commands::saveSettings() const
{
    QSettings settings;
    for (const auto &[command, entry] : m_entries) {
        if (const QAction *action = entry.action; !action->objectName().isEmpty())
            settings.setValue("options/" + action->objectName(), action->isChecked());
    }
}

void Commands::restoreSettings()
{
    const QSettings settings;
    for (const auto &[command, entry] : m_entries) {
        if (QAction *action = entry.action; !action->objectName().isEmpty())
            action->setChecked(settings.value("options/" + action->objectName(), action->isChecked()).toBool());
    }
}

} // namespace fliptween
