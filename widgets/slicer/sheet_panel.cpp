#include "widgets/slicer/sheet_panel.h"

#include "authoring/edit/clips.h"
#include "authoring/edit/nodes.h"
#include "authoring/edit/sheets.h"
#include "authoring/edit/tracks.h"
#include "authoring/files/text.h"
#include "authoring/slice/grid.h"
#include "runtime/model/limits.h"
#include "widgets/common/fields.h"
#include "widgets/common/theme.h"
#include "widgets/document/workspace.h"
#include "widgets/slicer/clip_strip.h"
#include "widgets/slicer/sheet_canvas.h"

#include <QFileInfo>
#include <QGridLayout>

namespace fliptween {
namespace {

QImage imageOf(Document &document, const Project &project, const Selection &selection)
{
    const Sheet *sheet = findById(project.sheets, selection.sheet);
    return sheet ? document.images().get(*sheet).exact : QImage();
}

/// The selected sheet's grid; setting it cuts the sheet again.
Binding<Grid> gridBinding(Workspace &workspace)
{
    return {[&workspace](const Project &project, const Selection &selection) -> std::optional<Grid> {
                const QImage image = imageOf(workspace.document, project, selection);
                if (image.isNull())
                    return std::nullopt;
                const Sheet &sheet = edit::partOf(project.sheets, selection.sheet);
                return sheet.slice.value_or(Grid{sheet.frames.empty() ? PixelPair{image.width(), image.height()}
                                                                      : sheet.frames.front().fullSize()});
            },
            [&workspace](Project &project, Selection &selection, const Grid &grid) {
                QStringList losers;
                for (const std::string &name :
                     edit::sliceSheet(project, selection.sheet, imageOf(workspace.document, project, selection), grid))
                    losers << qString(name);
                if (!losers.isEmpty())
                    Q_EMIT workspace.notice(
                        SheetPanel::tr("The new grid has fewer frames, so these lost some: %1. Undo brings them back.")
                            .arg(losers.join(", ")));
            }};
}

/// One axis only, so that the other keeps its cell size.
Binding<double> countBinding(Workspace &workspace, int PixelPair::*axis)
{
    const auto size = [&workspace] {
        return imageOf(workspace.document, workspace.document.project(), workspace.document.selection()).size();
    };
    return gridBinding(workspace).as<double>([=](const Grid &grid) { return gridCount(grid, size()).*axis; },
                                             [=](Grid &grid, double count) {
                                                 const int cells = static_cast<int>(count);
                                                 grid.cell.*axis = cellForCount(grid, size(), {cells, cells}).*axis;
                                             });
}

/// The selected node if it shows this sheet, or else the first that does, or else a new one.
NodeId wearerOf(Project &project, const Selection &selection, FrameId frame)
{
    const Sheet &sheet = edit::partOf(project.sheets, selection.sheet);
    const auto wears = [&](const Node &node) { return findById(sheet.frames, node.rest.frame) != nullptr; };
    if (const Node *selected = findById(project.nodes, selection.node); selected && wears(*selected))
        return selected->id;
    if (const auto found = std::ranges::find_if(project.nodes, wears); found != project.nodes.end())
        return found->id;
    const NodeId made = edit::addNode(project, sheet.name);
    project.nodes.back().rest.frame = frame;
    return made;
}

/// Picks a clip, and an animation that plays it unless the selected one does.
void showClip(const Project &project, Selection &selection, ClipId clip)
{
    const auto plays = [&](const Animation &animation) {
        return std::ranges::any_of(animation.tracks, [clip](const Track &track) { return edit::plays(track, clip); });
    };
    const Animation *shown = findById(project.animations, selection.animation);
    if (const auto found = std::ranges::find_if(project.animations, plays);
        found != project.animations.end() && !(shown && plays(*shown)))
        selection.pickAnimation(project, found->id);
    selection.pickClip(project, clip);
}

QGridLayout *makeRows(QWidget *owner)
{
    auto *rows = new QGridLayout(owner);
    rows->setContentsMargins(12, 6, 12, 6);
    rows->setHorizontalSpacing(4);
    rows->setVerticalSpacing(4);
    return rows;
}

} // namespace

SheetPanel::SheetPanel(Workspace &workspace)
    : Panel(tr("Sheet")), m_workspace(workspace), m_fields(new Fields(workspace.document, this)),
      m_canvas(new SheetCanvas(workspace.document)), m_strip(new ClipStrip(workspace))
{
    buildHeader();
    body()->addWidget(m_canvas, 1);
    body()->addWidget(buildGridRows());
    body()->addWidget(makeRule());
    body()->addWidget(buildClipRows());
    body()->addWidget(m_strip);
    m_fields->keepFresh(m_strip, [](const Project &project, const Selection &) { return !project.sheets.empty(); });
    for (const Canvas *canvas : std::initializer_list<const Canvas *>{m_canvas, m_strip})
        connect(canvas, &Canvas::hinted, &workspace, &Workspace::hint);
    handleCommands();
}

void SheetPanel::buildHeader()
{
    QComboBox *chooser = m_fields->choice(tr("Sheet"), [](const Project &project, const Selection &selection) {
        std::vector<Option> options;
        for (const Sheet &sheet : project.sheets)
            options.push_back({qString(sheet.name), sheet.id == selection.sheet,
                               [id = sheet.id](Project &, Selection &picked) { picked.sheet = id; }});
        return options.size() > 1 ? options : std::vector<Option>();
    });
    chooser->setFixedWidth(120);
    auto *about = new ElidedLabel;
    m_fields->keepFresh(about, [this, about](const Project &project, const Selection &selection) {
        const QSize size = imageOf(m_workspace.document, project, selection).size();
        const Sheet *sheet = m_workspace.document.sheet();
        about->setText(sheet ? QString("%3  %1 × %2")
                                   .arg(size.width())
                                   .arg(size.height())
                                   .arg(QFileInfo(qString(sheet->image)).fileName())
                             : QString());
        return true;
    });
    addToHeader({chooser, about, makeButton(m_workspace.commands[Command::DetectGrid]),
                 makeButton(m_workspace.commands[Command::AddArt], Role::Flat)});
}

QWidget *SheetPanel::buildGridRows()
{
    auto *box = new QWidget;
    QGridLayout *rows = makeRows(box);
    const Binding<Grid> grid = gridBinding(m_workspace);
    const auto addPair = [&](int row, int column, const QString &label, int least, const QStringList &names,
                             auto bindingOf) {
        QLabel *words = makeLabel(label);
        words->setContentsMargins(column > 0 ? 8 : 0, 0, 4, 0);
        rows->addWidget(words, row, column);
        rows->addWidget(m_fields->number(names[0], NumberSpec::whole(least, limits::pixels), bindingOf(&PixelPair::x)),
                        row, column + 1);
        rows->addWidget(m_fields->number(names[1], NumberSpec::whole(least, limits::pixels), bindingOf(&PixelPair::y)),
                        row, column + 2);
    };
    const auto member = [&](PixelPair Grid::*pair) {
        return [&grid, pair](int PixelPair::*axis) { return grid[pair][axis].cast<double>(); };
    };
    addPair(0, 0, tr("Cell"), 1, {tr("Cell Width"), tr("Cell Height")}, member(&Grid::cell));
    addPair(0, 3, tr("Count"), 1, {tr("Columns"), tr("Rows")},
            [this](int PixelPair::*axis) { return countBinding(m_workspace, axis); });
    addPair(1, 0, tr("Margin"), 0, {tr("Left Margin"), tr("Top Margin")}, member(&Grid::margin));
    addPair(1, 3, tr("Spacing"), 0, {tr("Column Spacing"), tr("Row Spacing")}, member(&Grid::spacing));
    m_fields->keepFresh(box, [grid](const Project &project, const Selection &selection) {
        return grid.get(project, selection).has_value();
    });
    return box;
}

QWidget *SheetPanel::buildClipRows()
{
    Document &document = m_workspace.document;
    const Binding<Clip> clip = selectedClip();
    m_clipName = m_fields->text(
        tr("Clip Name"), {clip[&Clip::name].get, [](Project &project, Selection &selection, const std::string &name) {
                              edit::renameClip(project, selection.clip, name);
                          }});
    auto *clips = new QMenu(this);
    connect(clips, &QMenu::aboutToShow, this, [this, clips, &document] {
        clips->clear();
        for (const Clip &any : document.project().clips) {
            QAction *entry = clips->addAction(qString(any.name).replace('&', "&&"), this, [&document, id = any.id] {
                document.select([&](Selection &selection) { showClip(document.project(), selection, id); });
            });
            entry->setCheckable(true);
            entry->setChecked(&any == document.clip());
        }
        clips->addSeparator();
        clips->addAction(m_workspace.commands[Command::DeleteClip]);
    });
    QToolButton *chooser = makeMenuButton({}, tr("Choose a clip"), clips, Role::Flat);
    chooser->setIcon(theme::icon("down"));
    m_fields->keepFresh(chooser, [](const Project &project, const Selection &) { return !project.clips.empty(); });
    QComboBox *direction =
        m_fields->choice(tr("Direction"), {tr("Forward"), tr("Reverse"), tr("Ping-pong"), tr("Pong-ping")},
                         clip[&Clip::direction].cast<int>());
    direction->setFixedWidth(96);

    const auto rate = [](const Clip &c) { return static_cast<double>(c.frames.size()) / edit::clipDuration(c); };
    NumberField *repeat = m_fields->number(tr("Passes"), NumberSpec::whole(0), clip[&Clip::repeat].cast<double>());
    repeat->setToolTip(tr("How many times the clip plays; 0 is for ever"));
    auto *timing = new QWidget;
    timing->setLayout(makeRow(
        {m_fields->number(tr("Clip Length"), NumberSpec::seconds(0.01),
                          clip.as<double>(edit::clipDuration, edit::setClipDuration)),
         m_fields->number(tr("Frame Rate"), {0.25, tr(" fps"), 0.1, 1000, 2}, clip.as<double>(rate, edit::setClipRate)),
         makeLabel(tr("  Passes ")), repeat},
        4));
    QLabel *timingLabel = makeLabel(tr("Length"));
    for (QWidget *part : std::initializer_list<QWidget *>{timing, timingLabel})
        m_fields->keepFresh(part, [](const Project &project, const Selection &) { return !project.clips.empty(); });

    auto *box = new QWidget;
    QGridLayout *rows = makeRows(box);
    rows->setColumnMinimumWidth(0, 47);
    rows->addWidget(makeLabel(tr("Clip")), 0, 0);
    rows->addLayout(makeRow({m_clipName, chooser, direction, makeButton(m_workspace.commands[Command::NewClip])}, 4), 0,
                    1);
    rows->addWidget(timingLabel, 1, 0);
    rows->addWidget(timing, 1, 1);
    m_fields->keepFresh(box, [](const Project &project, const Selection &) { return !project.sheets.empty(); });
    return box;
}

void SheetPanel::handleCommands()
{
    using enum Command;
    const Commands &commands = m_workspace.commands;
    Document &document = m_workspace.document;
    commands.handle(NewClip, this, [this] { newClip(); });
    commands.handle(DetectGrid, this, [this, &document] {
        document.apply(tr("Detect Grid"), [&](Project &project, Selection &selection) {
            gridBinding(m_workspace).set(project, selection, detectGrid(imageOf(document, project, selection)));
        });
    });
    commands.handle(DeleteClip, this, [&document] {
        document.apply(tr("Delete Clip"),
                       [](Project &project, const Selection &selection) { edit::removeClip(project, selection.clip); });
    });
    commands.handle(RemoveSheet, this, [&document] {
        document.apply(tr("Remove Sheet"), [](Project &project, const Selection &selection) {
            edit::removeSheet(project, selection.sheet);
        });
    });
    connect(&document, &Document::changed, this, [&] {
        commands[NewClip]->setEnabled(document.sheet() && !document.sheet()->frames.empty());
        commands[DetectGrid]->setEnabled(!imageOf(document, document.project(), document.selection()).isNull());
        commands[RemoveSheet]->setEnabled(document.sheet() != nullptr);
        commands[DeleteClip]->setEnabled(document.clip() != nullptr);
    });
}

void SheetPanel::newClip()
{
    const bool made = m_workspace.document.apply(tr("New Clip"), [](Project &project, Selection &selection) {
        const std::vector<FrameId> frames =
            selection.frames.empty() ? edit::frameIds(edit::partOf(project.sheets, selection.sheet)) : selection.frames;
        const ClipId clip = edit::addClip(project, "clip", frames);
        selection.pickAnimation(project,
                                edit::addClipAnimation(project, clip, wearerOf(project, selection, frames.front())));
    });
    if (made) {
        m_workspace.transport.setPlaying(true);
        m_clipName->setFocus();
        m_clipName->selectAll();
    }
}

bool SheetPanel::editClipEntry(Command command)
{
    if (!m_workspace.document.selection().clipEntry)
        return false;
    const bool deletes = command == Command::Delete;
    m_workspace.document.apply(deletes ? tr("Remove Frame from Clip") : tr("Repeat Frame in Clip"),
                               [deletes](Project &project, Selection &selection) {
                                   std::vector<ClipFrame> &frames =
                                       edit::partOf(project.clips, selection.clip).frames.edit();
                                   const auto entry =
                                       frames.begin() + static_cast<std::ptrdiff_t>(selection.clipEntry.value_or(0));
                                   if (deletes)
                                       frames.erase(entry);
                                   else
                                       frames.insert(entry, ClipFrame(*entry));
                               });
    return true;
}

bool SheetPanel::perform(Command command)
{
    Document &document = m_workspace.document;
    switch (command) {
    case Command::FitAll: m_canvas->fitAll(); return true;
    case Command::FitSelection: m_canvas->fitSelection(); return true;
    case Command::Delete:
    case Command::Duplicate: return editClipEntry(command);
    case Command::Rename:
        m_clipName->setFocus();
        m_clipName->selectAll();
        return true;
    case Command::SelectAll:
        if (const Sheet *sheet = document.sheet())
            document.select([sheet](Selection &selection) { selection.frames = edit::frameIds(*sheet); });
        return true;
    default: return false;
    }
}

} // namespace fliptween
