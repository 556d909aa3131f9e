#include "runtime/json/read_motion.h"

namespace fliptween {
namespace {

/// Text is a frame's name or a colour. `wanted` settles it for a frame named like a colour.
KeyValue readValue(const Field &field, std::optional<ValueKind> wanted)
{
    const JsonValue &json = field.json;
    KeyValue value;
    if (json.type == JsonValue::Type::Boolean) {
        value = false;
    } else if (json.type == JsonValue::Type::String && wanted != ValueKind::Number) {
        const bool looksLikeColor = json.text.starts_with('#') && !field.context.frames.contains(json.text);
        value = (wanted ? wanted == ValueKind::Color : looksLikeColor) ? KeyValue(Color{}) : KeyValue(FrameId{});
    }
    std::visit([&](auto &held) { field.read(held); }, value);
    return value;
}

KeyedCurve readKeys(ObjectReader &in, std::optional<ValueKind> wanted)
{
    std::vector<Key> keys = in.list(nameOf(CurveKind::Keys), [wanted](ObjectReader &item) {
        Key key{item.newId<Key>()};
        item.required("time", key.time);
        if (const auto value = item.takeRequired("value"))
            key.value = readValue(*value, wanted);
        item.optional("ease", key.ease);
        item.optional("in", key.in);
        item.optional("out", key.out);
        item.optional("freeHandles", key.hasFreeHandles);
        key.extras = item.finish();
        return key;
    });
    if (!std::ranges::is_sorted(keys, {}, &Key::time))
        std::ranges::stable_sort(keys, {}, &Key::time);
    KeyedCurve curve{std::move(keys)};
    in.optional("before", curve.before);
    in.optional("after", curve.after);
    return curve;
}

Wave readWave(ObjectReader &in)
{
    Wave wave;
    in.required("shape", wave.shape);
    in.optional("period", wave.period);
    in.optional("ease", wave.ease);
    return wave;
}

Bounce readBounce(ObjectReader &in)
{
    Bounce bounce;
    in.required("height", bounce.height);
    in.required("gravity", bounce.gravity);
    in.required("restitution", bounce.restitution);
    in.optional("restSpeed", bounce.restSpeed);
    return bounce;
}

Noise readNoise(ObjectReader &in)
{
    Noise noise;
    in.optional("seed", noise.seed);
    in.optional("frequency", noise.frequency);
    return noise;
}

Curve readCurveFor(ObjectReader &in, std::optional<ValueKind> wanted)
{
    in.requireOneOf(allNames<CurveKind>);
    Curve curve{Wave{}}; // Valid, so that a missing source is reported once.
    for (const CurveKind kind : allCurveKinds) {
        if (!in.has(nameOf(kind))) {
            in.take(nameOf(kind)); // So that it is listed among the keys that a curve may have.
            continue;
        }
        const auto readObject = [&](auto read) {
            ObjectReader source(*in.take(nameOf(kind)));
            curve.source = read(source);
            curve.sourceExtras = source.finish();
        };
        switch (kind) {
        case CurveKind::Keys: curve.source = readKeys(in, wanted); break;
        case CurveKind::Wave: readObject(readWave); break;
        case CurveKind::Bounce: readObject(readBounce); break;
        case CurveKind::Noise: readObject(readNoise); break;
        case CurveKind::Formula: in.required(nameOf(kind), curve.source.emplace<Formula>().text); break;
        }
    }
    curve.extras = in.finish();
    return curve;
}

RecipeTag readRecipeTag(const Field &field)
{
    ObjectReader in(field);
    RecipeTag tag;
    in.required("name", tag.name);
    in.optional("own", tag.isOwn);
    in.optional("use", tag.use);
    in.optional("part", tag.part);
    in.required("length", tag.length);
    if (const auto settings = in.take("settings"); settings && settings->expect(JsonValue::Type::Object)) {
        for (const JsonValue &member : settings->json.items) {
            tag.settings.push_back({member.key});
            Field{member, {settings->place, member.key}, field.context}.read(tag.settings.back().value);
        }
    }
    tag.extras = in.finish();
    return tag;
}

Follow readFollow(const Field &field)
{
    ObjectReader in(field);
    Follow follow{readFollowMethod(in)};
    in.optional("from", follow.from);
    in.optional("velocity", follow.velocity);
    follow.extras = in.finish();
    return follow;
}

Vary readVary(const Field &field)
{
    ObjectReader in(field);
    Vary vary;
    in.optional("gain", vary.gain);
    in.optional("offset", vary.offset);
    in.optional("speed", vary.speed);
    in.optional("seed", vary.seed);
    in.optional("even", vary.even);
    vary.extras = in.finish();
    return vary;
}

} // namespace

Curve readCurve(ObjectReader &in)
{
    return readCurveFor(in, std::nullopt);
}

FollowMethod readFollowMethod(ObjectReader &in)
{
    in.requireOneOf({"spring", "smooth", "tween"});
    FollowMethod method;
    if (const auto field = in.take("smooth"))
        field->read(method.kind.emplace<Smoothing>().rate);
    if (const auto field = in.take("tween")) {
        ObjectReader tween(*field);
        auto &out = method.kind.emplace<TweenSettings>();
        tween.required("duration", out.duration);
        tween.optional("ease", out.ease);
        method.extras = tween.finish();
    }
    if (const auto field = in.take("spring")) {
        ObjectReader spring(*field);
        if (spring.has("duration") || spring.has("bounce")) {
            auto &out = method.kind.emplace<TimedSpring>();
            spring.required("duration", out.duration);
            spring.optional("bounce", out.bounce);
        } else {
            auto &out = method.kind.emplace<Spring>();
            spring.required("stiffness", out.stiffness);
            spring.required("damping", out.damping);
            spring.optional("mass", out.mass);
        }
        method.extras = spring.finish();
    }
    return method;
}

Track readTrack(ObjectReader &in)
{
    Track track{in.newId<Track>()};
    in.required("node", track.node);
    const std::size_t problemsBefore = in.context().problems.size();
    in.required("property", track.property);
    const bool knowsProperty = in.context().problems.size() == problemsBefore;

    in.requireOneOf({"curve", "clip"});
    track.source = Curve{Wave{}};
    if (const auto field = in.take("clip"))
        field->read(track.source.emplace<ClipId>());
    if (const auto field = in.take("curve")) {
        if (field->json.type == JsonValue::Type::String) {
            field->read(track.source.emplace<CurveId>());
        } else {
            ObjectReader curve(*field);
            track.source = readCurveFor(curve, knowsProperty ? std::optional(kindOf(track.property)) : std::nullopt);
        }
    }
    in.optional("gain", track.gain);
    in.optional("offset", track.offset);
    in.optional("speed", track.speed);
    in.optional("delay", track.delay);
    in.optional("alternate", track.alternate);
    in.optional("add", track.add);
    in.optional("impacts", track.impacts);
    in.optional("impactEvent", track.impactEvent);
    in.optional("palette", track.palette);
    if (const auto field = in.take("follow"))
        track.follow = readFollow(*field);
    if (const auto field = in.take("vary"))
        track.vary = readVary(*field);
    if (const auto field = in.take("recipe"))
        track.recipe = readRecipeTag(*field);
    track.extras = in.finish();
    return track;
}

} // namespace fliptween
