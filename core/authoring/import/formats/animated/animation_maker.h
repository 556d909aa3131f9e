#pragma once

#include "authoring/import/formats/common/made_pages.h"

namespace fliptween {

/// What becomes of a frame's area once the frame has been shown.
enum class Disposal { Keep, Clear, Restore };

/// In seconds. Browsers show a frame of 10 ms or less for 100 ms, and files are made to suit them.
inline double browserDelay(int milliseconds)
{
    return milliseconds > 10 ? milliseconds / 1000.0 : 0.1;
}

/// Builds whole frames from the patches that GIF, APNG and WebP store. Its functions throw Error with the cause.
class AnimationMaker {
public:
    struct Control {
        /// Of the patch on the canvas. It is not negative.
        QPoint corner;
        /// Seconds, above 0.
        double duration = 0.1;
        /// Otherwise the patch replaces what is under it, even where it is transparent.
        bool blends = true;
        Disposal disposal = Disposal::Keep;
    };

    explicit AnimationMaker(const std::string &name) : m_tag{name, {}} {}

    /// Makes the canvas. It is transparent, as browsers ignore a file's background colour.
    void start(QSize size);
    /// Throws unless the area has pixels and lies on the canvas. Call it before decoding a patch.
    void checkArea(qint64 x, qint64 y, qint64 width, qint64 height) const;
    /// `patch` is ARGB32. What of it lies off the canvas is ignored.
    void add(const QImage &patch, const Control &control);
    std::size_t count() const { return m_tag.steps.size(); }
    /// `passes` is how often the file says that it plays, or 0 for ever.
    Art finish(qint64 passes) const;

private:
    Art::Tag m_tag;
    QImage m_canvas;
    PageMaker m_pages;
};

} // namespace fliptween
