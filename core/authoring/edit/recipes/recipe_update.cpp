#include "authoring/edit/recipes/recipe_update.h"

#include "authoring/edit/names.h"
#include "authoring/edit/recipes/recipe_tracks.h"
#include "authoring/edit/rounding.h"
#include "authoring/edit/tracks/recipe_settings.h"
#include "authoring/edit/tracks/retime.h"
#include "authoring/edit/tracks/tracks.h"
#include "authoring/edit/tracks/variation.h"

#include <set>
#include <utility>

namespace fliptween::edit {

namespace {

void fitToLength(Project &project, const RecipeUse &use, double length)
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
void readSlidersBack(const Project &project, const RecipeUse &use, const Recipe &recipe, const RecipeMotion &written)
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
bool readCopiesBack(Project &project, const RecipeUse &use, const Recipe &recipe, const RecipeMotion &written)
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

} // namespace

bool updateRecipes(Project &project, const CompiledProject &earlier)
{
    bool hasChanged = false;
    for (Animation &animation : project.animations) {
        for (const RecipeUse &use : usesIn(animation)) {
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
        for (const RecipeUse &use : usesIn(project.animations[i])) {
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
