#pragma once

#include "widgets/keys/time_canvas.h"

namespace fliptween {

/// The track that the lane of frames shows: the last of those listed that drives the selected
/// node's frame, or else any node's, so that picking another node's key does not make the lane come
/// and go under the pointer. For a rider without one, it is its parent's. Null if there is none.
const Track *laneTrack(const Workspace &workspace);

/// Sprite frames as thumbnails in time, whose edges drag to retime them.
class FrameLane : public TimeCanvas, public EditTarget {
    Q_OBJECT

public:
    struct Block {
        FrameId frame;
        double start;
        double end;
        /// The index in the clip, or among the keys.
        std::size_t index;
        /// How often the clip has shown this entry so far, this time included.
        int occurrence;
    };

    FrameLane(Workspace &workspace, TimeAxis &axis);

    bool perform(Command command) override;

    /// A frame that lacks the point of a rider that needs it.
    struct Gap {
        Block block;
        const Node *rider;
    };
    /// Of the selected node if it rides, and else of those that ride the lane's node. They last until the document
    /// changes.
    std::vector<Gap> gaps() const;

protected:
    void paintContent(QPainter &painter) override;
    std::unique_ptr<Gesture> press(const Pointer &pointer) override;
    Hover hover(QPointF at) override;

private:
    std::vector<Block> blocksOf(const Track *track) const;
    std::vector<Block> blocks() const { return blocksOf(laneTrack(workspace())); }
    std::optional<Block> blockEndingAt(QPointF at) const;
};

} // namespace fliptween
