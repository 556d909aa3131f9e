#include "authoring/edit/recipes/effects.h"

#include "authoring/edit/recipes/effect_nodes.h"
#include "authoring/edit/recipes/ingredients.h"
#include "authoring/edit/rounding.h"
#include "authoring/edit/tracks/recipe_settings.h"
#include "authoring/files/text.h"

namespace fliptween::edit {

namespace {

/// The sliders of an effect that happens once, then `others`. It starts at the playhead, unless too little of it would
/// be seen after that, and is shortened to end with the animation.
Sliders momentSliders(const RecipeSubject &subject, double seconds, const Sliders &others)
{
    const auto hundredths = [](double time) { return std::floor(100 * time + 1e-6) / 100; };
    const double start = subject.start + std::min(seconds / 2, 0.15) <= subject.length
                             ? subject.start
                             : hundredths(std::max(0.0, subject.length - seconds));
    const double lasts = std::max(0.01, std::min(seconds, hundredths(subject.length - start)));
    Sliders all{
        {startSetting, Text::tr("Starts"), " s", snapToDecimal(start), 0, subject.length, 0.01, true},
        {lastsSetting, Text::tr("Lasts"), " s", lasts, 0.01, std::max(subject.length, 2 * seconds), 0.01, true}};
    all.insert(all.end(), others.begin(), others.end());
    return all;
}

RecipeMotion startingAt(double start, RecipeMotion motion)
{
    for (Track &track : motion.tracks)
        track.delay = start;
    return motion;
}

/// Usually `sizes` times the node's height, though not more than `stages` times the stage's unless the node itself is.
RecipeSlider distanceSlider(const char *key, const QString &name, const RecipeSubject &subject, double sizes,
                            double stages)
{
    const double usual =
        std::ceil(std::min(sizes * subject.height, std::max(stages * subject.stageHeight, subject.height)));
    return {key, name, " px", usual, 0, 4 * usual + 1, 1, true};
}

RecipeSlider copiesSlider(double usual)
{
    return {copiesSetting, Text::tr("Copies"), "", usual, 1, 100, 1, true};
}

/// How many times a steady effect repeats within the animation. Each round takes about a second.
RecipeSlider roundsSlider(const RecipeSubject &subject)
{
    const double usual = std::clamp(std::round(subject.length), 1.0, 1000.0);
    return {"rounds", Text::tr("Rounds"), "", usual, 1, std::max(8.0, 4 * usual), 1, true};
}

/// Each copy takes from `least` times the track's gain up to all of it. The track's own gain, by which its keys are
/// shown, moves inside that band.
Track spread(Track track, double least, Vary vary)
{
    vary.gain = {snapToDecimal(least * track.gain) + 0.0, track.gain};
    track.vary = std::move(vary);
    track.gain = snapToDecimal(track.gain * (1 + std::max(least, 0.0)) / 2);
    return track;
}

/// Each copy starts one step after the last, so that one round holds them all.
RecipeMotion inTurn(RecipeMotion motion, double period)
{
    for (Track &track : motion.tracks)
        std::get<KeyedCurve>(std::get<Curve>(track.source).source).after = Extrapolation::Loop;
    motion.stagger = snapToDecimal(period / motion.copies);
    return motion;
}

Curve straightTo(double seconds)
{
    return keysAt({{0, 0, ease::Linear{}}, {seconds, 1}});
}

Curve slowingTo(double seconds, double value)
{
    return keysAt({{0, 0, ease::Classic{ease::Side::Out, ease::Family::Cubic}}, {seconds, value}});
}

Curve arcOver(double seconds)
{
    return keysAt({{0, 0, rise}, {seconds / 2, -1, fall}, {seconds, 0}});
}

/// For the opacity of a node that is clear at rest. It starts to fade at `share` of its time.
Curve showingFor(double seconds, double share)
{
    return keysAt({{0, 0, ease::Linear{}},
                   {0.03 * seconds, 1, ease::Linear{}},
                   {share * seconds, 1, ease::Linear{}},
                   {seconds, 0}});
}

Sliders hitFlashSliders(const RecipeSubject &subject)
{
    return momentSliders(subject, 0.2, {{"strength", Text::tr("Strength"), "%", 100, 0, 100, 1}});
}

RecipeMotion hitFlash(Values v, double /*length*/)
{
    const Curve pulse = keysAt({{0, 0, ease::Hold{}}, {0, 1, ease::Hold{}}, {0.3 * v[1], 1, rise}, {v[1], 0}});
    return startingAt(v[0], {{adding(Property::Flash, pulse, v[2] / 100)}});
}

Sliders burstSliders(const RecipeSubject &subject)
{
    return momentSliders(subject, 0.9,
                         {copiesSlider(16),
                          distanceSlider("width", Text::tr("Spread"), subject, 5, 0.5),
                          distanceSlider("height", Text::tr("Height"), subject, 7, 0.55),
                          {"spin", Text::tr("Spin"), "°", 120, 0, 1080, 5}});
}

RecipeMotion burst(Values v, double /*length*/)
{
    // With one seed, each copy fades as it lands, however fast it flies. None is slower than the recipe.
    const Vary flight{.speed = Interval{1, 1.3}, .seed = 1};
    Track fade = adding(Property::Opacity, showingFor(v[1], 0.85));
    fade.vary = flight;
    return startingAt(v[0],
                      {.tracks = {spread(adding(Property::Y, arcOver(v[1]), v[4]), 0.4, flight),
                                  spread(adding(Property::X, straightTo(v[1]), v[3]), -1, {.even = true}),
                                  spread(adding(Property::Rotation, straightTo(v[1]), v[5]), -1, {.seed = 2}), fade},
                       .copies = static_cast<int>(v[2])});
}

Sliders fountainSliders(const RecipeSubject &subject)
{
    return {copiesSlider(20), distanceSlider("width", Text::tr("Spread"), subject, 3, 0.3),
            distanceSlider("height", Text::tr("Height"), subject, 7, 0.55), roundsSlider(subject)};
}

RecipeMotion fountain(Values v, double length)
{
    const double period = length / v[3];
    return inTurn({.tracks = {spread(adding(Property::Y, arcOver(period), v[2]), 0.7, {.seed = 1}),
                              spread(adding(Property::X, straightTo(period), v[1]), -1, {.seed = 2}),
                              adding(Property::Opacity, showingFor(period, 0.8))},
                   .copies = static_cast<int>(v[0])},
                  period);
}

RecipeSlider sizeSlider()
{
    return {"size", Text::tr("Size"), "%", 100, 10, 300, 5};
}

Sliders sparkleSliders(const RecipeSubject &subject)
{
    return {copiesSlider(7), sizeSlider(), roundsSlider(subject)};
}

RecipeMotion sparkle(Values v, double length)
{
    const double period = length / v[2];
    const Curve twinkle =
        keysAt({{0, 0, rise}, {0.2 * period, 1, fall}, {0.55 * period, 0, ease::Hold{}}, {period, 0}});
    return inTurn({.tracks = {spread(adding(Property::Scale, twinkle, v[1] / 100, -1), 0.55, {.seed = 1}),
                              adding(Property::Rotation, straightTo(period), 90, -18),
                              adding(Property::Opacity, keysAt({{0, 1}}))},
                   .copies = static_cast<int>(v[0])},
                  period);
}

Sliders dustPuffSliders(const RecipeSubject &subject)
{
    return momentSliders(subject, 0.5,
                         {copiesSlider(8), distanceSlider("width", Text::tr("Spread"), subject, 3.4, 1),
                          distanceSlider("height", Text::tr("Height"), subject, 1.1, 1), sizeSlider()});
}

RecipeMotion dustPuff(Values v, double /*length*/)
{
    const Curve swell = keysAt({{0, 0.4, rise}, {0.35 * v[1], 1, fall}, {v[1], 0.3}});
    return startingAt(v[0], {.tracks = {spread(adding(Property::X, slowingTo(v[1], 1), v[3]), -1, {.even = true}),
                                        spread(adding(Property::Y, slowingTo(v[1], -1), v[4]), 0.25, {.seed = 1}),
                                        spread(adding(Property::Scale, swell, 1.3 * v[5] / 100, -1), 0.5, {.seed = 2}),
                                        adding(Property::Opacity, showingFor(v[1], 0.35), 0.85)},
                             .copies = static_cast<int>(v[2])});
}

Sliders screenShakeSliders(const RecipeSubject &subject)
{
    const double strength = std::ceil(subject.stageHeight / 40);
    return momentSliders(subject, 0.35,
                         {{"strength", Text::tr("Strength"), " px", strength, 0, 6 * strength, 1, true},
                          {"swings", Text::tr("Swings"), "", subject.length < 0.25 ? 3.0 : 7.0, 2, 24, 1}});
}

RecipeMotion screenShake(Values v, double /*length*/)
{
    return startingAt(v[0], shaking(v[2], static_cast<int>(v[3]), v[1]));
}

Sliders floatUpSliders(const RecipeSubject &subject)
{
    return momentSliders(subject, 0.9, {distanceSlider("height", Text::tr("Height"), subject, 2, 0.25)});
}

RecipeMotion floatUp(Values v, double /*length*/)
{
    const Curve fade = keysAt({{0, 0, ease::Hold{}}, {0.55 * v[1], 0, ease::Linear{}}, {v[1], -1}});
    return startingAt(v[0], {{adding(Property::Y, slowingTo(v[1], -1), v[2]), adding(Property::Opacity, fade)}});
}

} // namespace

std::vector<Recipe> effectRecipes()
{
    return {{"hitFlash", Text::tr("Hit Flash"), hitFlashSliders, hitFlash},
            {"burst", Text::tr("Burst"), burstSliders, burst, makeParticle},
            {"fountain", Text::tr("Fountain"), fountainSliders, fountain, makeParticle},
            {"sparkle", Text::tr("Sparkle"), sparkleSliders, sparkle, addSparkles},
            {"dustPuff", Text::tr("Dust Puff"), dustPuffSliders, dustPuff, addDust},
            {"screenShake", Text::tr("Screen Shake"), screenShakeSliders, screenShake, screenNode, true},
            {"floatUp", Text::tr("Float Up"), floatUpSliders, floatUp}};
}

} // namespace fliptween::edit
