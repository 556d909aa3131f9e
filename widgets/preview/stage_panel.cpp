#include "widgets/preview/stage_panel.h"

#include "authoring/files/text.h"
#include "widgets/common/key_names.h"
#include "widgets/playground/playground_bar.h"
#include "widgets/preview/stage_canvas.h"
#include "widgets/rig/rig_commands.h"
#include "widgets/rig/stage_tools.h"
#include "widgets/workspace/workspace.h"

#include <QActionGroup>
#include <QGuiApplication>

namespace fliptween {

StagePanel::StagePanel(Workspace &workspace)
    : Panel(tr("Stage")), m_workspace(workspace), m_canvas(new StageCanvas(workspace))
{
    using enum Command;
    const Commands &commands = workspace.commands;
    addToHeader({makeButton(commands[Setup], Role::Setup), nullptr, makeButton(commands[Onion]),
                 makeButton(commands[Trail]), makeButton(commands[Compare]), makeButton(commands[Interact]),
                 makeZoomButton(), makeButton(commands[StageSettings], Role::Flat)});
    QWidget *bar = makeInteractBar();
    body()->addWidget(m_canvas, 1);
    body()->addWidget(bar);
    body()->addWidget(new PlaygroundBar(workspace, *m_canvas, makeRateButton()));
    bar->hide();
    setFocusProxy(m_canvas);
    addStageTools(workspace, *m_canvas);
    new RigCommands(workspace, this);
    const auto showBar = [bar, &workspace] {
        bar->setVisible(workspace.commands.isOn(Interact) && !workspace.playground.isRunning());
    };
    commands.watch({Interact}, bar, showBar);
    connect(&workspace.playground, &PlaygroundLoop::modeChanged, bar, showBar);
    connect(&workspace.document, &Document::changed, this, &StagePanel::showTriggers);
}

QToolButton *StagePanel::makeZoomButton()
{
    using enum Command;
    const Commands &commands = m_workspace.commands;
    auto *menu = new QMenu(this);
    menu->addAction(tr("Fit"), m_canvas, &StageCanvas::fitAll);
    for (const int zoom : {1, 2, 3, 4, 6, 8, 12, 16})
        menu->addAction(QString("%1%").arg(100 * zoom), this, [this, zoom] { m_canvas->setZoomFactor(zoom); });
    menu->addSeparator();
    menu->addAction(commands[GamePixels]);
    menu->addMenu(tr("Background"))
        ->addActions({commands[ProjectBackground], commands[CheckerBackground], commands[DarkBackground],
                      commands[LightBackground]});
    QToolButton *button = makeMenuButton({}, tr("Zoom and background"), menu);
    button->setFixedWidth(56);
    connect(m_canvas, &StageCanvas::viewChanged, button,
            [this, button] { button->setText(QString("%1%").arg(qRound(100 * m_canvas->zoomFactor()))); });
    return button;
}

QWidget *StagePanel::makeRateButton()
{
    Interaction &interaction = m_canvas->interaction();
    auto *rates = new QMenu(this);
    QToolButton *rate = makeMenuButton(tr("%1 fps").arg(interaction.frameRate()),
                                       tr("The game's frame rate; the motion is the same at any"), rates);
    auto *group = new QActionGroup(this);
    for (const int fps : {15, 24, 30, 60, 120, 144, 240}) {
        QAction *choice = group->addAction(
            rates->addAction(tr("%1 fps").arg(fps), this, [&interaction, fps] { interaction.setFrameRate(fps); }));
        choice->setCheckable(true);
        choice->setChecked(fps == interaction.frameRate());
        connect(&interaction, &Interaction::frameRateChanged, choice, [&interaction, rate, choice, fps] {
            choice->setChecked(fps == interaction.frameRate());
            rate->setText(tr("%1 fps").arg(interaction.frameRate()));
        });
    }
    return rate;
}

QWidget *StagePanel::makeInteractBar()
{
    m_triggers = makeRow({nullptr}, 4);
    auto *bar = new QWidget;
    bar->setLayout(makeRow({makeLabel(tr("Play")), makeScrollingRow(m_triggers), makeRateButton()}, 8));
    bar->layout()->setContentsMargins(12, 0, 8, 0);
    return bar;
}

void StagePanel::showTriggers()
{
    const auto names = m_workspace.document.scene().animations();
    if (std::ranges::equal(names, m_triggerNames))
        return;
    m_triggerNames.assign(names.begin(), names.end());
    qDeleteAll(m_triggers->parentWidget()->findChildren<QToolButton *>());
    for (const std::string &name : m_triggerNames) {
        QToolButton *button =
            makeButton(qString(name).replace('&', "&&"),
                       withKeyNames(tr("Cross-fade to it. Ctrl-click blends it in; Shift-click adds it as a layer.")));
        connect(button, &QToolButton::clicked, this, [this, name] {
            const Qt::KeyboardModifiers held = QGuiApplication::keyboardModifiers();
            const auto unlayered =
                held.testFlag(Qt::ControlModifier) ? Interaction::Mix::Blend : Interaction::Mix::CrossFade;
            m_canvas->interaction().trigger(name,
                                            held.testFlag(Qt::ShiftModifier) ? Interaction::Mix::Layer : unlayered);
            m_canvas->setFocus();
        });
        m_triggers->insertWidget(m_triggers->count() - 1, button);
    }
}

bool StagePanel::perform(Command command)
{
    if (command == Command::FitAll)
        m_canvas->fitAll();
    else if (command == Command::FitSelection)
        m_canvas->fitSelection();
    return command == Command::FitAll || command == Command::FitSelection;
}

} // namespace fliptween
