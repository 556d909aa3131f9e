#include "authoring/edit/recipes/recipe_use.h"

#include "authoring/edit/recipes/effect_nodes.h"
#include "authoring/edit/rounding.h"
#include "authoring/edit/tracks/recipe_settings.h"
#include "authoring/edit/tracks/retime.h"
#include "authoring/edit/tracks/tracks.h"
#include "authoring/edit/tracks/variation.h"
#include "authoring/files/text.h"
#include "runtime/model/limits.h"

#include <map>
#include <set>

namespace fliptween::edit {

namespace {

/// The tracks of one use of a recipe, in the order of their parts. They point into the project.
using Use = std::vector<Track *>;

std::vector<Use> usesIn(Animation &animation)
{
    std::map<std::pair<NodeId, int>, Use> found;
    for (Track &track : animation.tracks) {
        if (track.recipe)
            found[{track.node, track.recipe->use}].push_back(&track);
    }
    std::vector<Use> uses;
    uses.reserve(found.size());
    for (auto &[key, use] : found) {
        std::ranges::sort(use, {}, [](const Track *track) { return track->recipe->part; });
        uses.push_back(std::move(use));
    }
    return uses;
}

Use useOf(Project &project, TrackId id)
{
    for (const Use &use : usesIn(animationOf(project, id))) {
        if (std::ranges::count(use, id, &Track::id) > 0)
            return use;
    }
    fail(Text::tr("This track is no longer part of a recipe."));
}

std::vector<double> settingsOf(const Recipe &recipe, const RecipeTag &tag)
{
    std::vector<double> values;
    for (const RecipeSlider &slider : recipe.sliders({}))
        values.push_back(settingOf(tag, slider));
    return values;
}

void storeSetting(const Use &use, const std::string &key, double value)
{
    for (Track *track : use) {
        if (RecipeTag::Setting *setting = findByName(track->recipe->settings, key))
            setting->value = value;
        else
            track->recipe->settings.push_back({key, value});
    }
}

const Curve &writtenCurve(const Track &written)
{
    return std::get<Curve>(written.source);
}

bool isSameKey(const Key &a, const Key &b)
{
    return std::abs(a.time - b.time) < 1e-6 && std::abs(a.number() - b.number()) < 1e-6 && a.ease == b.ease
           && a.in == b.in && a.out == b.out;
}

/// Whether the recipe could write these tracks again and lose nothing.
bool isIntact(const Project &project, const Use &use, const RecipeMotion &written)
{
    return std::ranges::equal(use, written.tracks, [&](const Track *track, const Track &own) {
        const Curve *curve = project.curveOf(*track);
        return track->property == own.property && curve && curve->source.index() == writtenCurve(own).source.index()
               && (!curve->keyed()
                   || std::ranges::equal(curve->keyed()->keys, writtenCurve(own).keyed()->keys, isSameKey));
    });
}

/// A copy of a node or an animation starts out on the same shared curves, and must not change with this one.
void takeOwnCurves(Project &project, const Use &use)
{
    const Animation &animation = animationOf(project, use.front()->id);
    for (const Track *track : use) {
        const auto *played = std::get_if<CurveId>(&track->source);
        const auto isStranger = [&](TrackId id) {
            const Track *user = findById(animation.tracks, id);
            return !user || (user->recipe && std::ranges::count(use, user) == 0);
        };
        if (!played || std::ranges::none_of(usersOf(project, *played), isStranger))
            continue;
        const SharedCurve old = partOf(project.curves, *played);
        project.curves.push_back(
            {project.newId<SharedCurve>(), freeNameIn(project.curves, old.name), copyOf(project, old.curve)});
        for (Track *member : use) {
            if (plays(*member, old.id))
                member->source = project.curves.back().id;
        }
    }
}

void rewriteCurve(Project &project, Curve &curve, const Curve &written)
{
    if (auto *keyed = std::get_if<KeyedCurve>(&curve.source))
        keyed->keys = copyOf(project, written).keyed()->keys;
    else if (auto *wave = std::get_if<Wave>(&curve.source))
        wave->period = std::get<Wave>(written.source).period;
    else
        curve.source = written.source;
}

void giveCopies(Project &project, NodeId id, const RecipeMotion &motion)
{
    if (motion.copies == 0)
        return;
    std::optional<Copies> &copies = partOf(project.nodes, id).copies;
    copies = copies.value_or(Copies{});
    copies->count = motion.copies;
    copies->stagger = motion.stagger;
}

/// Gives a track the numbers that differ between two writings of it.
void retune(Track &track, const Track &was, const Track &now)
{
    if (now.delay != was.delay)
        track.delay = now.delay;
    for (const VariedNumber number : variedNumbers) {
        if (now.*number.own != was.*number.own)
            setOwnNumber(track, number, now.*number.own);
        if (const Interval *interval = number.intervalIn(now);
            interval && number.intervalIn(track) && *interval != *number.intervalIn(was))
            (*track.vary).*number.interval = *interval;
    }
}

void scaleStrength(const Use &use, double factor)
{
    for (Track *track : use) {
        if (track->add)
            remapValues(*track, factor, 0);
    }
}

void fitToLength(Project &project, const Use &use, double length)
{
    const RecipeTag tag = *use.front()->recipe;
    if (isMoment(tag)) {
        std::ranges::for_each(use, [length](Track *track) { track->recipe->length = length; });
        return;
    }
    const double factor = length / tag.length;
    const Recipe *recipe = recipeOf(tag);
    const RecipeMotion written = recipe ? recipe->write(settingsOf(*recipe, tag), length) : RecipeMotion{};
    if (recipe)
        takeOwnCurves(project, use);
    giveCopies(project, use.front()->node, written);
    std::set<const Curve *> retimed;
    for (std::size_t i = 0; i < use.size(); ++i) {
        Track &track = *use[i];
        track.recipe->length = length;
        if (!recipe) {
            retimeTrack(track, factor);
            continue;
        }
        track.delay = snapToDecimal(track.delay * factor);
        if (track.follow)
            retimeFollow(*track.follow, factor);
        if (track.impacts)
            track.impacts = snapToDecimal(*track.impacts * factor);
        // Keys are written anew, as their beats keep a least distance. Other curves keep the timing that they were
        // dragged to.
        if (Curve &curve = *project.curveOf(track); curve.keyed())
            rewriteCurve(project, curve, writtenCurve(written.tracks[i]));
        else if (retimed.insert(&curve).second)
            retimeCurve(curve, factor);
    }
}

/// The numbers that a grip can change and a slider can set in proportion.
void addGripNumbers(const Track &track, const Curve &curve, std::vector<double> &numbers)
{
    const Interval *gains = variedGain.intervalIn(track);
    numbers.insert(numbers.end(), {gains ? gains->high : track.gain, track.delay});
    if (const auto *wave = std::get_if<Wave>(&curve.source))
        numbers.push_back(1 / wave->period);
    if (const auto *ball = std::get_if<Bounce>(&curve.source))
        numbers.insert(numbers.end(), {ball->height, ball->restitution});
}

std::vector<double> gripNumbersOf(const RecipeMotion &written)
{
    std::vector<double> numbers;
    for (const Track &track : written.tracks)
        addGripNumbers(track, writtenCurve(track), numbers);
    return numbers;
}

/// Each slider takes the value that would give the first number that depends on it.
void readSlidersBack(const Project &project, const Use &use, const Recipe &recipe, const RecipeMotion &written)
{
    std::vector<double> actual;
    for (std::size_t i = 0; i < use.size(); ++i) {
        // A band that the recipe did not write is no measure of its sliders.
        Track track = *use[i];
        if (!written.tracks[i].vary)
            track.vary.reset();
        addGripNumbers(track, *project.curveOf(track), actual);
    }
    const std::vector<double> expected = gripNumbersOf(written);
    if (actual == expected)
        return;
    const RecipeTag tag = *use.front()->recipe;
    const std::vector<RecipeSlider> sliders = recipe.sliders({});
    for (std::size_t i = 0; i < sliders.size(); ++i) {
        std::vector<double> values = settingsOf(recipe, tag);
        const double was = std::exchange(values[i], values[i] + sliders[i].step);
        const std::vector<double> stepped = gripNumbersOf(recipe.write(values, tag.length));
        const auto n = static_cast<std::size_t>(std::ranges::mismatch(expected, stepped).in1 - expected.begin());
        if (n < expected.size() && std::abs(actual[n] - expected[n]) > 1e-6) {
            const double value = was + sliders[i].step * (actual[n] - expected[n]) / (stepped[n] - expected[n]);
            storeSetting(use, sliders[i].key, std::round(std::clamp(value, 0.0, 1e9) * 1e6) / 1e6);
        }
    }
}

/// Takes up a number of copies that was set on the node. Returns whether their stagger had to change with it.
bool readCopiesBack(Project &project, const Use &use, const Recipe &recipe, const RecipeMotion &written)
{
    std::optional<Copies> &copies = partOf(project.nodes, use.front()->node).copies;
    if (written.copies == 0 || written.copies == (copies ? copies->count : 1))
        return false;
    storeSetting(use, copiesSetting, copies ? copies->count : 1);
    const double stagger = recipe.write(settingsOf(recipe, *use.front()->recipe), use.front()->recipe->length).stagger;
    return copies && copies->stagger == written.stagger && std::exchange(copies->stagger, stagger) != stagger;
}

/// The length of each animation without the recipes that fill it, which must not hold it at the length that they were
/// fitted to.
std::vector<double> lengthsWithoutRecipes(const Project &project, const CompiledProject &earlier)
{
    const auto isMeasured = [](const Animation &animation) {
        return !animation.duration
               && std::ranges::any_of(animation.tracks, [](const Track &track) { return track.recipe.has_value(); });
    };
    std::optional<CompiledProject> measured;
    if (std::ranges::any_of(project.animations, isMeasured)) {
        Project bare = project;
        // Copies count only by their speeds, and are costly to compile.
        const bool variesSpeed = std::ranges::any_of(bare.animations, [](const Animation &animation) {
            return std::ranges::any_of(animation.tracks,
                                       [](const Track &track) { return variedSpeed.intervalIn(track) != nullptr; });
        });
        for (Node &node : bare.nodes)
            node.copies = variesSpeed && node.copies ? std::optional(Copies{node.copies->count}) : std::nullopt;
        for (Animation &animation : bare.animations)
            std::erase_if(animation.tracks, [keeps = isMeasured(animation)](const Track &track) {
                return !keeps || (track.recipe && !isMoment(*track.recipe));
            });
        measured = CompiledProject::draft(std::move(bare), earlier, {});
    }
    std::vector<double> lengths;
    lengths.reserve(project.animations.size());
    for (std::size_t i = 0; i < project.animations.size(); ++i)
        lengths.push_back(
            project.animations[i].duration.value_or(measured ? snapToDecimal(measured->animations()[i].duration) : 0));
    return lengths;
}

/// Seconds. No recipe is fitted to less.
constexpr double shortestRecipe = 0.001;

} // namespace

double lengthForRecipe(Project &project, AnimationId animation)
{
    const double length = durationOf(project, animation);
    return length < shortestRecipe ? partOf(project.animations, animation).duration.emplace(1) : length;
}

int freeRecipeUse(const Animation &animation, NodeId node)
{
    std::set<int> taken;
    for (const Track &track : animation.tracks) {
        if (track.recipe && track.node == node)
            taken.insert(track.recipe->use);
    }
    int use = 0;
    while (taken.contains(use))
        ++use;
    return use;
}

TrackId addTaggedTracks(Project &project, std::vector<Track> tracks, RecipeTag tag, AnimationId id, NodeId node)
{
    Animation &animation = partOf(project.animations, id);
    tag.use = freeRecipeUse(animation, node);
    for (Track &track : tracks) {
        track.id = project.newId<Track>();
        track.node = node;
        if (const auto *own = std::get_if<Curve>(&track.source))
            track.source = copyOf(project, *own);
        track.recipe = tag;
        ++tag.part;
        animation.tracks.push_back(track);
    }
    return tracks.front().id;
}

TrackId addRecipe(Project &project, const Recipe &recipe, AnimationId animation, NodeId node,
                  std::vector<double> values, double start)
{
    RecipeTag tag{.name = recipe.key, .length = lengthForRecipe(project, animation)};
    const std::size_t nodeCount = project.nodes.size();
    if (recipe.prepare)
        node = recipe.prepare(project, animation, node);
    RecipeSubject subject = recipeSubject(project, node, tag.length);
    subject.start = start;
    for (const RecipeSlider &slider : recipe.sliders(subject))
        tag.settings.push_back({slider.key, values.empty() ? slider.usual : values.at(tag.settings.size())});
    RecipeMotion motion = recipe.write(settingsOf(recipe, tag), tag.length);
    giveCopies(project, node, motion);
    if (project.nodes.size() > nodeCount)
        tag.settings.push_back({ownNodeSetting, 1});
    if (!motion.sharedName.empty()) {
        project.curves.push_back({project.newId<SharedCurve>(), freeNameIn(project.curves, motion.sharedName),
                                  writtenCurve(motion.tracks.front())});
        for (Track &track : motion.tracks)
            track.source = project.curves.back().id;
    }
    return addTaggedTracks(project, std::move(motion.tracks), std::move(tag), animation, node);
}

RecipeSlider strengthSlider()
{
    // It never reaches 0, from which the tracks could not be scaled back.
    return {"strength", Text::tr("Strength"), "%", 100, 5, 300, 5};
}

double settingOf(const RecipeTag &tag, const RecipeSlider &slider)
{
    const RecipeTag::Setting *setting = findByName(tag.settings, slider.key);
    return setting ? std::clamp(setting->value, slider.least, slider.isOpenEnded ? limits::magnitude : slider.most)
                   : slider.usual;
}

void tuneRecipe(Project &project, TrackId id, const RecipeSlider &slider, double value)
{
    const Use use = useOf(project, id);
    const RecipeTag before = *use.front()->recipe;
    storeSetting(use, slider.key, value);
    const RecipeTag &after = *use.front()->recipe;
    const Recipe *recipe = recipeOf(before);
    if (!recipe) {
        scaleStrength(use, settingOf(after, slider) / settingOf(before, slider));
        return;
    }
    const RecipeMotion was = recipe->write(settingsOf(*recipe, before), before.length);
    const RecipeMotion now = recipe->write(settingsOf(*recipe, after), after.length);
    if (!isIntact(project, use, was))
        fail(Text::tr("These tracks were changed, and no longer match their recipe."));
    if (now.copies != was.copies || now.stagger != was.stagger)
        giveCopies(project, use.front()->node, now);
    for (std::size_t i = 0; i < use.size(); ++i) {
        retune(*use[i], was.tracks[i], now.tracks[i]);
        if (now.tracks[i].source != was.tracks[i].source) {
            takeOwnCurves(project, use);
            rewriteCurve(project, *project.curveOf(*use[i]), writtenCurve(now.tracks[i]));
        }
    }
}

void separateFromCopies(Project &project, TrackId id)
{
    if (trackOf(project, id).recipe)
        takeOwnCurves(project, useOf(project, id));
}

void removeRecipe(Project &project, TrackId id)
{
    std::vector<Track> gone;
    for (const Track *track : useOf(project, id))
        gone.push_back(*track);
    for (const Track &track : gone) {
        removeTrack(project, track.id);
        if (const auto *shared = std::get_if<CurveId>(&track.source); shared && usersOf(project, *shared).empty())
            removeSharedCurve(project, *shared);
    }
    const bool hasOwnNode = findByName(gone.front().recipe->settings, ownNodeSetting) != nullptr;
    if (makesParticles(*gone.front().recipe))
        clearParticles(project, gone.front().node, hasOwnNode);
    else if (hasOwnNode)
        clearScreen(project, gone.front().node);
}

bool updateRecipes(Project &project, const CompiledProject &earlier)
{
    bool hasChanged = false;
    for (Animation &animation : project.animations) {
        for (const Use &use : usesIn(animation)) {
            const RecipeTag &tag = *use.front()->recipe;
            const Recipe *recipe = recipeOf(tag);
            if (!recipe)
                continue;
            if (const RecipeMotion written = recipe->write(settingsOf(*recipe, tag), tag.length);
                isIntact(project, use, written)) {
                readSlidersBack(project, use, *recipe, written);
                hasChanged = readCopiesBack(project, use, *recipe, written) || hasChanged;
            } else {
                std::ranges::for_each(use, [](Track *track) { track->recipe.reset(); });
            }
        }
    }
    const std::vector<double> lengths = lengthsWithoutRecipes(project, earlier);
    for (std::size_t i = 0; i < lengths.size(); ++i) {
        for (const Use &use : usesIn(project.animations[i])) {
            const double fitted = use.front()->recipe->length;
            if (lengths[i] >= shortestRecipe && std::abs(lengths[i] - fitted) > instant) {
                fitToLength(project, use, lengths[i]);
                hasChanged = true;
            } else if (lengths[i] == 0 && !project.animations[i].duration) {
                project.animations[i].duration = fitted; // Whatever gave it a length is gone, and a wave has none.
                hasChanged = true;
            }
        }
    }
    return hasChanged;
}

} // namespace fliptween::edit
