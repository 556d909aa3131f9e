#include "widgets/states/states_panel.h"

#include "authoring/actions/usual_states.h"
#include "authoring/edit/states/conditions.h"
#include "authoring/edit/states/machines.h"
#include "authoring/files/text.h"
#include "widgets/common/animation_drop.h"
#include "widgets/common/row_list.h"
#include "widgets/common/theme.h"
#include "widgets/states/state_bindings.h"
#include "widgets/states/state_commands.h"
#include "widgets/workspace/workspace.h"

namespace fliptween {
namespace {

constexpr int inputRowHeight = 24;
constexpr int inputColumns = 3;

/// An animation that is dropped on it becomes a state.
class StateList : public RowList, public AnimationDropTarget {
public:
    explicit StateList(Document &document)
        : RowList(StatesPanel::tr("States"), 31, Ability::Rename | Ability::Reorder), m_document(document)
    {}

    void showDropAt(std::optional<QPointF> at) override
    {
        showInsertion(at ? std::optional(rowBelow(*at)) : std::nullopt);
    }

    void dropAnimation(AnimationId animation, QPointF at) override
    {
        m_document.apply(StatesPanel::tr("Add State"),
                         [animation, below = StateId{rows()[rowBelow(at)].id}](Project &project, Selection &selection) {
                             selection.pickState(project, edit::addState(project, selection.machine, animation, below));
                         });
    }

private:
    /// Nothing goes under the last state.
    std::size_t rowBelow(QPointF at) const
    {
        const double place = std::round((at.y() - rowRect(0).top()) / rowRect(0).height());
        return static_cast<std::size_t>(std::clamp(place, 0.0, static_cast<double>(rows().size() - 1)));
    }

