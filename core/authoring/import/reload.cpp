#include "authoring/import/reload.h"

#include "authoring/edit/scene/arrange.h"
#include "authoring/edit/sprites/clips.h"
#include "authoring/edit/sprites/frame_match.h"
#include "authoring/edit/sprites/marks.h"
#include "authoring/edit/sprites/skins.h"
#include "authoring/files/text.h"
#include "authoring/import/formats/read_art.h"
#include "authoring/import/gather.h"
#include "authoring/import/reload_clips.h"
#include "authoring/import/reload_parts.h"
#include "authoring/import/skin_art.h"

#include <QFileInfo>

namespace fliptween {
namespace {

using edit::FrameMatch;

/// Frames of several sheets in one list, each with a key for its trimmed pixels if it can be read.
struct FrameList {
    std::vector<Frame> frames;
    FrameMatch::Keys pixels;

    void add(const Sheet &sheet, const QImage &image)
    {
        for (const Frame &frame : sheet.frames) {
            frames.push_back(frame);
            const QImage piece = image.copy(toQRect(frame.rect));
            const std::size_t hash = qHashBits(piece.constBits(), static_cast<std::size_t>(piece.sizeInBytes()),
                                               static_cast<std::size_t>(piece.width()));
            pixels.push_back(image.isNull() ? std::nullopt : std::optional(std::to_string(hash)));
        }
    }

