#include "authoring/slice/cut.h"

#include "authoring/files/text.h"
#include "authoring/render/images.h"
#include "authoring/slice/grid.h"
#include "authoring/slice/islands.h"
#include "runtime/model/limits.h"

namespace fliptween {
namespace {

/// The bounds of islands can overlap, so a pixel takes away only the one that it is most central to.
void omitAt(std::vector<PixelRect> &pieces, PixelPair pixel)
{
    const auto distance = [pixel](PixelRect piece) {
        const PixelPair centre = centreOf(piece);
        return holds(piece, pixel) ? std::abs(centre.x - pixel.x) + std::abs(centre.y - pixel.y)
                                   : std::numeric_limits<int>::max();
    };
    if (const auto nearest = std::ranges::min_element(pieces, {}, distance);
        nearest != pieces.end() && holds(*nearest, pixel))
        pieces.erase(nearest);
}

std::vector<Frame> framesOfCut(const QImage &image, const std::vector<Cut> &cuts, std::size_t index,
                               const Progress &progress)
{
    const Cut &cut = cuts[index];
    const PixelRect region = regionOf(cut, image.size());
    if (region.width <= 0 || region.height <= 0)
        return {};
    const auto *islands = std::get_if<Islands>(&cut.method);
    std::vector<PixelRect> pieces =
        islands ? findIslands(image, *islands, region, progress)
                : drawnCells(image, std::get<Grid>(cut.method), cut.region ? std::optional(region) : std::nullopt);
    for (const PixelPair pixel : cut.omit)
        omitAt(pieces, pixel);
    std::erase_if(pieces, [&](PixelRect piece) { return cutAt(cuts, centreOf(piece)) != index; });
    if (islands)
        return alignIslands(image, *islands, pieces);

    const Vec2 feet = feetOf(image, pieces);
    std::vector<Frame> frames;
    frames.reserve(pieces.size());
    const PixelPair size = std::get<Grid>(cut.method).cell;
    for (const PixelRect &cell : pieces) {
        const bool isShort = PixelPair{cell.width, cell.height} != size;
        frames.push_back({.rect = cell, .size = isShort ? std::optional(size) : std::nullopt, .pivot = feet});
    }
    return frames;
}

} // namespace

PixelRect regionOf(const Cut &cut, QSize image)
{
    const QRect whole({}, image);
    return toPixelRect(cut.region ? toQRect(*cut.region) & whole : whole);
}

std::optional<std::size_t> cutAt(const std::vector<Cut> &cuts, PixelPair pixel)
{
    for (std::size_t i = cuts.size(); i-- > 0;) {
        if (!cuts[i].region || holds(*cuts[i].region, pixel))
            return i;
    }
    return std::nullopt;
}

std::vector<Frame> cutFrames(const QImage &image, const std::vector<Cut> &cuts, const Progress &progress)
{
    std::vector<Frame> frames;
    for (std::size_t i = 0; i < cuts.size(); ++i) {
        std::ranges::move(framesOfCut(image, cuts, i, progress.part(i, cuts.size())), std::back_inserter(frames));
        if (frames.size() > limits::frames)
            fail(Text::tr("that would make more than %1 frames").arg(limits::frames));
    }
    return frames;
}

} // namespace fliptween
