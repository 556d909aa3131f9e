#include "authoring/edit/recipes/recipe_use.h"

#include "authoring/edit/names.h"
#include "authoring/edit/recipes/effect_nodes.h"
#include "authoring/edit/recipes/recipe_tracks.h"
#include "authoring/edit/tracks/recipe_settings.h"
#include "authoring/edit/tracks/tracks.h"
#include "authoring/edit/tracks/variation.h"
#include "authoring/files/text.h"
#include "runtime/model/limits.h"

#include <set>

namespace fliptween::edit {

namespace {

RecipeUse useOf(Project &project, TrackId id)
{
    for (const RecipeUse &use : usesIn(animationOf(project, id))) {
        if (std::ranges::count(use, id, &Track::id) > 0)
            return use;
    }
    fail(Text::tr("This track is no longer part of a recipe."));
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

void scaleStrength(const RecipeUse &use, double factor)
{
    for (Track *track : use) {
        if (track->add)
            remapValues(*track, factor, 0);
    }
}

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
    const RecipeUse use = useOf(project, id);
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

} // namespace fliptween::edit