    Document &m_document;
};

/// The first clause of the state's `when` that is false now.
QString failingClause(const Workspace &workspace, const State &state)
{
    for (const std::string &clause : edit::clausesOf(state.when)) {
        if (liveValue(workspace, clause) == 0)
            return edit::inWords(clause);
    }
    return edit::inWords(state.when);
}

QString obstacleInWords(const Workspace &workspace, const Machine &machine, std::size_t index,
                        const MachineReport &report)
{
    const State &state = machine.states[index];
    switch (report.obstacles[index]) {
    case Obstacle::From: return StatesPanel::tr("not from %1").arg(qString(machine.states[report.state].name));
    case Obstacle::When: return StatesPanel::tr("needs %1").arg(failingClause(workspace, state));
    case Obstacle::On:
        return StatesPanel::tr("waits for %1")
            .arg(qString(findById(workspace.document.project().inputs, state.on)->name));
    case Obstacle::After: return StatesPanel::tr("waits for the event %1").arg(qString(state.after));
    case Obstacle::None: break;
    }
    return StatesPanel::tr("does not stay");
}

QString playInWords(const Project &project, const State &state)
{
    const auto *motion = std::get_if<StateMotion>(&state.play);
    if (!motion || std::holds_alternative<Blend>(*motion))
        return motion ? StatesPanel::tr("blend") : StatesPanel::tr("compass");
    const Animation *animation = findById(project.animations, std::get<AnimationId>(*motion));
    if (!animation)
        return StatesPanel::tr("plays nothing");
    return animation->name == state.name ? QString() : qString(animation->name);
}

QString valueInWords(const Input &input, std::optional<double> live)
{
    const double value = live.value_or(input.value);
    switch (input.kind) {
    case InputKind::Number: return formatNumber(value, std::abs(value) < 10 ? 2 : 0);
    case InputKind::Switch: return value != 0 ? StatesPanel::tr("on") : StatesPanel::tr("off");
    case InputKind::Trigger: break;
    }
    return live.value_or(0) != 0 ? StatesPanel::tr("pending") : StatesPanel::tr("trigger");
}

/// If there is one about the row's state or input.
void showWarning(Row &row, const std::vector<edit::StateWarning> &warnings)
{
    for (const edit::StateWarning &warning : warnings) {
        if (warning.state.number == row.id || warning.input.number == row.id) {
            row.detail = warning.label;
            row.detailColor = theme::warning;
            row.tip = warning.sentence;
        }
    }
}

} // namespace

StatesPanel::StatesPanel(Workspace &workspace)
    : Panel(tr("States")), m_workspace(workspace), m_pictures(workspace.document), m_machines(makeCombo(tr("Machine"))),
      m_states(new StateList(workspace.document)),
      m_inputs(new RowList(tr("Inputs"), inputRowHeight, RowList::Ability::Rename)), m_lists(new QWidget),
      m_welcome(makeWelcome())
{
    using enum Command;
    const Commands &commands = workspace.commands;
    handleStateCommands(workspace, this);
    auto *additions = new QMenu(this);
    additions->setToolTipsVisible(true);
    QMenu *states = additions->addMenu(tr("State"));
    connect(states, &QMenu::aboutToShow, this,
            [states, &workspace] { fillWithNewStates(*states, workspace.document); });
    additions->addSeparator();
    additions->addActions({commands[AddNumber], commands[AddSwitch], commands[AddTrigger]});
    additions->addSeparator();
    additions->addActions({commands[AddMachine], commands[MakePlatformer], commands[MakeTopDown]});
    QToolButton *add = makeMenuButton({}, tr("Add a state, an input or a machine"), additions, Role::Flat);
    add->setIcon(theme::icon("plus"));
    m_machines->setToolTip(tr("The machine whose states are listed. Each plays over those before it."));
    m_machines->setFixedWidth(130);
    addToHeader({m_machines, nullptr, add});

    m_inputs->setColumnCount(inputColumns);
    QLabel *heading = makeLabel(tr("Inputs, which the game sets"));
    heading->setContentsMargins(12, 5, 12, 2);
    m_inputs->setAdvice(tr("Press + for a number, a switch or a trigger."));
    auto *column = new QVBoxLayout(m_lists);
    column->setContentsMargins(0, 4, 0, 2);
    column->setSpacing(0);
    for (QWidget *part : std::initializer_list<QWidget *>{m_states, makeRule(), heading, m_inputs})
        column->addWidget(part);
    body()->addWidget(m_lists);
    body()->addWidget(m_welcome);
    for (RowList *list : {m_states, m_inputs}) {
        list->setContextMenuPolicy(Qt::ActionsContextMenu);
        list->addActions({commands[Rename], commands[Delete]});
    }
    m_states->insertAction(commands[Delete], commands[Duplicate]);
    connectLists();
    connect(&workspace.document, &Document::changed, this, &StatesPanel::followDocument);
    connect(&workspace.playground, &PlaygroundLoop::frameShown, this, [this] {
        showStates();
        showInputs();
    });
}

QWidget *StatesPanel::makeWelcome()
{
    using enum Command;
    const Commands &commands = m_workspace.commands;
    QToolButton *platformer = makeButton(commands[MakePlatformer]);
    QToolButton *topDown = makeButton(commands[MakeTopDown]);
    connect(&m_workspace.document, &Document::changed, this, [=, this, names = std::vector<std::string>()]() mutable {
        if (const auto now = m_workspace.document.scene().animations(); !std::ranges::equal(now, names)) {
            names.assign(now.begin(), now.end());
            const auto likely = edit::likelyBody(m_workspace.document.project());
            setRole(platformer, likely == Playground::Body::Platformer ? Role::Primary : Role::Plain);
            setRole(topDown, likely == Playground::Body::TopDown ? Role::Primary : Role::Plain);
        }
    });
    auto *welcome = new QWidget;
    auto *column = new QVBoxLayout(welcome);
    column->setContentsMargins(12, 12, 12, 12);
    column->setSpacing(10);
    const auto addText = [column](const QString &text, Role role) {
        QLabel *label = makeLabel(text, role);
        label->setWordWrap(true);
        column->addWidget(label);
    };
    addText(tr("States choose what plays, from what the game tells the character. They are a list in order of "
               "priority: the first that qualifies plays."),
            Role::Plain);
    addText(tr("If your animations are named idle, walk, run, jump, fall, land, attack, hurt or die, with _up, _left "
               "or _ne for directions, the list writes itself:"),
            Role::Dim);
    column->addLayout(makeRow({platformer, topDown, nullptr}));
    column->addLayout(
        makeRow({makeLabel(tr("Or write your own:")), makeButton(commands[AddMachine], Role::Link), nullptr}));
    column->addStretch();
    return welcome;
}

void StatesPanel::connectLists()
{
    Document &document = m_workspace.document;
    connect(m_machines, &QComboBox::activated, this, [&document](int index) {
        document.select([&](Selection &selection) {
            selection.machine = document.project().machines.at(static_cast<std::size_t>(index)).id;
        });
    });
    connect(m_states, &RowList::picked, this, [&document](std::uint32_t id) {
        document.select([&](Selection &selection) { selection.pickState(document.project(), {id}); });
    });
    connect(m_states, &RowList::renamed, this, [&document](std::uint32_t id, const QString &name) {
        document.apply(tr("Rename State"),
                       [&](Project &project, Selection &) { edit::stateOf(project, {id}).name = name.toStdString(); });
    });
    connect(m_states, &RowList::dropped, this,
            [&document](std::uint32_t id, std::uint32_t target, RowList::Drop where) {
                document.apply(tr("Change Priority"), [=](Project &project, Selection &) {
                    edit::moveState(project, {id}, {target}, where == RowList::Drop::After);
                });
            });
    connect(m_inputs, &RowList::picked, this, [&document](std::uint32_t id) {
        document.select([id](Selection &selection) { selection.pickInput({id}); });
    });
    connect(m_inputs, &RowList::renamed, this, [&document](std::uint32_t id, const QString &name) {
        document.apply(tr("Rename Input"),
                       [&](Project &project, Selection &) { edit::renameInput(project, {id}, name.toStdString()); });
    });
    // People type its name next, and the letters would otherwise fire shortcuts.
    for (const Command command : {Command::AddNumber, Command::AddSwitch, Command::AddTrigger})
        m_workspace.commands.handle(command, this, [this] { m_inputs->renameCurrent(); });
}

void StatesPanel::followDocument()
{
    const Document &document = m_workspace.document;
    const Project &project = document.project();
    QStringList names;
    for (const Machine &machine : project.machines)
        names << qString(machine.name);
    setItems(m_machines, names, static_cast<int>(document.compiled().indexOf(document.selection().machine)));
    m_machines->setVisible(names.size() > 1);
    m_welcome->setVisible(project.machines.empty());
    m_lists->setVisible(!project.machines.empty());
    m_inputs->setFixedHeight(
        inputRowHeight * std::clamp((static_cast<int>(project.inputs.size()) + inputColumns - 1) / inputColumns, 1, 4)
        + 4);
    showStates();
    showInputs();
}

void StatesPanel::showStates()
{
    const Document &document = m_workspace.document;
    const Machine *machine = findById(document.project().machines, document.selection().machine);
    const std::optional<MachineReport> report = liveReport(m_workspace);
    std::vector<Row> rows;
    for (std::size_t i = 0; machine && i < machine->states.size(); ++i) {
        const State &state = machine->states[i];
        Row &row = rows.emplace_back(Row{state.id.number, qString(state.name), playInWords(document.project(), state)});
        row.tip = row.subtitle = edit::entryInWords(document.project(), *machine, state);
        row.picture.paint = [this, id = edit::firstAnimationOf(state)](QPainter &painter, const QRectF &box) {
            m_pictures.paint(painter, box, id);
        };
        if (report && i < report->state) {
            row.detail = obstacleInWords(m_workspace, *machine, i, *report);
            row.detailColor = theme::event;
        } else if (report && i == report->state) {
            row.detail = report->isHeld ? tr("plays, held") : tr("plays");
            row.detailColor = theme::live;
            row.isLit = true;
        }
        showWarning(row, m_workspace.stateWarnings());
    }
    m_states->setRows(std::move(rows), document.selection().state.number);
}

void StatesPanel::showInputs()
{
    const PlaygroundLoop &playground = m_workspace.playground;
    std::vector<Row> rows;
    for (const Input &input : m_workspace.document.project().inputs) {
        const auto live =
            playground.isRunning() ? std::optional(playground.rehearsal().player().input(input.name)) : std::nullopt;
        Row &row = rows.emplace_back(Row{input.id.number, qString(input.name), valueInWords(input, live)});
        if (live.value_or(0) != 0)
            row.detailColor = theme::live;
        showWarning(row, m_workspace.stateWarnings());
    }
    m_inputs->setRows(std::move(rows), m_workspace.document.selection().input.number);
}

bool StatesPanel::perform(Command command)
{
    Document &document = m_workspace.document;
    const StateId state = document.selection().state;
    const InputId input = document.selection().input;
    if (command == Command::Rename && (state || input))
        (state ? m_states : m_inputs)->renameCurrent();
    else if (command == Command::Delete && state)
        document.apply(tr("Delete State"),
                       [state](Project &project, Selection &) { edit::removeState(project, state); });
    else if (command == Command::Delete && input)
        document.apply(tr("Delete Input"),
                       [input](Project &project, Selection &) { edit::removeInput(project, input); });
    else if (command == Command::Duplicate && state)
        document.apply(tr("Duplicate State"), [state](Project &project, Selection &selection) {
            selection.pickState(project, edit::duplicateState(project, state));
        });
    else
        return false;
    return true;
}

} // namespace fliptween
