#pragma once

#include "authoring/export/web/svg_markup.h"
#include "authoring/render/images.h"

#include <map>

namespace fliptween::web {

/// What the nodes of an SVG draw: frames and shapes, tinted.
class SvgArt {
public:
    SvgArt(const Play &play, SvgMarkup &svg) : m_play(play), m_scene(*play.scene), m_svg(svg) {}

    /// Each frame that is ever shown, once. It comes before any `write`.
    void writeImages(ImageStore &images, const Progress &progress);
    /// Inside the node's open group, `lag` seconds late.
    void write(std::size_t node, double lag);

private:
    void writeSprite(const Lanes &lanes, double lag);
    void writeShape(std::size_t node, double lag);

    const Play &m_play;
    const CompiledProject &m_scene;
    SvgMarkup &m_svg;
    std::size_t m_filterCount = 0;
    std::map<FrameId, std::string> m_imageIds;
};

} // namespace fliptween::web
