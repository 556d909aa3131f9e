#include "widgets/rig/stage_tools.h"

#include "authoring/edit/tracks/variation.h"
#include "authoring/files/text.h"
#include "widgets/common/controls.h"
#include "widgets/workspace/workspace.h"

#include <QGridLayout>
#include <QMenu>
#include <QToolButton>

namespace fliptween {

namespace {

QString menuText(const std::string &name)
{
    return qString(name).replace('&', "&&");
}

QWidget *makeRigBar(const Commands &commands)
{
    using enum Command;
    auto *bar = new QWidget;
    bar->setLayout(makeRow({makeButton(commands[LinkTool], Role::Setup), makeButton(commands[AddReach]),
                            makeButton(commands[AddSwing]), makeButton(commands[BringForward]),
                            makeButton(commands[SendBack]), makeButton(commands[GroundLine])},
                           3));
    bar->setCursor(Qt::ArrowCursor);
    bar->hide();
    commands.watch({Setup}, bar, [bar](bool on) { bar->setVisible(on); });
    return bar;
}

void fillSkinMenu(QMenu &menu, Workspace &workspace)
{
    Transport &transport = workspace.transport;
    const auto add = [&](const QString &text, bool isOn, const std::function<void()> &choose) {
        QAction *action = menu.addAction(text, &menu, choose);
        action->setCheckable(true);
        action->setChecked(isOn);
    };
    menu.clear();
    add(QMenu::tr("No skin"), transport.skins().empty(), [&transport] { transport.clearSkins(); });
    for (const Skin &skin : workspace.document.project().skins) {
        const bool isOn = std::ranges::count(transport.skins(), skin.name) > 0;
        add(menuText(skin.name), isOn, [&transport, id = skin.id, isOn] { transport.setSkin(id, !isOn); });
    }
    menu.addSeparator();
    menu.addAction(workspace.commands[Command::AddSkin]);
}

QWidget *makeSkinButton(Workspace &workspace, QWidget &stage)
{
    auto *menu = new QMenu(&stage);
    QToolButton *button = makeMenuButton({}, QMenu::tr("Skins"), menu);
    button->setCursor(Qt::ArrowCursor);
    button->setMaximumWidth(180);
    button->hide();
    QObject::connect(menu, &QMenu::aboutToShow, menu, [menu, &workspace] { fillSkinMenu(*menu, workspace); });
    const auto show = [button, &workspace] {
        QStringList names;
        for (const std::string &name : workspace.transport.skins())
            names << menuText(name);
        button->setText(names.isEmpty() ? QMenu::tr("No skin") : QMenu::tr("Skin: %1").arg(names.join(" + ")));
        button->setVisible(!workspace.document.project().skins.empty());
    };
    QObject::connect(&workspace.document, &Document::changed, button, show);
    QObject::connect(&workspace.transport, &Transport::skinsChanged, button, show);
    return button;
}

QWidget *makeSeedButton(Workspace &workspace)
{
    QAction *roll = workspace.commands[Command::NewSeed];
    QToolButton *button = makeButton(roll);
    button->setCursor(Qt::ArrowCursor);
    button->hide();
    Document &document = workspace.document;
    QObject::connect(&document, &Document::changed, button, [button, roll, &document] {
        const Selection &selection = document.selection();
        roll->setEnabled(selection.node && edit::hasSeeds(document.project(), selection.animation, selection.nodes()));
        button->setVisible(roll->isEnabled());
    });
    workspace.commands.handle(Command::NewSeed, button, [&document] {
        document.apply(QMenu::tr("New Seed"), [](Project &project, const Selection &selection) {
            edit::rollSeeds(project, selection.animation, selection.nodes());
        });
    });
    return button;
}

} // namespace

void addStageTools(Workspace &workspace, QWidget &stage)
{
    auto *corners = new QGridLayout(&stage);
    corners->setSizeConstraint(QLayout::SetNoConstraint);
    corners->setContentsMargins(8, 8, 8, 34); // The sign that says what a drag changes lies below.
    corners->addWidget(makeRigBar(workspace.commands), 0, 0, Qt::AlignTop | Qt::AlignLeft);
    corners->addLayout(makeRow({makeSeedButton(workspace), makeSkinButton(workspace, stage)}, 4), 1, 0,
                       Qt::AlignBottom | Qt::AlignRight);
}

} // namespace fliptween
