#include "widgets/workspace/playground_loop.h"

#include "authoring/document/document.h"
#include "authoring/files/text.h"
#include "authoring/render/paint.h"
#include "runtime/editing/machine_report.h"
#include "widgets/workspace/transport.h"

#include <QKeyEvent>

namespace fliptween {
namespace {

/// For the first triggers and switches, in their order. They lie beside Z, which jumps.
constexpr std::array controlKeys{Qt::Key_X, Qt::Key_C, Qt::Key_V, Qt::Key_B, Qt::Key_N};

constexpr auto bodyKeys = std::to_array<std::pair<int, bool HeldKeys::*>>({{Qt::Key_Left, &HeldKeys::left},
                                                                           {Qt::Key_Right, &HeldKeys::right},
                                                                           {Qt::Key_Up, &HeldKeys::up},
                                                                           {Qt::Key_Down, &HeldKeys::down},
                                                                           {Qt::Key_Z, &HeldKeys::jump},
                                                                           {Qt::Key_Shift, &HeldKeys::walk}});

/// Null if it does not move the body.
bool HeldKeys::*bodyKeyOf(int key)
{
    const auto *const found = std::ranges::find_if(bodyKeys, [key](const auto &row) { return row.first == key; });
    return found == bodyKeys.end() ? nullptr : found->second;
}

} // namespace

PlaygroundLoop::PlaygroundLoop(Document &document, Transport &transport) : m_document(document), m_transport(transport)
{
    connect(&document, &Document::changed, this, [this] {
        if (isRunning() && !rehearsal().scene().isAsGoodAs(m_document.compiled())) {
            m_rehearsal->setScene(m_document.compiled());
            m_rehearsal->wear(m_transport.skins());
            Q_EMIT frameShown();
        }
    });
    connect(&transport, &Transport::skinsChanged, this, [this] {
        if (isRunning())
            m_rehearsal->wear(m_transport.skins());
    });
}

void PlaygroundLoop::setRunning(bool running)
{
    if (running == isRunning())
        return;
    if (running)
        m_rehearsal.emplace(m_document.compiled()).wear(m_transport.skins());
    else
        m_rehearsal.reset();
    m_keys = m_tapped = {};
    m_heldSwitches.clear();
    m_releasedSwitches.clear();
    m_isPaused = false;
    m_replayStart.reset();
    Q_EMIT modeChanged();
    Q_EMIT frameShown();
}

void PlaygroundLoop::announce(std::span<const Event> events)
{
    for (const Event &event : events) {
        if (event.kind == EventKind::Named)
            Q_EMIT eventFired(qString(event.name));
    }
}

void PlaygroundLoop::advance(double seconds)
{
    if (m_isPaused)
        return;
    if (m_replayStart) {
        for (m_owed += seconds; m_owed > instant;) {
            if (rehearsal().position() == rehearsal().frames().size())
                m_rehearsal->seek(*m_replayStart);
            m_owed -= rehearsal().frames()[rehearsal().position()].seconds;
            announce(m_rehearsal->replay());
        }
    } else {
        HeldKeys keys = m_keys;
        for (const auto &[key, held] : bodyKeys)
            keys.*held = std::exchange(m_tapped.*held, false) || keys.*held;
        announce(m_rehearsal->record(seconds, keys));
        for (const InputId input : std::exchange(m_releasedSwitches, {}))
            give(input, 0);
    }
    Q_EMIT frameShown();
}

void PlaygroundLoop::setPaused(bool paused)
{
    m_isPaused = paused;
    if (paused)
        showInPanels();
    Q_EMIT modeChanged();
}

void PlaygroundLoop::scrub(std::size_t position)
{
    m_rehearsal->seek(position);
    m_owed = 0;
    m_replayStart = position < rehearsal().frames().size() ? std::optional(position) : std::nullopt;
    setPaused(true);
    Q_EMIT frameShown();
}

void PlaygroundLoop::stepFrames(int count)
{
    const auto position = static_cast<std::ptrdiff_t>(rehearsal().position()) + count;
    scrub(static_cast<std::size_t>(std::max<std::ptrdiff_t>(0, position)));
}

void PlaygroundLoop::showInPanels()
{
    const Project &project = m_document.project();
    const Machine *machine = findById(project.machines, m_document.selection().machine);
    if (!machine || m_document.isPreviewing())
        return;
    const MachineReport report = machineReports(rehearsal().player())[m_document.compiled().indexOf(machine->id)];
    m_document.select([&](Selection &selection) {
        if (report.lead() && selection.animation != project.animations[report.lead()->animation].id)
            selection.pickAnimation(project, project.animations[report.lead()->animation].id);
        selection.pickState(project, machine->states[report.state].id);
    });
    if (report.lead())
        m_transport.seek(report.lead()->time);
}

void PlaygroundLoop::takeOver()
{
    if (!m_isPaused && !m_replayStart)
        return;
    m_replayStart.reset();
    setPaused(false);
}

std::vector<const Input *> PlaygroundLoop::controls() const
{
    const bool jumps = playgroundOf(m_document.project()).body == Playground::Body::Platformer;
    std::vector<const Input *> inputs;
    for (const Input &input : m_document.project().inputs) {
        if (const BodyValue fed = bodyValueOf(input); fed == BodyValue::None || (fed == BodyValue::Jump && !jumps))
            inputs.push_back(&input);
    }
    return inputs;
}

int PlaygroundLoop::keyOf(InputId input) const
{
    std::vector<const Input *> keyed = controls();
    std::erase_if(keyed, [](const Input *each) { return each->kind == InputKind::Number; });
    const auto place = static_cast<std::size_t>(std::ranges::find(keyed, input, &Input::id) - keyed.begin());
    return place < std::min(keyed.size(), controlKeys.size()) ? controlKeys[place] : 0;
}

void PlaygroundLoop::give(InputId input, double value)
{
    takeOver();
    m_rehearsal->act([input, value](Player &player, const Project &project) {
        if (const Input *found = findById(project.inputs, input); found && found->kind == InputKind::Trigger)
            player.fire(found->name);
        else if (found)
            player.setInput(found->name, value);
    });
}

void PlaygroundLoop::sendChasers(Vec2 target)
{
    for (const Node &node : m_document.project().nodes) {
        if (!node.chase)
            continue;
        const Node *parent = findById(m_document.project().nodes, node.parent);
        const Matrix unparented{rehearsal().player().isMirrored() ? -1.0 : 1.0, 0, 0, 1};
        const Matrix space = placement() * (parent ? pose().node(parent->name).world : unparented);
        const QPointF place = toQTransform(space).inverted().map(toQPoint(target));
        if (!isPaintable(place))
            continue;
        takeOver();
        m_rehearsal->act([id = node.id, place](Player &player, const Project &project) {
            if (const Node *found = findById(project.nodes, id))
                player.moveTo(found->name, toVec2(place));
        });
    }
}

bool PlaygroundLoop::usesKey(const QKeyEvent &event) const
{
    const auto isItsKey = [&](const Input *input) { return event.key() != 0 && keyOf(input->id) == event.key(); };
    // A key that is let go under Ctrl must still count as let go.
    return (event.type() == QEvent::KeyRelease
            || !(event.modifiers() & (Qt::ControlModifier | Qt::AltModifier | Qt::MetaModifier)))
           && (bodyKeyOf(event.key()) || std::ranges::any_of(controls(), isItsKey));
}

void PlaygroundLoop::handleKey(const QKeyEvent &event)
{
    if (event.isAutoRepeat())
        return;
    const bool isDown = event.type() == QEvent::KeyPress;
    if (bool HeldKeys::*const held = bodyKeyOf(event.key())) {
        m_keys.*held = isDown;
        m_tapped.*held = m_tapped.*held || isDown;
        if (isDown && held != &HeldKeys::walk)
            takeOver();
    }
    for (const Input *input : controls()) {
        if (keyOf(input->id) != event.key())
            continue;
        if (isDown && input->kind == InputKind::Switch) {
            m_heldSwitches.push_back(input->id);
            // It may have been let go within this frame, as a key's repeat can seem to be on a busy machine.
            std::erase(m_releasedSwitches, input->id);
        }
        if (isDown)
            give(input->id, 1);
        else if (std::erase(m_heldSwitches, input->id) > 0)
            m_releasedSwitches.push_back(input->id);
    }
}

void PlaygroundLoop::releaseKeys()
{
    m_keys = {};
    std::ranges::copy(std::exchange(m_heldSwitches, {}), std::back_inserter(m_releasedSwitches));
}

} // namespace fliptween
