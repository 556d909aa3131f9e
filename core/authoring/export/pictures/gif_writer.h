#pragma once

#include "authoring/files/ordered_work.h"

#include <QImage>

#include <functional>
#include <memory>

struct GifFileType;

namespace fliptween {

/// Encodes pictures as they come. Each is stored as what changed, with a palette of its own.
class GifWriter {
public:
    struct Setup {
        QSize size;
        bool loops = false;
        /// The colours to keep exact in a picture that has too many. It is called on other threads.
        std::function<bool(QRgb)> isPrecious;
        int threads = 1;
    };

    /// What GIF could not hold.
    struct Losses {
        bool colors = false;
        bool translucency = false;
    };

    /// `device` outlives it, and remembers its own failures.
    GifWriter(QIODevice &device, Setup setup);
    ~GifWriter() = default;
    Q_DISABLE_COPY_MOVE(GifWriter)

    /// `picture` is ARGB32, and stays for `delay` hundredths of a second.
    void add(QImage picture, int delay);
    /// After one picture or more.
    Losses finish();

private:
    struct Closer {
        void operator()(GifFileType *gif) const;
    };

    /// The part of a picture that is stored, with its own palette.
    struct Patch {
        QRect area;
        /// Hundredths of a second, after which it is cleared if `isCleared`.
        int delay;
        bool isCleared;
        std::vector<QRgb> colors = {};
        /// Row by row. The index after the last colour leaves a pixel as it was.
        std::vector<std::uint8_t> indexes = {};
        bool losesColors = false;
    };

    /// Fills in the patch with what `picture` changes on `screen`.
    Patch indexed(Patch patch, const QImage &picture, const QImage &screen) const;
    void write(Patch patch);
    /// A picture can be stored only once the next is known, as only it can clear pixels for that.
    void store(const QImage &next);
    void check(int status) const;

    Setup m_setup;
    std::unique_ptr<GifFileType, Closer> m_gif;
    Losses m_losses;
    QImage m_first;
    /// What a viewer shows before the waiting picture is drawn.
    QImage m_screen;
    QImage m_waiting;
    int m_delay = 0;
    bool m_hasStored = false;
    OrderedWork<Patch> m_patches;
};

} // namespace fliptween
