#include "widgets/keys/color_band.h"

#include "authoring/document/document.h"
#include "runtime/compiled/compiled_animation.h"
#include "widgets/keys/time_axis.h"

#include <QPainter>

namespace fliptween {

void paintColorBand(QPainter &painter, const QRectF &band, const Document &document, const Track &track,
                    const TimeAxis &axis)
{
    const CompiledAnimation &animation = *document.compiledAnimation();
    const CompiledTrack &compiled =
        animation.tracks[static_cast<std::size_t>(&track - document.animation()->tracks.data())];
    const int left = qRound(std::clamp(axis.toX(0), band.left(), band.right()));
    const int right = qRound(std::clamp(axis.toX(animation.duration), band.left(), band.right()));
    if (right <= left)
        return;
    QImage colors(right - left, 1, QImage::Format_RGB32);
    PropertyValues values;
    for (int x = left; x < right; ++x) {
        compiled.apply(std::clamp(axis.toTime(x + 0.5), 0.0, animation.duration), animation.duration, values);
        colors.setPixelColor(x - left, 0, toQColor(values.color(track.property)));
    }
    painter.drawImage(QRectF(left, band.top(), right - left, band.height()), colors);
}

} // namespace fliptween
