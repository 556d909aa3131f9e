#include "widgets/recipes/recipe_flows.h"

#include "authoring/actions/recipe_choices.h"
#include "authoring/actions/recipe_files.h"
#include "authoring/edit/tracks/recipe_settings.h"
#include "authoring/files/file_name.h"
#include "authoring/files/text.h"
#include "widgets/common/controls.h"
#include "widgets/common/question.h"
#include "widgets/workspace/workspace.h"

#include <QCheckBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLineEdit>
#include <QMenu>
#include <QPushButton>
#include <QScrollArea>

namespace fliptween {

namespace {

QString recipeFilter()
{
    return RecipeFlows::tr("Fliptween recipes (*%1)").arg(recipeSuffix);
}

/// Shows the sentence that `work` returns, or the cause of its failure.
void announceOutcome(Workspace &workspace, const std::function<QString()> &work)
{
    try {
        Q_EMIT workspace.notice(work());
    } catch (const Error &error) {
        Q_EMIT workspace.document.refused(qString(error.what()));
    }
}

/// Asks for a recipe's name, and which of the selected node's tracks it holds.
class RecipeDialog : public QDialog {
public:
    RecipeDialog(QWidget *parent, const Document &document)
        : QDialog(parent), m_name(new QLineEdit(qString(document.animation()->name)))
    {
        setWindowTitle(RecipeFlows::tr("Save as Recipe"));
        m_name->setAccessibleName(RecipeFlows::tr("Recipe name"));
        m_name->selectAll();
        auto *list = new QWidget;
        auto *boxes = new QVBoxLayout(list);
        boxes->setContentsMargins(0, 4, 0, 0);
        for (const Track &track : document.animation()->tracks) {
            if (track.node != document.selection().node || !edit::suitsRecipe(track))
                continue;
            QString label = qString(nameOf(track.property)) + (track.add ? " +" : "");
            if (track.recipe)
                label += " (" + qString(track.recipe->name).replace('&', "&&") + ')';
            auto *box = new QCheckBox(label);
            box->setAccessibleName(box->text());
            box->setChecked(true);
            boxes->addWidget(box);
            m_tracks.emplace_back(track.id, box);
        }
        auto *scroller = new QScrollArea;
        scroller->setWidget(list);
        auto *buttons = new QDialogButtonBox(QDialogButtonBox::Save | QDialogButtonBox::Cancel);
        auto *form = new QFormLayout(this);
        form->addRow(RecipeFlows::tr("Name"), m_name);
        form->addRow(makeLabel(RecipeFlows::tr("Tracks of “%1”").arg(qString(document.node()->name)), Role::Plain),
                     scroller);
        form->addRow(buttons);
        connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
        connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
        const auto check = [this, buttons] {
            buttons->button(QDialogButtonBox::Save)->setEnabled(!name().empty() && !tracks().empty());
        };
        connect(m_name, &QLineEdit::textChanged, this, check);
        for (const auto &[id, box] : m_tracks)
            connect(box, &QCheckBox::toggled, this, check);
    }

    std::string name() const { return m_name->text().trimmed().toStdString(); }

