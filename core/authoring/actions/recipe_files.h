#pragma once

#include "authoring/edit/recipes/own_recipe.h"

#include <QStringList>

namespace fliptween {

// The user's own recipes. Each is a file in one folder, which serves every project.

inline constexpr QLatin1StringView recipeSuffix(".fliprecipe");

struct RecipeFile {
    QString path;
    edit::OwnRecipe recipe;
};

/// Throws Error, naming the file.
edit::OwnRecipe readRecipe(const QString &file);
void writeRecipe(const edit::OwnRecipe &recipe, const QString &file);

/// In order of name. `problems` gets a sentence for each file that cannot be read.
std::vector<RecipeFile> savedRecipes(QStringList &problems);

/// Adds it to the folder. If another recipe has its name, it gets a new one, which is returned.
QString keepRecipe(edit::OwnRecipe recipe);

} // namespace fliptween
