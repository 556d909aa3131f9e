#include "authoring/actions/cutting.h"

#include "authoring/actions/losses.h"
#include "authoring/edit/names.h"
#include "authoring/edit/sprites/frames.h"
#include "authoring/edit/sprites/sheets.h"
#include "authoring/files/made_image.h"
#include "authoring/files/text.h"
#include "authoring/slice/cut.h"

#include <QFileInfo>

namespace fliptween {
namespace {

/// Runs on another thread, and returns what the edit could not keep.
using SheetWork = std::function<edit::Losses(Draft &, const Progress &)>;

QImage imageIn(const Draft &draft, SheetId sheet)
{
    return draft.images.get(edit::partOf(draft.project.sheets, sheet)).exact;
}

/// `amends` clears the report of the edits that this one replaces.
SlowEdit::Work reporting(Document &document, SheetWork work, bool amends = false)
{
    return [&document, amends, work = std::move(work)](Draft &draft, const Progress &progress) -> SlowEdit::Outcome {
        return {[&document, amends, losses = work(draft, progress)](Selection &selection) {
            if (amends)
                selection.losses.clear();
            reportLosses(document, selection, losses);
        }};
    };
}

void applySlowly(Document &document, const QString &label, const SheetWork &work)
{
    document.slowEdits().apply({label, {}, [&document, work] { return reporting(document, work); }});
}

/// Gives a draft's sheet the settings of `wanted`, and the frames that go with them.
using SettingsWork = std::function<edit::Losses(Draft &, const Sheet &wanted, const Progress &)>;

/// `change` gives the target's sheet the settings that are wanted, in a copy of the project. `apply` then
/// brings a draft, which lacks the earlier edits of the series, to those settings.
SlowEdit changeSettings(Document &document, const QString &label, Series::Kind kind, const Selection &target,
                        const Document::Edit &change, const SettingsWork &apply)
{
    const Series series{kind, target.sheet.number};
    const auto prepare = [=, &document] {
        Project project = document.committed();
        Selection selection = target;
        change(project, selection);
        return reporting(
            document,
            [apply, wanted = edit::partOf(project.sheets, target.sheet)](Draft &draft, const Progress &progress) {
                return apply(draft, wanted, progress);
            },
            document.history().continues(series));
    };
    return {label, series, prepare};
}

edit::Losses applyCuts(Draft &draft, const Sheet &wanted, const Progress & /*progress*/)
{
    return edit::cutSheet(draft.project, wanted.id, imageIn(draft, wanted.id), wanted.slice);
}

edit::Losses applyKey(Draft &draft, const Sheet &wanted, const Progress & /*progress*/)
{
    const QImage before = imageIn(draft, wanted.id);
    Sheet &sheet = edit::partOf(draft.project.sheets, wanted.id);
    sheet.colorKey = wanted.colorKey;
    sheet.colorKeyTolerance = wanted.colorKey ? wanted.colorKeyTolerance : 0;
    return edit::followImage(draft.project, wanted.id, imageIn(draft, wanted.id), &before);
}

/// The same edit, after which `then` runs.
SlowEdit thenRun(SlowEdit edit, std::function<void()> then)
{
    edit.prepare = [prepare = edit.prepare, then = std::move(then)]() -> SlowEdit::Work {
        return [work = prepare(), then](Draft &draft, const Progress &progress) {
            SlowEdit::Outcome outcome = work(draft, progress);
            outcome.applied = then;
            return outcome;
        };
    };
    return edit;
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

DetectionHints hintsFor(const Project &project, const Sheet &sheet)
{
    return {QFileInfo(qString(sheet.source ? sheet.source->files.front() : sheet.image)).fileName(),
            sharedCell(project, sheet)};
}

Detection detectIn(const QImage &image, std::optional<PixelRect> region, const DetectionHints &hints,
                   const Progress &progress)
{
    const PixelRect area = regionOf({.region = region}, image.size());
    return area.width > 0 ? detectCuts(image, area, hints, progress) : Detection{};
}

/// A queued edit finds its cut by its region, as the edits before it may add or remove others.
std::size_t indexOfCut(const std::vector<Cut> &cuts, std::optional<PixelRect> region)
{
    const auto cut = std::ranges::find(cuts.rbegin(), cuts.rend(), region, &Cut::region);
    if (cut == cuts.rend())
        fail(Text::tr("That region is no longer on the sheet."));
    return static_cast<std::size_t>(cuts.rend() - cut) - 1;
}

std::optional<PixelRect> selectedRegion(const Document &document)
{
    return selectedCut(document.project(), document.selection()).region;
}

/// Gives the best guess to the sheet's cut of that region, or to a new one.
void detectAndCut(Document &document, const Selection &target, std::optional<PixelRect> region, bool isNew)
{
    const auto addRegion = [=](Project &project, Selection &) {
        if (std::vector<Cut> &cuts = edit::partOf(project.sheets, target.sheet).slice;
            isNew || (cuts.empty() && !region))
            cuts.push_back({{}, region});
    };
    const auto detect = [region](Draft &draft, Sheet wanted, const Progress &progress) {
        Cut &cut = wanted.slice[indexOfCut(wanted.slice, region)];
        const DetectionHints hints = hintsFor(draft.project, edit::partOf(draft.project.sheets, wanted.id));
        const Detection found = detectIn(imageIn(draft, wanted.id), region, hints, progress);
        if (found.guesses.empty())
            fail(Text::tr("Nothing is drawn there."));
        cut.method = found.guesses.front().method;
        return applyCuts(draft, wanted, progress);
    };
    const auto selectLastCut = [&document, id = target.sheet] {
        if (document.selection().sheet == id)
            document.select([&](Selection &selection) { selection.cut = document.sheet()->slice.size() - 1; });
    };
    const SlowEdit cutting = changeSettings(document, isNew ? Text::tr("Add Region") : Text::tr("Detect Frames"),
                                            Series::Kind::Cut, target, addRegion, detect);
    document.slowEdits().apply(isNew ? thenRun(cutting, selectLastCut) : cutting);
}

} // namespace

QImage sheetImage(const Document &document, const Project &project, const Selection &selection)
{
    const Sheet *sheet = findById(project.sheets, selection.sheet);
    return sheet ? document.images().get(*sheet).exact : QImage();
}

bool canBeCut(const Document &document)
{
    return !sheetImage(document, document.project(), document.selection()).isNull() && document.sheet()->hasOwnFrames();
}

Cut selectedCut(const Project &project, const Selection &selection)
{
    const Sheet *sheet = findById(project.sheets, selection.sheet);
    return sheet && selection.cut < sheet->slice.size() ? sheet->slice[selection.cut] : Cut{};
}

void setSelectedCut(Project &project, const Selection &selection, const Cut &cut)
{
    std::vector<Cut> &cuts = edit::partOf(project.sheets, selection.sheet).slice;
    if (selection.cut < cuts.size())
        cuts[selection.cut] = cut;
    else
        cuts.push_back(cut);
}

SlowEdit recut(Document &document, const QString &label, const Document::Edit &changeCuts)
{
    return changeSettings(document, label, Series::Kind::Cut, document.selection(), changeCuts, applyCuts);
}

SlowEdit rekey(Document &document, const QString &label, const Document::Edit &changeKey)
{
    return changeSettings(document, label, Series::Kind::ColorKey, document.selection(), changeKey, applyKey);
}

void setCutMethod(Document &document, const CutMethod &method)
{
    document.slowEdits().apply(recut(document, Text::tr("Cut Sheet"), [method](Project &project, Selection &selection) {
        Cut cut = selectedCut(project, selection);
        cut.method = method;
        setSelectedCut(project, selection, cut);
    }));
}

Grid gridLikeFrames(const Document &document)
{
    const Sheet &sheet = *document.sheet();
    const PixelRect region =
        regionOf(selectedCut(document.project(), document.selection()), document.images().get(sheet).exact.size());
    const auto first = std::ranges::find_if(
        sheet.frames, [region](const Frame &frame) { return holds(region, centreOf(frame.rect)); });
    const PixelPair size = first == sheet.frames.end() ? PixelPair{region.width, region.height} : first->fullSize();
    return {{std::min(size.x, region.width), std::min(size.y, region.height)}};
}

void removeSelectedCut(Document &document)
{
    const auto remove = [region = selectedRegion(document)](Project &project, Selection &selection) {
        std::vector<Cut> &cuts = edit::partOf(project.sheets, selection.sheet).slice;
        cuts.erase(cuts.begin() + static_cast<std::ptrdiff_t>(indexOfCut(cuts, region)));
    };
    document.slowEdits().apply(recut(document, Text::tr("Delete Region"), remove));
}

void freezeSelectedCut(Document &document)
{
    applySlowly(document, Text::tr("Cut by Hand"),
                [id = document.selection().sheet, region = selectedRegion(document)](Draft &draft, const Progress &) {
                    const std::size_t cut = indexOfCut(edit::partOf(draft.project.sheets, id).slice, region);
                    return edit::freezeCut(draft.project, id, imageIn(draft, id), cut);
                });
}

void revertManualEdits(Document &document)
{
    applySlowly(document, Text::tr("Revert Changes by Hand"),
                [id = document.selection().sheet](Draft &draft, const Progress &) {
                    return edit::revertManualEdits(draft.project, id, imageIn(draft, id));
                });
}

void joinSelectedFrames(Document &document)
{
    document.apply(Text::tr("Join Frames"), [&](Project &project, Selection &selection) {
        reportLosses(
            document, selection,
            edit::joinFrames(project, selection.sheet, selection.frames, sheetImage(document, project, selection)));
    });
}

void removeSelectedFrames(Document &document)
{
    document.apply(Text::tr("Delete Frames"), [&](Project &project, Selection &selection) {
        if (selection.frames.empty())
            fail(Text::tr("Select frames on the sheet first."));
        reportLosses(document, selection, edit::removeFrames(project, selection.sheet, selection.frames));
    });
}

bool nudgeSelectedFrames(Document &document, QPoint pixels)
{
    return document.apply(Text::tr("Move Frames"), [&](Project &project, const Selection &selection) {
        edit::moveFrames(edit::partOf(project.sheets, selection.sheet), selection.frames,
                         sheetImage(document, project, selection), pixels);
    });
}

void removeSelectedSheet(Document &document)
{
    document.apply(Text::tr("Remove Sheet"), [](Project &project, Selection &selection) {
        // The first loss lists the sheet's own frames, which need no report.
        selection.losses = edit::removeSheet(project, selection.sheet).mid(1);
    });
}

void setColorKey(Document &document, std::optional<Color> key)
{
    const SlowEdit keying =
        rekey(document, Text::tr("Change Colour Key"), [key](Project &project, Selection &selection) {
            edit::partOf(project.sheets, selection.sheet).colorKey = key;
        });
    // Sprites on an opaque background can be told apart only once it is transparent.
    const auto detect = [&document, target = document.selection(), region = selectedRegion(document)] {
        detectAndCut(document, target, region, false);
    };
    document.slowEdits().apply(key && document.sheet()->frames.size() == 1 ? thenRun(keying, detect) : keying);
}

bool canBecomeCuttable(const Document &document)
{
    const Sheet *sheet = document.sheet();
    return sheet && sheet->source && sheet->frames.size() == 1
           && (sheet->source->kind == SourceKind::Gif || sheet->source->kind == SourceKind::Aseprite);
}

void makeCuttable(Document &document)
{
    const auto work = [id = document.selection().sheet](Draft &draft, const Progress &) {
        Sheet &sheet = edit::partOf(draft.project.sheets, id);
        if (sheet.hasOwnFrames() || sheet.frames.size() != 1)
            return edit::Losses();
        Frame &frame = sheet.frames.edit().front();
        const QImage whole = frameImage(imageIn(draft, id), frame);
        sheet.source = Source{SourceKind::Picture, sheet.source->files, {}, sheet.source->extras};
        sheet.madeImage = encodeMadeImage(whole);
        draft.images.put(sheet, whole);
        frame.rect = toPixelRect(whole.rect());
        frame.size.reset();
        frame.offset = {};
        frame.origin.reset();
        // As the one cell of a grid it has the pivot that a cut gives, so later cuts will place their own.
        sheet.slice = {{Grid{{whole.width(), whole.height()}}}};
        for (const Frame &cell : cutFrames(whole, sheet.slice))
            frame.pivot = cell.pivot;
        for (Clip &clip : draft.project.clips) {
            if (clip.frames.front().frame == frame.id)
                clip.origin.reset();
        }
        return edit::Losses();
    };
    const SlowEdit making{Text::tr("Cut as a Sheet"), {}, [&document, work] { return reporting(document, work); }};
    document.slowEdits().apply(
        thenRun(making, [&document, target = document.selection()] { detectAndCut(document, target, {}, false); }));
}

void startDetection(Document &document, std::optional<PixelRect> region,
                    const std::function<void(const Detection &)> &done)
{
    const Sheet &sheet = edit::partOf(document.project().sheets, document.selection().sheet);
    const QImage image = document.images().get(sheet).exact;
    const DetectionHints hints = hintsFor(document.project(), sheet);
    const auto work = [=, &document, id = sheet.id](const Progress &progress) -> Jobs::Finish {
        return [=, &document, found = detectIn(image, region, hints, progress)] {
            const Sheet *now = findById(document.project().sheets, id);
            if (now && document.images().get(*now).exact.cacheKey() == image.cacheKey())
                done(found);
        };
    };
    document.jobs().start({Text::tr("Looking for frames in %1").arg(hints.fileName), work,
                           [&document](const QString &cause) { Q_EMIT document.refused(cause); }});
}

void cutByDetection(Document &document, std::optional<PixelRect> newRegion)
{
    detectAndCut(document, document.selection(), newRegion ? newRegion : selectedRegion(document),
                 newRegion.has_value());
}

} // namespace fliptween
