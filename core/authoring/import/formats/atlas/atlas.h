#pragma once

#include "authoring/files/progress.h"
#include "authoring/import/formats/common/blend.h"
#include "authoring/import/formats/common/timeline.h"

namespace fliptween {

/// What one data file says, before its images are looked for.
struct AtlasData {
    /// Frames by name, which may lie in a related file.
    struct Sequence {
        std::string name;
        std::vector<std::string> frames;
    };

    /// A frame whose layers are sprites of their own.
    struct Stack {
        struct Layer {
            std::size_t sprite = 0;
            BlendMode mode = BlendMode::Normal;
        };

        std::string name;
        /// From the bottom.
        std::vector<Layer> layers = {};
    };

    /// One for each page, as the file spells it; empty if it names none.
    QStringList images;
    /// A rectangle without area is a blank frame.
    std::vector<Art::Sprite> sprites;
    /// If there are any, these are the frames, and `timeline` counts them.
    std::vector<Stack> stacks;
    Timeline timeline;
    std::vector<Sequence> sequences;
    /// The other data files of a multi-pack.
    QStringList related;
    QStringList warnings;

    /// Puts a frame on the last page. A `size` that says no more than `rect` is dropped, and one
    /// that would cut off pixels grows.
    void add(Frame frame, double duration = 0);
    /// For frames that were packed by their outlines.
    void warnOfPolygons();
};

/// Tells the format by the content. It throws Error with the cause, as the four below do.
AtlasData parseAtlas(const QByteArray &bytes);

/// TexturePacker's hash and array, Aseprite's, and Phaser's multi-atlas.
AtlasData parseJsonAtlas(const QString &text);
AtlasData parseStarlingAtlas(const QByteArray &xml);
AtlasData parseCocosAtlas(const QByteArray &xml);
AtlasData parseGdxAtlas(const QString &text);

/// Rounds a coordinate or a length. Throws Error, naming `field`, if no image could have it.
int wholePixels(double value, const QString &field);
/// Throws Error, naming `field`, unless it is a number of a usable size.
double numberIn(QStringView text, const QString &field);

/// The rectangle in its image of a frame whose size is given upright.
inline PixelRect asPacked(PixelRect upright, Rotation rotated)
{
    return rotated == Rotation::None ? upright : PixelRect{upright.x, upright.y, upright.height, upright.width};
}

/// Reads a data file, those related to it, and their images. If it merged layers, the art's source is
/// of the kind Aseprite, which keeps a made image. Throws Error, naming the file.
Art readAtlas(const QString &file, const std::string &name, const Progress &progress);

} // namespace fliptween
