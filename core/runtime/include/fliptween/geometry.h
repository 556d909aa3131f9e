#pragma once

// Units everywhere: seconds, pixels, degrees clockwise, y down.

namespace fliptween {

struct Vec2 {
    double x = 0;
    double y = 0;

    bool operator==(const Vec2 &) const = default;
    friend constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
    friend constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
    friend constexpr Vec2 operator*(Vec2 a, double factor) { return {a.x * factor, a.y * factor}; }
};

/// Whole pixels of an image.
struct PixelRect {
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;

    bool operator==(const PixelRect &) const = default;
};

/// An affine map as in SVG: (x, y) goes to (a x + c y + e, b x + d y + f).
struct Matrix {
    double a = 1;
    double b = 0;
    double c = 0;
    double d = 1;
    double e = 0;
    double f = 0;

    bool operator==(const Matrix &) const = default;

    static constexpr Matrix translation(Vec2 by) { return {1, 0, 0, 1, by.x, by.y}; }

    constexpr Vec2 map(Vec2 p) const { return {a * p.x + c * p.y + e, b * p.x + d * p.y + f}; }

    /// Applies `inner` first.
    constexpr Matrix operator*(const Matrix &inner) const
    {
        const Vec2 origin = map({inner.e, inner.f});
        return {a * inner.a + c * inner.b,
                b * inner.a + d * inner.b,
                a * inner.c + c * inner.d,
                b * inner.c + d * inner.d,
                origin.x,
                origin.y};
    }
};

/// sRGB, each channel from 0 to 1. White by default, which as a tint changes nothing.
struct Color {
    double red = 1;
    double green = 1;
    double blue = 1;

    bool operator==(const Color &) const = default;
};

enum class ShapeKind { Ellipse, Rectangle };

/// How art meets what lies behind it. `Add` adds its colour times its alpha, as light does.
enum class Blending { Normal, Add };

} // namespace fliptween
