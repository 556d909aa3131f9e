#include "authoring/import/formats/common/blend.h"

#include <algorithm>
#include <array>
#include <cmath>

// The modes are those of the W3C's Compositing and Blending, and three of Aseprite's own.

namespace fliptween {
namespace {

/// From 0 to 1.
using Channels = std::array<double, 3>;

Channels channelsOf(QRgb pixel)
{
    return {qRed(pixel) / 255.0, qGreen(pixel) / 255.0, qBlue(pixel) / 255.0};
}

double hardLight(double under, double over)
{
    return over < 0.5 ? 2 * under * over : 1 - 2 * (1 - under) * (1 - over);
}

double softLight(double under, double over)
{
    if (over <= 0.5)
        return under - (1 - 2 * over) * under * (1 - under);
    const double lifted = under <= 0.25 ? ((16 * under - 12) * under + 4) * under : std::sqrt(under);
    return under + (2 * over - 1) * (lifted - under);
}

/// At most 1, and 0 for 0 / 0.
double cappedRatio(double a, double b)
{
    if (a <= 0)
        return 0;
    return a >= b ? 1 : a / b;
}

double mixChannel(double under, double over, BlendMode mode)
{
    switch (mode) {
    case BlendMode::Multiply: return under * over;
    case BlendMode::Screen: return under + over - under * over;
    case BlendMode::Overlay: return hardLight(over, under);
    case BlendMode::Darken: return std::min(under, over);
    case BlendMode::Lighten: return std::max(under, over);
    case BlendMode::ColorDodge: return cappedRatio(under, 1 - over);
    case BlendMode::ColorBurn: return 1 - cappedRatio(1 - under, over);
    case BlendMode::HardLight: return hardLight(under, over);
    case BlendMode::SoftLight: return softLight(under, over);
    case BlendMode::Difference: return std::abs(under - over);
    case BlendMode::Exclusion: return under + over - 2 * under * over;
    case BlendMode::Addition: return std::min(1.0, under + over);
    case BlendMode::Subtract: return std::max(0.0, under - over);
    case BlendMode::Divide: return cappedRatio(under, over);
    default: return over;
    }
}

double luminosityOf(const Channels &color)
{
    return 0.3 * color[0] + 0.59 * color[1] + 0.11 * color[2];
}

double saturationOf(const Channels &color)
{
    return std::ranges::max(color) - std::ranges::min(color);
}

/// A colour that would leave the range is drawn towards its grey.
Channels withLuminosity(Channels color, double luminosity)
{
    const double grey = luminosityOf(color);
    const auto [least, most] = std::ranges::minmax(color);
    double scale = 1;
    if (grey - least > luminosity)
        scale = luminosity / (grey - least);
    else if (most - grey > std::max(0.0, 1 - luminosity))
        scale = (1 - luminosity) / (most - grey);
    for (double &channel : color)
        channel = luminosity + (channel - grey) * scale;
    return color;
}

Channels withSaturation(Channels color, double saturation)
{
    const auto [least, most] = std::ranges::minmax(color);
    for (double &channel : color)
        channel = most > least ? (channel - least) * saturation / (most - least) : 0;
    return color;
}

Channels mixColors(const Channels &under, const Channels &over, BlendMode mode)
{
    switch (mode) {
    case BlendMode::Hue: return withLuminosity(withSaturation(over, saturationOf(under)), luminosityOf(under));
    case BlendMode::Saturation: return withLuminosity(withSaturation(under, saturationOf(over)), luminosityOf(under));
    case BlendMode::Color: return withLuminosity(over, luminosityOf(under));
    case BlendMode::Luminosity: return withLuminosity(under, luminosityOf(over));
    default:
        return {mixChannel(under[0], over[0], mode), mixChannel(under[1], over[1], mode),
                mixChannel(under[2], over[2], mode)};
    }
}

template<class Combine>
QRgb combineChannels(QRgb a, QRgb b, int alpha, Combine combine)
{
    return qRgba(combine(qRed(a), qRed(b)), combine(qGreen(a), qGreen(b)), combine(qBlue(a), qBlue(b)), alpha);
}

} // namespace

QRgb blendPixel(QRgb backdrop, QRgb source, BlendMode mode, int opacity)
{
    const int cover = timesByte(qAlpha(source), opacity);
    const int below = qAlpha(backdrop);
    if (cover == 0)
        return backdrop;
    if (below == 0 || (cover == 255 && mode == BlendMode::Normal))
        return qRgba(qRed(source), qGreen(source), qBlue(source), cover);

    const int alpha = cover + below - timesByte(cover, below);
    const auto laid = [&](QRgb color) {
        return combineChannels(backdrop, color, alpha, [&](int a, int b) { return a + (b - a) * cover / alpha; });
    };
    if (mode == BlendMode::Normal)
        return laid(source);

    const Channels mixed = mixColors(channelsOf(backdrop), channelsOf(source), mode);
    const auto byte = [](double channel) { return std::clamp(qRound(channel * 255), 0, 255); };
    const QRgb blended = laid(qRgb(byte(mixed[0]), byte(mixed[1]), byte(mixed[2])));
    const auto towardsBlended = [&](QRgb color, int share) {
        return combineChannels(color, blended, alpha, [&](int a, int b) { return a + timesByte(b - a, share); });
    };
    // The W3C stops after the first step. Aseprite takes a second, which shows on a translucent backdrop.
    return towardsBlended(towardsBlended(laid(source), below), timesByte(below, cover));
}

} // namespace fliptween
