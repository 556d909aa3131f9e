#include "authoring/edit/tracks/recipes.h"

#include "authoring/edit/rounding.h"
#include "authoring/edit/tracks/tracks.h"
#include "authoring/files/text.h"

namespace fliptween::edit {
namespace {

/// Compares without key ids, as each run of a recipe gives its keys new ones.
bool isSameShape(Curve a, Curve b)
{
    for (Curve *curve : {&a, &b}) {
        if (auto *keyed = std::get_if<KeyedCurve>(&curve->source)) {
            for (Key &key : keyed->keys.edit())
                key.id = {};
        }
    }
    return a == b;
}

} // namespace

/// Adds curves and tracks for one node, with times given as shares of the animation.
class RecipeWriter {
public:
    struct Step {
        double share;
        double value;
        Ease ease = {};
    };

    RecipeWriter(Project &project, AnimationId animation, NodeId node, RecipeResult earlier)
        : m_project(project), m_animation(partOf(project.animations, animation)),
          m_node(partOf(project.nodes, node).id), m_duration(durationOf(project, animation)),
          m_earlier(std::move(earlier))
    {
        if (m_duration == 0)
            m_animation.duration = m_duration = 1;
    }

    Curve wave(WaveShape shape, double cycles, const Ease &ease = ease::Linear{}) const
    {
        return {Wave{shape, snapToDecimal(m_duration / cycles), ease}};
    }

    Curve keys(const std::vector<Step> &steps)
    {
        KeyedCurve curve;
        for (const Step &step : steps)
            curve.keys.edit().push_back(
                {m_project.newId<Key>(), snapToDecimal(step.share * m_duration), snapToDecimal(step.value), step.ease});
        return {std::move(curve)};
    }

    CurveId share(const std::string &name, const Curve &curve)
    {
        SharedCurve *shared = reused(m_project.curves, m_earlier.curves, m_result.curves.size());
        if (!shared)
            shared = &m_project.curves.emplace_back(
                SharedCurve{m_project.newId<SharedCurve>(), freeNameIn(m_project.curves, name)});
        if (const std::size_t i = m_result.curves.size(); i >= m_earlier.curves.size()
                                                          || shared->id != m_earlier.curves[i]
                                                          || !isSameShape(curve, m_earlier.writtenCurves[i]))
            shared->curve = curve;
        m_result.writtenCurves.push_back(curve);
        return m_result.curves.emplace_back(shared->id);
    }

    /// The reference lasts until the next call.
    Track &add(Property property, const TrackSource &source, double gain = 1)
    {
        Track *track = reused(m_animation.tracks, m_earlier.tracks, m_result.tracks.size());
        if (!track)
            track = &m_animation.tracks.emplace_back(Track{m_project.newId<Track>()});
        *track = {m_result.tracks.emplace_back(track->id), m_node, property, source, snapToDecimal(gain)};
        track->add = true;
        return *track;
    }

    double rest(Property property) const { return partOf(m_project.nodes, m_node).rest[property]; }
    double duration() const { return m_duration; }
    const RecipeResult &result() const { return m_result; }

private:
    template<class Part>
    static Part *reused(std::vector<Part> &parts, const std::vector<Id<Part>> &earlier, std::size_t index)
    {
        return index < earlier.size() ? findById(parts, earlier[index]) : nullptr;
    }

