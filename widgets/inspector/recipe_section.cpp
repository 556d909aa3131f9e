#include "authoring/edit/recipes/recipe_use.h"
#include "authoring/files/text.h"
#include "widgets/common/controls.h"
#include "widgets/inspector/sections.h"
#include "widgets/workspace/workspace.h"

#include <QToolButton>

namespace fliptween {

namespace {

/// A track of the recipe whose sliders show: the selected track's, or else the node's first.
const Track *recipeTrack(const Project &project, const Selection &selection)
{
    const Animation *animation = findById(project.animations, selection.animation);
    if (!animation || !selection.keys.empty())
        return nullptr;
    if (const Track *selected = findById(animation->tracks, selection.track); selected && selected->recipe)
        return selected;
    const auto first = std::ranges::find_if(
        animation->tracks, [&](const Track &track) { return track.recipe && track.node == selection.node; });
    return first == animation->tracks.end() ? nullptr : &*first;
}

/// `recipe` is null for the user's own recipes.
Binding<double> recipeSetting(const edit::Recipe *recipe, const edit::RecipeSlider &slider)
{
    return {[recipe, slider](const Project &project, const Selection &selection) -> std::optional<double> {
                const Track *track = recipeTrack(project, selection);
                if (!track || (recipe ? edit::recipeOf(*track->recipe) != recipe : !track->recipe->isOwn))
                    return std::nullopt;
                return edit::settingOf(*track->recipe, slider);
            },
            [slider](Project &project, Selection &selection, double value) {
                if (const Track *track = recipeTrack(project, selection))
                    edit::tuneRecipe(project, track->id, slider, value);
            }};
}

NumberSpec specOfSlider(const edit::RecipeSlider &slider)
{
    return {slider.step, slider.unit, slider.least, slider.most, slider.step < 1 ? 2 : 0};
}

} // namespace

void addRecipeSection(InspectorPage &page)
{
    Document &document = page.workspace.document;
    Section &section = page.add({});
    section.setTitle([](const Project &project, const Selection &selection) {
        const Track *track = recipeTrack(project, selection);
        const edit::Recipe *recipe = track ? edit::recipeOf(*track->recipe) : nullptr;
        return recipe ? recipe->name : track ? qString(track->recipe->name) : QString();
    });
    for (const edit::Recipe &recipe : edit::recipes()) {
        const std::vector<edit::RecipeSlider> sliders = recipe.sliders({});
        for (std::size_t i = 0; i < sliders.size(); ++i) {
            const auto spec = [&document, &recipe, i] {
                const Track &track = *recipeTrack(document.project(), document.selection());
                return specOfSlider(
                    recipe.sliders(edit::recipeSubject(document.project(), track.node, track.recipe->length))[i]);
            };
            section.addRow(sliders[i].name, {page.fields.slider(recipe.name + ' ' + sliders[i].name, spec,
                                                                recipeSetting(&recipe, sliders[i]))});
        }
    }
    const edit::RecipeSlider strength = edit::strengthSlider();
    section.slider(strength.name, specOfSlider(strength), recipeSetting(nullptr, strength));

    QToolButton *remove = makeButton(tr("Remove recipe"), tr("Remove all the tracks that it added"), Role::Link);
    page.fields.keepFresh(remove, [](const Project &project, const Selection &selection) {
        return recipeTrack(project, selection) != nullptr;
    });
    QObject::connect(remove, &QToolButton::clicked, &document, [&document] {
        document.apply(tr("Remove Recipe"), [](Project &project, const Selection &selection) {
            if (const Track *track = recipeTrack(project, selection))
                edit::removeRecipe(project, track->id);
        });
    });
    section.addRow({}, {remove, nullptr});
}

} // namespace fliptween
