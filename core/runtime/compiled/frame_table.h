#pragma once

#include "runtime/model/sprites.h"

#include <unordered_map>

namespace fliptween {

/// What a game needs of a frame. The pivot, points and boxes are in its untrimmed pixels.
struct CompiledFrame {
    /// The index of its sheet, and its own index among that sheet's frames.
    std::size_t sheet = 0;
    std::size_t indexInSheet = 0;
    std::string name;
    PixelRect rect;
    /// From the pixels of `rect`, counted from its corner, to the upright, untrimmed frame.
    Matrix toUpright;
    /// Untrimmed.
    Vec2 size;
    Vec2 pivot;
    std::vector<NamedPoint> points;
    std::vector<NamedBox> boxes;
};

/// The frames of all sheets. An edit that leaves the sheets alone shares the table with the earlier scene.
class FrameTable {
public:
    explicit FrameTable(const std::vector<Sheet> &sheets = {})
    {
        for (std::size_t sheet = 0; sheet < sheets.size(); ++sheet) {
            std::size_t index = 0;
            for (const Frame &frame : sheets[sheet].frames) {
                m_frames.emplace(frame.id.number, CompiledFrame{sheet, index++, frame.name, frame.rect,
                                                                frame.toUpright(), frame.fullSize().toVec2(),
                                                                frame.pivotOrCentre(), frame.points, frame.boxes});
                m_mostPoints = std::max(m_mostPoints, frame.points.size());
                m_mostBoxes = std::max(m_mostBoxes, frame.boxes.size());
                m_hasAngledPoints = m_hasAngledPoints || frame.hasAngledPoint();
            }
        }
    }

    /// Null for the empty id. Any other must be a frame of the sheets.
    const CompiledFrame *find(FrameId id) const { return id ? &m_frames.at(id.number) : nullptr; }
    /// The most that any one frame has.
    std::size_t mostPoints() const { return m_mostPoints; }
    std::size_t mostBoxes() const { return m_mostBoxes; }
    bool hasAngledPoints() const { return m_hasAngledPoints; }

private:
    /// By the number of their ids.
    std::unordered_map<std::uint32_t, CompiledFrame> m_frames;
    std::size_t m_mostPoints = 0;
    std::size_t m_mostBoxes = 0;
    bool m_hasAngledPoints = false;
};

} // namespace fliptween
