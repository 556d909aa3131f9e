#include "widgets/timeline/transport_bar.h"

#include "widgets/common/controls.h"
#include "widgets/common/number_field.h"
#include "widgets/common/theme.h"
#include "widgets/workspace/workspace.h"

#include <QActionGroup>

namespace fliptween {

TransportBar::TransportBar(Workspace &workspace)
    : m_workspace(workspace), m_speedMenu(new QMenu(tr("Playback Spee&d"), this))
{
    using enum Command;
    const Commands &commands = workspace.commands;
    Transport &transport = workspace.transport;
    Document &document = workspace.document;

    auto *speeds = new QActionGroup(this);
    for (const double speed : {0.1, 0.25, 0.5, 1.0, 2.0, 4.0}) {
        QAction *choice = speeds->addAction(m_speedMenu->addAction(formatNumber(speed) + "×", this,
                                                                   [&transport, speed] { transport.setSpeed(speed); }));
        choice->setCheckable(true);
        choice->setChecked(speed == transport.speed());
    }
    QToolButton *speed = makeMenuButton("1×", tr("Playback speed"), m_speedMenu);

    auto *rates = new QMenu(this);
    for (const int fps : {12, 24, 30, 50, 60, 120}) {
        rates->addAction(tr("%1 fps").arg(fps), this, [&document, fps] {
            document.apply(tr("Change Frame Rate"), [fps](Project &project, Selection &) { project.stage.fps = fps; });
        });
    }
    QToolButton *rate = makeMenuButton({}, tr("The frame rate that times snap to"), rates);
    connect(&document, &Document::changed, rate,
            [rate, &document] { rate->setText(tr("%1 fps").arg(formatNumber(document.project().stage.fps))); });
    const auto showState = [speed, &transport, &commands, &playground = workspace.playground] {
        const bool isPlaying = playground.isRunning() ? !playground.isPaused() : transport.isPlaying();
        speed->setText(formatNumber(transport.speed()) + "×");
        commands[Play]->setIcon(theme::icon(isPlaying ? "pause" : "play"));
        commands[ClearLoopRange]->setEnabled(transport.range().has_value());
    };
    connect(&transport, &Transport::stateChanged, this, showState);
    connect(&workspace.playground, &PlaygroundLoop::modeChanged, this, showState);

    QToolButton *record = makeButton(commands[Record]);
    record->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    setLayout(makeRow({makeButton(commands[GoToStart], Role::Flat), makeButton(commands[PreviousKey], Role::Flat),
                       makeButton(commands[Play], Role::Flat), makeButton(commands[NextKey], Role::Flat), makeClock(),
                       makeButton(commands[Loop]), speed, rate, makeButton(commands[AutoKey]), record},
                      4));
    setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    handleCommands();
}

QWidget *TransportBar::makeClock()
{
    Transport &transport = m_workspace.transport;
    auto *seconds = new NumberField(tr("Playhead"), NumberSpec::seconds());
    auto *frame = new NumberField(tr("Playhead frame"), {0.25, {}, 0, 1e9, 0});
    seconds->setFixedWidth(70);
    frame->setFixedWidth(44);
    const auto seek = [&transport](double time) {
        transport.setPlaying(false);
        transport.scrub(time);
    };
    for (const auto signal : {&NumberField::entered, &NumberField::scrubbed, &NumberField::scrubCancelled}) {
        connect(seconds, signal, this, seek);
        connect(frame, signal, this, [&transport, seek](double number) { seek(number * transport.frameDuration()); });
    }
    for (const NumberField *field : {seconds, frame})
        connect(field, &NumberField::unreadable, &m_workspace.document, &Document::refused);
    connect(&transport, &Transport::timeChanged, this, [=, &transport] {
        seconds->setValue(transport.time());
        frame->setValue(transport.frameNumber());
    });
    auto *clock = new QWidget;
    clock->setLayout(makeRow({seconds, frame}, 2));
    clock->layout()->setContentsMargins(6, 0, 9, 0);
    return clock;
}

void TransportBar::handleCommands()
{
    using enum Command;
    const Commands &commands = m_workspace.commands;
    Transport &transport = m_workspace.transport;
    const auto range = [&transport] { return transport.range().value_or(TimeRange{0, transport.duration()}); };
    const auto now = [&transport] { return transport.nearestFrame(transport.time()); };
    // While the playground runs, it is what plays.
    PlaygroundLoop &playground = m_workspace.playground;
    const auto step = [&](int count) {
        playground.isRunning() ? playground.stepFrames(count) : transport.stepFrames(count);
    };
    commands.handle(Play, this, [&] {
        playground.isRunning() ? playground.setPaused(!playground.isPaused())
                               : transport.setPlaying(!transport.isPlaying());
    });
    commands.handle(StepBack, this, [step] { step(-1); });
    commands.handle(StepForward, this, [step] { step(1); });
    commands.handle(GoToStart, this, [&, range] {
        if (!playground.isRunning())
            transport.seek(range().from);
        else if (playground.isPaused())
            playground.scrub(0);
        else // Its key is Shift+Space, which is also how one pauses at a walk.
            playground.setPaused(true);
    });
    commands.handle(LoopFromHere, this, [&transport, range, now] { transport.setRange(TimeRange{now(), range().to}); });
    commands.handle(LoopToHere, this, [&transport, range, now] { transport.setRange(TimeRange{range().from, now()}); });
    commands.handle(ClearLoopRange, this, [&transport] { transport.setRange(std::nullopt); });
    connect(&m_workspace.document, &Document::changed, this, [this, &commands] {
        for (const Command command :
             {AddEvent, Record, Play, StepBack, StepForward, PreviousKey, NextKey, GoToStart, LoopFromHere, LoopToHere})
            commands[command]->setEnabled(m_workspace.document.animation() != nullptr);
    });
    commands.watch({Loop}, this, [&transport](bool on) { transport.setLooping(on); });
}

} // namespace fliptween
