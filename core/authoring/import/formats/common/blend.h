#pragma once

#include <QRgb>

namespace fliptween {

/// In the order of their numbers in an Aseprite file.
enum class BlendMode {
    Normal,
    Multiply,
    Screen,
    Overlay,
    Darken,
    Lighten,
    ColorDodge,
    ColorBurn,
    HardLight,
    SoftLight,
    Difference,
    Exclusion,
    Hue,
    Saturation,
    Color,
    Luminosity,
    Addition,
    Subtract,
    Divide,
};

/// The product of two fractions of 255, rounded.
constexpr int timesByte(int a, int b)
{
    const int product = a * b;
    return (product + (product < 0 ? -127 : 127)) / 255;
}

/// Lays `source` on `backdrop` as Aseprite does. Neither is premultiplied; `opacity` is 0 to 255.
QRgb blendPixel(QRgb backdrop, QRgb source, BlendMode mode, int opacity);

} // namespace fliptween