    FrameMatch::Keys numberedPixels() const
    {
        FrameMatch::Keys keys = pixels;
        for (std::size_t i = 0; i < keys.size(); ++i)
            keys[i] = keys[i] ? std::optional(*keys[i] + ' ' + std::to_string(i)) : std::nullopt;
        return keys;
    }
};

FrameMatch matchFrames(SourceKind kind, const FrameList &old, const FrameList &fresh)
{
    FrameMatch match(old.frames.size(), fresh.frames.size());
    if (importerOf(kind).namesFrames) {
        match.pairByKey(edit::keysOf(old.frames, nameInSource), edit::keysOf(fresh.frames, nameInSource));
        // Those that were only renamed. An atlas's old rectangles may be stale, and then match nothing.
        match.pairByKey(old.pixels, fresh.pixels);
        return match;
    }
    // These frames have only numbers, which change when one is put in or taken out.
    if (match.leavesAsManyOldAsNew())
        match.pairByKey(old.numberedPixels(), fresh.numberedPixels());
    match.pairByKey(old.pixels, fresh.pixels);
    match.pairInGaps();
    if (match.leavesAsManyOldAsNew())
        match.pairByKey(FrameMatch::Keys(old.frames.size(), ""), FrameMatch::Keys(fresh.frames.size(), ""));
    return match;
}

/// How far the art has moved in a canvas of another size, if any frame still has its pixels.
std::optional<Vec2> canvasShift(const FrameMatch &match, const FrameList &old, const FrameList &fresh)
{
    for (std::size_t i = 0; i < fresh.frames.size(); ++i) {
        const auto was = match.oldOf(i);
        if (was && old.pixels[*was] == fresh.pixels[i] && old.frames[*was].fullSize() != fresh.frames[i].fullSize()
            && fresh.frames[i].rect.width > 1)
            return fresh.frames[i].offset.toVec2() - old.frames[*was].offset.toVec2();
    }
    return std::nullopt;
}

void scaleMarks(Frame &frame, PixelPair to)
{
    const PixelPair from = frame.fullSize();
    const auto scaled = [&](Vec2 v) { return Vec2{v.x * to.x / from.x, v.y * to.y / from.y}; };
    for (const edit::Mark &mark : edit::marksOf(frame)) {
        const edit::MarkPlace place = edit::placeOf(frame, mark).value_or(edit::MarkPlace{});
        edit::placeMark(frame, mark, {scaled(place.position), scaled(place.size), place.angle});
    }
}

/// Marks that the source has changed replace those of the same name; the others stay.
void takeMarks(Frame &frame, const Frame &fresh, bool hasOwnPivot, std::int64_t wasDigest, bool wasUntouched)
{
    if (fresh.origin.value_or(Origin{}).digest == wasDigest)
        return;
    if (wasUntouched) {
        frame.points.clear();
        frame.boxes.clear();
    }
    for (const edit::Mark &mark : edit::marksOf(fresh)) {
        if (mark.kind != edit::MarkKind::Pivot || hasOwnPivot)
            edit::placeMark(frame, mark, edit::placeOf(fresh, mark).value_or(edit::MarkPlace{}));
    }
}

Frame updatedFrame(Frame frame, const Frame &fresh, bool hasOwnPivot, std::optional<Vec2> shift)
{
    const std::int64_t digest = frame.origin.value_or(Origin{}).digest;
    const bool isUntouched =
        digest == digestOf(frame) || digest == digestOf({.points = frame.points, .boxes = frame.boxes});
    if (frame.fullSize() != fresh.fullSize() && shift)
        edit::shiftMarks(frame, *shift);
    else if (frame.fullSize() != fresh.fullSize())
        scaleMarks(frame, fresh.fullSize());
    takeMarks(frame, fresh, hasOwnPivot, digest, isUntouched);
    frame.rect = fresh.rect;
    frame.rotated = fresh.rotated;
    frame.size = fresh.size;
    frame.offset = fresh.offset;
    frame.origin = fresh.origin;
    return frame;
}

/// The project's frame for each one that was just read.
std::map<FrameId, Frame> updatedFrames(Project &project, const FrameMatch &match, const FrameList &old,
                                       const FrameList &fresh, const std::set<FrameId> &guessed)
{
    const auto shift = canvasShift(match, old, fresh);
    std::map<FrameId, Frame> frames;
    std::map<std::pair<int, int>, std::optional<Vec2>> pivotOfSize;
    for (std::size_t i = 0; i < fresh.frames.size(); ++i) {
        const Frame &frame = fresh.frames[i];
        if (const auto was = match.oldOf(i)) {
            frames[frame.id] = updatedFrame(old.frames[*was], frame, !guessed.contains(frame.id), shift);
            pivotOfSize.try_emplace({frame.fullSize().x, frame.fullSize().y}, frames[frame.id].pivot);
        }
    }
    edit::UniqueNames names = edit::frameNames(project);
    for (const Frame &frame : fresh.frames) {
        const auto [entry, isNew] = frames.try_emplace(frame.id, frame);
        if (!isNew)
            continue;
        entry->second.id = project.newId<Frame>();
        entry->second.name = names.claim(frame.name);
        const auto shared = pivotOfSize.find({frame.fullSize().x, frame.fullSize().y});
        if (shared != pivotOfSize.end() && guessed.contains(frame.id))
            entry->second.pivot = shared->second;
    }
    return frames;
}

void replaceSheets(Project &project, const ArtGroup &group, ImportedArt &fresh, const std::map<FrameId, Frame> &frames,
                   const ImageStore &images)
{
    for (std::size_t i = 0; i < fresh.project.sheets.size(); ++i) {
        const Sheet &page = fresh.project.sheets[i];
        if (i >= group.size())
            project.sheets.push_back({project.newId<Sheet>(), edit::freeNameIn(project.sheets, page.name), page.image});
        Sheet &sheet = i < group.size() ? edit::partOf(project.sheets, group[i]) : project.sheets.back();
        if (page.madeImage.empty())
            sheet.image = page.image;
        // Another version of zlib makes other bytes of the same pixels, which is no change.
        else if (sheet.madeImage.empty()
                 || images.get({.madeImage = sheet.madeImage}).exact != fresh.images.get(page).exact)
            sheet.madeImage = page.madeImage;
        const Extras extras = sheet.source ? sheet.source->extras : Extras();
        sheet.source = page.source.value_or(Source{});
        sheet.source->extras = extras;
        std::vector<Frame> own;
        for (const Frame &frame : page.frames)
            own.push_back(frames.at(frame.id));
        sheet.frames = std::move(own);
    }
    for (std::size_t i = fresh.project.sheets.size(); i < group.size(); ++i)
        std::erase_if(project.sheets, [&](const Sheet &sheet) { return sheet.id == group[i]; });
}

} // namespace

std::vector<ArtGroup> artGroups(const Project &project)
{
    // The same file may have been added twice, and then its frames' names repeat.
    struct Open {
        std::size_t group;
        std::set<std::string> names;
    };
    std::vector<ArtGroup> groups;
    std::map<std::vector<std::string>, Open> open;
    for (const Sheet &sheet : project.sheets) {
        if (sheet.hasOwnFrames()) {
            groups.push_back({sheet.id});
            continue;
        }
        Open &last = open.try_emplace(sheet.source->files, Open{groups.size(), {}}).first->second;
        if (std::ranges::any_of(sheet.frames,
                                [&](const Frame &frame) { return last.names.contains(nameInSource(frame)); }))
            last = {groups.size(), {}};
        groups.resize(std::max(groups.size(), last.group + 1));
        groups[last.group].push_back(sheet.id);
        std::ranges::transform(sheet.frames, std::inserter(last.names, last.names.end()), nameInSource);
    }
    return groups;
}

Source sourceOnDisk(Source source, const QDateTime &since)
{
    if (source.kind == SourceKind::Images) {
        QStringList run;
        std::ranges::transform(std::exchange(source.files, {}), std::back_inserter(run), qString);
        std::ranges::transform(runOnDisk(run, since), std::back_inserter(source.files), &QString::toStdString);
    }
    return source;
}

QString missingFile(const Sheet &sheet)
{
    const auto exists = [](const std::string &file) { return QFileInfo::exists(qString(file)); };
    if (!(sheet.source && sheet.source->needsMadeImage()) && !exists(sheet.image))
        return qString(sheet.image);
    if (!sheet.source)
        return {};
    // Numbered images may lose some of their files. Any other source needs its first.
    const std::vector<std::string> &files = sheet.source->files;
    const bool isThere =
        sheet.source->kind == SourceKind::Images ? std::ranges::any_of(files, exists) : exists(files.front());
    return isThere ? QString() : qString(files.front());
}

QStringList filesOf(const Project &project, const ArtGroup &group, const QDateTime &since)
{
    QStringList files;
    for (const SheetId id : group) {
        const Sheet &sheet = edit::partOf(project.sheets, id);
        if (sheet.source)
            std::ranges::transform(sourceOnDisk(*sheet.source, since).files, std::back_inserter(files), qString);
        if (!sheet.source || !sheet.source->needsMadeImage())
            files << qString(sheet.image);
    }
    files.removeDuplicates();
    return files;
}

edit::Losses reloadSource(Project &project, const ArtGroup &group, ImportedArt fresh, const ImageStore &images,
                          QStringList &news)
{
    const Source source = edit::partOf(project.sheets, group.front()).source.value_or(Source{});
    FrameList before;
    FrameList after;
    for (const SheetId id : group) {
        const Sheet &sheet = edit::partOf(project.sheets, id);
        before.add(sheet, images.get({.image = sheet.image, .madeImage = sheet.madeImage}).exact);
    }
    for (const Sheet &sheet : fresh.project.sheets)
        after.add(sheet, fresh.images.get(sheet).exact);
    const FrameMatch match = matchFrames(source.kind, before, after);
    const std::map<FrameId, Frame> frames = updatedFrames(project, match, before, after, fresh.guessedPivots.front());

    // A skin's frames are played by the clips and nodes of the art that it stands in for.
    const bool isSkin = edit::onlyStandsIn(project, edit::partOf(project.sheets, group.front()));
    if (isSkin) {
        fresh.project.clips.clear();
        fresh.parts.clear();
    }
    ClipReload clips(project, before.frames, source.clips);
    replaceSheets(project, group, fresh, frames, images);
    for (Clip &clip : fresh.project.clips) {
        for (ClipFrame &entry : clip.frames.edit())
            entry.frame = frames.at(entry.frame).id;
    }
    std::map<ClipId, ClipId> newClips;
    edit::Losses losses = clips.follow(fresh.project.clips, [&](const Clip &tag, ClipId clip) {
        newClips[tag.id] = clip;
        if (source.kind != SourceKind::Parts)
            edit::addClipAnimation(project, clip, edit::nodeShowing(project, tag.frames.front().frame, {}));
    });

    std::vector<Frame> gone;
    for (std::size_t i = 0; i < before.frames.size(); ++i) {
        if (!match.newOf(i))
            gone.push_back(before.frames[i]);
    }
    // A part whose layer has gone shows nothing, and keeps its place in the rig.
    losses = edit::dropUses(project, gone, source.kind == SourceKind::Parts ? FrameId{} : frames.begin()->second.id)
             + losses;

    for (ImportedArt::Part &part : fresh.parts) {
        for (FrameId &frame : part.frames)
            frame = frames.at(frame).id;
        for (auto &[tag, clip] : part.clips)
            clip = newClips[clip];
        std::erase_if(part.clips, [](const auto &entry) { return !entry.second; });
    }
    if (!fresh.parts.empty())
        news << followLayers(project, fresh.parts, before.frames);
    std::vector<FrameId> added;
    for (const auto &[id, frame] : frames) {
        if (!project.skins.empty() && !findById(before.frames, frame.id))
            added.push_back(frame.id);
    }
    pairNewLayers(project, added);
    return losses;
}

} // namespace fliptween
