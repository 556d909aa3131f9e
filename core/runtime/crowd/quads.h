#pragma once

#include "runtime/compiled/placing.h"
#include "runtime/compiled/prefetch.h"

#include <fliptween/crowd.h>
#include <fliptween/draw_list.h>

#include <bit>
#include <cstring>

namespace fliptween::detail {

/// What the quads of one batch share.
struct Material {
    /// A sheet's index. The two highest stand for the shapes.
    std::uint32_t image;
    Blending blend;

    static constexpr std::uint32_t imageOf(ShapeKind kind) { return UINT32_MAX - (kind == ShapeKind::Ellipse ? 0 : 1); }
    bool operator==(const Material &) const = default;
};

/// A frame or a shape, as a quad about its pivot.
struct QuadArt {
    std::array<double, 4> x, y;
    std::array<std::array<float, 2>, 4> uv;
    std::uint32_t image;
    /// Null for a shape.
    const CompiledFrame *frame;

    static QuadArt of(const CompiledFrame &frame);
    static QuadArt of(const CompiledShape &shape);
};

/// The bytes of a `QuadVertex`'s colour, as they lie in memory. The channels are from 0 to 1.
inline std::uint32_t packed(const Color &color, double alpha)
{
    const auto byte = [](double channel, int place) {
        const auto rounded = static_cast<std::int32_t>(channel * 255 + 0.5); // NOLINT(bugprone-incorrect-roundings)
        return static_cast<std::uint32_t>(rounded)
               << 8 * (std::endian::native == std::endian::little ? place : 3 - place);
    };
    return byte(color.red, 0) | byte(color.green, 1) | byte(color.blue, 2) | byte(alpha, 3);
}

inline Color dimmed(const Color &color, double factor)
{
    return multiplied(color, {factor, factor, factor});
}

/// Adds quads to a vertex buffer that has room for them, and keeps its batches.
class QuadSink {
public:
    /// Empties `batches`.
    QuadSink(std::span<QuadVertex> vertices, std::vector<QuadBatch> &batches)
        : m_vertices(vertices.data()), m_batches(&batches)
    {
        batches.clear();
    }

    /// `color` and `flash` are `packed`.
    void add(const QuadArt &art, const Matrix &map, Blending blend, std::uint32_t color, std::uint32_t flash)
    {
        if (const Material material{art.image, blend}; material != m_material) [[unlikely]] {
            startBatch(*m_batches, material, m_count);
            m_material = material;
        }
        std::array<float, 4> x;
        std::array<float, 4> y;
        for (std::size_t i = 0; i < x.size(); ++i) {
            const Vec2 at = map.map({art.x[i], art.y[i]});
            x[i] = static_cast<float>(at.x);
            y[i] = static_cast<float>(at.y);
        }
        const std::array colors{color, flash};
        QuadVertex *quad = m_vertices + 4 * m_count++;
        prefetchLines<Intent::Write>(reinterpret_cast<std::uintptr_t>(quad) + bytesAhead, 4 * sizeof(QuadVertex));
        for (std::size_t i = 0; i < x.size(); ++i) {
            // In three stores of eight bytes.
            const std::array at{x[i], y[i]};
            auto *bytes = reinterpret_cast<std::byte *>(quad + i);
            std::memcpy(bytes + offsetof(QuadVertex, x), at.data(), sizeof at);
            std::memcpy(bytes + offsetof(QuadVertex, u), art.uv[i].data(), sizeof art.uv[i]);
            std::memcpy(bytes + offsetof(QuadVertex, color), colors.data(), sizeof colors);
        }
    }

    /// The same for all that a single player draws.
    void add(const DrawList &list);

    std::size_t count() const { return m_count; }
    /// Gives the last batch its length.
    void finish() const { endBatch(*m_batches, m_count); }

private:
    /// How far past the present quad the buffer is brought into the cache.
    static constexpr std::size_t bytesAhead = 2048;

    // These take no `this`, so that a sink can stay in registers.
    static void startBatch(std::vector<QuadBatch> &batches, Material material, std::size_t first);
    static void endBatch(std::vector<QuadBatch> &batches, std::size_t end);

    QuadVertex *m_vertices;
    std::vector<QuadBatch> *m_batches;
    std::size_t m_count = 0;
    /// At first, one that no quad has.
    Material m_material{UINT32_MAX - 2, Blending::Normal};
};

} // namespace fliptween::detail
