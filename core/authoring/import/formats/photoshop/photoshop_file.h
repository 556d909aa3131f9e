#pragma once

#include <QByteArrayView>
#include <QImage>
#include <QRect>
#include <QStringList>

#include <array>
#include <optional>
#include <vector>

namespace fliptween {

/// The layers of an 8-bit RGB Photoshop document. Its pixels stay as they are in the bytes, which must outlive it.
struct PhotoshopFile {
    struct Layer {
        QString name;
        bool isGroup = false;
        /// An earlier layer.
        std::optional<std::size_t> parent;
        /// Its own switch. A hidden group hides all in it too.
        bool isVisible = true;
        /// From 0 to 255, with its fill opacity.
        int opacity = 255;
        /// It may reach past the canvas.
        QRect bounds;
        /// Red, green, blue and alpha, each starting with its method of compression. Alpha may be empty.
        std::array<QByteArrayView, 4> channels;
        /// What it has that is not drawn, such as "layer mask".
        QStringList undrawn;
    };

    QSize size;
    /// From back to front, each group before what it holds. Empty for a flattened document.
    std::vector<Layer> layers;
    /// The picture of a flattened document: a method of compression, and then all its channels.
    QByteArrayView merged;
    int mergedChannels = 3;

    /// These three throw Error with the cause.
    static PhotoshopFile parse(QByteArrayView bytes);
    /// A layer's `bounds` as ARGB32, without its opacity. Null if it has no pixels.
    static QImage pixelsOf(const Layer &layer);
    QImage mergedPixels() const;
};

} // namespace fliptween
