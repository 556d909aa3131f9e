#include "authoring/edit/recipes/recipe_tracks.h"

#include "authoring/edit/names.h"
#include "authoring/edit/recipes/recipe_use.h"
#include "authoring/edit/tracks/tracks.h"

#include <map>

namespace fliptween::edit {

namespace {

bool isSameKey(const Key &a, const Key &b)
{
    return std::abs(a.time - b.time) < 1e-6 && std::abs(a.number() - b.number()) < 1e-6 && a.ease == b.ease
           && a.in == b.in && a.out == b.out;
}

} // namespace

std::vector<RecipeUse> usesIn(Animation &animation)
{
    std::map<std::pair<NodeId, int>, RecipeUse> found;
    for (Track &track : animation.tracks) {
        if (track.recipe)
            found[{track.node, track.recipe->use}].push_back(&track);
    }
    std::vector<RecipeUse> uses;
    uses.reserve(found.size());
    for (auto &[key, use] : found) {
        std::ranges::sort(use, {}, [](const Track *track) { return track->recipe->part; });
        uses.push_back(std::move(use));
    }
    return uses;
}

std::vector<double> settingsOf(const Recipe &recipe, const RecipeTag &tag)
{
    std::vector<double> values;
    for (const RecipeSlider &slider : recipe.sliders({}))
        values.push_back(settingOf(tag, slider));
    return values;
}

void storeSetting(const RecipeUse &use, const std::string &key, double value)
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

bool isIntact(const Project &project, const RecipeUse &use, const RecipeMotion &written)
{
    return std::ranges::equal(use, written.tracks, [&](const Track *track, const Track &own) {
        const Curve *curve = project.curveOf(*track);
        return track->property == own.property && curve && curve->source.index() == writtenCurve(own).source.index()
               && (!curve->keyed()
                   || std::ranges::equal(curve->keyed()->keys, writtenCurve(own).keyed()->keys, isSameKey));
    });
}

void takeOwnCurves(Project &project, const RecipeUse &use)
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

} // namespace fliptween::edit
