#pragma once

#include "authoring/export/web/css_keyframes.h"
#include "authoring/export/web/web_text.h"
#include "authoring/render/images.h"

#include <map>

namespace fliptween::web {

/// Draws nodes' frames and shapes in the `::before` of their elements.
class CssArt {
public:
    /// Lays out the frames that these show. Throws Error if they are too many for one picture.
    explicit CssArt(std::span<const Play> plays);

    /// For a node that draws. `selector` is a compound one, and keyframes' names start with `name`.
    std::string rulesFor(const Play &play, std::size_t node, const std::string &selector, const std::string &name,
                         CssNames &names);
    /// Gives those selectors their pictures. Throws Error or Cancelled.
    std::string pictureRules(ImageStore &images, const Progress &progress) const;

private:
    /// Frames, upright and untrimmed, in rows. They keep their order, so that a clip steps evenly.
    struct Picture {
        std::map<FrameId, QPoint> places;
        QSize size;
        std::string selectors;
    };

    void layOut(Picture &picture) const;
    QImage paint(const Picture &picture, ImageStore &images, const Progress &progress) const;
    std::vector<Keyframe> frameKeyframes(const Lane &lane, const Picture &picture) const;
    std::string frameDeclarations(FrameId id, const Picture &picture, bool withBox) const;

    const CompiledProject &m_scene;
    Picture m_plain;
    /// These are needed twice, for their colours and as a mask.
    Picture m_tinted;
};

} // namespace fliptween::web
