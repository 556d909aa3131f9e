#pragma once

#include <QAction>

#include <map>
#include <optional>
#include <vector>

namespace fliptween {
Q_NAMESPACE

/// The settings know a command by its name here, so renaming one loses the shortcut that a user gave it.

// clang-format off
enum class Command {
    New, NewWindow, CloseWindow, Open, Recover, AddArt, Save, SaveAs, Export, ExportAgain, Live, InstallAddon, Quit,
    Undo, Redo, Cut, Copy, Paste, PasteMotion, PasteMirrored, PasteOpposite, Duplicate, Delete, Rename, SelectAll,
    DetectGrid, NewClip, AppendToClip, DeleteClip, RemoveSheet, ClipsFromRows, ReloadArt, LocateImage, AddFolder,
    AddArtToNode, AddArtAsNode,
    ShowCuts, ShowClips, ShowMarks, SelectTool, DrawTool, SplitTool, RegionTool, ColorKeyTool,
    JoinFrames, RevertManualEdits, ClearColorKey, AddPoint, AddBox, PreviousFrame, NextFrame,
    AddSprite, AddEllipse, AddRectangle, AddGroup, GroupNodes, LockNodes, Setup, StageSettings,
    LinkTool, AddReach, RemoveReach, FlipBend, AddSwing, RemoveSwing, BringForward, SendBack, GroundLine, ShowSkeleton,
    AddParts, AddSkin,
    MakePlatformer, MakeTopDown, AddState, AddNumber, AddSwitch, AddTrigger, AddMachine, RemoveMachine,
    AddAnimation, Retime, AddEvent, AddSound, Mute, CopyAnimationCss,
    Play, StepBack, StepForward, PreviousKey, NextKey, GoToStart, Loop, LoopFromHere, LoopToHere, ClearLoopRange,
    AddKey, TypeValue, AutomaticHandles, AlignedHandles, FreeHandles, ReverseKeys, FlipKeys,
    NudgeLeft, NudgeRight, NudgeUp, NudgeDown, ScaleAboutEdge, ScaleAboutCentre, ScaleAboutPlayhead,
    CopyCss, SaveEasing, AutoKey, Snap,
    HideTrack, SoloTrack, LockTrack, ShareCurve, MakeUnique, ConvertToKeys, CloseSeam, NewSeed,
    ShowRecipes, SaveRecipe, ImportRecipe,
    KeyPose, Pencil, Record, InBetween, SmoothKeys, Exaggerate, ShiftLoop, Stagger,
    FitSelection, FitAll, DopeSheet, Normalise, SpeedGraph, RulerInFrames, AllNodes,
    Onion, Trail, Compare, Interact, GamePixels, ProjectBackground, CheckerBackground, DarkBackground, LightBackground,
    FillWindow, ResetLayout, ShowStart, Manual, FindCommand, Shortcuts, About,
};
// clang-format on
Q_ENUM_NS(Command)

/// One action for each thing that a user can ask for, which menus and buttons share. The panel
/// that does the work connects to it; a setting is read from its action's check mark.
class Commands : public QObject {
    Q_OBJECT

public:
    Commands();

    QAction *operator[](Command command) const { return m_entries.at(command).action; }
    std::vector<Command> all() const;
    /// Nothing for any other action, such as that of a recent file.
    std::optional<Command> commandOf(const QAction *action) const;
    /// A sentence on what it does. Empty where its title says all.
    QString tipOf(Command command) const { return m_entries.at(command).tip; }
    QList<QKeySequence> defaultShortcuts(Command command) const { return m_entries.at(command).defaultShortcuts; }
    /// Its tooltip names the first. See keymap.h for the user's own.
    void setShortcuts(Command command, const QList<QKeySequence> &keys);
    bool isOn(Command command) const { return (*this)[command]->isChecked(); }

    template<class Handler>
    void handle(Command command, QObject *context, Handler handler) const
    {
        connect((*this)[command], &QAction::triggered, context, std::move(handler));
    }

    template<class Handler>
    void watch(std::initializer_list<Command> settings, QObject *context, Handler handler) const
    {
        for (const Command setting : settings)
            connect((*this)[setting], &QAction::toggled, context, handler);
    }

    /// The check marks that last from one run to the next.
    void saveSettings() const;
    void restoreSettings();

private:
    QAction *add(Command command, const QString &text, const QString &shortcuts = {}, const QString &tip = {});
    QAction *addSetting(Command command, const char *key, bool on, const QString &text, const QString &shortcuts = {},
                        const QString &tip = {});
    void addFileAndEditing();
    void addSlicing();
    void addRigging();
    void addStates();
    void addAnimating();
    void addShaping();
    void addViews();
    void makeExclusive(std::initializer_list<Command> choices);

    struct Entry {
        QAction *action;
        QString tip;
        /// The tooltip without its shortcut.
        QString words;
        QList<QKeySequence> defaultShortcuts;
    };
    std::map<Command, Entry> m_entries;
};

/// A panel on which Delete, Duplicate and their like act while it was the last one used.
class EditTarget {
public:
    virtual ~EditTarget() = default;
    /// False if the command means nothing here.
    virtual bool perform(Command command) = 0;
};

} // namespace fliptween
