#include "authoring/edit/tracks/retime.h"

#include "authoring/edit/rounding.h"
#include "authoring/edit/tracks/recipe_settings.h"
#include "authoring/edit/tracks/variation.h"

namespace fliptween::edit {

namespace {

void stretch(double &number, double factor)
{
    number = snapToDecimal(number * factor);
}

void retimeKeys(KeyedCurve &curve, double factor)
{
    for (Key &key : curve.keys.edit()) {
        stretch(key.time, factor);
        for (std::optional<Vec2> *handle : {&key.in, &key.out}) {
            if (*handle)
                stretch((*handle)->x, factor);
        }
    }
}

} // namespace

bool retimeCurve(Curve &curve, double factor)
{
    std::visit(Overloaded{[&](KeyedCurve &keyed) { retimeKeys(keyed, factor); },
                          [&](Wave &wave) { stretch(wave.period, factor); },
                          [&](Bounce &ball) {
                              stretch(ball.gravity, 1 / (factor * factor));
                              stretch(ball.restSpeed, 1 / factor);
                          },
                          [&](Noise &noise) { stretch(noise.frequency, 1 / factor); }, [](Formula &) {}},
               curve.source);
    return !std::holds_alternative<Formula>(curve.source);
}

void retimeFollow(Follow &follow, double factor)
{
    std::visit(Overloaded{[&](Spring &s) {
                              stretch(s.stiffness, 1 / (factor * factor));
                              stretch(s.damping, 1 / factor);
                          },
                          [&](Smoothing &s) { stretch(s.rate, 1 / factor); },
                          [&](auto &timed) { stretch(timed.duration, factor); }},
               follow.method.kind);
    if (follow.velocity)
        stretch(*follow.velocity, 1 / factor);
}

void retimeTrack(Track &track, double factor)
{
    stretch(track.delay, factor);
    if (track.follow)
        retimeFollow(*track.follow, factor);
    if (auto *own = std::get_if<Curve>(&track.source); !own || !retimeCurve(*own, factor))
        setOwnNumber(track, variedSpeed, snapToDecimal(track.speed * (1 / factor)));
    else if (track.impacts)
        stretch(*track.impacts, factor);
    if (!track.recipe)
        return;
    for (RecipeTag::Setting &setting : track.recipe->settings) {
        if (setting.name == startSetting || setting.name == lastsSetting)
            stretch(setting.value, factor);
    }
}

} // namespace fliptween::edit
