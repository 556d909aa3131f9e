#pragma once

#include "authoring/files/progress.h"
#include "authoring/import/formats/common/blend.h"
#include "authoring/import/formats/common/timeline.h"

namespace fliptween {

/// The parts of an Aseprite file. Its pixels stay as they are in the bytes, which must outlive it.
struct AsepriteFile {
    /// The values are bytes a pixel.
    enum class Depth { Indexed = 1, Grey = 2, Rgba = 4 };

    struct Layer {
        QString name;
        bool isGroup = false;
        /// False also if a group above it is hidden, and for a reference layer.
        bool isShown = true;
        bool isBackground = false;
        std::optional<std::size_t> parent;
        BlendMode mode = BlendMode::Normal;
        int opacity = 255;
        quint32 tileset = 0;
    };

    /// What the bits of a tile mean.
    struct TileBits {
        int bytes = 4;
        quint32 index = 0;
        quint32 flipX = 0;
        quint32 flipY = 0;
        quint32 transpose = 0;
    };

    /// What linked cels share.
    struct Content {
        /// In tiles if it has `tiles`.
        QSize size;
        QByteArrayView data;
        bool isCompressed = false;
        std::optional<TileBits> tiles;
        QString userData;
    };

    struct Cel {
        QPoint position;
        int opacity = 255;
        /// Layers to move up by, in this frame.
        int zIndex = 0;
        std::size_t content = 0;
    };

    struct Picture {
        /// By their layers.
        std::map<std::size_t, Cel> cels;
        QList<QRgb> palette = QList<QRgb>(256);
    };

    struct Tileset {
        QSize tile;
        quint32 count = 0;
        /// The tiles, one below the other. Empty if they are in another file.
        QByteArray pixels;
    };

    QSize size;
    Depth depth = Depth::Rgba;
    quint8 transparentIndex = 0;
    /// Each group is drawn alone, then blended as one layer. Otherwise groups only hide.
    bool composesGroups = false;
    std::vector<Layer> layers;
    std::vector<Content> contents;
    std::vector<Picture> pictures;
    std::map<quint32, Tileset> tilesets;
    Timeline timeline;
    QStringList warnings;

    /// These three throw Error with the cause.
    static AsepriteFile parse(QByteArrayView bytes);
    /// One layer of one frame, as ARGB32 of the canvas's size. Null if it has no cel there.
    QImage drawLayer(std::size_t frame, std::size_t layer) const;
    /// One frame with all its layers, as ARGB32. `progress` counts its cels.
    QImage draw(std::size_t frame, const Progress &progress) const;
};

} // namespace fliptween
