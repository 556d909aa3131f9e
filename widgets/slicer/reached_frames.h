#pragma once

#include "runtime/model/value_types.h"

#include <QWidget>

#include <set>

namespace fliptween {

class Document;

/// Pictures of the frames that a change of a pivot, point or box applies to.
class ReachedFrames : public QWidget {
    Q_OBJECT
public:
    explicit ReachedFrames(Document &document);

    void setFrames(std::set<FrameId> frames);

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    Document &m_document;
    std::set<FrameId> m_frames;
};

} // namespace fliptween
