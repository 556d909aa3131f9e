#include "widgets/slicer/sheet_panel.h"

#include "authoring/actions/cutting.h"
#include "authoring/document/art_watcher.h"
#include "authoring/edit/sprites/clips.h"
#include "authoring/files/text.h"
#include "widgets/common/fields.h"
#include "widgets/slicer/clip_bar.h"
#include "widgets/slicer/clip_strip.h"
#include "widgets/slicer/cut_bar.h"
#include "widgets/slicer/frame_canvas.h"
#include "widgets/slicer/guess_bar.h"
#include "widgets/slicer/mark_bar.h"
#include "widgets/slicer/sheet_banner.h"
#include "widgets/slicer/sheet_canvas.h"
#include "widgets/workspace/workspace.h"

#include <QFileInfo>

namespace fliptween {

SheetPanel::SheetPanel(Workspace &workspace)
    : Panel(tr("Sheet")), m_workspace(workspace), m_fields(new Fields(workspace.document, this)),
      m_sheetCanvas(new SheetCanvas(workspace)), m_frameCanvas(new FrameCanvas(workspace, m_marking)),
      m_cutBar(new CutBar(workspace)), m_clipBar(new ClipBar(workspace)), m_markBar(new MarkBar(workspace, m_marking))
{
    auto *watcher = new ArtWatcher(workspace.document, this);
    workspace.commands.handle(Command::ReloadArt, watcher, [watcher] { watcher->reloadAll(); });
    buildHeader();
    buildBody();
    handleCommands();
}

void SheetPanel::buildBody()
{
    using enum Command;
    auto *strip = new ClipStrip(m_workspace);
    body()->addWidget(new SheetBanner(m_workspace));
    // Without a sheet, only its canvas shows, to say what to do.
    const auto add = [this](QWidget *part, const std::vector<Command> &tabs) {
        body()->addWidget(part, qobject_cast<PictureCanvas *>(part) ? 1 : 0);
        m_fields->keepFresh(part, [this, part, tabs](const Project &project, const Selection &) {
            return project.sheets.empty()
                       ? part == m_sheetCanvas
                       : std::ranges::any_of(tabs, [this](Command tab) { return m_workspace.commands.isOn(tab); });
        });
    };
    add(m_sheetCanvas, {ShowCuts, ShowClips});
    add(m_frameCanvas, {ShowMarks});
    add(new GuessBar(m_workspace), {ShowCuts, ShowClips});
    add(m_cutBar, {ShowCuts});
    add(m_clipBar, {ShowClips});
    add(m_markBar, {ShowMarks});
    add(strip, {ShowClips, ShowMarks});
    for (const Canvas *canvas : std::initializer_list<const Canvas *>{m_sheetCanvas, m_frameCanvas, strip})
        connect(canvas, &Canvas::hinted, &m_workspace, &Workspace::hint);
    connect(m_markBar, &MarkBar::scopeChanged, m_frameCanvas, &Canvas::refresh);
}

void SheetPanel::handleCommands()
{
    using enum Command;
    const Commands &commands = m_workspace.commands;
    Document &document = m_workspace.document;
    commands.watch({ShowCuts, ShowClips, ShowMarks}, this, [this, &commands](bool isOn) {
        if (!isOn)
            return;
        if (!commands.isOn(ShowCuts))
            commands[SelectTool]->setChecked(true);
        m_fields->refresh();
        // So that Delete and the arrows act on what the tab shows.
        if (m_sheetCanvas->isVisible() || m_frameCanvas->isVisible())
            (commands.isOn(ShowMarks) ? static_cast<QWidget *>(m_frameCanvas) : m_sheetCanvas)->setFocus();
    });
    for (const Command tool : {SelectTool, DrawTool, SplitTool, RegionTool, ColorKeyTool})
        commands.handle(tool, this, [&commands] { commands[ShowCuts]->setChecked(true); });
    commands.handle(RemoveSheet, this, [&document] { removeSelectedSheet(document); });
    connect(&document, &Document::changed, this, [&] {
        for (const Command command : {RemoveSheet, ReloadArt})
            commands[command]->setEnabled(document.sheet() != nullptr);
    });
}

void SheetPanel::buildHeader()
{
    QComboBox *chooser = m_fields->choice(tr("Sheet"), [](const Project &project, const Selection &selection) {
        std::vector<Option> options;
        options.reserve(project.sheets.size());
        for (const Sheet &sheet : project.sheets)
            options.push_back({qString(sheet.name), sheet.id == selection.sheet,
                               [id = sheet.id](Project &, Selection &picked) { picked.sheet = id; }});
        return options.size() > 1 ? options : std::vector<Option>();
    });
    chooser->setFixedWidth(104);
    auto *about = new ElidedLabel;
    m_fields->keepFresh(about, [this, about, chooser](const Project &project, const Selection &) {
        const Sheet *sheet = m_workspace.document.sheet();
        const QSize size = sheet ? m_workspace.document.images().get(*sheet).exact.size() : QSize();
        const QString tip = sheet ? QString("%1, %2 × %3")
                                        .arg(QFileInfo(qString(sheet->image)).fileName(), QString::number(size.width()),
                                             QString::number(size.height()))
                                  : QString();
        // With several sheets, the list beside it has the name.
        about->setText(project.sheets.size() == 1 ? qString(sheet->name) : QString());
        about->setToolTip(tip.toHtmlEscaped());
        chooser->setToolTip(tip.toHtmlEscaped());
        return true;
    });
    const Commands &commands = m_workspace.commands;
    addToHeader({chooser, about, makeButton(commands[Command::ShowCuts]), makeButton(commands[Command::ShowClips]),
                 makeButton(commands[Command::ShowMarks]), makeButton(commands[Command::AddArt], Role::Flat)});
}

bool SheetPanel::perform(Command command)
{
    using enum Command;
    Document &document = m_workspace.document;
    const bool isCutting = m_workspace.commands.isOn(ShowCuts);
    const bool isMarking = m_workspace.commands.isOn(ShowMarks);
    if (isMarking && (command == FitAll || command == FitSelection))
        m_frameCanvas->fitAll();
    else if (command == FitAll)
        m_sheetCanvas->fitAll();
    else if (command == FitSelection)
        m_sheetCanvas->fitSelection();
    else if (isMarking && command == Rename)
        m_markBar->renameMark();
    else if (command == Rename)
        m_clipBar->renameClip();
    else if (isMarking && command == Delete)
        m_markBar->deleteMark();
    else if (isCutting && command == Delete)
        m_cutBar->deleteSelected();
    else if (command == Delete || command == Duplicate)
        m_workspace.editClipEntry(command);
    else if (command == SelectAll && document.sheet())
        document.select([&document](Selection &selection) { selection.frames = edit::frameIds(*document.sheet()); });
    else
        return false;
    return true;
}

} // namespace fliptween
