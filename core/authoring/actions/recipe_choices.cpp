#include "authoring/actions/recipe_choices.h"

#include "authoring/actions/recipe_files.h"
#include "authoring/edit/names.h"
#include "authoring/edit/recipes/recipe_use.h"
#include "authoring/edit/scene/arrange.h"
#include "authoring/edit/scene/nodes.h"
#include "authoring/files/text.h"
#include <ranges>

namespace fliptween {

std::vector<RecipeChoice> recipeChoices(QStringList &problems)
{
    std::vector<RecipeChoice> choices;
    for (const edit::Recipe &recipe : edit::recipes())
        choices.push_back({recipe.name,
                           {},
                           [&recipe](Project &project, AnimationId animation, NodeId node, double start) {
                               return edit::addRecipe(project, recipe, animation, node, {}, start);
                           },
                           recipe.isOfScene});
    for (const RecipeFile &file : savedRecipes(problems))
        choices.push_back({qString(file.recipe.name), file.path,
                           [recipe = file.recipe](Project &project, AnimationId animation, NodeId node, double) {
                               return edit::addOwnRecipe(project, recipe, animation, node);
                           }});
    return choices;
}

Document::Edit addingRecipe(const RecipeChoice &choice, double start)
{
    return [choice, start](Project &project, Selection &selection) {
        selection.animation = edit::ensureAnimation(project, selection.animation);
        selection.keys = {};
        selection.clipEntry.reset();
        // The first selected node comes last, and so stays the one that is shown.
        const std::vector<NodeId> nodes = choice.isOfScene ? std::vector{selection.node} : selection.nodes();
        for (const NodeId node : std::views::reverse(nodes))
            selection.pickTrack(project, choice.add(project, selection.animation, node, start));
    };
}

Project recipeSample(Project project, Selection selection, const RecipeChoice &choice)
{
    selection.animation = edit::ensureAnimation(project, selection.animation);
    const double length = edit::lengthForRecipe(project, selection.animation);
    const std::set<NodeId> family = edit::subtreeOf(project, selection.node);
    Animation animation = edit::partOf(project.animations, selection.animation);
    animation.duration = length;
    animation.next = {};
    std::erase_if(animation.tracks, [&](const Track &track) {
        return !family.contains(track.node) || (track.node == selection.node && track.property != Property::Frame);
    });
    project.animations = {std::move(animation)};
    project.dropMachines();
    std::erase_if(project.nodes, [&](const Node &node) { return !family.contains(node.id); });
    for (Node &node : project.nodes) {
        node.chase.reset();
        if (node.reach && (!family.contains(node.reach->target) || !family.contains(node.firstBone())))
            node.reach.reset();
    }
    Node &root = edit::partOf(project.nodes, selection.node);
    root.parent = {};
    root.ride.clear();
    root.copies.reset();
    root.rest.isOn(Property::Visible) = true;
    root.rest[Property::Opacity] = 1;
    choice.add(project, selection.animation, selection.node, 0);
    return project;
}

} // namespace fliptween
