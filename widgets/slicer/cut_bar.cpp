#include "widgets/slicer/cut_bar.h"

#include "authoring/edit/sprites/frames.h"
#include "authoring/edit/sprites/sheets.h"
#include "authoring/files/text.h"
#include "authoring/slice/cut.h"
#include "authoring/slice/grid.h"
#include "runtime/model/limits.h"
#include "widgets/common/controls.h"
#include "widgets/common/fields.h"
#include "widgets/common/theme.h"
#include "widgets/slicer/sheet_edits.h"
#include "widgets/workspace/workspace.h"

#include <QGridLayout>

namespace fliptween {
namespace {

Binding<CutMethod> methodBinding(Workspace &workspace)
{
    const Binding<Cut> cut{[&workspace](const Project &project, const Selection &selection) {
                               const Sheet *sheet = findById(project.sheets, selection.sheet);
                               return canBeCut(workspace) && !sheet->slice.empty()
                                          ? std::optional(selectedCut(project, selection))
                                          : std::nullopt;
                           },
                           [&workspace](Project &project, Selection &selection, const Cut &value) {
                               setCut(workspace, project, selection, value);
                           }};
    return cut[&Cut::method];
}

Binding<double> toleranceBinding(Workspace &workspace)
{
    return {[](const Project &project, const Selection &selection) {
                const Sheet *sheet = findById(project.sheets, selection.sheet);
                return sheet && sheet->colorKey ? std::optional<double>(sheet->colorKeyTolerance) : std::nullopt;
            },
            [&workspace](Project &project, Selection &selection, double tolerance) {
                changeColorKey(workspace, project, selection, edit::partOf(project.sheets, selection.sheet).colorKey,
                               static_cast<int>(tolerance));
            }};
}

QSize regionSize(Workspace &workspace)
{
    const Document &document = workspace.document;
    return toQRect(regionOf(selectedCut(document.project(), document.selection()),
                            sheetImage(workspace, document.project(), document.selection()).size()))
        .size();
}

/// One axis only, so that the other keeps its cell size.
Binding<double> countBinding(Workspace &workspace, int PixelPair::*axis)
{
    return holding<Grid>(methodBinding(workspace))
        .as<double>([&workspace, axis](const Grid &grid) { return gridCount(grid, regionSize(workspace)).*axis; },
                    [&workspace, axis](Grid &grid, double count) {
                        const int cells = static_cast<int>(count);
                        grid.cell.*axis = cellForCount(grid, regionSize(workspace), {cells, cells}).*axis;
                    });
}

/// A grid of cells like the frames that are there now.
Grid gridLike(const Sheet &sheet, PixelRect region)
{
    const auto first = std::ranges::find_if(
        sheet.frames, [region](const Frame &frame) { return holds(region, centreOf(frame.rect)); });
    const PixelPair size = first == sheet.frames.end() ? PixelPair{region.width, region.height} : first->fullSize();
    return {{std::min(size.x, region.width), std::min(size.y, region.height)}};
}

std::vector<Option> methodOptions(Workspace &workspace, const Project &shown, const Selection &picked)
{
    if (!canBeCut(workspace))
        return {};
    const std::optional<CutMethod> method = methodBinding(workspace).get(shown, picked);
    const auto cutBy = [&workspace](bool isGrid) {
        return [&workspace, isGrid](Project &project, Selection &selection) {
            Cut cut = selectedCut(project, selection);
            const PixelRect region = regionOf(cut, sheetImage(workspace, project, selection).size());
            cut.method =
                isGrid ? CutMethod(gridLike(edit::partOf(project.sheets, selection.sheet), region)) : Islands{};
            setCut(workspace, project, selection, cut);
        };
    };
    return {{CutBar::tr("Grid"), method && std::holds_alternative<Grid>(*method), cutBy(true)},
            {CutBar::tr("Islands"), method && std::holds_alternative<Islands>(*method), cutBy(false)},
            {CutBar::tr("By hand"), !method, [&workspace](Project &project, Selection &selection) {
                 reportLosses(workspace, selection,
                              edit::freezeCut(project, selection.sheet, sheetImage(workspace, project, selection),
                                              selection.cut));
             }}};
}

QGridLayout *fieldRows(QWidget *owner)
{
    auto *rows = new QGridLayout(owner);
    rows->setContentsMargins({});
    rows->setSpacing(4);
    rows->setColumnMinimumWidth(0, 47);
    return rows;
}

QLabel *fieldLabel(const QString &text, int column)
{
    QLabel *words = makeLabel(text);
    words->setContentsMargins(column > 0 ? 8 : 0, 0, 4, 0);
    return words;
}

} // namespace

CutBar::CutBar(Workspace &workspace) : m_workspace(workspace), m_fields(new Fields(workspace.document, this))
{
    auto *rows = new QVBoxLayout(this);
    rows->setContentsMargins(12, 6, 12, 8);
    rows->setSpacing(6);
    for (QWidget *row : {makeTools(), makeGridFields(), makeIslandFields()})
        rows->addWidget(row);
    handleCommands();
}

QWidget *CutBar::makeTools()
{
    using enum Command;
    const Commands &commands = m_workspace.commands;
    QToolButton *key = makeButton(commands[ClearColorKey], Role::Flat);
    m_fields->keepFresh(key, [this](const Project &, const Selection &) {
        const Sheet *sheet = m_workspace.document.sheet();
        QPixmap swatch(32, 32);
        swatch.fill(toQColor(sheet ? sheet->colorKey.value_or(Color{}) : Color{}));
        QPainter painter(&swatch);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(QPen(theme::canvas, 3));
        painter.drawLine(0, 32, 32, 0);
        painter.end();
        m_workspace.commands[ClearColorKey]->setIcon(swatch);
        return sheet && sheet->colorKey;
    });
    NumberField *tolerance =
        m_fields->number(tr("Colour Key Tolerance"), {0.5, {}, 0, 254, 0}, toleranceBinding(m_workspace));
    tolerance->setToolTip(tr("Colours this near to the key, from 0 to 254, are transparent too"));
    tolerance->setFixedWidth(40);
    QComboBox *method = m_fields->choice(tr("Cut By"), [this](const Project &project, const Selection &selection) {
        return methodOptions(m_workspace, project, selection);
    });
    method->setFixedWidth(92);
    method->setToolTip(tr("A grid of equal cells, islands of pixels of any size, or only what you draw"));
    auto *menu = new QMenu(this);
    menu->setToolTipsVisible(true);
    menu->addActions({commands[DetectGrid], commands[JoinFrames], commands[RevertManualEdits], commands[RemoveSheet]});
    QToolButton *more = makeMenuButton({}, tr("More ways to slice"), menu, Role::Flat);
    more->setIcon(theme::icon("more"));

    auto *tools = new QWidget;
    tools->setLayout(makeRow({makeButton(commands[SelectTool]), makeButton(commands[DrawTool]),
                              makeButton(commands[SplitTool]), makeButton(commands[RegionTool]),
                              makeButton(commands[ColorKeyTool]), key, tolerance, nullptr, method, more},
                             3));
    return tools;
}

QWidget *CutBar::makeGridFields()
{
    auto *owner = new QWidget;
    QGridLayout *rows = fieldRows(owner);
    const Binding<Grid> grid = holding<Grid>(methodBinding(m_workspace));
    const auto addPair = [&](int row, int column, const QString &label, int least, const QStringList &names,
                             auto bindingOf) {
        const NumberSpec spec = NumberSpec::whole(least, limits::pixels);
        rows->addWidget(fieldLabel(label, column), row, column);
        rows->addWidget(m_fields->number(names[0], spec, bindingOf(&PixelPair::x)), row, column + 1);
        rows->addWidget(m_fields->number(names[1], spec, bindingOf(&PixelPair::y)), row, column + 2);
    };
    const auto member = [&](PixelPair Grid::*pair) {
        return [&grid, pair](int PixelPair::*axis) { return grid[pair][axis].cast<double>(); };
    };
    addPair(0, 0, tr("Cell"), 1, {tr("Cell Width"), tr("Cell Height")}, member(&Grid::cell));
    addPair(0, 3, tr("Count"), 1, {tr("Columns"), tr("Rows")},
            [this](int PixelPair::*axis) { return countBinding(m_workspace, axis); });
    addPair(1, 0, tr("Margin"), 0, {tr("Left Margin"), tr("Top Margin")}, member(&Grid::margin));
    addPair(1, 3, tr("Spacing"), 0, {tr("Column Spacing"), tr("Row Spacing")}, member(&Grid::spacing));
    m_fields->keepFresh(owner, [grid](const Project &p, const Selection &s) { return grid.get(p, s).has_value(); });
    return owner;
}

QWidget *CutBar::makeIslandFields()
{
    auto *owner = new QWidget;
    QGridLayout *rows = fieldRows(owner);
    const Binding<Islands> islands = holding<Islands>(methodBinding(m_workspace));
    const auto add = [rows](int row, int column, int span, const QString &label, QWidget *field, const QString &tip) {
        field->setToolTip(tip);
        rows->addWidget(fieldLabel(label, column), row, column);
        rows->addWidget(field, row, column + 1, 1, span);
    };
    add(0, 0, 1, tr("Join"),
        m_fields->number(tr("Join Distance"), NumberSpec::whole(0, limits::islandJoin, tr(" px")),
                         islands[&Islands::join].cast<double>()),
        tr("Pieces with at most this many blank pixels between them are one frame"));
    add(0, 2, 1, tr("Alpha above"),
        m_fields->number(tr("Alpha Threshold"), {0.5, {}, 0, 254, 0}, islands[&Islands::threshold].cast<double>()),
        tr("Fainter pixels, from 0 to 255, count as blank"));
    add(1, 0, 3, tr("Align"),
        m_fields->choice(tr("Alignment"),
                         {tr("Standing on their feet"), tr("By their centres"), tr("Each over the one before")},
                         islands[&Islands::align].cast<int>()),
        tr("How frames of different sizes are kept from jittering"));
    m_fields->keepFresh(owner,
                        [islands](const Project &p, const Selection &s) { return islands.get(p, s).has_value(); });
    return owner;
}

void CutBar::handleCommands()
{
    using enum Command;
    const Commands &commands = m_workspace.commands;
    Document &document = m_workspace.document;
    commands.handle(DetectGrid, this, [this] { cutByDetection(m_workspace); });
    commands.handle(ClearColorKey, this, [this] { setColorKey(m_workspace, {}); });
    commands.handle(JoinFrames, this, [this, &document] {
        document.apply(tr("Join Frames"), [this](Project &project, Selection &selection) {
            reportLosses(m_workspace, selection,
                         edit::joinFrames(project, selection.sheet, selection.frames,
                                          sheetImage(m_workspace, project, selection)));
        });
    });
    commands.handle(RevertManualEdits, this, [this, &document] {
        document.apply(tr("Revert Changes by Hand"), [this](Project &project, Selection &selection) {
            reportLosses(
                m_workspace, selection,
                edit::revertManualEdits(project, selection.sheet, sheetImage(m_workspace, project, selection)));
        });
    });
    connect(&document, &Document::changed, this, [this, &commands, &document] {
        const bool isOwn = canBeCut(m_workspace);
        for (const Command command : {DetectGrid, SelectTool, DrawTool, SplitTool, RegionTool, ColorKeyTool})
            commands[command]->setEnabled(isOwn);
        commands[JoinFrames]->setEnabled(isOwn && document.selection().frames.size() > 1);
        commands[RevertManualEdits]->setEnabled(isOwn && !document.sheet()->slice.empty());
        commands[ClearColorKey]->setEnabled(isOwn && document.sheet()->colorKey);
    });
}

void CutBar::deleteSelected()
{
    const bool isRegion = m_workspace.commands.isOn(Command::RegionTool);
    m_workspace.document.apply(
        isRegion ? tr("Delete Region") : tr("Delete Frames"), [&](Project &project, Selection &selection) {
            if (isRegion ? edit::partOf(project.sheets, selection.sheet).slice.empty() : selection.frames.empty())
                fail(isRegion ? tr("The sheet has no region.") : tr("Select frames on the sheet first."));
            if (isRegion)
                changeCuts(m_workspace, project, selection, [&](std::vector<Cut> &cuts) {
                    cuts.erase(cuts.begin() + static_cast<std::ptrdiff_t>(selection.cut));
                });
            else
                reportLosses(m_workspace, selection, edit::removeFrames(project, selection.sheet, selection.frames));
        });
}

} // namespace fliptween
