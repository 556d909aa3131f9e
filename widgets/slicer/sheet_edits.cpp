#include "widgets/slicer/sheet_edits.h"

#include "authoring/edit/sprites/sheets.h"
#include "authoring/files/text.h"
#include "authoring/slice/cut.h"
#include "widgets/workspace/workspace.h"

#include <QFileInfo>

namespace fliptween {
namespace {

QImage shownImage(Workspace &workspace)
{
    return sheetImage(workspace, workspace.document.project(), workspace.document.selection());
}

/// Its cell, if another sheet has the same one, as the sheets of a pack do.
std::optional<PixelPair> sharedCell(const Project &project, const Sheet &own)
{
    const auto cellOf = [](const Sheet &sheet) {
        const Grid *grid = sheet.slice.empty() ? nullptr : std::get_if<Grid>(&sheet.slice.front().method);
        return grid ? std::optional(grid->cell) : std::nullopt;
    };
    return std::ranges::count(project.sheets, cellOf(own), cellOf) > 1 ? cellOf(own) : std::nullopt;
}

/// Changes of one kind in a row all start from before the first, so that trying a wrong one loses nothing.
void tryOut(CutTrial::Of kind, Project &project, Selection &selection, const std::function<void()> &change)
{
    if (const auto trial = selection.cutTrial;
        trial && trial->kind == kind && trial->sheet == selection.sheet && trial->after.isIdentical(project)) {
        const std::uint32_t lastId = project.lastId;
        project = trial->before;
        project.lastId = lastId;
        selection.losses.clear();
    }
    const Project before = project;
    change();
    selection.cutTrial = std::make_shared<CutTrial>(CutTrial{kind, selection.sheet, before, project});
}

} // namespace

QImage sheetImage(Workspace &workspace, const Project &project, const Selection &selection)
{
    const Sheet *sheet = findById(project.sheets, selection.sheet);
    return sheet ? workspace.document.images().get(*sheet).exact : QImage();
}

bool canBeCut(Workspace &workspace)
{
    return !shownImage(workspace).isNull() && !workspace.document.sheet()->source;
}

Cut selectedCut(const Project &project, const Selection &selection)
{
    const Sheet *sheet = findById(project.sheets, selection.sheet);
    return sheet && selection.cut < sheet->slice.size() ? sheet->slice[selection.cut] : Cut{};
}

void reportLosses(Workspace &workspace, Selection &selection, const edit::Losses &losses)
{
    if (losses.size() > 1)
        selection.losses = losses;
    else if (!losses.isEmpty())
        Q_EMIT workspace.notice(losses.front());
}

void changeCuts(Workspace &workspace, Project &project, Selection &selection,
                const std::function<void(std::vector<Cut> &)> &change)
{
    std::vector<Cut> cuts = edit::partOf(project.sheets, selection.sheet).slice;
    change(cuts);
    tryOut(CutTrial::Of::Cuts, project, selection, [&] {
        reportLosses(
            workspace, selection,
            edit::cutSheet(project, selection.sheet, sheetImage(workspace, project, selection), std::move(cuts)));
    });
}

void setCut(Workspace &workspace, Project &project, Selection &selection, const Cut &cut)
{
    changeCuts(workspace, project, selection, [&](std::vector<Cut> &cuts) {
        cuts.resize(std::max(cuts.size(), selection.cut + 1));
        cuts[selection.cut] = cut;
    });
}

void changeColorKey(Workspace &workspace, Project &project, Selection &selection, std::optional<Color> key,
                    int tolerance)
{
    tryOut(CutTrial::Of::ColorKeys, project, selection, [&] {
        const QImage before = sheetImage(workspace, project, selection);
        Sheet &sheet = edit::partOf(project.sheets, selection.sheet);
        sheet.colorKey = key;
        sheet.colorKeyTolerance = key ? tolerance : 0;
        const QImage after = sheetImage(workspace, project, selection);
        reportLosses(workspace, selection, edit::followImage(project, selection.sheet, after, &before));
    });
    workspace.document.images().keepOnly(project); // Or scrubbing the tolerance would keep an image for each value.
}

void setColorKey(Workspace &workspace, std::optional<Color> key)
{
    Document &document = workspace.document;
    const bool wasWhole = document.sheet()->frames.size() == 1;
    const auto change = [&](Project &project, Selection &selection) {
        changeColorKey(workspace, project, selection, key, document.sheet()->colorKeyTolerance);
    };
    // Only now can its sprites be told apart.
    if (document.apply(Text::tr("Change Colour Key"), change) && wasWhole && key)
        cutByDetection(workspace);
}

void startDetection(Workspace &workspace, std::optional<PixelRect> region,
                    const std::function<void(const Detection &)> &done)
{
    const Sheet &sheet = *workspace.document.sheet();
    const QImage image = shownImage(workspace);
    const PixelRect area = regionOf({.region = region}, image.size());
    const DetectionHints hints{QFileInfo(qString(sheet.image)).fileName(),
                               sharedCell(workspace.document.project(), sheet)};
    const auto work = [=, &workspace, id = sheet.id](const Progress &progress) -> Jobs::Finish {
        return [=, &workspace, found = area.width > 0 ? detectCuts(image, area, hints, progress) : Detection{}] {
            if (workspace.document.selection().sheet == id && shownImage(workspace).cacheKey() == image.cacheKey())
                done(found);
        };
    };
    workspace.jobs.start({Text::tr("Looking for frames in %1").arg(hints.fileName), work,
                          [&workspace](const QString &cause) { Q_EMIT workspace.document.refused(cause); }});
}

void cutByDetection(Workspace &workspace, std::optional<PixelRect> newRegion)
{
    Document &document = workspace.document;
    const Cut old = newRegion ? Cut{.region = newRegion} : selectedCut(document.project(), document.selection());
    startDetection(workspace, old.region, [=, &workspace, &document](const Detection &found) {
        document.apply(newRegion ? Text::tr("Add Region") : Text::tr("Detect Frames"), [&](Project &project,
                                                                                           Selection &selection) {
            if (found.guesses.empty())
                fail(Text::tr("Nothing is drawn there."));
            if (newRegion)
                selection.cut = edit::partOf(project.sheets, selection.sheet).slice.size();
            setCut(workspace, project, selection, {found.guesses.front().method, old.region, old.omit, old.extras});
        });
    });
}

} // namespace fliptween
