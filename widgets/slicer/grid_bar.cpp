#include "widgets/slicer/grid_bar.h"

#include "authoring/edit/sheets.h"
#include "authoring/files/text.h"
#include "authoring/slice/cut.h"
#include "authoring/slice/detect.h"
#include "authoring/slice/grid.h"
#include "runtime/model/limits.h"
#include "widgets/common/controls.h"
#include "widgets/common/fields.h"
#include "widgets/document/workspace.h"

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
                if (const Grid *grid = sheet.slice.empty() ? nullptr : std::get_if<Grid>(&sheet.slice.front().method))
                    return *grid;
                return (Grid{sheet.frames.empty() ? PixelPair{image.width(), image.height()}
                                                  : sheet.frames.front().fullSize()});
            },
            [&workspace](Project &project, Selection &selection, const Grid &grid) {
                Q_EMIT workspace.notice(
                    edit::cutSheet(project, selection.sheet, imageOf(workspace.document, project, selection), {{grid}})
                        .join(' '));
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

} // namespace

GridBar::GridBar(Workspace &workspace)
{
    auto *fields = new Fields(workspace.document, this);
    auto *rows = new QGridLayout(this);
    rows->setContentsMargins(12, 6, 12, 6);
    rows->setSpacing(4);
    const Binding<Grid> grid = gridBinding(workspace);
    const auto addPair = [&](int row, int column, const QString &label, int least, const QStringList &names,
                             auto bindingOf) {
        QLabel *words = makeLabel(label);
        words->setContentsMargins(column > 0 ? 8 : 0, 0, 4, 0);
        rows->addWidget(words, row, column);
        rows->addWidget(fields->number(names[0], NumberSpec::whole(least, limits::pixels), bindingOf(&PixelPair::x)),
                        row, column + 1);
        rows->addWidget(fields->number(names[1], NumberSpec::whole(least, limits::pixels), bindingOf(&PixelPair::y)),
                        row, column + 2);
    };
    const auto member = [&](PixelPair Grid::*pair) {
        return [&grid, pair](int PixelPair::*axis) { return grid[pair][axis].cast<double>(); };
    };
    addPair(0, 0, tr("Cell"), 1, {tr("Cell Width"), tr("Cell Height")}, member(&Grid::cell));
    addPair(0, 3, tr("Count"), 1, {tr("Columns"), tr("Rows")},
            [&workspace](int PixelPair::*axis) { return countBinding(workspace, axis); });
    addPair(1, 0, tr("Margin"), 0, {tr("Left Margin"), tr("Top Margin")}, member(&Grid::margin));
    addPair(1, 3, tr("Spacing"), 0, {tr("Column Spacing"), tr("Row Spacing")}, member(&Grid::spacing));

    Document &document = workspace.document;
    workspace.commands.handle(Command::DetectGrid, this, [&document] {
        document.apply(tr("Detect Grid"), [&](Project &project, Selection &selection) {
            const QImage image = imageOf(document, project, selection);
            if (const auto guesses = detectCuts(image, regionOf({}, image.size())).guesses; !guesses.empty())
                edit::cutSheet(project, selection.sheet, image, {{guesses.front().method}});
        });
    });
    connect(&document, &Document::changed, this, [this, &workspace, &document] {
        setEnabled(!imageOf(document, document.project(), document.selection()).isNull());
        workspace.commands[Command::DetectGrid]->setEnabled(isEnabled());
    });
}

} // namespace fliptween
