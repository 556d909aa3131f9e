#include "authoring/edit/recipes/catalogue.h"

#include "authoring/edit/names.h"
#include "authoring/edit/recipes/effects.h"
#include "authoring/edit/recipes/ingredients.h"
#include "authoring/edit/rounding.h"
#include "authoring/files/text.h"

namespace fliptween::edit {

namespace {

/// Seconds. A change that takes less is over within one or two frames of a game, and reads as a glitch.
constexpr double shortestBeat = 0.05;

/// The times of rising shares of `length`, from 0 to 1. They are pushed apart to `shortestBeat`, as far as there is
/// room.
std::vector<double> beatsOf(std::vector<double> times, double length)
{
    const double gap = std::min(shortestBeat, length / static_cast<double>(times.size() - 1));
    for (std::size_t i = 1; i < times.size(); ++i)
        times[i] = std::max(times[i] * length, times[i - 1] + gap);
    times.back() = length;
    for (std::size_t i = times.size() - 2; i > 0; --i)
        times[i] = std::min(times[i], times[i + 1] - gap);
    return times;
}

Curve cyclesOf(WaveShape shape, double period, const Ease &ease = ease::Linear{})
{
    return {Wave{shape, snapToDecimal(period), ease}};
}

/// `share` of the node's height, if the flight may take `seconds`. In less, it is as high as the same gravity allows.
RecipeSlider heightSlider(const RecipeSubject &subject, double share, double seconds)
{
    const double usual = share * subject.height * std::pow(std::min(1.0, subject.length / seconds), 2);
    return {"height", Text::tr("Height"),
            " px",    std::ceil(usual),
            0,        std::ceil(4 * std::max(share, 0.25) * subject.height) + 1,
            1,        true};
}

RecipeSlider countSlider(const char *key, const QString &name, double step)
{
    return {key, name, "", step, step, 8 * step, step};
}

RecipeSlider percentSlider(const char *key, const QString &name, double usual)
{
    return {key, name, "%", usual, 0, 60, 1};
}

RecipeSlider angleSlider(const char *key, const QString &name)
{
    return {key, name, "°", 8, 0, 45, 1};
}

RecipeSlider bounceSlider(const char *key, const QString &name)
{
    return {key, name, "", 0.6, 0, 0.9, 0.01};
}

/// Squashed on the ground and stretched in the air, about the rest shape.
RecipeMotion hopping(double height, double period, double squash)
{
    const Curve hop = cyclesOf(WaveShape::Triangle, period, rise);
    return {{adding(Property::Y, hop, -height), adding(Property::Stretch, hop, 1.5 * squash / 100, -squash / 100)},
            "hop"};
}

Sliders hopSliders(const RecipeSubject &subject)
{
    return {heightSlider(subject, 0.5, 0.4), countSlider("hops", Text::tr("Hops"), 1),
            percentSlider("squash", Text::tr("Squash"), 15)};
}

RecipeMotion hop(Values v, double length)
{
    return hopping(v[0], length / v[1], v[2]);
}

Sliders walkSliders(const RecipeSubject &subject)
{
    return {heightSlider(subject, 0.2, 0.5), countSlider("steps", Text::tr("Steps"), 2),
            angleSlider("tilt", Text::tr("Tilt")), percentSlider("squash", Text::tr("Squash"), 12)};
}

RecipeMotion walk(Values v, double length)
{
    RecipeMotion motion = hopping(v[0], length / v[1], v[3]);
    motion.tracks.emplace_back(adding(Property::Rotation, std::get<Curve>(motion.tracks.front().source), v[2]))
        .alternate = true;
    return motion;
}

Sliders swaySliders(const RecipeSubject & /*subject*/)
{
    return {angleSlider("angle", Text::tr("Angle")), countSlider("sways", Text::tr("Sways"), 1)};
}

RecipeMotion sway(Values v, double length)
{
    return {{adding(Property::Rotation, cyclesOf(WaveShape::Sine, length / v[1]), 2 * v[0], -v[0])}};
}

Sliders breatheSliders(const RecipeSubject & /*subject*/)
{
    return {percentSlider("depth", Text::tr("Depth"), 6), countSlider("breaths", Text::tr("Breaths"), 1)};
}

RecipeMotion breathe(Values v, double length)
{
    return {{adding(Property::Stretch, cyclesOf(WaveShape::Sine, length / v[1]), v[0] / 100)}};
}

Sliders popInSliders(const RecipeSubject &subject)
{
    const double whole = 100 * subject.scale;
    return {{"time", Text::tr("Time"), "%", subject.length < 0.5 ? 100.0 : 70.0, 10, 100, 1},
            bounceSlider("bounce", Text::tr("Bounce")),
            {"growth", Text::tr("Grows by"), "%", std::max(0.0, whole), 0, std::max(100.0, std::ceil(whole)), 1, true}};
}

RecipeMotion popIn(Values v, double length)
{
    return {{adding(Property::Scale, keysAt({{0, -v[2] / 100, ease::Spring{v[1]}}, {length * v[0] / 100, 0}}))}};
}

Sliders shakeSliders(const RecipeSubject &subject)
{
    const double swings = std::clamp(std::floor(subject.length / shortestBeat + instant) - 1, 2.0, 8.0);
    return {{"strength", Text::tr("Strength"), " px", std::ceil(0.2 * subject.height), 0, std::ceil(subject.height) + 1,
             1, true},
            {"swings", Text::tr("Swings"), "", swings, 2, 24, 1}};
}

RecipeMotion shake(Values v, double length)
{
    return shaking(v[0], static_cast<int>(v[1]), length);
}

Sliders landSliders(const RecipeSubject &subject)
{
    // A short animation is the landing alone: the game has shown the fall.
    RecipeSlider height = heightSlider(subject, 1, 0.8);
    height.usual = subject.length < 0.35 ? 0 : height.usual;
    return {height, percentSlider("squash", Text::tr("Squash"), 35), bounceSlider("wobble", Text::tr("Wobble"))};
}

RecipeMotion land(Values v, double length)
{
    const double squash = v[1] / 100;
    const Ease wobble = ease::Spring{v[2]};
    if (v[0] == 0) {
        const std::vector<double> t = beatsOf({0, 0.1, 1}, length);
        return {{adding(Property::Y, keysAt({{0, 0}})),
                 adding(Property::Stretch, keysAt({{0, 0, rise}, {t[1], -squash, wobble}, {t[2], 0}}))}};
    }
    const std::vector<double> t = beatsOf({0, 0.35, 0.42, 1}, length);
    return {{adding(Property::Y, keysAt({{0, -v[0], fall}, {t[1], 0}})),
             adding(Property::Stretch,
                    keysAt({{0, 0, fall}, {t[1], squash / 2, rise}, {t[2], -squash, wobble}, {t[3], 0}}))}};
}

Sliders coinJumpSliders(const RecipeSubject &subject)
{
    return {heightSlider(subject, 1.2, 0.9), percentSlider("crouch", Text::tr("Crouch"), 30),
            bounceSlider("wobble", Text::tr("Wobble"))};
}

RecipeMotion coinJump(Values v, double length)
{
    const double crouch = v[1] / 100;
    const std::vector<double> t = beatsOf({0, 0.18, 0.26, 0.42, 0.64, 0.69, 1}, length);
    const double takeOff = std::lerp(t[1], t[2], 0.25);
    return {{adding(Property::Y, keysAt({{0, 0, ease::Hold{}}, {takeOff, 0, rise}, {t[3], -v[0], fall}, {t[4], 0}})),
             adding(Property::Stretch, keysAt({{0, 0},
                                               {t[1], -crouch, rise},
                                               {t[2], 0.7 * crouch},
                                               {t[3], 0, fall},
                                               {t[4], 0.4 * crouch, rise},
                                               {t[5], -crouch, ease::Spring{v[2]}},
                                               {t[6], 0}}))}};
}

Sliders ballSliders(const RecipeSubject &subject)
{
    return {heightSlider(subject, 2, 1), bounceSlider("restitution", Text::tr("Restitution")),
            percentSlider("squash", Text::tr("Squash"), 40)};
}

RecipeMotion bouncingBall(Values v, double length)
{
    // Gravity is chosen so that all the bounces fit in the animation.
    const double dropTime = length * (1 - v[1]) / (1 + v[1]);
    const double gravity = std::max(1.0, std::ceil(2 * v[0] / (dropTime * dropTime)));
    const Curve ball{Bounce{v[0], gravity, v[1], std::round(std::sqrt(2 * gravity * v[0])) / 10}};
    RecipeMotion motion{{adding(Property::Y, ball, -1), adding(Property::Stretch, ball, -v[2] / 100)}, "bounce"};
    motion.tracks[0].impactEvent = "impact";
    motion.tracks[1].impacts = snapToDecimal(std::clamp(0.12 * length, shortestBeat, 0.12));
    return motion;
}

} // namespace

RecipeSubject recipeSubject(const Project &project, NodeId id, double length)
{
    const Node &node = partOf(project.nodes, id);
    const Frame *frame = project.frame(node.rest.frame);
    const double plain = node.shape ? node.shape->size.y : project.stage.height / 4.0;
    const double scale = node.rest[Property::Scale];
    return {(frame ? frame->fullSize().y : plain) * std::abs(scale), scale, length, 0,
            static_cast<double>(project.stage.height)};
}

std::span<const Recipe> recipes()
{
    static const std::vector<Recipe> all = [] {
        std::vector<Recipe> list{
            Recipe{"hop", Text::tr("Hop"), hopSliders, hop},
            Recipe{"walk", Text::tr("Walk"), walkSliders, walk},
            Recipe{"sway", Text::tr("Sway"), swaySliders, sway},
            Recipe{"breathe", Text::tr("Breathe"), breatheSliders, breathe},
            Recipe{"popIn", Text::tr("Pop In"), popInSliders, popIn},
            Recipe{"shake", Text::tr("Shake"), shakeSliders, shake},
            Recipe{"land", Text::tr("Land with Squash"), landSliders, land},
            Recipe{"coinJump", Text::tr("Coin Jump"), coinJumpSliders, coinJump},
            Recipe{"bouncingBall", Text::tr("Bouncing Ball"), ballSliders, bouncingBall},
        };
        std::ranges::copy(effectRecipes(), std::back_inserter(list));
        return list;
    }();
    return all;
}

const Recipe *recipeOf(const RecipeTag &tag)
{
    const auto found = std::ranges::find_if(recipes(), [&](const Recipe &recipe) { return tag.name == recipe.key; });
    return tag.isOwn || found == recipes().end() ? nullptr : &*found;
}

} // namespace fliptween::edit
