#include "widgets/playground/playground_bar.h"

#include "authoring/edit/states/machines.h"
#include "authoring/files/text.h"
#include "widgets/common/controls.h"
#include "widgets/common/number_field.h"
#include "widgets/playground/record_strip.h"
#include "widgets/workspace/workspace.h"

#include <QSlider>

namespace fliptween {

PlaygroundBar::PlaygroundBar(Workspace &workspace, QWidget &stage, QWidget *rate)
    : m_workspace(workspace), m_stage(stage), m_controls(makeRow({}, 4))
{
    PlaygroundLoop &playground = workspace.playground;
    QWidget *controls = makeScrollingRow(m_controls);
    QToolButton *takeOver = makeButton(tr("Take over"), tr("Stop replaying, and play on from this frame"));
    connect(takeOver, &QToolButton::clicked, this, [this] {
        m_workspace.playground.takeOver();
        m_stage.setFocus();
    });
    // Or the record would shift under the pointer as scrubbing starts.
    QSizePolicy keepsRoom = takeOver->sizePolicy();
    keepsRoom.setRetainSizeWhenHidden(true);
    takeOver->setSizePolicy(keepsRoom);

    auto *rows = new QVBoxLayout(this);
    rows->setContentsMargins(8, 0, 8, 6);
    rows->setSpacing(0);
    rows->addLayout(makeRow({controls, takeOver}));
    rows->addLayout(
        makeRow({makeButton(workspace.commands[Command::Play], Role::Flat), new RecordStrip(workspace), rate}));
    hide();
    connect(&playground, &PlaygroundLoop::modeChanged, this, [this, takeOver, &playground] {
        setVisible(playground.isRunning());
        takeOver->setVisible(playground.isReplaying());
    });
    connect(&playground, &PlaygroundLoop::frameShown, this, &PlaygroundBar::showControls);
}

void PlaygroundBar::showControls()
{
    const PlaygroundLoop &playground = m_workspace.playground;
    if (!playground.isRunning())
        return;
    std::vector<Input> inputs;
    for (const Input *input : playground.controls())
        inputs.push_back(*input);
    // The machines give the sliders their ranges.
    if (const auto &machines = m_workspace.document.project().machines; inputs != m_inputs || machines != m_machines) {
        m_inputs = inputs;
        m_machines = machines;
        m_updates.clear();
        while (const std::unique_ptr<QLayoutItem> item{m_controls->takeAt(0)})
            delete item->widget();
        for (const Input &input : m_inputs)
            input.kind == InputKind::Number ? addSlider(input) : addButton(input);
        if (m_inputs.empty())
            m_controls->addWidget(makeLabel(tr("Triggers and other inputs get their controls here.")));
        m_controls->addStretch();
    }
    for (const auto &update : m_updates)
        update(playground.rehearsal().player());
}

void PlaygroundBar::addButton(const Input &input)
{
    const bool isSwitch = input.kind == InputKind::Switch;
    const int key = m_workspace.playground.keyOf(input.id);
    const QString name = qString(input.name).replace('&', "&&");
    QToolButton *button = makeButton(key == 0 ? name : tr("%1  (%2)").arg(name, QKeySequence(key).toString()),
                                     isSwitch ? tr("Click to switch it on or off. Its key holds it on.")
                                              : tr("Fire this trigger. It lights up while it is pending."));
    button->setAccessibleName(qString(input.name));
    button->setCheckable(true);
    connect(button, &QToolButton::clicked, this, [this, id = input.id](bool on) {
        m_workspace.playground.give(id, on ? 1 : 0);
        m_stage.setFocus();
    });
    m_updates.emplace_back(
        [button, own = input.name](const Player &player) { button->setChecked(player.input(own) != 0); });
    m_controls->addWidget(button);
}

void PlaygroundBar::addSlider(const Input &input)
{
    constexpr int steps = 200;
    const Interval range = edit::usefulRangeOf(m_workspace.document.project(), input);
    const double step = (range.high - range.low) / steps;
    auto *slider = new QSlider(Qt::Horizontal);
    slider->setAccessibleName(tr("%1 slider").arg(qString(input.name)));
    slider->setRange(0, steps);
    slider->setFixedWidth(90);
    slider->setFocusPolicy(Qt::NoFocus);
    auto *field = new NumberField(qString(input.name), {step});
    field->setFixedWidth(50);
    const auto give = [this, id = input.id](double value) { m_workspace.playground.give(id, value); };
    connect(slider, &QSlider::actionTriggered, this, [=] { give(range.low + slider->sliderPosition() * step); });
    for (const auto signal : {&NumberField::entered, &NumberField::scrubbed, &NumberField::scrubCancelled})
        connect(field, signal, this, give);
    connect(field, &NumberField::entered, &m_stage, qOverload<>(&QWidget::setFocus), Qt::QueuedConnection);
    connect(field, &NumberField::unreadable, &m_workspace.document, &Document::refused);
    m_updates.emplace_back([=, own = input.name](const Player &player) {
        field->setValue(player.input(own));
        if (!slider->isSliderDown())
            slider->setValue(qRound((std::clamp(player.input(own), range.low, range.high) - range.low) / step));
    });
    m_controls->addSpacing(6);
    for (QWidget *part : std::initializer_list<QWidget *>{makeLabel(qString(input.name)), slider, field})
        m_controls->addWidget(part);
}

} // namespace fliptween
