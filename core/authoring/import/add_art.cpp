#include "authoring/import/add_art.h"

#include "authoring/edit/sprites/clips.h"
#include "authoring/edit/tracks/animations.h"
#include "authoring/files/text.h"
#include "authoring/import/add_parts.h"
#include "runtime/model/limits.h"

#include <unordered_set>

#include <QFileInfo>

namespace fliptween {
namespace {

/// Pixel art has few colours; painted or antialiased art has thousands.
bool looksLikePixelArt(const QImage &image)
{
    std::unordered_set<QRgb> colors;
    QRgb last = 0;
    for (const QRgb pixel : std::span(reinterpret_cast<const QRgb *>(image.constBits()),
                                      static_cast<std::size_t>(image.sizeInBytes()) / sizeof(QRgb))) {
        if (qAlpha(pixel) > 0 && std::exchange(last, pixel) != pixel && colors.insert(pixel).second
            && colors.size() > 256)
            return false;
    }
    return true;
}

/// 4:3, with room above and beside the frame for a jump.
void fitStage(StageInfo &stage, PixelPair frame)
{
    const int unit = std::min(limits::pixels / 8, std::max({8, (frame.y * 2 + 5) / 6, (frame.x * 2 + 7) / 8}));
    stage.width = 8 * unit;
    stage.height = 6 * unit;
    stage.origin = PixelPair{4 * unit, 5 * unit}.toVec2();
}

/// One character has one pivot, or it would shift between its clips.
void sharePivot(ImportedArt &imported, const Frame &model)
{
    std::set<FrameId> guessed;
    for (const std::set<FrameId> &frames : imported.guessedPivots)
        guessed.insert(frames.begin(), frames.end());
    for (Sheet &sheet : imported.project.sheets) {
        for (Frame &frame : sheet.frames.edit()) {
            if (frame.fullSize() == model.fullSize() && guessed.contains(frame.id))
                frame.pivot = model.pivot;
        }
    }
}

PixelPair largestInClips(const Project &art)
{
    std::set<FrameId> played;
    for (const Clip &clip : art.clips)
        std::ranges::transform(clip.frames, std::inserter(played, played.end()), &ClipFrame::frame);
    PixelPair largest;
    for (const Sheet &sheet : art.sheets) {
        for (const Frame &frame : sheet.frames) {
            if (played.contains(frame.id))
                largest = {std::max(largest.x, frame.fullSize().x), std::max(largest.y, frame.fullSize().y)};
        }
    }
    return largest;
}

AddedArt addParts(Project &project, ImportedArt imported, AnimationId showIn)
{
    const std::size_t firstSheet = project.sheets.size();
    const std::size_t firstAnimation = project.animations.size();
    const std::size_t firstClip = project.clips.size();
    const std::uint32_t shift = mergeArt(project, std::move(imported.project));
    for (ImportedArt::Part &part : imported.parts) {
        for (FrameId &frame : part.frames)
            frame.number += shift;
        for (auto &[tag, clip] : part.clips)
            clip.number += shift;
    }
    AddedArt added;
    added.isParts = true;
    added.clip = project.clips.size() > firstClip ? project.clips[firstClip].id : ClipId{};
    added.sheet = project.sheets[firstSheet].id;
    added.node = addPartNodes(project, imported.name, imported.parts);
    if (project.animations.empty())
        edit::addAnimation(project, "animation");
    added.animation = project.animations.size() > firstAnimation ? project.animations[firstAnimation].id : showIn;
    return added;
}

} // namespace

std::uint32_t mergeArt(Project &project, Project art)
{
    const std::uint32_t first = project.lastId;
    const auto own = [first](auto &id) { id.number += first; };
    project.lastId += art.lastId;
    edit::UniqueNames names = edit::frameNames(project);
    for (Sheet &sheet : art.sheets) {
        own(sheet.id);
        const std::string wanted = std::exchange(sheet.name, edit::freeNameIn(project.sheets, sheet.name));
        for (Frame &frame : sheet.frames.edit()) {
            own(frame.id);
            frame.name = (sheet.source && sheet.source->givesFrames()) || sheet.name == wanted
                             ? names.claim(frame.name)
                             : names.claimNumbered(sheet.name, 0);
        }
        project.sheets.push_back(std::move(sheet));
    }
    for (Clip &clip : art.clips) {
        own(clip.id);
        clip.name = edit::freeNameIn(project.clips, clip.name);
        for (ClipFrame &entry : clip.frames.edit())
            own(entry.frame);
        project.clips.push_back(std::move(clip));
    }
    return first;
}

Project blankProject()
{
    Project project;
    project.stage = {160, 120, {80, 100}, 60, true, {}};
    return project;
}

std::optional<PixelPair> frameSizeOf(const Project &project, NodeId node)
{
    const Node *found = findById(project.nodes, node);
    const Frame *frame = found ? project.frame(found->rest.frame) : nullptr;
    return frame ? std::optional(frame->fullSize()) : std::nullopt;
}

bool suitsNode(const Project &project, const ImportedArt &imported, NodeId node)
{
    const std::optional<PixelPair> own = frameSizeOf(project, node);
    if (!own || !imported.parts.empty() || project.sheetOf(edit::partOf(project.nodes, node).rest.frame)->isOfParts())
        return false;
    const auto folderOf = [](const Sheet &sheet) {
        return QFileInfo(qString(sheet.source ? sheet.source->files.front() : sheet.image)).path();
    };
    const Clip &clip = imported.project.clips.front();
    const PixelPair size = imported.project.frame(clip.frames.front().frame)->fullSize();
    return size == own
           || (clip.frames.size() > 1 && 3 * std::abs(size.y - own->y) <= own->y
               && folderOf(imported.project.sheets.front())
                      == folderOf(*project.sheetOf(edit::partOf(project.nodes, node).rest.frame)));
}

AddedArt addImportedArt(Project &project, ImportedArt imported, NodeId targetNode, AnimationId showIn)
{
    if (project.nodes.empty() && project.sheets.empty()) {
        // Parts get less room around them, as they are picked one by one.
        const PixelPair whole = sizeOfParts(imported);
        fitStage(project.stage, imported.parts.empty() ? largestInClips(imported.project)
                                                       : PixelPair{whole.x * 3 / 4, whole.y * 3 / 4});
        project.stage.pixelArt = looksLikePixelArt(imported.images.get(imported.project.sheets.front()).exact);
        if (!imported.parts.empty())
            project.ground = 0;
    }
    if (!imported.parts.empty())
        return addParts(project, std::move(imported), showIn);

    AddedArt added;
    added.node = targetNode;
    if (const Node *node = findById(project.nodes, targetNode); node && node->rest.frame)
        sharePivot(imported, *project.frame(node->rest.frame));
    if (!imported.guessedCuts.empty())
        added.guessedCut = {project.lastId + imported.guessedCuts.front().number};
    const std::size_t firstClip = project.clips.size();
    mergeArt(project, std::move(imported.project));

    const FrameId frame = project.clips[firstClip].frames.front().frame;
    added.clip = project.clips[firstClip].id;
    added.sheet = project.sheetOf(frame)->id;
    if (!added.node) {
        Node node{project.newId<Node>(), edit::freeNameIn(project.nodes, imported.name)};
        node.rest.frame = frame;
        added.node = project.nodes.emplace_back(std::move(node)).id;
        if (Animation *shown = findById(project.animations, showIn)) {
            shown->tracks.push_back({project.newId<Track>(), added.node, Property::Frame, added.clip});
            added.animation = showIn;
        }
    }
    for (std::size_t i = firstClip + (added.animation ? 1 : 0); i < project.clips.size(); ++i) {
        const AnimationId animation = edit::addClipAnimation(project, project.clips[i].id, added.node);
        added.animation = added.animation ? added.animation : animation;
    }
    return added;
}

} // namespace fliptween
