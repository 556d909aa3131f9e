#include "runtime/model/rules/motion_validator.h"

#include "runtime/model/limits.h"
#include "runtime/model/names.h"
#include "runtime/motion/scanner.h"

#include <algorithm>
#include <utility>

namespace fliptween {
namespace {

bool climbs(Extrapolation extrapolation)
{
    return extrapolation == Extrapolation::Offset || extrapolation == Extrapolation::Linear;
}

/// What can drive a property of that kind, for messages.
const char *sourcesFor(ValueKind kind)
{
    switch (kind) {
    case ValueKind::Number: return "numbers";
    case ValueKind::Switch: return "true or false, or numbers";
    case ValueKind::Frame: return "a clip, or keys that name frames";
    case ValueKind::Color: return "colours, or numbers with a palette";
    }
    return "";
}

/// Whether all that a track may refer to is still there, and of the same kind.
bool hasSameReferents(const Project &a, const Project &b)
{
    return std::ranges::equal(a.sheets, b.sheets, {}, &Sheet::frames, &Sheet::frames) && a.curves == b.curves
           && std::ranges::equal(a.clips, b.clips, {}, &Clip::id, &Clip::id)
           && std::ranges::equal(a.nodes, b.nodes, {}, &Node::id, &Node::id);
}

std::size_t countOwnKeys(const Animation &animation)
{
    std::size_t count = 0;
    for (const Track &track : animation.tracks) {
        if (const KeyedCurve *curve = track.ownKeys())
            count += curve->keys.size();
    }
    return count;
}

} // namespace

void MotionValidator::trust(const Project &valid)
{
    // Not keys that name frames, which may have gone.
    const auto trustKeys = [this](const Curve *curve) {
        if (curve && curve->keyed() && curve->kind() != ValueKind::Frame)
            m_trusted.insert(&curve->keyed()->keys.items());
    };
    for (const SharedCurve &shared : valid.curves)
        trustKeys(&shared.curve);
    const bool keepsReferents = hasSameReferents(valid, m_project);
    for (std::size_t i = 0; i < valid.animations.size(); ++i) {
        const std::vector<Track> &tracks = valid.animations[i].tracks;
        if (keepsReferents && i < m_project.animations.size() && m_project.animations[i].tracks == tracks) {
            m_trustedTracks.insert(&m_project.animations[i]);
            continue;
        }
        for (const Track &track : tracks)
            trustKeys(std::get_if<Curve>(&track.source));
    }
}

void MotionValidator::check(const Place &place, const Curve &curve)
{
    std::visit(Overloaded{[&](const KeyedCurve &keyed) { check(place, keyed); },
                          [&](const auto &source) { m_rules.check(place, source); }},
               curve.source);
}

void MotionValidator::check(const Place &place, const KeyedCurve &curve)
{
    m_rules.require(!curve.keys.empty(), {place, "keys"}, "a curve needs a key");
    const std::size_t keysBefore = std::exchange(m_keys, m_keys + curve.keys.size());
    if (keysBefore <= limits::keys && m_keys > limits::keys)
        m_rules.require(false, {place, "keys"}, "the project has more than " + std::to_string(limits::keys) + " keys");
    const std::size_t unchecked = m_trusted.contains(&curve.keys.items()) ? 0 : curve.keys.size();
    for (std::size_t i = 0; i < unchecked; ++i) {
        const Place at(place, "keys", i);
        const Key &key = curve.keys[i];
        const bool isNumber = kindOf(key.value) == ValueKind::Number;
        m_rules.finite({at, "time"}, key.time);
        m_rules.finite({at, "value"}, key.number());
        m_rules.finite({at, "in"}, key.in);
        m_rules.finite({at, "out"}, key.out);
        m_rules.require(i == 0 || curve.keys[i - 1].time <= key.time, {at, "time"}, "is before the previous key");
        m_rules.require(kindOf(key.value) == kindOf(curve.keys[0].value), {at, "value"},
                        "is of another kind than the first key's");
        m_rules.require(isNumber || !(key.in || key.out), at, "only numbers have handles");
        m_rules.require(!key.in || key.in->x <= 0, {at, "in"}, "must not point forward in time");
        m_rules.require(!key.out || key.out->x >= 0, {at, "out"}, "must not point back in time");
        if (const auto *frame = std::get_if<FrameId>(&key.value))
            m_rules.refers({at, "value"}, *frame);
    }
    if (!curve.keys.empty() && kindOf(curve.keys[0].value) != ValueKind::Number) {
        m_rules.require(!climbs(curve.before), {place, "before"}, "only numbers can climb");
        m_rules.require(!climbs(curve.after), {place, "after"}, "only numbers can climb");
    }
}

void MotionValidator::check(const Place &place, const Animation &animation)
{
    m_rules.atLeast({place, "duration"}, animation.duration.value_or(0), 0);
    m_rules.atLeast({place, "fade"}, animation.fade.value_or(0), 0);
    if (animation.next)
        m_rules.refers({place, "next"}, animation.next);
    for (std::size_t i = 0; i < animation.events.size(); ++i) {
        const Place event(place, "events", i);
        m_rules.atLeast({event, "time"}, animation.events[i].time, 0);
        m_rules.require(!animation.events[i].name.empty(), {event, "name"}, "must not be empty");
    }
    if (m_trustedTracks.contains(&animation)) {
        // Past the limit, they are checked after all, to name the track that passes it.
        if (const std::size_t keys = m_keys + countOwnKeys(animation); keys <= limits::keys) {
            m_keys = keys;
            return;
        }
    }
    for (std::size_t i = 0; i < animation.tracks.size(); ++i)
        check({place, "tracks", i}, animation.tracks[i]);
}

void MotionValidator::check(const Place &place, const RecipeTag &tag)
{
    m_rules.require(!tag.name.empty(), {place, "name"}, "must not be empty");
    m_rules.inRange({place, "use"}, tag.use, 0, limits::recipeUses);
    m_rules.atLeast({place, "part"}, tag.part, 0);
    m_rules.positive({place, "length"}, tag.length, limits::shortest);
    const Place settings(place, "settings");
    RuleChecker::NameSet names;
    for (const RecipeTag::Setting &setting : tag.settings) {
        m_rules.finite({settings, setting.name}, setting.value);
        m_rules.require(names.insert(setting.name).second, {settings, setting.name}, "is given twice");
    }
}

void MotionValidator::check(const Place &place, const Track &track)
{
    if (track.recipe)
        check({place, "recipe"}, *track.recipe);
    m_rules.refers({place, "node"}, track.node);
    std::visit(Overloaded{[&](const Curve &curve) { check({place, "curve"}, curve); },
                          [&](CurveId id) { m_rules.refers({place, "curve"}, id); },
                          [&](ClipId id) { m_rules.refers({place, "clip"}, id); }},
               track.source);
    m_rules.finite({place, "gain"}, track.gain);
    m_rules.finite({place, "offset"}, track.offset);
    m_rules.finite({place, "speed"}, track.speed);
    m_rules.finite({place, "delay"}, track.delay);
    if (track.vary)
        m_rules.check({place, "vary"}, *track.vary);
    if (track.impacts)
        m_rules.positive({place, "impacts"}, *track.impacts, limits::shortest);
    if (track.follow) {
        const Place follow(place, "follow");
        m_rules.check(follow, track.follow->method);
        m_rules.require(track.follow->method.dynamics().has_value(), follow,
                        "takes a spring or smoothing, not a tween");
        m_rules.finite({follow, "from"}, track.follow->from.value_or(0));
        m_rules.finite({follow, "velocity"}, track.follow->velocity.value_or(0));
    }
    if (std::holds_alternative<ClipId>(track.source)) {
        m_rules.require(track.property == Property::Frame, {place, "clip"}, "a clip can only drive \"frame\"");
        checkOptions(place, track, nullptr);
    } else if (const Curve *curve = m_project.curveOf(track);
               curve && !(curve->keyed() && curve->keyed()->keys.empty())) {
        checkKind(place, track, curve->kind());
        checkOptions(place, track, curve);
    }
}

void MotionValidator::checkKind(const Place &place, const Track &track, ValueKind given)
{
    const ValueKind wanted = kindOf(track.property);
    const bool numbersServe = wanted == ValueKind::Switch || (wanted == ValueKind::Color && !track.palette.empty());
    if (given != wanted && (given != ValueKind::Number || !numbersServe))
        m_rules.require(false, {place, "curve"}, inQuotes(nameOf(track.property)) + " takes " + sourcesFor(wanted));
}

void MotionValidator::checkOptions(const Place &place, const Track &track, const Curve *curve)
{
    const bool givesNumbers = curve && curve->kind() == ValueKind::Number;
    const bool bounces = curve && std::holds_alternative<Bounce>(curve->source);
    m_rules.require(givesNumbers || (track.gain == 1 && track.offset == 0 && !track.alternate && !track.follow), place,
                    "gain, offset, alternate and follow need a curve of numbers");
    m_rules.require(givesNumbers || !track.vary || (!track.vary->gain && !track.vary->offset), {place, "vary"},
                    "gain and offset need a curve of numbers");
    m_rules.require(!track.add || kindOf(track.property) == ValueKind::Number, {place, "add"},
                    "needs a property that is a number");
    m_rules.require(track.palette.empty() || (givesNumbers && kindOf(track.property) == ValueKind::Color),
                    {place, "palette"}, "needs a curve of numbers on a colour, such as \"tint\"");
    m_rules.require(bounces || (!track.impacts && track.impactEvent.empty()), place, "impacts need a bounce curve");
}

} // namespace fliptween
