#include "widgets/slicer/reached_frames.h"

#include "authoring/document/document.h"
#include "widgets/common/theme.h"
#include "widgets/common/thumbnail.h"

#include <QPainter>

namespace fliptween {

ReachedFrames::ReachedFrames(Document &document) : m_document(document)
{
    setAccessibleName(tr("Frames that change"));
    setToolTip(tr("Frames are selected on the Slice and Clips tabs"));
    setFixedHeight(28);
}

void ReachedFrames::setFrames(std::set<FrameId> frames)
{
    m_frames = std::move(frames);
    setAccessibleDescription(m_frames.size() == 1 ? tr("Changes 1 frame")
                                                  : tr("Changes %1 frames").arg(m_frames.size()));
    update();
}

void ReachedFrames::paintEvent(QPaintEvent * /*event*/)
{
    QPainter painter(this);
    painter.setFont(theme::smallFont());
    painter.setPen(theme::dim);
    painter.drawText(rect(), Qt::AlignVCenter, accessibleDescription());
    QRectF card(painter.fontMetrics().horizontalAdvance(accessibleDescription()) + 8, 0, height(), height());
    for (const FrameId frame : m_frames) {
        if (card.left() > width())
            break;
        painter.fillRect(card, theme::selected);
        paintThumbnail(painter, card.adjusted(1, 1, -1, -1), m_document, frame);
        card.translate(height() + 2, 0);
    }
}

} // namespace fliptween
