#include "authoring/actions/excerpt_data.h"
#include "authoring/edit/clipboard/paste.h"
#include "authoring/edit/recipes/own_recipe.h"
#include "authoring/edit/recipes/recipe_update.h"
#include "authoring/files/text.h"
#include "runtime/editing/compiled_project.h"
#include "runtime/json/project_json.h"
#include "runtime/model/validate.h"
#include "tests/fuzz/fuzzing.h"
#include "tests/fuzz/targets.h"

namespace fliptween::fuzz {

namespace {

/// Runs an edit of a small project as a document would. It may be refused at any stage.
void tryEdit(const std::function<void(Project &)> &edit)
{
    static const Project start = readProject(R"({"format": "fliptween", "version": 1,
        "nodes": [{"name": "arm"}, {"name": "hand", "parent": "arm"}],
        "animations": [{"name": "wave", "duration": 1, "loop": "loop"}]})");
    accepted([&] {
        Project project = start;
        edit(project);
        if (!validate(project).empty())
            return false;
        edit::updateRecipes(project, {});
        return validate(project).empty() && CompiledProject(project).animations().empty();
    });
}

} // namespace

void fuzzClipboard(std::string_view text)
{
    using enum edit::PasteMode;
    QMimeData data;
    data.setText(qString(text));
    const auto excerpt = accepted([&] { return excerptIn(data); });
    if (!excerpt)
        return;
    for (const edit::PasteMode mode : {Plain, Mirrored, OppositeLimb}) {
        tryEdit([&](Project &project) {
            edit::paste(project, *excerpt, {project.animations.front().id, {project.nodes.front().id}, {}, 0.5, mode});
        });
    }
    tryEdit([&](Project &project) {
        edit::addOwnRecipe(project, edit::recipeInProject(excerpt->project), project.animations.front().id,
                           project.nodes.front().id);
    });
}

} // namespace fliptween::fuzz