    std::vector<TrackId> tracks() const
    {
        std::vector<TrackId> chosen;
        for (const auto &[id, box] : m_tracks) {
            if (box->isChecked())
                chosen.push_back(id);
        }
        return chosen;
    }

private:
    QLineEdit *m_name;
    std::vector<std::pair<TrackId, QCheckBox *>> m_tracks;
};

} // namespace

RecipeFlows::RecipeFlows(Workspace &workspace, QWidget *parent)
    : QObject(parent), m_workspace(workspace), m_menu(new QMenu(tr("Add &Recipe"), parent))
{
    fillMenu();
    connect(m_menu, &QMenu::aboutToShow, this, &RecipeFlows::fillMenu);
    workspace.commands.handle(Command::SaveRecipe, this, [this] { save(); });
    workspace.commands.handle(Command::ImportRecipe, this, [&workspace, parent] {
        importRecipes(workspace, QFileDialog::getOpenFileNames(parent, tr("Add Recipe from File"), {}, recipeFilter()));
    });
    connect(&workspace.document, &Document::changed, this, [this] {
        for (QAction *action : {m_menu->menuAction(), m_workspace.commands[Command::ShowRecipes],
                                m_workspace.commands[Command::SaveRecipe]})
            action->setEnabled(m_workspace.document.node() != nullptr);
    });
}

void RecipeFlows::fillMenu()
{
    m_menu->clear();
    // The gallery names the files that cannot be read.
    QStringList problems;
    for (const RecipeChoice &choice : recipeChoices(problems))
        m_menu->addAction(QString(choice.name).replace('&', "&&"), this,
                          [this, choice] { useRecipe(m_workspace, choice, m_workspace.transport.insertionTime()); });
}

void RecipeFlows::save()
{
    Document &document = m_workspace.document;
    const auto suits = [&](const Track &track) {
        return track.node == document.selection().node && edit::suitsRecipe(track);
    };
    if (!document.animation() || std::ranges::none_of(document.animation()->tracks, suits)) {
        Q_EMIT document.refused(tr("This node has no motion to save yet. Give it a track first."));
        return;
    }
    if (RecipeDialog dialog(m_menu->parentWidget(), document); dialog.exec() == QDialog::Accepted) {
        announceOutcome(m_workspace, [&] {
            return tr("“%1” is now in the recipe gallery.")
                .arg(keepRecipe(edit::makeOwnRecipe(document.project(), dialog.name(), dialog.tracks())));
        });
    }
}

void useRecipe(Workspace &workspace, const RecipeChoice &choice, double start)
{
    Document &document = workspace.document;
    if (!document.apply(RecipeFlows::tr("Add %1").arg(choice.name), addingRecipe(choice, start)))
        return;
    workspace.transport.setPlaying(true);
    if (const Track *track = document.track(); track && track->recipe && edit::makesParticles(*track->recipe))
        Q_EMIT workspace.notice(
            RecipeFlows::tr("“%1” shows only while this effect plays.").arg(qString(document.node()->name)));
}

void importRecipes(Workspace &workspace, const QStringList &files)
{
    QStringList names;
    QStringList problems;
    for (const QString &file : files) {
        try {
            names << keepRecipe(readRecipe(file));
        } catch (const Error &error) {
            problems << qString(error.what());
        }
    }
    if (!problems.isEmpty())
        Q_EMIT workspace.document.refused(problems.join("  "));
    else if (!names.isEmpty())
        Q_EMIT workspace.notice(RecipeFlows::tr("Added to the recipe gallery: %1.").arg(names.join(", ")));
}

void shareRecipe(Workspace &workspace, QWidget *window, const RecipeChoice &choice)
{
    QFileDialog dialog(window, RecipeFlows::tr("Save a Copy of the Recipe"), safeFileStem(choice.name) + recipeSuffix,
                       recipeFilter());
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(recipeSuffix);
    if (dialog.exec() != QDialog::Accepted)
        return;
    announceOutcome(workspace, [&, file = dialog.selectedFiles().constFirst()] {
        writeRecipe(readRecipe(choice.file), file);
        return RecipeFlows::tr("Saved %1. Dropping it on the window adds it to a gallery.")
            .arg(QDir::toNativeSeparators(file));
    });
}

void forgetRecipe(Workspace &workspace, QWidget *window, const RecipeChoice &choice)
{
    const auto answer = ask(window, RecipeFlows::tr("Remove the recipe “%1”?").arg(choice.name),
                            RecipeFlows::tr("Its file is deleted. Animations that use it keep their motion."),
                            {{RecipeFlows::tr("Remove"), QMessageBox::DestructiveRole},
                             {RecipeFlows::tr("Cancel"), QMessageBox::RejectRole}});
    if (QFile file(choice.file); answer == QMessageBox::DestructiveRole && !file.remove())
        Q_EMIT workspace.document.refused(choice.file + ": " + file.errorString());
}

} // namespace fliptween
