#include "authoring/import/add_parts.h"

#include "authoring/edit/names.h"
#include "authoring/edit/rig/bones.h"
#include "authoring/edit/scene/nodes.h"
#include "authoring/edit/sprites/clips.h"

#include <QRectF>

namespace fliptween {

namespace {

/// Where the parts lie in one picture.
struct PartsLayout {
    /// For each part: the corner of its canvas, and the bounds of its art or of its group's.
    std::vector<Vec2> corners;
    std::vector<QRectF> bounds;
    QRectF all;
};

/// Parts on canvases of one size keep their places. Other canvases stand beside those, in rows, to be put together.
PartsLayout layOutParts(const Project &project, const std::vector<ImportedArt::Part> &parts)
{
    constexpr double gap = 4;
    std::map<std::pair<int, int>, Vec2> canvases;
    double area = 0;
    for (const ImportedArt::Part &part : parts) {
        const PixelPair size = part.frames.empty() ? PixelPair{} : project.frame(part.frames.front())->fullSize();
        area += (size.x + gap) * (size.y + gap);
    }

    PartsLayout layout{std::vector<Vec2>(parts.size()), std::vector<QRectF>(parts.size()), {}};
    Vec2 next;
    double nextRow = 0;
    for (std::size_t i = 0; i < parts.size(); ++i) {
        if (parts[i].frames.empty())
            continue;
        const Frame &frame = *project.frame(parts[i].frames[parts[i].firstDrawn]);
        const PixelPair size = frame.fullSize();
        if (!canvases.contains({size.x, size.y})) {
            next = next.x > 1.5 * std::sqrt(area) ? Vec2{0, nextRow} : next;
            canvases[{size.x, size.y}] = next;
            nextRow = std::max(nextRow, next.y + size.y + gap);
            next.x += size.x + gap;
        }
        layout.corners[i] = canvases[{size.x, size.y}];
        const QRectF art = edit::drawnBounds(frame).translated(layout.corners[i].x, layout.corners[i].y);
        for (std::optional at = i; at; at = parts[*at].parent)
            layout.bounds[*at] |= art;
        layout.all |= art;
    }
    return layout;
}

} // namespace

PixelPair sizeOfParts(const ImportedArt &imported)
{
    const QSize size = layOutParts(imported.project, imported.parts).all.size().toSize();
    return {size.width(), size.height()};
}

NodeId addPartNodes(Project &project, const std::string &name, const std::vector<ImportedArt::Part> &parts)
{
    const PartsLayout layout = layOutParts(project, parts);
    const Vec2 feet{std::floor(layout.all.center().x()), layout.all.bottom()};
    // The layers have first choice of a name.
    const bool isLayerName = findByName(parts, name) != nullptr;
    const NodeId root = edit::addNode(project, isLayerName ? name + " group" : name);

    std::vector<NodeId> nodes;
    std::vector<Vec2> places;
    std::map<std::string, AnimationId> animations;
    for (std::size_t i = 0; i < parts.size(); ++i) {
        const ImportedArt::Part &part = parts[i];
        const Frame *frame = part.frames.empty() ? nullptr : project.frame(part.frames.front());
        const QPointF middle = layout.bounds[i].center();
        places.push_back(frame ? layout.corners[i] + frame->pivotOrCentre()
                               : Vec2{std::floor(middle.x()), std::floor(middle.y())});
        nodes.push_back(edit::addNode(project, part.name, part.parent ? nodes[*part.parent] : root));

        const Vec2 position = places[i] - (part.parent ? places[*part.parent] : feet);
        PropertyValues &rest = project.nodes.back().rest;
        rest[Property::X] = position.x;
        rest[Property::Y] = position.y;
        rest.frame = frame ? frame->id : FrameId{};
        for (const auto &[tag, clip] : part.clips)
            playPartClip(project, nodes[i], clip, tag, animations);
    }
    return root;
}

void playPartClip(Project &project, NodeId node, ClipId clip, const std::string &tag,
                  std::map<std::string, AnimationId> &animations)
{
    if (const auto known = animations.find(tag); known != animations.end()) {
        edit::partOf(project.animations, known->second)
            .tracks.push_back({project.newId<Track>(), node, Property::Frame, clip});
        return;
    }
    const std::string name = edit::freeNameIn(project.animations, tag);
    animations[tag] = edit::addClipAnimation(project, clip, node);
    project.animations.back().name = name;
}

} // namespace fliptween
