#include "authoring/edit/curves/handles.h"

#include "authoring/edit/rounding.h"
#include "runtime/compiled/key_spline.h"
#include "runtime/motion/basics.h"

namespace fliptween::edit {
namespace {

Side opposite(Side side)
{
    return side == Side::In ? Side::Out : Side::In;
}

/// Makes the segment on that side a Bézier by handles, with the shape that it has.
void storeHandle(KeyedCurve &curve, std::size_t key, Side side, Vec2 handle)
{
    const std::size_t first = side == Side::In ? key - 1 : key;
    const auto handles = segmentHandles(curve, first);
    std::vector<Key> &keys = curve.keys.edit();
    if (handles && std::holds_alternative<ease::CubicBezier>(keys[first].ease)) {
        keys[first].ease = ease::Handles{};
        keys[first].out = handles->out;
        keys[first + 1].in = handles->in;
    }
    (side == Side::In ? keys[key].in : keys[key].out) = Vec2{snapToDecimal(handle.x), snapToDecimal(handle.y)};
}

} // namespace

std::optional<SegmentHandles> segmentHandles(const KeyedCurve &curve, std::size_t first)
{
    if (first >= curve.keys.size() - 1 || kindOf(curve.keys[first].value) != ValueKind::Number)
        return std::nullopt;
    const Key &from = curve.keys[first];
    const Vec2 size{curve.keys[first + 1].time - from.time, curve.keys[first + 1].number() - from.number()};
    if (size.x <= instant)
        return std::nullopt;
    if (const auto *e = std::get_if<ease::CubicBezier>(&from.ease))
        return SegmentHandles{{e->x1 * size.x, e->y1 * size.y}, {(e->x2 - 1) * size.x, (e->y2 - 1) * size.y}};
    if (std::holds_alternative<ease::Handles>(from.ease))
        return SegmentHandles{effectiveHandles(curve, first).out, effectiveHandles(curve, first + 1).in};
    return std::nullopt;
}

std::optional<Vec2> handleOf(const KeyedCurve &curve, std::size_t key, Side side)
{
    if (side == Side::In && key == 0)
        return std::nullopt;
    const auto handles = segmentHandles(curve, side == Side::In ? key - 1 : key);
    return handles ? std::optional(side == Side::In ? handles->in : handles->out) : std::nullopt;
}

HandleMode handleMode(const KeyedCurve &curve, std::size_t key)
{
    const auto in = handleOf(curve, key, Side::In);
    const auto out = handleOf(curve, key, Side::Out);
    const double left = in && out ? in->y * out->x : 0;
    const double right = in && out ? out->y * in->x : 0;
    if (curve.keys[key].hasFreeHandles || std::abs(left - right) > 1e-4 * (std::abs(left) + std::abs(right)) + 1e-12)
        return HandleMode::Free;
    return curve.keys[key].in || curve.keys[key].out ? HandleMode::Aligned : HandleMode::Automatic;
}

void setHandleMode(KeyedCurve &curve, std::size_t key, HandleMode mode)
{
    auto in = handleOf(curve, key, Side::In);
    auto out = handleOf(curve, key, Side::Out);
    if (mode == HandleMode::Aligned && in && out && out->x > in->x) {
        const double slope = (out->y - in->y) / (out->x - in->x);
        in->y = in->x * slope;
        out->y = out->x * slope;
    }
    if (in)
        storeHandle(curve, key, Side::In, *in);
    if (out)
        storeHandle(curve, key, Side::Out, *out);
    curve.keys.edit()[key].hasFreeHandles = mode == HandleMode::Free && (in || out);
    // After storing, which turns a `cubic-bezier()` beside the key into handles.
    if (mode == HandleMode::Automatic)
        curve.keys.edit()[key].in = curve.keys.edit()[key].out = std::nullopt;
}

void moveHandle(KeyedCurve &curve, std::size_t key, Side side, Vec2 handle, HandleMode mode)
{
    if (!handleOf(curve, key, side))
        return;
    // Never quite vertical, which would leave the other handle no slope to follow.
    const double reach = curve.keys[side == Side::In ? key - 1 : key + 1].time - curve.keys[key].time;
    handle.x = reach * std::clamp(handle.x / reach, 0.01, 1.0);
    const auto other = handleOf(curve, key, opposite(side));
    storeHandle(curve, key, side, handle);
    if (other && mode != HandleMode::Free)
        storeHandle(curve, key, opposite(side), {other->x, other->x * handle.y / handle.x});
}

void requireHandle(KeyedCurve &curve, std::size_t key, Side side, Vec2 handle)
{
    const auto present = handleOf(curve, key, side);
    if (present && (std::abs(present->x - handle.x) > instant || std::abs(present->y - handle.y) > 1e-9))
        storeHandle(curve, key, side, handle);
}

void keepHandles(KeyedCurve &curve, const KeyedCurve &before)
{
    std::size_t now = 0;
    for (std::size_t i = 0; i + 1 < before.keys.size(); ++i) {
        while (now < curve.keys.size() && curve.keys[now].id != before.keys[i].id)
            ++now;
        const auto handles = segmentHandles(before, i);
        if (handles && now + 1 < curve.keys.size() && curve.keys[now + 1].id == before.keys[i + 1].id) {
            requireHandle(curve, now, Side::Out, handles->out);
            requireHandle(curve, now + 1, Side::In, handles->in);
        }
    }
}

} // namespace fliptween::edit
