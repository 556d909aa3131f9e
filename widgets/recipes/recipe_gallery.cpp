#include "widgets/recipes/recipe_gallery.h"

#include "widgets/common/controls.h"
#include "widgets/common/theme.h"
#include "widgets/recipes/recipe_flows.h"
#include "widgets/recipes/recipe_tile.h"
#include "widgets/workspace/workspace.h"

#include <QGridLayout>
#include <QKeyEvent>
#include <QLabel>
#include <QMenu>
#include <QScreen>
#include <QScrollArea>
#include <QTimer>
#include <QToolButton>

namespace fliptween {

namespace {

constexpr int tilesAcross = 8;
/// More rows than these scroll.
constexpr int tileRowsInView = 2;

} // namespace

void RecipeGallery::open(Workspace &workspace, QWidget &anchor)
{
    auto *gallery = new RecipeGallery(workspace, anchor);
    const QRect screen = anchor.screen()->availableGeometry();
    const QPoint below = anchor.mapToGlobal(QPoint(0, anchor.height() + 4));
    gallery->adjustSize();
    gallery->move(std::max(screen.left(), std::min(below.x(), screen.right() - gallery->width())),
                  std::min(below.y(), screen.bottom() - gallery->height()));
    gallery->show();
    gallery->setFocus();
}

RecipeGallery::RecipeGallery(Workspace &workspace, QWidget &anchor)
    : QFrame(&anchor, Qt::Popup), m_workspace(workspace), m_wasPlaying(workspace.transport.isPlaying()),
      m_start(workspace.transport.insertionTime())
{
    setAccessibleName(tr("Recipes"));
    setAttribute(Qt::WA_DeleteOnClose);
    setRole(this, Role::Popup);
    m_clock.start();

    QStringList problems;
    auto *tiles = new QWidget;
    auto *grid = new QGridLayout(tiles);
    grid->setContentsMargins(0, 0, 0, 0);
    grid->setSpacing(6);
    for (const RecipeChoice &choice : recipeChoices(problems))
        grid->addWidget(makeTile(choice), grid->count() / tilesAcross, grid->count() % tilesAcross);
    auto *scroller = new QScrollArea;
    scroller->setWidget(tiles);
    scroller->setFocusPolicy(Qt::NoFocus);
    scroller->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    // A strip of the next row shows that there are more.
    const int rowHeight = tiles->height() / grid->rowCount();
    scroller->setFixedSize(tiles->width() + 10, std::min(tiles->height(), tileRowsInView * rowHeight + 36));

    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins(12, 12, 4, 8);
    layout->addWidget(scroller);
    if (!problems.isEmpty()) {
        QLabel *warning = makeLabel(problems.join('\n'), Role::Warning);
        warning->setAccessibleName(tr("Unreadable recipes"));
        warning->setWordWrap(true);
        layout->addWidget(warning);
    }
    QHBoxLayout *foot = makeRow({}, 12);
    for (const Command command : {Command::SaveRecipe, Command::ImportRecipe}) {
        QAction *action = workspace.commands[command];
        QToolButton *button = makeButton(action->iconText(), action->toolTip(), Role::Link);
        connect(button, &QToolButton::clicked, this, &QWidget::close);
        connect(button, &QToolButton::clicked, action, &QAction::trigger, Qt::QueuedConnection);
        foot->addWidget(button);
    }
    foot->addStretch();
    layout->addLayout(foot);
}

QWidget *RecipeGallery::makeTile(const RecipeChoice &choice)
{
    auto *tile = new RecipeTile(m_workspace.document, choice);
    auto *ticks = new QTimer(tile);
    connect(ticks, &QTimer::timeout, tile,
            [this, tile] { tile->showTime(static_cast<double>(m_clock.elapsed()) / 1000); });
    ticks->start(33);
    connect(tile, &RecipeTile::pointed, this, [this, choice](bool isPointed) {
        if (!isVisible())
            return;
        if (isPointed && m_workspace.document.preview(addingRecipe(choice, m_start)))
            m_workspace.transport.setPlaying(true);
        else
            m_workspace.document.cancel();
    });
    connect(tile, &QAbstractButton::clicked, this, [this, choice] {
        m_wasPlaying = true;
        close();
        useRecipe(m_workspace, choice, m_start);
    });
    if (!choice.file.isEmpty())
        addFileMenu(*tile, choice);
    return tile;
}

void RecipeGallery::addFileMenu(QWidget &tile, const RecipeChoice &choice)
{
    auto *menu = new QMenu(&tile);
    const auto add = [&](const QString &text, void (*flow)(Workspace &, QWidget *, const RecipeChoice &)) {
        menu->addAction(text, this, [this, flow, choice] {
            close();
            // A dialog must not open under a pop-up that is about to be deleted.
            QTimer::singleShot(0, parentWidget(),
                               [&workspace = m_workspace, window = parentWidget()->window(), flow, choice] {
                                   flow(workspace, window, choice);
                               });
        });
    };
    add(tr("Save a Copy to Share…"), shareRecipe);
    add(tr("Remove from Gallery…"), forgetRecipe);
    QToolButton *more = makeMenuButton({}, tr("Share or remove %1").arg(choice.name), menu, Role::Flat);
    more->setIcon(theme::icon("more"));
    more->setFocusPolicy(Qt::NoFocus);
    more->setParent(&tile);
    more->setGeometry(tile.width() - 26, 4, 22, 20);
}

void RecipeGallery::hideEvent(QHideEvent * /*event*/)
{
    // The button that opened it never hears that the pointer left, and would stay lit.
    parentWidget()->setAttribute(Qt::WA_UnderMouse, false);
    parentWidget()->update();
    m_workspace.document.cancel();
    if (!m_wasPlaying) {
        m_workspace.transport.setPlaying(false);
        m_workspace.transport.seek(m_start);
    }
}

void RecipeGallery::keyPressEvent(QKeyEvent *event)
{
    auto *focused = qobject_cast<RecipeTile *>(focusWidget());
    if (event->key() == Qt::Key_Escape)
        close();
    else if (!focused)
        focusNextChild();
    else if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)
        focused->click();
}

} // namespace fliptween
