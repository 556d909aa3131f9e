#include "authoring/actions/recipe_files.h"

#include "authoring/edit/names.h"
#include "authoring/files/file_name.h"
#include "authoring/files/project_file.h"
#include "authoring/files/text.h"
#include "runtime/json/project_json.h"

#include <QDir>
#include <QStandardPaths>

namespace fliptween {

namespace {

QDir recipeFolder()
{
    return {QStandardPaths::writableLocation(QStandardPaths::AppDataLocation) + "/recipes"};
}

} // namespace

edit::OwnRecipe readRecipe(const QString &file)
{
    const Project project = loadProject(file);
    try {
        return edit::recipeInProject(project);
    } catch (const Error &error) {
        fail(file, qString(error.what()));
    }
}

void writeRecipe(const edit::OwnRecipe &recipe, const QString &file)
{
    saveProject(edit::recipeAsProject(recipe), file);
}

std::vector<RecipeFile> savedRecipes(QStringList &problems)
{
    std::vector<RecipeFile> saved;
    for (const QFileInfo &file : recipeFolder().entryInfoList({QString('*') + recipeSuffix}, QDir::Files | QDir::Hidden,
                                                              QDir::Name | QDir::IgnoreCase)) {
        try {
            saved.push_back({file.filePath(), readRecipe(file.filePath())});
        } catch (const Error &error) {
            problems << qString(error.what());
        }
    }
    return saved;
}

QString keepRecipe(edit::OwnRecipe recipe)
{
    const auto text = [](const edit::OwnRecipe &any) { return writeProject(edit::recipeAsProject(any)); };
    QStringList problems;
    const std::vector<RecipeFile> saved = savedRecipes(problems);
    if (std::ranges::any_of(saved, [&](const RecipeFile &file) { return text(file.recipe) == text(recipe); }))
        return qString(recipe.name);
    recipe.name = edit::freeName(recipe.name, [&](const std::string &name) {
        return std::ranges::any_of(saved, [&](const RecipeFile &file) { return file.recipe.name == name; });
    });
    const auto pathOf = [](const std::string &stem) { return recipeFolder().filePath(qString(stem) + recipeSuffix); };
    const std::string stem = edit::freeName(safeFileStem(qString(recipe.name)).toStdString(),
                                            [&](const std::string &any) { return QFileInfo::exists(pathOf(any)); });
    writeRecipe(recipe, pathOf(stem));
    return qString(recipe.name);
}

} // namespace fliptween
