#include "authoring/edit/sprites/sheets.h"

#include "authoring/edit/sprites/frame_match.h"
#include "authoring/edit/sprites/frames.h"
#include "authoring/edit/sprites/marks.h"
#include "authoring/files/text.h"
#include "authoring/render/images.h"
#include "authoring/slice/cut.h"
#include "authoring/slice/grid.h"

#include <QDir>

#include <map>

namespace fliptween::edit {
namespace {

std::string placeKey(const Frame &frame)
{
    const auto [x, y, width, height] = frame.rect;
    return std::to_string(x) + ' ' + std::to_string(y) + ' ' + std::to_string(width) + ' ' + std::to_string(height);
}

/// Where the untrimmed frame's top left lies in the image.
Vec2 cornerInImage(const Frame &frame)
{
    return PixelPair{frame.rect.x - frame.offset.x, frame.rect.y - frame.offset.y}.toVec2();
}

/// Those with points or boxes, and those that a key or a clip has picked out.
std::set<FrameId> framesWorkedOn(const Project &project, const Sheet &sheet)
{
    std::set<FrameId> frames;
    for (const Frame &frame : sheet.frames) {
        if (!frame.points.empty() || !frame.boxes.empty())
            frames.insert(frame.id);
    }
    for (const Clip &clip : project.clips) {
        const bool isWhole = std::ranges::equal(clip.frames, sheet.frames, {}, &ClipFrame::frame, &Frame::id);
        for (const ClipFrame &entry : clip.frames) {
            if (!isWhole || !entry.events.empty())
                frames.insert(entry.frame);
        }
    }
    for (const Animation &animation : project.animations) {
        for (const Track &track : animation.tracks)
            addKeyedFrames(frames, project, track);
    }
    return frames;
}

enum class ManualEdits { Keep, Revert };

/// Works out a sheet's frames under new cuts or new pixels.
class Recutter {
public:
    /// `before` has the pixels that the present frames were cut from, if their pivots may move.
    Recutter(const Sheet &sheet, const std::vector<Cut> &cuts, const QImage &image, const QImage *before,
             ManualEdits manualEdits = ManualEdits::Keep)
        : m_sheet(sheet), m_cuts(cuts), m_manualEdits(manualEdits), m_image(image), m_fresh(cutFrames(image, cuts))
    {
        std::ranges::copy_if(sheet.frames, std::back_inserter(m_old), [this](const Frame &f) { return isCut(f); });
        try {
            for (const Frame &frame : before ? cutFrames(*before, sheet.slice) : std::vector<Frame>())
                m_placedPivots[placeKey(frame)] = frame.pivot;
        } catch (const Error &) {
            m_placedPivots.clear(); // Cuts that no longer fit the image placed none.
        }
    }

    /// These stay although no cut gives them, if that is for want of pixels: a layer may be hidden for now.
    void spareIfBlank(std::set<FrameId> frames) { m_inUse = std::move(frames); }
    const std::vector<std::string> &spared() const { return m_spared; }

    std::vector<Frame> frames(bool artChanged)
    {
        FrameMatch match(m_old.size(), m_fresh.size());
        match.pairByKey(keysOf(m_old, placeKey), keysOf(m_fresh, placeKey));
        const auto regridded = [this](const Frame &frame) { return regriddedCut(frame); };
        const FrameMatch::Keys oldCuts = keysOf(m_old, regridded);
        match.pairByKey(oldCuts, keysOf(m_fresh, regridded));
        match.pairByPlace(m_old, m_fresh);
        const FrameMatch placed = match;
        if (artChanged && match.leavesAsManyOldAsNew())
            match.pairInGaps();

        const Frame *neighbour = nullptr;
        for (std::size_t i = 0; i < m_fresh.size(); ++i) {
            if (const auto old = match.oldOf(i)) {
                inherit(m_fresh[i], m_old[*old],
                        placed.oldOf(i) && (!oldCuts[*old] || m_old[*old].rect == m_fresh[i].rect));
                neighbour = &m_fresh[i];
            } else if (neighbour && !neighbour->size && neighbour->fullSize() == m_fresh[i].fullSize()) {
                m_fresh[i].pivot = neighbour->pivot;
            }
        }
        return withManualFrames();
    }

private:
    bool isCut(const Frame &frame) const
    {
        return (!frame.byHand || m_manualEdits == ManualEdits::Revert)
               && (cutAt(m_sheet.slice, centreOf(frame.rect)) || cutAt(m_cuts, centreOf(frame.rect)));
    }

    /// Under a grid of another pitch, places drift apart and only numbers mean anything.
    std::optional<std::string> regriddedCut(const Frame &frame) const
    {
        const auto was = cutAt(m_sheet.slice, centreOf(frame.rect));
        const auto is = cutAt(m_cuts, centreOf(frame.rect));
        const Grid *before = was ? std::get_if<Grid>(&m_sheet.slice[*was].method) : nullptr;
        const Grid *after = is ? std::get_if<Grid>(&m_cuts[*is].method) : nullptr;
        if (!before || !after
            || before->cell.toVec2() + before->spacing.toVec2() == after->cell.toVec2() + after->spacing.toVec2())
            return std::nullopt;
        return std::to_string(*is);
    }

