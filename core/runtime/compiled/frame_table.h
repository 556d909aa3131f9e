#pragma once

#include "runtime/model/sprites.h"

#include <bit>
#include <span>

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
                m_frames.push_back({sheet, index++, frame.name, frame.rect, frame.toUpright(),
                                    frame.fullSize().toVec2(), frame.pivotOrCentre(), frame.points, frame.boxes});
                m_mostPoints = std::max(m_mostPoints, frame.points.size());
                m_mostBoxes = std::max(m_mostBoxes, frame.boxes.size());
                m_hasAngledPoints = m_hasAngledPoints || frame.hasAngledPoint();
            }
        }
        m_slots.resize(std::bit_ceil(2 * m_frames.size() + 1));
        m_lastSlot = m_slots.size() - 1;
        const CompiledFrame *compiled = m_frames.data();
        for (const Sheet &sheet : sheets) {
            for (const Frame &frame : sheet.frames)
                m_slots[slotOf(frame.id)] = {frame.id, compiled++};
        }
    }
    FrameTable(const FrameTable &) = delete;
    FrameTable &operator=(const FrameTable &) = delete;

    /// Null for the empty id. Any other must be a frame of the sheets.
    const CompiledFrame *find(FrameId id) const { return id ? m_slots[slotOf(id)].frame : nullptr; }
    std::span<const CompiledFrame> all() const { return m_frames; }
    /// The most that any one frame has.
    std::size_t mostPoints() const { return m_mostPoints; }
    std::size_t mostBoxes() const { return m_mostBoxes; }
    bool hasAngledPoints() const { return m_hasAngledPoints; }

private:
    struct Slot {
        FrameId id;
        const CompiledFrame *frame = nullptr;
    };

    /// The slot that holds the id, or else the empty one where it would go. An odd multiplier scatters runs of ids, and
    /// keeps those of one run apart.
    std::size_t slotOf(FrameId id) const
    {
        std::size_t slot = (id.number * std::size_t{0x9e37'79b1}) & m_lastSlot;
        while (m_slots[slot].id != id && m_slots[slot].frame)
            slot = (slot + 1) & m_lastSlot;
        return slot;
    }

    std::vector<CompiledFrame> m_frames;
    /// A hash table that is at most half full. Each node of each pose looks in it, so the division in
    /// `std::unordered_map` would cost too much.
    std::vector<Slot> m_slots;
    std::size_t m_lastSlot = 0;
    std::size_t m_mostPoints = 0;
    std::size_t m_mostBoxes = 0;
    bool m_hasAngledPoints = false;
};

} // namespace fliptween
