#include "app/window/menus.h"

#include "app/files/examples.h"
#include "app/files/file_flows.h"
#include "app/files/recent_files.h"
#include "widgets/workspace/commands.h"

#include <QMainWindow>
#include <QMenuBar>

namespace fliptween {

void buildMenus(QMainWindow &window, const Commands &commands, const MenuParts &parts)
{
    using enum Command;
    // Each list is a group, with a line before it.
    const auto fill = [&commands](QMenu *menu, std::initializer_list<std::initializer_list<Command>> groups) {
        menu->setToolTipsVisible(true);
        for (const auto &group : groups) {
            menu->addSeparator();
            for (const Command command : group)
                menu->addAction(commands[command]);
        }
        return menu;
    };
    QMenuBar &bar = *window.menuBar();
    FileFlows &files = parts.files;

    QMenu *file = fill(bar.addMenu(QMenuBar::tr("&File")), {{New, NewWindow, Open}});
    QMenu *recent = file->addMenu(QMenuBar::tr("Open &Recent"));
    QObject::connect(recent, &QMenu::aboutToShow, &files, [&files, recent] {
        fillRecentMenu(*recent, [&files](const QString &chosen) { files.open({chosen}); });
    });
    QMenu *exampleMenu = fill(file->addMenu(QMenuBar::tr("Open E&xample")), {});
    for (const Example &example : examples())
        exampleMenu->addAction(example.title, &files, [&files, &example] { files.openExample(example); })
            ->setToolTip(example.about);
    file->addAction(commands[Recover]);
    fill(file, {{AddArt, AddFolder}, {Save, SaveAs}, {Export, ExportAgain, Live}});
    file->addMenu(parts.liveExports);
    file->addAction(commands[InstallAddon]);
    fill(file, {{CloseWindow, Quit}});

    fill(bar.addMenu(QMenuBar::tr("&Edit")), {{Undo, Redo},
                                              {Cut, Copy, Paste},
                                              {PasteMotion, PasteMirrored, PasteOpposite},
                                              {Duplicate, Rename, Delete},
                                              {SelectAll}});
    QMenu *sheet = fill(bar.addMenu(QMenuBar::tr("&Sheet")), {{AddArt, AddArtToNode, AddArtAsNode, AddFolder},
                                                              {ReloadArt, LocateImage, RemoveSheet},
                                                              {ShowCuts, ShowClips, ShowMarks},
                                                              {DetectGrid, JoinFrames, RevertManualEdits}});
    fill(sheet->addMenu(QMenuBar::tr("&Tools")),
         {{SelectTool, DrawTool, SplitTool, RegionTool}, {ColorKeyTool, ClearColorKey}});
    fill(sheet, {{NewClip, ClipsFromRows, AppendToClip, DeleteClip}, {AddPoint, AddBox, PreviousFrame, NextFrame}});
    fill(bar.addMenu(QMenuBar::tr("S&cene")),
         {{AddSprite, AddEllipse, AddRectangle, AddGroup}, {GroupNodes, LockNodes}, {Setup, StageSettings}});

    fill(bar.addMenu(QMenuBar::tr("&Rig")), {{AddParts, AddSkin},
                                             {LinkTool, GroundLine, ShowSkeleton},
                                             {AddReach, FlipBend, RemoveReach},
                                             {AddSwing, RemoveSwing},
                                             {BringForward, SendBack}});

    QMenu *animation =
        fill(bar.addMenu(QMenuBar::tr("&Animation")), {{AddAnimation, Retime, AddEvent, AddSound, CopyAnimationCss}});
    for (QMenu *submenu : parts.animation)
        animation->addMenu(submenu);
    fill(animation, {{Play, StepBack, StepForward, PreviousKey, NextKey, GoToStart},
                     {Loop, LoopFromHere, LoopToHere, ClearLoopRange},
                     {Record, Interact, Mute}});

    fill(bar.addMenu(QMenuBar::tr("&Track")), {{HideTrack, SoloTrack, LockTrack},
                                               {ShareCurve, MakeUnique},
                                               {Pencil, ConvertToKeys, CloseSeam, NewSeed},
                                               {ShowRecipes, SaveRecipe, ImportRecipe}});

    QMenu *keys = fill(bar.addMenu(QMenuBar::tr("&Keys")), {{AddKey, KeyPose, TypeValue},
                                                            {AutomaticHandles, AlignedHandles, FreeHandles},
                                                            {ReverseKeys, FlipKeys},
                                                            {InBetween, SmoothKeys, Exaggerate, ShiftLoop, Stagger}});
    fill(keys->addMenu(QMenuBar::tr("N&udge")), {{NudgeLeft, NudgeRight, NudgeUp, NudgeDown}});
    fill(keys->addMenu(QMenuBar::tr("Scale A&bout")), {{ScaleAboutEdge, ScaleAboutCentre, ScaleAboutPlayhead}});
    fill(keys, {{CopyCss, SaveEasing}, {AutoKey, Snap}});

    fill(bar.addMenu(QMenuBar::tr("States")),
         {{MakePlatformer, MakeTopDown}, {AddState, AddNumber, AddSwitch, AddTrigger}, {AddMachine, RemoveMachine}});

    QMenu *view = fill(bar.addMenu(QMenuBar::tr("&View")), {{FitSelection, FitAll},
                                                            {DopeSheet, Normalise, SpeedGraph, RulerInFrames, AllNodes},
                                                            {Onion, Trail, Compare, GamePixels}});
    fill(view->addMenu(QMenuBar::tr("Stage &Background")),
         {{ProjectBackground, CheckerBackground, DarkBackground, LightBackground}});
    view->addSeparator();
    view->addMenu(QMenuBar::tr("Pan&els"))->addActions(parts.panels);
    view->addActions({commands[FillWindow], commands[ResetLayout]});

    fill(bar.addMenu(QMenuBar::tr("&Help")), {{Manual, FindCommand, Shortcuts, ShowStart}, {About}});
}

} // namespace fliptween
