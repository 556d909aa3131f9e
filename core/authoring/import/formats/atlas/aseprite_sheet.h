#pragma once

#include "authoring/import/formats/atlas/atlas.h"

namespace fliptween {

/// What Aseprite's JSON says beside its frames, tags and slices.
struct AsepriteMeta {
    struct Cel {
        std::size_t frame = 0;
        QString userData;
        /// Layers to move up by, in this frame.
        int zIndex = 0;
    };

    struct Layer {
        QString name;
        /// Empty at the top level.
        QString group;
        BlendMode mode = BlendMode::Normal;
        std::vector<Cel> cels = {};
    };

    QString version;
    /// From the bottom.
    std::vector<Layer> layers;
};

/// The tags and slices in `data`, and the cels in `meta`, count the frames of Aseprite's sprites. This
/// makes `data.timeline` count the frames of the import, and stacks the layers of a frame if they were split.
void renumberAsepriteSheet(AtlasData &data, const AsepriteMeta &meta);

} // namespace fliptween
