#pragma once

#include "runtime/model/project.h"

#include <QImage>

#include <map>

class QPainter;

namespace fliptween {

class Document;

/// The small pictures that stand for animations: the whole character in a pose, without the clear space around it.
class AnimationPictures {
public:
    explicit AnimationPictures(Document &document) : m_document(document) {}

    /// It shows the committed project, so a drag does not redraw it.
    void paint(QPainter &painter, const QRectF &box, AnimationId id);
    /// As `Row::Picture::key`. Empty while it shows a stand-in for the pose, which a drag may change.
    QString keyOf(AnimationId id) const;

private:
    /// Null if the animation draws nothing, or the scene is a crowd.
    QImage pictureOfPose(const Animation &animation, QSize size) const;

    Document &m_document;
    std::uint64_t m_revision = 0;
    std::map<AnimationId, QImage> m_pictures;
};

} // namespace fliptween
