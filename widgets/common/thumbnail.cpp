#include "widgets/common/thumbnail.h"

#include "authoring/document/document.h"
#include "authoring/render/paint.h"
#include "runtime/editing/compiled_project.h"
#include "widgets/common/theme.h"

#include <QPainter>

namespace fliptween {

void paintThumbnail(QPainter &painter, const QRectF &box, Document &document, FrameId id)
{
    const CompiledFrame *placed = document.compiled().frame(id);
    if (!placed)
        return;
    const CompiledFrame &frame = *placed;
    const QPointF size = toQPoint(frame.size);
    const double ratio = painter.device()->devicePixelRatioF();
    const double fitting = std::min(box.width() / size.x(), box.height() / size.y()) * ratio;
    const double scale = (fitting >= 1 ? std::floor(fitting) : fitting) / ratio;

    painter.save();
    painter.setRenderHint(QPainter::Antialiasing, false);
    painter.setRenderHint(QPainter::SmoothPixmapTransform, fitting < 1);
    painter.translate((box.center() - size * scale / 2).toPoint());
    painter.scale(scale, scale);
    painter.setTransform(toQTransform(frame.toUpright), true);
    painter.drawImage(QPoint(), document.images().get(document.project().sheets[placed->sheet]).forPainting,
                      toQRect(frame.rect));
    painter.restore();
}

void paintRubberBand(QPainter &painter, const QRectF &band)
{
    painter.setPen(theme::accent);
    painter.setBrush(theme::faded(theme::accent, 0.12));
    painter.drawRect(band);
}

} // namespace fliptween
