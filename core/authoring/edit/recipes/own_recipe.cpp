#include "authoring/edit/recipes/own_recipe.h"

#include "authoring/edit/recipes/recipe_use.h"
#include "authoring/edit/tracks/retime.h"
#include "authoring/edit/tracks/tracks.h"
#include "authoring/files/text.h"

namespace fliptween::edit {

OwnRecipe makeOwnRecipe(const Project &project, const std::string &name, const std::vector<TrackId> &tracks)
{
    const auto animation = std::ranges::find_if(project.animations, [&](const Animation &any) {
        return !tracks.empty() && findById(any.tracks, tracks.front());
    });
    if (animation == project.animations.end())
        fail(Text::tr("A recipe needs at least one track."));
    const Node &node = partOf(project.nodes, partOf(animation->tracks, tracks.front()).node);
    const double length = durationOf(project, animation->id);
    OwnRecipe recipe{
        name, {}, length > 0.001 ? length : 1, std::max(1.0, recipeSubject(project, node.id, length).height)};
    for (Track track : animation->tracks) {
        if (std::ranges::count(tracks, track.id) == 0)
            continue;
        if (!suitsRecipe(track))
            fail(Text::tr("A recipe cannot hold frames, as it plays on any sprite."));
        track.source = Curve(*project.curveOf(track));
        track.recipe.reset();
        if (kindOf(track.property) == ValueKind::Number && !std::exchange(track.add, true)) {
            // It hid the earlier tracks of its property, and would now add to them.
            std::erase_if(recipe.tracks, [&](const Track &earlier) { return earlier.property == track.property; });
            remapValues(track, 1, -node.rest[track.property]);
        }
        recipe.tracks.push_back(std::move(track));
    }
    return recipe;
}

Project recipeAsProject(const OwnRecipe &recipe)
{
    Project project;
    Node &node = project.nodes.emplace_back(Node{project.newId<Node>(), "sprite"});
    node.shape =
        Shape{ShapeKind::Rectangle, {recipe.height, recipe.height}, {}, Vec2{recipe.height / 2, recipe.height}};
    Animation &animation = project.animations.emplace_back(
        Animation{project.newId<Animation>(), recipe.name, recipe.length, LoopMode::Loop});
    animation.tracks = recipe.tracks;
    for (Track &track : animation.tracks) {
        track.id = project.newId<Track>();
        track.node = node.id;
    }
    return project;
}

OwnRecipe recipeInProject(const Project &project)
{
    if (project.nodes.size() != 1 || project.animations.size() != 1)
        fail(Text::tr("it is no recipe: a recipe has one node and one animation"));
    std::vector<TrackId> tracks;
    std::ranges::transform(project.animations.front().tracks, std::back_inserter(tracks), &Track::id);
    return makeOwnRecipe(project, project.animations.front().name, tracks);
}

TrackId addOwnRecipe(Project &project, const OwnRecipe &recipe, AnimationId animation, NodeId node)
{
    const double length = lengthForRecipe(project, animation);
    const double size = recipeSubject(project, node, length).height / recipe.height;
    const RecipeSlider strength = strengthSlider();
    std::vector<Track> tracks = recipe.tracks;
    for (Track &track : tracks) {
        retimeTrack(track, length / recipe.length);
        if (infoOf(track.property).unit == Unit::Pixels && size > 0)
            remapValues(track, size, 0);
    }
    const RecipeTag tag{
        .name = recipe.name, .isOwn = true, .length = length, .settings = {{strength.key, strength.usual}}};
    return addTaggedTracks(project, std::move(tracks), tag, animation, node);
}

} // namespace fliptween::edit
