#include "widgets/preview/interaction.h"

#include "authoring/files/text.h"
#include "authoring/render/paint.h"
#include "runtime/editing/compiled_project.h"
#include "runtime/editing/machine_report.h"
#include "widgets/workspace/workspace.h"

namespace fliptween {
namespace {

Vec2 restOf(const Node &node)
{
    return {node.rest[Property::X], node.rest[Property::Y]};
}

} // namespace

Interaction::Interaction(Workspace &workspace) : m_workspace(workspace)
{
    m_timer.setTimerType(Qt::PreciseTimer);
    setFrameRate(m_frameRate);
    connect(&m_timer, &QTimer::timeout, this, [this] {
        const double seconds = static_cast<double>(m_clock.nsecsElapsed()) * 1e-9;
        m_clock.start();
        advance(std::min(seconds, 1.0));
    });
    QAction *mode = workspace.commands[Command::Interact];
    connect(mode, &QAction::toggled, this, &Interaction::setRunning);
    connect(&workspace.transport, &Transport::skinsChanged, this, &Interaction::wearSkins);
    connect(&workspace.document, &Document::wasReset, this, [mode] { mode->setChecked(false); });
    connect(&workspace.transport, &Transport::stateChanged, this, [this, mode] {
        if (m_workspace.transport.isPlaying())
            mode->setChecked(false);
    });
    connect(&workspace.document, &Document::changed, this, [this] {
        const Document &document = m_workspace.document;
        if (m_player ? !m_scene.isAsGoodAs(document.compiled()) : isRunning() && document.project().machines.empty())
            restart();
        if (std::exchange(m_animation, document.selection().animation) != m_animation && m_player
            && document.animation())
            trigger(document.animation()->name);
    });
}

bool Interaction::isRunning() const
{
    return m_player || m_workspace.playground.isRunning();
}

const Pose &Interaction::pose()
{
    return m_player ? m_player->pose() : m_workspace.playground.pose();
}

void Interaction::setRunning(bool running)
{
    Transport &transport = m_workspace.transport;
    if (running) {
        m_wasPlaying = transport.isPlaying();
        transport.setPlaying(false);
        m_offset = {};
        restart();
        m_clock.start();
        m_timer.start();
    } else {
        m_timer.stop();
        m_player.reset();
        m_workspace.playground.setRunning(false);
        transport.setPlaying(m_wasPlaying || transport.isPlaying());
    }
    Q_EMIT frameShown();
}

void Interaction::restart()
{
    const Document &document = m_workspace.document;
    m_player.reset();
    m_workspace.playground.setRunning(!document.project().machines.empty());
    if (isRunning())
        return;
    m_scene = document.compiled();
    m_player.emplace(m_scene.scene());
    m_plays.clear();
    wearSkins();
    // A chaser's own animations leave its position to the chase; another may move it too.
    const std::vector<const Node *> nodes = chasers();
    const Chase chase = nodes.empty() ? Chase{} : nodes.front()->chase.value_or(Chase{});
    const AnimationId own = chase.arrived ? chase.arrived : chase.moving;
    if (const Animation *first = findById(document.project().animations, own ? own : document.selection().animation))
        trigger(first->name);
    sendChasers();
}

std::vector<const Node *> Interaction::chasers() const
{
    const Document &document = m_workspace.document;
    std::vector<const Node *> nodes;
    for (const Node &node : document.project().nodes) {
        if (node.chase)
            nodes.insert(&node == document.node() ? nodes.begin() : nodes.end(), &node);
    }
    if (nodes.empty() && document.node())
        nodes.push_back(document.node());
    return nodes;
}

Matrix Interaction::spaceOf(const Node &node)
{
    const Node *parent = findById(m_workspace.document.project().nodes, node.parent);
    return parent ? pose().node(parent->name).world : Matrix{};
}

void Interaction::wearSkins()
{
    if (!m_player)
        return;
    m_player->clearSkins();
    for (const std::string &skin : m_workspace.transport.skins())
        m_player->setSkin(skin);
}

void Interaction::sendChasers()
{
    for (const Node *node : chasers())
        m_player->moveTo(node->name, restOf(*node) + m_offset);
    notePlay(m_player->current());
    Q_EMIT frameShown();
}

void Interaction::moveTarget(Vec2 to)
{
    if (!m_player) {
        m_workspace.playground.sendChasers(to);
    } else if (const auto nodes = chasers(); !nodes.empty()) {
        m_offset = toVec2(toQTransform(spaceOf(*nodes.front())).inverted().map(toQPoint(to))) - restOf(*nodes.front());
        const auto isInColumn = [&](const Node *node) { return restOf(*node).x == restOf(*nodes.front()).x; };
        if (nodes.size() > 1 && std::ranges::all_of(nodes, isInColumn))
            m_offset.y = 0; // Each stays at its own height, so that they can be compared.
        sendChasers();
    }
}

void Interaction::stepTarget(Vec2 steps)
{
    m_offset = m_offset + steps * (m_scene.scene().stage().width / 10.0);
    sendChasers();
}

std::vector<Vec2> Interaction::targets()
{
    std::vector<Vec2> points;
    for (const Node *node : m_player ? chasers() : std::vector<const Node *>())
        points.push_back(spaceOf(*node).map(restOf(*node) + m_offset));
    return points;
}

void Interaction::notePlay(PlayId play)
{
    if (std::ranges::count(m_plays, play) == 0)
        m_plays.push_back(play);
    std::erase_if(m_plays, [this](PlayId id) { return m_player->animation(id).empty(); });
}

void Interaction::trigger(const std::string &animation, Mix mix)
{
    if (mix == Mix::CrossFade) {
        notePlay(m_player->play(animation));
        return;
    }
    // A second press takes a blend or a layer out again.
    const auto playing = std::ranges::find_if(
        m_plays, [&](PlayId id) { return id != m_player->current() && m_player->animation(id) == animation; });
    if (playing != m_plays.end())
        m_player->stop(*playing, m_workspace.document.project().fade);
    else
        notePlay(mix == Mix::Blend ? m_player->blend(animation) : m_player->layer(animation));
}

std::vector<std::pair<std::string_view, double>> Interaction::weights() const
{
    std::vector<std::pair<std::string_view, double>> all;
    if (!m_player) {
        const Player &player = m_workspace.playground.rehearsal().player();
        for (const MachineReport &report : machineReports(player)) {
            for (const MachineReport::Playing &playing : report.playing)
                all.emplace_back(player.scene().animations()[playing.animation], playing.weight);
        }
        return all;
    }
    all.reserve(m_plays.size());
    for (const PlayId play : m_plays)
        all.emplace_back(m_player->animation(play), m_player->weight(play));
    return all;
}

void Interaction::setFrameRate(int framesPerSecond)
{
    m_frameRate = framesPerSecond;
    m_timer.setInterval(std::max(2, 500 / framesPerSecond));
    Q_EMIT frameRateChanged();
}

void Interaction::stopClock()
{
    m_timer.stop();
    m_owed = 0;
}

void Interaction::advance(double seconds)
{
    const double frame = 1.0 / m_frameRate;
    m_owed += seconds;
    if (m_owed < frame - instant)
        return;
    while (m_owed >= frame - instant) {
        m_owed -= frame;
        if (!m_player) {
            m_workspace.playground.advance(frame * m_workspace.transport.speed());
            continue;
        }
        for (const Event &event : m_player->advance(frame * m_workspace.transport.speed())) {
            if (event.kind == EventKind::Named)
                m_workspace.sounds.hear(qString(event.name));
            if (event.kind == EventKind::Named || event.kind == EventKind::Arrived)
                Q_EMIT eventFired(event.kind == EventKind::Named ? qString(event.name) : tr("arrived"));
        }
        notePlay(m_player->current());
    }
    if (m_player)
        Q_EMIT frameShown();
}

} // namespace fliptween
