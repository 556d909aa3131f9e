#pragma once

#include <QObject>
#include <QStringList>

class QMenu;

namespace fliptween {

class Workspace;
struct RecipeChoice;

/// The commands that add, save and import recipes.
class RecipeFlows : public QObject {
    Q_OBJECT
public:
    RecipeFlows(Workspace &workspace, QWidget *parent);

    /// All recipes by name.
    QMenu *menu() const { return m_menu; }

private:
    void fillMenu();
    void save();

    Workspace &m_workspace;
    QMenu *m_menu;
};

/// Adds it to the selected nodes, and plays.
void useRecipe(Workspace &workspace, const RecipeChoice &choice, double start);
/// Adds the files to the gallery, and says what became of each.
void importRecipes(Workspace &workspace, const QStringList &files);
/// These ask first. They are for the user's own recipes.
void shareRecipe(Workspace &workspace, QWidget *window, const RecipeChoice &choice);
void forgetRecipe(Workspace &workspace, QWidget *window, const RecipeChoice &choice);

} // namespace fliptween
