#include "widgets/slicer/cut_bar.h"

#include "authoring/actions/cutting.h"
#include "authoring/edit/names.h"
#include "authoring/files/text.h"
#include "authoring/slice/cut.h"
#include "authoring/slice/grid.h"
#include "runtime/model/limits.h"
#include "widgets/common/controls.h"
#include "widgets/common/fields.h"
#include "widgets/common/theme.h"
#include "widgets/workspace/workspace.h"

#include <QGridLayout>
#include <QPainter>

namespace fliptween {
namespace {

Binding<CutMethod> methodBinding(const Document &document)
{
    const Binding<Cut> cut{[&document](const Project &project, const Selection &selection) {
                               const Sheet *sheet = findById(project.sheets, selection.sheet);
                               return !sheetImage(document, project, selection).isNull() && sheet->hasOwnFrames()
                                              && !sheet->slice.empty()
                                          ? std::optional(selectedCut(project, selection))
                                          : std::nullopt;
                           },
                           setSelectedCut};
    return cut[&Cut::method];
}

Binding<double> toleranceBinding()
{
    return {[](const Project &project, const Selection &selection) {
                const Sheet *sheet = findById(project.sheets, selection.sheet);
                return sheet && sheet->colorKey ? std::optional<double>(sheet->colorKeyTolerance) : std::nullopt;
            },
            [](Project &project, Selection &selection, double tolerance) {
                edit::partOf(project.sheets, selection.sheet).colorKeyTolerance = static_cast<int>(tolerance);
            }};
}

QSize regionSize(const Document &document, const Project &project, const Selection &selection)
{
    return toQRect(regionOf(selectedCut(project, selection), sheetImage(document, project, selection).size())).size();
}

/// One axis only, so that the other keeps its cell size.
Binding<double> countBinding(const Document &document, int PixelPair::*axis)
{
    const Binding<Grid> grid = holding<Grid>(methodBinding(document));
    return {[=, &document](const Project &project, const Selection &selection) -> std::optional<double> {
                const std::optional<Grid> now = grid.get(project, selection);
                return now ? std::optional(gridCount(*now, regionSize(document, project, selection)).*axis)
                           : std::nullopt;
            },
            [=, &document](Project &project, Selection &selection, double count) {
                PixelPair cells;
                cells.*axis = static_cast<int>(count);
                if (const std::optional<Grid> now = grid.get(project, selection))
                    grid.set(project, selection, gridWithCount(*now, regionSize(document, project, selection), cells));
            }};
}

/// For fields that change only a sheet's settings. `slowEdit` is `recut` or `rekey`, which has its frames follow.
Fields *slowFields(Document &document, QWidget *owner,
                   SlowEdit (*slowEdit)(Document &, const QString &, const Document::Edit &))
{
    const auto apply = [&document, slowEdit](const QString &label, const Document::Edit &edit) {
        document.slowEdits().apply(slowEdit(document, label, edit));
        return true;
    };
    const auto preview = [&document, slowEdit](const Document::Edit &edit) {
        document.slowEdits().preview(slowEdit(document, CutBar::tr("Cutting the sheet"), edit));
    };
    return new Fields(document, owner, {apply, preview});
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

CutBar::CutBar(Workspace &workspace) : m_workspace(workspace), m_fields(slowFields(workspace.document, this, recut))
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
    NumberField *tolerance = slowFields(m_workspace.document, this, rekey)
                                 ->number(tr("Colour Key Tolerance"), {0.5, {}, 0, 254, 0}, toleranceBinding());
    tolerance->setToolTip(tr("Colours this near to the key, from 0 to 254, are transparent too"));
    tolerance->setFixedWidth(40);

    auto *menu = new QMenu(this);
    menu->setToolTipsVisible(true);
    menu->addActions({commands[DetectGrid], commands[JoinFrames], commands[RevertManualEdits], commands[RemoveSheet]});
    QToolButton *more = makeMenuButton({}, tr("More ways to slice"), menu, Role::Flat);
    more->setIcon(theme::icon("more"));

    auto *tools = new QWidget;
    tools->setLayout(makeRow({makeButton(commands[SelectTool]), makeButton(commands[DrawTool]),
                              makeButton(commands[SplitTool]), makeButton(commands[RegionTool]),
                              makeButton(commands[ColorKeyTool]), key, tolerance, nullptr, makeMethodChooser(), more},
                             3));
    return tools;
}

QComboBox *CutBar::makeMethodChooser()
{
    enum Item { ByGrid, ByIslands, ByHand };
    Document &document = m_workspace.document;
    const auto current = [&document] {
        const std::optional<CutMethod> method = methodBinding(document).get(document.project(), document.selection());
        return !method ? ByHand : std::holds_alternative<Grid>(*method) ? ByGrid : ByIslands;
    };
    QComboBox *combo = makeCombo(tr("Cut By"));
    combo->setFixedWidth(92);
    combo->setToolTip(tr("A grid of equal cells, islands of pixels of any size, or only what you draw"));
    m_fields->keepFresh(combo, [combo, current, &document](const Project &, const Selection &) {
        setItems(combo, {tr("Grid"), tr("Islands"), tr("By hand")}, current());
        return canBeCut(document);
    });
    connect(combo, &QComboBox::activated, this, [current, &document](int item) {
        if (item == current())
            return;
        if (item == ByHand)
            freezeSelectedCut(document);
        else
            setCutMethod(document, item == ByGrid ? CutMethod(gridLikeFrames(document)) : Islands{});
    });
    return combo;
}

QWidget *CutBar::makeGridFields()
{
    auto *owner = new QWidget;
    QGridLayout *rows = fieldRows(owner);
    const Binding<Grid> grid = holding<Grid>(methodBinding(m_workspace.document));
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
            [this](int PixelPair::*axis) { return countBinding(m_workspace.document, axis); });
    addPair(1, 0, tr("Margin"), 0, {tr("Left Margin"), tr("Top Margin")}, member(&Grid::margin));
    addPair(1, 3, tr("Spacing"), 0, {tr("Column Spacing"), tr("Row Spacing")}, member(&Grid::spacing));
    m_fields->keepFresh(owner, [grid](const Project &p, const Selection &s) { return grid.get(p, s).has_value(); });
    return owner;
}

QWidget *CutBar::makeIslandFields()
{
    auto *owner = new QWidget;
    QGridLayout *rows = fieldRows(owner);
    const Binding<Islands> islands = holding<Islands>(methodBinding(m_workspace.document));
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
    const Choices<Alignment> alignments{{Alignment::Feet, tr("Standing on their feet")},
                                        {Alignment::Centre, tr("By their centres")},
                                        {Alignment::Overlap, tr("Each over the one before")}};
    add(1, 0, 3, tr("Align"), m_fields->choice(tr("Alignment"), optionsOf(alignments, islands[&Islands::align])),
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
    commands.handle(DetectGrid, this, [this] { cutByDetection(m_workspace.document); });
    commands.handle(ClearColorKey, this, [this] { setColorKey(m_workspace.document, {}); });
    commands.handle(JoinFrames, this, [&document] { joinSelectedFrames(document); });
    commands.handle(RevertManualEdits, this, [&document] { revertManualEdits(document); });
    connect(&document, &Document::changed, this, [this, &commands, &document] {
        const bool isOwn = canBeCut(m_workspace.document);
        for (const Command command : {DetectGrid, SelectTool, DrawTool, SplitTool, RegionTool, ColorKeyTool})
            commands[command]->setEnabled(isOwn);
        commands[JoinFrames]->setEnabled(isOwn && document.selection().frames.size() > 1);
        commands[RevertManualEdits]->setEnabled(isOwn && !document.sheet()->slice.empty());
        commands[ClearColorKey]->setEnabled(isOwn && document.sheet()->colorKey);
    });
}

void CutBar::deleteSelected()
{
    if (m_workspace.commands.isOn(Command::RegionTool))
        removeSelectedCut(m_workspace.document);
    else
        removeSelectedFrames(m_workspace.document);
}

} // namespace fliptween
