#include "authoring/slice/color_key.h"

#include <cstdint>
#include <queue>

namespace fliptween {
namespace {

/// What a colour key would remove, and what it would leave. All counts are of pixels.
class KeyMask {
public:
    KeyMask(const Pixels &pixels, Background key) : m_width(pixels.width()), m_height(pixels.height())
    {
        m_kinds.resize(static_cast<std::size_t>(areaOf(pixels.region())), Kind::Art);
        for (int y = 0; y < m_height; ++y) {
            for (int x = 0; x < m_width; ++x) {
                const int distance = colorDistance(pixels.at(x, y), key.color);
                if (distance > key.noise)
                    continue;
                m_kinds[indexOf({x, y})] = Kind::Keyed;
                ++m_keyed;
                m_nearlyExact += distance <= 6 ? 1 : 0;
            }
        }
        const GridLines lines = findGridLines(pixels);
        for (const int x : lines.columns) {
            for (int y = 0; y < m_height; ++y)
                markLine({x, y});
        }
        for (const int y : lines.rows) {
            for (int x = 0; x < m_width; ++x)
                markLine({x, y});
        }
    }

    /// Ringing stays near the figures, so most of a JPEG's background is still flat. Shadows are not.
    bool isFlat() const { return 2 * m_nearlyExact > m_keyed; }

    /// Figures may touch the border, but a sky or a wall covers at most two of its sides, and parts of two more.
    bool coversBorder() const
    {
        const std::vector<PixelPair> all = border();
        return 3 * std::ranges::count_if(all, [this](PixelPair at) { return isClear(at); }) >= 2 * std::ssize(all);
    }

    /// A background has open areas. Outlines, and the mortar between bricks, are thin all over.
    bool isWide() const
    {
        std::int64_t inner = 0;
        for (int y = 0; y < m_height; ++y) {
            for (int x = 0; x < m_width; ++x) {
                const bool isInner = m_kinds[indexOf({x, y})] == Kind::Keyed && isClear({x - 1, y - 1})
                                     && isClear({x + 1, y - 1}) && isClear({x - 1, y + 1}) && isClear({x + 1, y + 1});
                inner += isInner ? 1 : 0;
            }
        }
        return 4 * inner >= m_keyed;
    }

    /// Whether the art encloses little of the colour. A gap under an arm is small beside the figure; more
    /// than that is paint.
    bool liesOutsideArt() const
    {
        std::vector<Kind> kinds = m_kinds;
        std::queue<PixelPair> front;
        std::int64_t enclosed = m_keyed;
        const auto reach = [&](PixelPair at) {
            if (!isInside(at) || kinds[indexOf(at)] == Kind::Art)
                return;
            enclosed -= kinds[indexOf(at)] == Kind::Keyed ? 1 : 0;
            kinds[indexOf(at)] = Kind::Art; // So that it is reached once.
            front.push(at);
        };
        std::ranges::for_each(border(), reach);
        for (; !front.empty(); front.pop()) {
            const auto [x, y] = front.front();
            for (const PixelPair next : {PixelPair{x - 1, y}, {x + 1, y}, {x, y - 1}, {x, y + 1}})
                reach(next);
        }
        return 10 * enclosed <= std::ranges::count(m_kinds, Kind::Art);
    }

    /// Whether any of the art is 6 pixels across or down. Smaller marks are the texture of a plain tile.
    bool leavesFigures() const
    {
        constexpr int smallestFigure = 6;
        std::vector<int> heights(static_cast<std::size_t>(m_width));
        for (int y = 0; y < m_height; ++y) {
            for (int x = 0, width = 0; x < m_width; ++x) {
                int &height = heights[static_cast<std::size_t>(x)];
                width = isClear({x, y}) ? 0 : width + 1;
                height = isClear({x, y}) ? 0 : height + 1;
                if (std::max(width, height) >= smallestFigure)
                    return true;
            }
        }
        return false;
    }

private:
    enum class Kind : std::uint8_t { Art, Keyed, GridLine };

    std::size_t indexOf(PixelPair at) const { return static_cast<std::size_t>(std::int64_t{at.y} * m_width + at.x); }
    bool isInside(PixelPair at) const { return at.x >= 0 && at.y >= 0 && at.x < m_width && at.y < m_height; }
    bool isClear(PixelPair at) const { return !isInside(at) || m_kinds[indexOf(at)] != Kind::Art; }

    void markLine(PixelPair at)
    {
        if (Kind &kind = m_kinds[indexOf(at)]; kind == Kind::Art)
            kind = Kind::GridLine;
    }

    std::vector<PixelPair> border() const
    {
        std::vector<PixelPair> all;
        for (int x = 0; x < m_width; ++x)
            all.insert(all.end(), {{x, 0}, {x, m_height - 1}});
        for (int y = 0; y < m_height; ++y)
            all.insert(all.end(), {{0, y}, {m_width - 1, y}});
        return all;
    }

    int m_width;
    int m_height;
    std::vector<Kind> m_kinds;
    std::int64_t m_keyed = 0;
    std::int64_t m_nearlyExact = 0;
};

} // namespace

std::optional<Background> findColorKey(const QImage &image, Compression compression)
{
    const Pixels pixels(image, {0, 0, image.width(), image.height()});
    const std::optional<Background> background = findBackground(pixels);
    if (!background || qAlpha(background->color) < 255)
        return {};
    if (isKeyColor(background->color))
        return background;
    // Without compression to blame, faint steps are art that fades into the colour: a shadow or a glow.
    if (background->noise > 0 && compression == Compression::Lossless)
        return {};
    const KeyMask mask(pixels, *background);
    const bool isSafe =
        mask.isFlat() && mask.coversBorder() && mask.leavesFigures() && mask.isWide() && mask.liesOutsideArt();
    return isSafe ? background : std::nullopt;
}

} // namespace fliptween
