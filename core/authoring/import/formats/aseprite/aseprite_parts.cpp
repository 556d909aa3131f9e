#include "authoring/files/text.h"
#include "authoring/import/formats/aseprite/aseprite.h"
#include "authoring/import/formats/aseprite/aseprite_file.h"
#include "authoring/import/formats/common/parts_maker.h"

#include <algorithm>

namespace fliptween {

namespace {

const AsepriteFile::Cel *celOf(const AsepriteFile::Picture &picture, std::size_t layer)
{
    const auto found = picture.cels.find(layer);
    return found == picture.cels.end() ? nullptr : &found->second;
}

bool changesOverTime(const AsepriteFile &file, std::size_t layer)
{
    const AsepriteFile::Picture &start = file.pictures.front();
    const AsepriteFile::Cel *first = celOf(start, layer);
    return std::ranges::any_of(file.pictures, [&](const AsepriteFile::Picture &picture) {
        const AsepriteFile::Cel *cel = celOf(picture, layer);
        if (!cel || !first)
            return cel != first;
        const AsepriteFile::Content &content = file.contents[cel->content];
        return cel->position != first->position || cel->opacity != first->opacity
               || content.size != file.contents[first->content].size
               || content.data != file.contents[first->content].data
               || (file.depth == AsepriteFile::Depth::Indexed && picture.palette != start.palette);
    });
}

bool hasZIndex(const AsepriteFile &file, std::size_t layer)
{
    return std::ranges::any_of(file.pictures, [layer](const AsepriteFile::Picture &picture) {
        return celOf(picture, layer) && celOf(picture, layer)->zIndex != 0;
    });
}

} // namespace

Art readAsepriteParts(QByteArrayView bytes, const std::string &name, const Progress &progress)
{
    const AsepriteFile file = AsepriteFile::parse(bytes);
    std::vector<bool> moves(file.layers.size());
    for (std::size_t i = 0; i < file.layers.size(); ++i)
        moves[i] = file.layers[i].isShown && changesOverTime(file, i);
    // Tags and events need a layer that has frames, even if they all look the same.
    bool needsFrames =
        std::ranges::count(moves, true) == 0 && (!file.timeline.ranges.empty() || file.timeline.eventCount > 0);

    PartsMaker maker;
    std::vector<std::optional<std::size_t>> groups(file.layers.size());
    QStringList hidden;
    QStringList blended;
    QStringList restacked;
    std::size_t drawings = 0;
    for (std::size_t i = 0; i < file.layers.size(); ++i) {
        const AsepriteFile::Layer &layer = file.layers[i];
        if (!layer.isShown) {
            if (!layer.parent || file.layers[*layer.parent].isShown)
                hidden << layer.name;
            continue;
        }
        const std::optional<std::size_t> parent = layer.parent ? groups[*layer.parent] : std::nullopt;
        if (layer.mode != BlendMode::Normal && (!layer.isGroup || file.composesGroups))
            blended << layer.name;
        if (layer.isGroup) {
            groups[i] = maker.addGroup(layer.name, parent);
            continue;
        }
        if (hasZIndex(file, i))
            restacked << layer.name;
        const bool hasFrames = moves[i] || (celOf(file.pictures.front(), i) && std::exchange(needsFrames, false));
        const std::size_t frames = hasFrames ? file.pictures.size() : 1;
        checkCanvas(file.size, drawings += frames);
        maker.addLayer({layer.name, parent, file.size, frames,
                        [&file, i](std::size_t frame) { return PartsMaker::Cel{file.drawLayer(frame, i)}; }});
    }

    Art art = maker.finish(name, file.timeline, progress);
    art.warnings << file.warnings;
    QStringList slices;
    for (const Timeline::Slice &slice : file.timeline.slices)
        slices << qString(slice.name);
    warnOfLayers(art.warnings, Text::tr("Hidden layers were left out: %1."), hidden);
    warnOfLayers(art.warnings, Text::tr("The blend mode of %1 is not drawn."), blended);
    warnOfLayers(art.warnings,
                 Text::tr("The z-index of cels in %1 was left out. Bring Forward and Send Back key the same."),
                 restacked);
    warnOfLayers(art.warnings, Text::tr("Slices belong to no part, and were left out: %1."), slices);
    return art;
}

} // namespace fliptween
