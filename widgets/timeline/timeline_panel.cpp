#include "widgets/timeline/timeline_panel.h"

#include "authoring/edit/tracks/key_transform.h"
#include "authoring/files/text.h"
#include "widgets/curves/curve_canvas.h"
#include "widgets/recipes/recipe_flows.h"
#include "widgets/recipes/recipe_gallery.h"
#include "widgets/timeline/dope_sheet.h"
#include "widgets/timeline/event_lane.h"
#include "widgets/timeline/frame_lane.h"
#include "widgets/timeline/key_commands.h"
#include "widgets/timeline/ruler.h"
#include "widgets/timeline/setup_veil.h"
#include "widgets/timeline/sound_lane.h"
#include "widgets/timeline/tool_strip.h"
#include "widgets/timeline/track_list.h"
#include "widgets/timeline/transport_bar.h"

#include <QGridLayout>
#include <QStackedWidget>

namespace fliptween {
namespace {

constexpr int namesWidth = 220;
constexpr int frameLaneHeight = 34;
constexpr int eventLaneHeight = 24;
constexpr int soundLaneHeight = 36;

} // namespace

TimelinePanel::TimelinePanel(Workspace &workspace)
    : Panel(tr("Timeline")), m_workspace(workspace), m_axis(new TimeAxis(workspace)),
      m_transport(new TransportBar(workspace)), m_tracks(new TrackList(workspace)),
      m_recipes(new RecipeFlows(workspace, this)), m_events(new EventLane(workspace, *m_axis)),
      m_curves(new CurveCanvas(workspace, *m_axis)), m_keyCommands(new KeyCommands(workspace, *m_curves))
{
    m_axis->setParent(this);
    buildHeader();
    auto *frames = new FrameLane(workspace, *m_axis);
    frames->setFixedHeight(frameLaneHeight);
    m_events->setFixedHeight(eventLaneHeight);
    m_tracks->setFixedWidth(namesWidth);
    auto *views = new QStackedWidget;
    views->addWidget(m_curves);
    views->addWidget(new DopeSheet(workspace, *m_axis, *m_tracks));
    workspace.commands.watch({Command::DopeSheet}, views, [views](bool on) { views->setCurrentIndex(on ? 1 : 0); });

    auto *eventNames = new QWidget;
    eventNames->setLayout(makeRow({makeLabel(tr("events"), Role::Plain), nullptr,
                                   makeButton(workspace.commands[Command::AddEvent], Role::Flat)}));
    eventNames->layout()->setContentsMargins(24, 0, 8, 0);
    eventNames->setFixedSize(namesWidth, eventLaneHeight);
    m_laneNames = buildLaneNames();
    auto *sounds = new SoundLane(workspace, *m_axis);
    sounds->setFixedHeight(soundLaneHeight);
    QWidget *soundNames = buildSoundNames();

    auto *grid = new QGridLayout;
    grid->setSpacing(0);
    int row = 0;
    for (const auto &[names, canvas] :
         {std::pair<QWidget *, QWidget *>(buildTrackHeader(), new Ruler(workspace, *m_axis)),
          {soundNames, sounds},
          {m_laneNames, frames},
          {eventNames, m_events},
          {m_tracks, views}}) {
        grid->addWidget(names, row, 0);
        grid->addWidget(canvas, row++, 1);
    }
    grid->setRowStretch(row - 1, 1);
    grid->setColumnStretch(1, 1);
    body()->addLayout(grid, 1);
    body()->addWidget(makeRule());
    body()->addWidget(new ToolStrip(workspace));
    new SetupVeil(workspace, *this);

    const auto showLane = [=, this] {
        for (QWidget *part : std::initializer_list<QWidget *>{soundNames, sounds})
            part->setVisible(!m_workspace.document.project().sounds.empty());
        frames->setVisible(laneTrack(m_workspace) != nullptr);
        m_laneNames->setVisible(!frames->isHidden());
    };
    connect(&workspace.document, &Document::changed, this, showLane);
    connect(&workspace, &Workspace::trackViewChanged, this, showLane);
}

void TimelinePanel::buildHeader()
{
    using enum Command;
    const Commands &commands = m_workspace.commands;
    QToolButton *dope = makeButton(commands[DopeSheet]);
    QToolButton *curves = makeButton(tr("Curves"), commands[DopeSheet]->toolTip());
    curves->setCheckable(true);
    curves->setChecked(true);
    connect(curves, &QToolButton::clicked, this, [curves, &commands] {
        commands[DopeSheet]->setChecked(false);
        curves->setChecked(true);
    });
    commands.watch({DopeSheet}, curves, [curves](bool on) { curves->setChecked(!on); });
    auto *gap = new QWidget;
    gap->setFixedWidth(12);
    titleLabel()->hide();
    auto *curveOptions = new QWidget;
    curveOptions->setLayout(makeRow(
        {makeButton(commands[AllNodes]), makeButton(commands[Normalise]), makeButton(commands[SpeedGraph])}, 4));
    commands.watch({DopeSheet}, curveOptions, [curveOptions](bool on) { curveOptions->setVisible(!on); });
    addToHeader({m_transport, nullptr, curveOptions, makeButton(commands[Snap]), gap, dope, curves});

    // The pencil needs the graph of values.
    commands.watch({Pencil}, this, [&commands](bool on) {
        for (const Command command : {DopeSheet, SpeedGraph})
            commands[command]->setChecked(commands.isOn(command) && !on);
    });
    commands.watch({DopeSheet, SpeedGraph}, this,
                   [&commands](bool on) { commands[Pencil]->setChecked(commands.isOn(Pencil) && !on); });
}

QWidget *TimelinePanel::buildTrackHeader()
{
    auto *name = new ElidedLabel(Role::Title);
    QToolButton *recipe = makeButton(m_workspace.commands[Command::ShowRecipes], Role::Link);
    m_workspace.commands.handle(Command::ShowRecipes, this,
                                [this, recipe] { RecipeGallery::open(m_workspace, *recipe); });
    QToolButton *track = makeMenuButton(tr("+ Track"), tr("Animate a property"), m_tracks->trackMenu(), Role::Link);
    connect(&m_workspace.document, &Document::changed, this, [=, this] {
        const Node *node = m_workspace.document.node();
        name->setText(node ? qString(node->name) : tr("All nodes"));

        track->setEnabled(node != nullptr);
    });
    auto *bar = new QWidget;
    bar->setFixedWidth(namesWidth);
    bar->setLayout(makeRow({name, recipe, track}, 0));
    bar->layout()->setContentsMargins(12, 0, 4, 0);
    return bar;
}

QWidget *TimelinePanel::buildSoundNames()
{
    const Commands &commands = m_workspace.commands;
    auto *names = new QWidget;
    names->setLayout(
        makeRow({makeLabel(tr("sound"), Role::Plain), nullptr, makeButton(commands[Command::Mute], Role::Flat),
                 makeButton(commands[Command::AddSound], Role::Flat)}));
    names->layout()->setContentsMargins(24, 0, 8, 0);
    names->setFixedSize(namesWidth, soundLaneHeight);
    return names;
}

SoundTarget TimelinePanel::soundTargetAt(QPoint onScreen) const
{
    const Transport &transport = m_workspace.transport;
    const QPoint at = m_events->mapFromGlobal(onScreen);
    if (!isVisible() || !rect().contains(mapFromGlobal(onScreen)) || at.x() < 0)
        return {transport.insertionTime()};
    return {std::max(0.0, transport.nearestFrame(m_axis->toTime(at.x()))),
            m_events->rect().contains(at) ? m_events->eventAt(at.x()) : std::string()};
}

QWidget *TimelinePanel::buildLaneNames()
{
    Document &document = m_workspace.document;
    auto *list = new RowList(tr("Frame track"), frameLaneHeight, {});
    list->setFixedSize(namesWidth, frameLaneHeight);
    list->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list->setContextMenuPolicy(Qt::ActionsContextMenu);
    list->addAction(m_workspace.commands[Command::Delete]);
    connect(list, &RowList::picked, m_tracks, &RowList::picked);
    const auto showTrack = [this, list, &document] {
        const Track *track = laneTrack(m_workspace);
        if (!track)
            return;
        const QString node = qString(edit::partOf(document.project().nodes, track->node).name) + " · ";
        list->setRows({{track->id.number, (m_workspace.listsAllNodes() ? node : QString()) + tr("frame"),
                        describeSource(document.project(), *track)}},
                      document.selection().track.number);
    };
    connect(&document, &Document::changed, list, showTrack);
    connect(&m_workspace, &Workspace::trackViewChanged, list, showTrack);
    return list;
}

QList<QMenu *> TimelinePanel::menus() const
{
    return {m_tracks->trackMenu(), m_recipes->menu(), m_transport->speedMenu()};
}

bool TimelinePanel::perform(Command command)
{
    const Document &document = m_workspace.document;
    if (command == Command::FitAll || command == Command::FitSelection) {
        const auto bounds = command == Command::FitSelection
                                ? edit::boundsOf(document.project(), document.selection().keys)
                                : std::nullopt;
        if (bounds) {
            m_curves->fitSelection();
            m_axis->fit(bounds->low.x, bounds->high.x);
        } else {
            m_curves->fitAll();
            m_axis->fitAll();
        }
        return true;
    }
    if (command == Command::Rename)
        return m_events->renameSelected();
    return (focusWidget() == m_laneNames && m_tracks->perform(command)) || m_keyCommands->perform(command)
           || (command == Command::Copy && m_tracks->perform(command));
}

} // namespace fliptween
