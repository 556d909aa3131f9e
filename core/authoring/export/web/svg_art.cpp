#include "authoring/export/web/svg_art.h"

#include "authoring/export/web/web_text.h"
#include "authoring/files/png.h"
#include "runtime/model/names.h"

namespace fliptween::web {
namespace {

std::string tintMatrix(const KeyValue &value)
{
    const Color tint = std::get<Color>(value);
    return decimal(tint.red, 4) + " 0 0 0 0 0 " + decimal(tint.green, 4) + " 0 0 0 0 0 " + decimal(tint.blue, 4)
           + " 0 0 0 0 0 1 0";
}

/// A lane of switches for each frame that `frames` shows, in the order of their first showing.
std::vector<std::pair<FrameId, Lane>> showingsOf(const Lane &frames)
{
    std::vector<std::pair<FrameId, Lane>> lanes;
    std::map<FrameId, std::size_t> places;
    for (std::size_t i = 0; i < frames.keys.size(); ++i) {
        const FrameId id = std::get<FrameId>(frames.keys[i].value);
        const auto [place, isNew] = places.try_emplace(id, lanes.size());
        if (isNew)
            lanes.emplace_back(id, Lane{false, {}});
        std::vector<Key> &keys = lanes[place->second].second.keys;
        if (isNew && i > 0)
            keys.push_back({{}, 0, false, ease::Hold{}});
        keys.push_back({{}, frames.keys[i].time, true, ease::Hold{}});
        if (i + 1 < frames.keys.size())
            keys.push_back({{}, frames.keys[i + 1].time, false, ease::Hold{}});
    }
    for (auto &[id, lane] : lanes) {
        if (lane.keys.back().time < frames.keys.back().time)
            lane.keys.push_back({{}, frames.keys.back().time, false, ease::Hold{}});
    }
    return lanes;
}

} // namespace

void SvgArt::writeImages(ImageStore &images, const Progress &progress)
{
    std::vector<FrameId> frames;
    for (const Lanes &lanes : m_play.nodes) {
        for (const Key &key : lanes[Channel::Frame].keys) {
            const FrameId id = std::get<FrameId>(key.value);
            if (id && m_imageIds.try_emplace(id, "frame" + std::to_string(frames.size())).second)
                frames.push_back(id);
        }
    }
    m_svg.open("defs");
    for (std::size_t i = 0; i < frames.size(); ++i) {
        progress.report(i, frames.size());
        const CompiledFrame &placed = *m_scene.frame(frames[i]);
        const Frame &frame = m_scene.sourceFrame(frames[i]);
        // A browser smooths an image's own edge, which would leave seams between tiles of pixel art.
        const int border = m_scene.project().stage.pixelArt ? 1 : 0;
        const PixelPair size = frame.uprightSize();
        const Frame bordered{
            frame.id,        {}, frame.rect, frame.rotated, PixelPair{size.x + 2 * border, size.y + 2 * border},
            {border, border}};
        const Vec2 corner = frame.offset.toVec2() - bordered.offset.toVec2() - frame.pivotOrCentre();
        const QImage picture = frameImage(images.get(m_scene.project().sheets[placed.sheet]).exact, bordered);
        m_svg.open("image", {{"id", m_imageIds.at(frame.id)},
                             {"x", decimal(corner.x)},
                             {"y", decimal(corner.y)},
                             {"width", decimal(picture.width())},
                             {"height", decimal(picture.height())}});
        m_svg.setName("data-frame", frame.name);
        m_svg.set("xlink:href", pngAddress(pngBytes(picture)));
        m_svg.close();
    }
    m_svg.close();
}

void SvgArt::write(std::size_t node, double lag)
{
    if (m_play.showsFrames(node))
        writeSprite(m_play.nodes[node], lag);
    else
        writeShape(node, lag);
}

void SvgArt::writeSprite(const Lanes &lanes, double lag)
{
    const std::size_t outside = m_svg.depth();
    if (!lanes[Channel::Tint].isAlways(Color{})) {
        const std::string id = "tint" + std::to_string(m_filterCount++);
        m_svg.open("filter", {{"id", id}, {"color-interpolation-filters", "sRGB"}});
        m_svg.open("feColorMatrix");
        m_svg.drive("values", lanes[Channel::Tint], lag, tintMatrix);
        m_svg.closeDownTo(outside);
        m_svg.open("g", {{"filter", "url(#" + id + ')'}});
    }
    for (const auto &[frame, showing] : showingsOf(lanes[Channel::Frame])) {
        m_svg.open("use", {{"xlink:href", '#' + m_imageIds.at(frame)}});
        m_svg.driveDisplay(showing, lag);
        m_svg.close();
    }
    m_svg.closeDownTo(outside);
}

void SvgArt::writeShape(std::size_t node, double lag)
{
    const Shape &shape = *m_scene.project().nodes[node].shape;
    const Vec2 half = shape.size * 0.5;
    const Vec2 corner = shape.pivot.value_or(half) * -1;
    if (shape.kind == ShapeKind::Ellipse) {
        m_svg.open("ellipse", {{"cx", decimal(corner.x + half.x)},
                               {"cy", decimal(corner.y + half.y)},
                               {"rx", decimal(half.x)},
                               {"ry", decimal(half.y)}});
    } else {
        m_svg.open("rect", {{"x", decimal(corner.x)},
                            {"y", decimal(corner.y)},
                            {"width", decimal(shape.size.x)},
                            {"height", decimal(shape.size.y)}});
    }
    m_svg.drive("fill", m_play.nodes[node][Channel::Tint], lag,
                [&](const KeyValue &tint) { return colorText(m_play.fillOf(node, tint)); });
    m_svg.close();
}

} // namespace fliptween::web
