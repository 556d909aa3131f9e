#include "bindings/c/boundary.h"
#include "bindings/c/objects.h"
#include "runtime/model/limits.h"

#include <fliptween/follower.h>

#include <cmath>

using namespace fliptween;
using namespace fliptween::c;

namespace {

struct CurveObject {
    static constexpr HandleKind kind = HandleKind::Curve;
    std::variant<NamedCurve, Easing> curve;
};

struct SpringObject {
    static constexpr HandleKind kind = HandleKind::Spring;
    Follower follower;
};

double finiteArgument(double number, const char *argument)
{
    if (!(std::abs(number) <= limits::magnitude))
        throw Error(std::string(argument) + " must be a number within 1e15 of 0");
    return number;
}

} // namespace

fliptween_status fliptween_curve_shared(fliptween_scene scene, const char *name, fliptween_curve *curve)
{
    return guarded(
        [&] { newHandle(CurveObject{objectOf<SceneObject>(scene)->scene.curve(present(name, "`name`"))}, curve); });
}

fliptween_status fliptween_curve_ease(const char *ease, fliptween_curve *curve)
{
    return guarded([&] { newHandle(CurveObject{Easing(present(ease, "`ease`"))}, curve); });
}

fliptween_status fliptween_curve_sample(fliptween_curve curve, const double *times, double *values, uint32_t count)
{
    return guarded([&] {
        const auto object = objectOf<CurveObject>(curve);
        if (count == 0)
            return;
        const std::span from(present(times, "`times`"), count);
        const std::span to(present(values, "`values`"), count);
        for (const double time : from)
            finiteArgument(time, "each time");
        if (const auto *const shared = std::get_if<NamedCurve>(&object->curve))
            shared->sample(from, to);
        else
            std::ranges::transform(from, to.begin(), std::get<Easing>(object->curve));
    });
}

fliptween_status fliptween_spring_create(double duration, double bounce, double value, fliptween_spring *spring)
{
    return guarded([&] {
        if (finiteArgument(duration, "`duration`") <= 0 || finiteArgument(bounce, "`bounce`") <= -1 || bounce > 1)
            throw Error("a spring's duration must be above 0, and its bounce above -1 and at most 1");
        newHandle(SpringObject{Follower(Spring::fromDuration(duration, bounce), finiteArgument(value, "`value`"))},
                  spring);
    });
}

fliptween_status fliptween_spring_advance(fliptween_spring spring, double target, double seconds, double *value,
                                          double *velocity)
{
    return guarded([&] {
        const auto object = objectOf<SpringObject>(spring);
        if (finiteArgument(seconds, "`seconds`") < 0)
            throw Error("a spring cannot go back in time");
        Follower &follower = object->follower;
        if (finiteArgument(target, "`target`") != follower.target())
            follower.retarget(target);
        follower.advance(seconds);
        if (value)
            *value = follower.value();
        if (velocity)
            *velocity = follower.velocity();
    });
}