    Project &m_project;
    Animation &m_animation;
    NodeId m_node;
    double m_duration;
    RecipeResult m_earlier;
    RecipeResult m_result;
};

namespace {

using Values = std::span<const double>;

/// Where the recipe writes what it wrote before, the track stays as it was.
void keepManualEdits(Track &track, const Track &written, const Track &was)
{
    const auto keep = [&](auto... fields) {
        ((track.*fields = track.*fields == written.*fields ? was.*fields : track.*fields), ...);
    };
    const auto *curve = std::get_if<Curve>(&track.source);
    if (!curve || isSameShape(*curve, std::get<Curve>(written.source)))
        track.source = was.source;
    keep(&Track::gain, &Track::offset, &Track::speed, &Track::delay, &Track::alternate, &Track::add, &Track::impacts,
         &Track::impactEvent, &Track::palette, &Track::follow);
}

/// Thrown up and falling: together, a parabola.
const Ease rise = ease::Classic{ease::Side::Out, ease::Family::Quad};
const Ease fall = ease::Classic{ease::Side::In, ease::Family::Quad};

/// Squashed on the ground and stretched in the air, about the rest shape.
CurveId addHops(RecipeWriter &out, double height, double hops, double squash)
{
    const CurveId hop = out.share("hop", out.wave(WaveShape::Triangle, hops, rise));
    out.add(Property::Y, hop, -height);
    out.add(Property::Stretch, hop, 1.5 * squash / 100).offset = snapToDecimal(-squash / 100);
    return hop;
}

void hop(RecipeWriter &out, Values v)
{
    addHops(out, v[0], v[1], v[2]);
}

void walk(RecipeWriter &out, Values v)
{
    out.add(Property::Rotation, addHops(out, v[0], v[1], v[3]), v[2]).alternate = true;
}

void sway(RecipeWriter &out, Values v)
{
    out.add(Property::Rotation, out.wave(WaveShape::Sine, v[1]), 2 * v[0]).offset = -v[0];
}

void breathe(RecipeWriter &out, Values v)
{
    out.add(Property::Stretch, out.wave(WaveShape::Sine, v[1]), v[0] / 100);
}

void popIn(RecipeWriter &out, Values v)
{
    out.add(Property::Scale, out.keys({{0, -out.rest(Property::Scale), ease::Spring{v[1]}}, {v[0] / 100, 0}}));
}

void shake(RecipeWriter &out, Values v)
{
    // Each swing is smaller than the last, and x and y are out of step.
    const int swings = static_cast<int>(v[1]);
    for (const Property axis : {Property::X, Property::Y}) {
        std::vector<RecipeWriter::Step> steps{{0, 0}};
        for (int i = 1; i <= swings; ++i) {
            const double left = 1 - (i - 1.0) / swings;
            const double side = axis == Property::X ? (i % 2 == 0 ? -1 : 1) : seededRandom(1, i) - 0.5;
            steps.push_back({i / (swings + 1.0), std::round(100 * v[0] * left * left * side) / 100});
        }
        steps.push_back({1, 0});
        out.add(axis, out.keys(steps));
    }
}

void land(RecipeWriter &out, Values v)
{
    const double squash = v[1] / 100;
    out.add(Property::Y, out.keys({{0, -v[0], fall}, {0.35, 0}}));
    out.add(Property::Stretch,
            out.keys({{0, 0, fall}, {0.35, squash / 2, rise}, {0.42, -squash, ease::Spring{v[2]}}, {1, 0}}));
}

void bouncingBall(RecipeWriter &out, Values v)
{
    // Gravity is chosen so that all the bounces fit in the animation.
    const double dropTime = out.duration() * (1 - v[1]) / (1 + v[1]);
    const double gravity = std::max(1.0, std::ceil(2 * v[0] / (dropTime * dropTime)));
    const CurveId ball =
        out.share("bounce", {Bounce{v[0], gravity, v[1], std::round(std::sqrt(2 * gravity * v[0])) / 10}});
    out.add(Property::Y, ball, -1).impactEvent = "impact";
    out.add(Property::Stretch, ball, -v[2] / 100).impacts = 0.12;
}

void coinJump(RecipeWriter &out, Values v)
{
    const double crouch = v[1] / 100;
    out.add(Property::Y, out.keys({{0, 0, ease::Hold{}}, {0.2, 0, rise}, {0.42, -v[0], fall}, {0.64, 0}}));
    out.add(Property::Stretch, out.keys({{0, 0},
                                         {0.18, -crouch, rise},
                                         {0.26, 0.7 * crouch},
                                         {0.42, 0, fall},
                                         {0.64, 0.4 * crouch, rise},
                                         {0.69, -crouch, ease::Spring{v[2]}},
                                         {1, 0}}));
}

} // namespace

std::span<const Recipe> recipes()
{
    const auto height = [](double share) {
        return Recipe::Slider{Text::tr("Height"), " px", share, 0, 4 * std::max(share, 0.25), 1, true};
    };
    const auto count = [](const QString &name, double usual, double step) {
        return Recipe::Slider{name, "", usual, step, 8 * step, step};
    };
    const auto percent = [](const QString &name, double usual) { return Recipe::Slider{name, "%", usual, 0, 60, 1}; };
    const auto angle = [](const QString &name) { return Recipe::Slider{name, "°", 8, 0, 45, 1}; };
    const auto springy = [](const QString &name) { return Recipe::Slider{name, "", 0.6, 0, 0.9, 0.01}; };
    static const std::array all{
        Recipe{Text::tr("Hop"), {height(0.5), count(Text::tr("Hops"), 1, 1), percent(Text::tr("Squash"), 15)}, hop},
        Recipe{Text::tr("Walk"),
               {height(0.2), count(Text::tr("Steps"), 2, 2), angle(Text::tr("Tilt")), percent(Text::tr("Squash"), 12)},
               walk},
        Recipe{Text::tr("Sway"), {angle(Text::tr("Angle")), count(Text::tr("Sways"), 1, 1)}, sway},
        Recipe{Text::tr("Breathe"), {percent(Text::tr("Depth"), 6), count(Text::tr("Breaths"), 1, 1)}, breathe},
        Recipe{Text::tr("Pop In"), {{Text::tr("Time"), "%", 70, 10, 100, 1}, springy(Text::tr("Bounce"))}, popIn},
        Recipe{Text::tr("Shake"),
               {{Text::tr("Strength"), " px", 0.2, 0, 1, 1, true}, {Text::tr("Swings"), "", 8, 2, 24, 1}},
               shake},
        Recipe{Text::tr("Land with Squash"),
               {height(1), percent(Text::tr("Squash"), 35), springy(Text::tr("Wobble"))},
               land},
        Recipe{Text::tr("Coin Jump"),
               {height(1.2), percent(Text::tr("Crouch"), 30), springy(Text::tr("Wobble"))},
               coinJump},
        Recipe{Text::tr("Bouncing Ball"),
               {height(2), springy(Text::tr("Restitution")), percent(Text::tr("Squash"), 40)},
               bouncingBall},
    };
    return all;
}

std::vector<Recipe::Slider> slidersFor(const Project &project, const Recipe &recipe, NodeId id)
{
    const Node &node = partOf(project.nodes, id);
    const auto *frame = project.frame(node.rest.frame);
    const double plain = node.shape ? node.shape->size.y : project.stage.height / 4.0;
    const double height = (frame ? frame->fullSize().y : plain) * std::abs(node.rest[Property::Scale]);
    std::vector<Recipe::Slider> sliders = recipe.sliders;
    for (Recipe::Slider &slider : sliders) {
        if (slider.scalesWithNode) {
            slider.usual = std::ceil(slider.usual * height);
            slider.most = std::ceil(slider.most * height) + 1;
        }
    }
    return sliders;
}

RecipeResult applyRecipe(Project &project, const Recipe &recipe, std::span<const double> values, AnimationId animation,
                         NodeId node, const RecipeResult &earlier)
{
    const std::vector<Track> byHand = partOf(project.animations, animation).tracks;
    RecipeWriter out(project, animation, node, earlier);
    recipe.write(out, values);
    RecipeResult result = out.result();
    for (const TrackId id : result.tracks) {
        Track &track = partOf(partOf(project.animations, animation).tracks, id);
        result.writtenTracks.push_back(track);
        if (const Track *written = findById(earlier.writtenTracks, id); written && findById(byHand, id))
            keepManualEdits(track, *written, partOf(byHand, id));
    }
    // An animation that followed its tracks must not now shrink to the recipe's last key, or to none.
    if (durationOf(project, animation) != out.duration())
        partOf(project.animations, animation).duration = out.duration();
    return result;
}

bool canBeTuned(const Project &project, const RecipeResult &result)
{
    return std::ranges::all_of(result.writtenTracks, [&](const Track &written) {
        const Track *track = project.track(written.id);
        const auto *was = std::get_if<Curve>(&written.source);
        const auto *now = track ? std::get_if<Curve>(&track->source) : nullptr;
        if (!was || !now)
            return track && track->source == written.source;
        return was->source.index() == now->source.index()
               && (!was->keyed() || isSameShape({KeyedCurve{was->keyed()->keys}}, {KeyedCurve{now->keyed()->keys}}));
    });
}

} // namespace fliptween::edit
