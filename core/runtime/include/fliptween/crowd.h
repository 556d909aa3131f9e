#pragma once

#include <fliptween/player.h>

#include <array>
#include <cstdint>

namespace fliptween {

namespace detail {
struct CrowdData;
class QuadWriterData;
} // namespace detail

/// Members of a crowd in a row. It stops at the crowd's end, so by default it is all of them.
struct MemberRange {
    std::uint32_t first = 0;
    std::uint32_t count = UINT32_MAX;
};

/// Many characters of one scene, which are advanced and drawn together, and much faster than one by one. Each member is
/// a whole `Player` with a placement, and behaves exactly as it would alone.
/// Several threads may use a crowd at once, if no two use the same member and none calls `add`, `remove` or `setScene`.
/// An index past the end, and numbers that are not finite, throw Error, and change nothing.
class Crowd {
public:
    explicit Crowd(Scene scene);
    Crowd(Crowd &&other) noexcept;
    Crowd &operator=(Crowd &&other) noexcept;
    ~Crowd();

    /// Both return the new member's index, which is the last. `player` must play the crowd's scene.
    std::uint32_t add(const Matrix &placement = {});
    std::uint32_t addPlayer(Player &&player, const Matrix &placement = {});
    /// The last member takes its index. The player can go on alone.
    Player remove(std::uint32_t member);
    std::uint32_t size() const;

    /// For playing, inputs, skins, events, saving, and the pose with its points and boxes. The reference lasts until
    /// the next `add` or `remove`. A member whose player is used takes a single player's time for its next step.
    Player &player(std::uint32_t member);
    /// `Player::setInputByIndex`, which costs next to nothing if the value is the present one.
    void setInput(std::uint32_t member, InputIndex input, double value);
    /// It maps the scene's coordinates to yours.
    void setPlacement(std::uint32_t member, const Matrix &placement);
    const Matrix &placement(std::uint32_t member) const;

    /// Moves the members' time on, and poses none. It returns, in order, those whose players now have `events` or
    /// `stateEvents`. The span lasts until one of `members` is advanced again, or any is added or removed.
    std::span<const std::uint32_t> advance(double seconds, MemberRange members = {});

    const Scene &scene() const;
    /// `Player::setScene` for all.
    void setScene(Scene scene);
    /// The most quads that one member draws.
    std::size_t mostQuads() const;

private:
    friend struct detail::Access;
    std::unique_ptr<detail::CrowdData> m_data;
};

/// A corner of a quad: 24 bytes, which never change. With t the image's pixel at (u, v), or white for a shape, the
/// colour to draw is t.rgb × `color`.rgb + `flash`.rgb, and its alpha is t.a × `color`.a.
struct QuadVertex {
    float x, y;
    /// In the image's pixels. Across a shape, from 0 to 1.
    float u, v;
    /// Red, green, blue and alpha in sRGB, with 255 for 1. Neither is premultiplied, and the alpha of `flash` is 0.
    std::array<std::uint8_t, 4> color, flash;
};

/// Quads in a row that are drawn alike. Later releases add members here, so read them by name, and do not unpack it.
struct QuadBatch {
    std::size_t first = 0;
    std::size_t count = 0;
    /// Absent for sprites. An ellipse is drawn only within 0.5 of (u, v) = (0.5, 0.5).
    std::optional<ShapeKind> shape;
    /// The sprites' index in `Scene::sheets`.
    std::size_t sheet = 0;
    Blending blend = Blending::Normal;
};

/// Poses members of a crowd, straight into a vertex buffer. Keep one for each thread and reuse it: it holds the room
/// that posing takes, about 220 KB, and from 10 to 26 KB for each node.
class QuadWriter {
public:
    QuadWriter();
    QuadWriter(QuadWriter &&other) noexcept;
    QuadWriter &operator=(QuadWriter &&other) noexcept;
    ~QuadWriter();

    /// Writes a quad for each item that the members' draw lists would have, one member after another, and returns how
    /// many. A quad is four vertices: its art's top left, top right, bottom right and bottom left. They may wind either
    /// way. Throws Error if `vertices` has less room than 4 × `Crowd::mostQuads` for each member. It is never read.
    std::size_t write(Crowd &crowd, std::span<QuadVertex> vertices, MemberRange members = {});
    /// The same for these members in this order, such as those on screen from back to front.
    std::size_t writeListed(Crowd &crowd, std::span<QuadVertex> vertices, std::span<const std::uint32_t> members);

    /// Of the last write.
    std::span<const QuadBatch> batches() const;
    /// For each member of the last write, how many quads there are up to its last.
    std::span<const std::size_t> ends() const;

private:
    std::unique_ptr<detail::QuadWriterData> m_data;
};

} // namespace fliptween