    void inherit(Frame &fresh, Frame old, bool showsSamePixels) const
    {
        const auto placed = m_placedPivots.find(placeKey(old));
        const bool isPlaced = placed != m_placedPivots.end() && placed->second == old.pivot;
        const PixelPair from = old.fullSize();
        const PixelPair to = fresh.fullSize();
        if (showsSamePixels)
            shiftMarks(old, cornerInImage(old) - cornerInImage(fresh));
        else if (fresh.size)
            shiftMarks(old, fresh.pivotOrCentre() - old.pivotOrCentre());
        else if (const Vec2 pivot = old.pivotOrCentre(); from != to)
            shiftMarks(old, (isPlaced ? fresh.pivotOrCentre() : Vec2{pivot.x * to.x / from.x, pivot.y * to.y / from.y})
                                - pivot);
        old.byHand = false;
        old.rect = fresh.rect;
        old.rotated = Rotation::None;
        old.size = fresh.size;
        old.offset = fresh.offset;
        old.pivot = isPlaced ? fresh.pivot : old.pivot;
        fresh = std::move(old);
    }

    /// Each frame that no cut gives stays after the one that it followed, while it is in the image.
    std::vector<Frame> withManualFrames()
    {
        std::map<FrameId, std::vector<Frame>> after;
        for (const Frame &frame : m_fresh)
            after[frame.id] = {};
        FrameId last;
        for (const Frame &frame : m_sheet.frames) {
            const bool isInside = m_image.rect().contains(toQRect(frame.rect));
            if (after.contains(frame.id)) {
                last = frame.id;
            } else if (isInside && !isCut(frame)) {
                after[last].push_back(frame);
            } else if (isInside && m_inUse.contains(frame.id) && feetOf(m_image, {frame.rect}).y == 0) {
                after[last].push_back(frame);
                m_spared.push_back(frame.name);
            }
        }
        std::vector<Frame> all = std::exchange(after[{}], {});
        for (const Frame &frame : m_fresh) {
            all.push_back(frame);
            std::ranges::move(after[frame.id], std::back_inserter(all));
        }
        return all;
    }

    const Sheet &m_sheet;
    const std::vector<Cut> &m_cuts;
    ManualEdits m_manualEdits;
    const QImage &m_image;
    std::set<FrameId> m_inUse;
    std::vector<std::string> m_spared;
    std::vector<Frame> m_fresh;
    std::vector<Frame> m_old;
    std::map<std::string, std::optional<Vec2>> m_placedPivots;
};

} // namespace

Losses cutSheet(Project &project, SheetId id, const QImage &image, std::vector<Cut> cuts)
{
    Sheet &sheet = partOf(project.sheets, id);
    requireOwnFrames(sheet);
    std::vector<Frame> frames = Recutter(sheet, cuts, image, &image).frames(false);
    sheet.slice = std::move(cuts);
    return replaceFrames(project, id, std::move(frames));
}

Losses followImage(Project &project, SheetId id, const QImage &image, const QImage *before)
{
    const Sheet &sheet = partOf(project.sheets, id);
    Recutter recutter(sheet, sheet.slice, image, before);
    recutter.spareIfBlank(framesWorkedOn(project, sheet));
    std::vector<Frame> frames = recutter.frames(before == nullptr);
    Losses losses;
    addLoss(losses, Text::tr("Frames that are blank now, and kept because they are in use: %1."), recutter.spared());
    return replaceFrames(project, id, std::move(frames)) + losses;
}

Losses freezeCut(Project &project, SheetId id, const QImage &image, std::size_t cut)
{
    Sheet &sheet = partOf(project.sheets, id);
    const std::vector<Cut> before = sheet.slice;
    sheet.slice.erase(sheet.slice.begin() + static_cast<std::ptrdiff_t>(cut));
    // With no cut left they need no flag, and a later cut may replace them.
    if (sheet.slice.empty())
        return {};
    for (Frame &frame : sheet.frames.edit())
        frame.byHand = frame.byHand || cutAt(before, centreOf(frame.rect)) == cut;
    for (const Frame &bared : cutFrames(image, sheet.slice)) {
        if (const PixelPair centre = centreOf(bared.rect); cutAt(before, centre) == cut)
            sheet.slice[cutAt(sheet.slice, centre).value_or(0)].omit.push_back(centre);
    }
    return followImage(project, id, image, &image);
}

Losses revertManualEdits(Project &project, SheetId id, const QImage &image)
{
    Sheet &sheet = partOf(project.sheets, id);
    for (Cut &cut : sheet.slice)
        cut.omit.clear();
    return replaceFrames(project, id, Recutter(sheet, sheet.slice, image, &image, ManualEdits::Revert).frames(false));
}

Losses removeSheet(Project &project, SheetId id)
{
    Losses losses = dropUses(project, partOf(project.sheets, id).frames.items(), {});
    std::erase_if(project.sheets, [id](const Sheet &sheet) { return sheet.id == id; });
    return losses;
}

void relinkFile(Project &project, const QString &from, const QString &to)
{
    const auto relink = [&](std::string &path) {
        const QFileInfo old(qString(path));
        const QFileInfo found(old.filePath() == from ? to : QFileInfo(to).dir().filePath(old.fileName()));
        if (!old.exists() && found.isFile())
            path = found.canonicalFilePath().toStdString();
    };
    for (Sheet &sheet : project.sheets) {
        relink(sheet.image);
        if (sheet.source)
            std::ranges::for_each(sheet.source->files, relink);
    }
}

} // namespace fliptween::edit
