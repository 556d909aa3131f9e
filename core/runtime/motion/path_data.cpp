#include "runtime/motion/path_data.h"

#include "runtime/motion/basics.h"
#include "runtime/motion/scanner.h"

#include <fliptween/error.h>

#include <algorithm>
#include <optional>
#include <utility>

namespace fliptween {
namespace {

class PathParser {
public:
    explicit PathParser(std::string_view text) : m_in(text) {}

    PathOutline parse()
    {
        if (m_in.peek() != 'M' && m_in.peek() != 'm')
            m_in.fail("expected M");
        while (!m_in.atEnd()) {
            const char letter = m_in.peek();
            m_relative = letter >= 'a';
            char command = m_relative ? static_cast<char>(letter - 'a' + 'A') : letter;
            if (std::string_view("MLHVCSQTAZ").find(command) == std::string_view::npos)
                m_in.fail("expected a command");
            m_in.take(letter);
            run(command);
            command = command == 'M' ? 'L' : command;
            while (command != 'Z' && std::string_view("0123456789+-.").find(m_in.peek()) != std::string_view::npos)
                run(command);
        }
        return std::move(m_outline);
    }

private:
    double number()
    {
        const double value = m_in.expectNumber();
        m_in.take(',');
        return value;
    }

    bool flag()
    {
        const bool set = m_in.take('1');
        if (!set && !m_in.take('0'))
            m_in.fail("expected 0 or 1");
        m_in.take(',');
        return set;
    }

    Vec2 base() const { return m_relative ? m_pen : Vec2{}; }
    Vec2 point() { return base() + Vec2{number(), number()}; }
    Vec2 mirrored(std::optional<Vec2> control) const { return m_pen * 2 - control.value_or(m_pen); }

    void run(char command)
    {
        const auto cubicControl = std::exchange(m_cubicControl, std::nullopt);
        const auto quadraticControl = std::exchange(m_quadraticControl, std::nullopt);
        switch (command) {
        case 'M':
            m_pen = m_subpathStart = point();
            if (m_outline.segments.empty())
                m_outline.start = m_pen;
            break;
        case 'L': lineTo(point()); break;
        case 'H': lineTo({base().x + number(), m_pen.y}); break;
        case 'V': lineTo({m_pen.x, base().y + number()}); break;
        case 'C': readCubic(point()); break;
        case 'S': readCubic(mirrored(cubicControl)); break;
        case 'Q': readQuadratic(point()); break;
        case 'T': readQuadratic(mirrored(quadraticControl)); break;
        case 'A': readArc(); break;
        default: lineTo(m_subpathStart);
        }
    }

    void curveTo(Vec2 first, Vec2 second, Vec2 end, bool isLine = false)
    {
        m_outline.segments.push_back(
            {{m_pen.x, first.x, second.x, end.x}, {m_pen.y, first.y, second.y, end.y}, isLine});
        m_pen = end;
    }

    void lineTo(Vec2 end)
    {
        const Vec2 third = (end - m_pen) * (1.0 / 3);
        curveTo(m_pen + third, end - third, end, true);
    }

    void readCubic(Vec2 first)
    {
        const Vec2 second = point();
        curveTo(first, second, point());
        m_cubicControl = second;
    }

    void readQuadratic(Vec2 control)
    {
        const Vec2 end = point();
        curveTo(m_pen + (control - m_pen) * (2.0 / 3), end + (control - end) * (2.0 / 3), end);
        m_quadraticControl = control;
    }

    void readArc()
    {
        Vec2 radius{std::abs(number()), std::abs(number())};
        const double tilt = number() * pi / 180;
        const bool large = flag();
        const bool clockwise = flag();
        const Vec2 end = point();
        if (end == m_pen)
            return;
        if (radius.x < 1e-12 || radius.y < 1e-12) {
            lineTo(end);
            return;
        }

        // Work on the unit circle that the ellipse is a stretched, tilted copy of.
        const Matrix turn{std::cos(tilt), std::sin(tilt), -std::sin(tilt), std::cos(tilt)};
        const Vec2 upright = Matrix{turn.a, turn.c, turn.b, turn.d}.map((end - m_pen) * 0.5);
        const Vec2 halfChord{upright.x / radius.x, upright.y / radius.y};
        const double reach = std::hypot(halfChord.x, halfChord.y);
        radius = radius * std::max(1.0, reach);
        const double shortHalf = std::asin(std::min(1.0, reach));
        const double half = (large ? pi - shortHalf : shortHalf) * (clockwise ? 1 : -1);
        const double start = std::atan2(halfChord.y, halfChord.x) - half - (clockwise ? pi / 2 : -pi / 2);
        const Matrix ellipse = turn * Matrix{radius.x, 0, 0, radius.y};
        const auto spoke = [&](double angle) { return ellipse.map({std::cos(angle), std::sin(angle)}); };

        const Vec2 centre = m_pen - spoke(start);
        const int pieces = std::max(1, static_cast<int>(std::ceil(std::abs(half) * 16 / pi)));
        const double step = 2 * half / pieces;
        const double handle = 4 * std::tan(step / 4) / 3;
        for (int i = 1; i <= pieces; ++i) {
            const double angle = start + i * step;
            const Vec2 to = i == pieces ? end : centre + spoke(angle);
            curveTo(m_pen + spoke(angle - step + pi / 2) * handle, to - spoke(angle + pi / 2) * handle, to);
        }
    }

    Scanner m_in;
    PathOutline m_outline;
    Vec2 m_pen;
    Vec2 m_subpathStart;
    std::optional<Vec2> m_cubicControl;
    std::optional<Vec2> m_quadraticControl;
    bool m_relative = false;
};

} // namespace

PathOutline parsePathData(std::string_view text)
{
    try {
        return PathParser(text).parse();
    } catch (const Error &error) {
        throw Error(std::string("not SVG path data: ") + error.what());
    }
}

} // namespace fliptween
