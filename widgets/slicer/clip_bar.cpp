#include "widgets/slicer/clip_bar.h"

#include "authoring/actions/clip_actions.h"
#include "authoring/edit/scene/arrange.h"
#include "authoring/edit/sprites/clips.h"
#include "authoring/files/text.h"
#include "widgets/common/controls.h"
#include "widgets/common/fields.h"
#include "widgets/common/theme.h"
#include "widgets/workspace/workspace.h"

#include <QGridLayout>

namespace fliptween {

ClipBar::ClipBar(Workspace &workspace) : m_workspace(workspace)
{
    auto *fields = new Fields(workspace.document, this);
    Document &document = m_workspace.document;
    const Binding<Clip> clip = selectedClip();
    m_clipName = fields->text(
        tr("Clip Name"), {clip[&Clip::name].get, [](Project &project, Selection &selection, const std::string &name) {
                              edit::renameClip(project, selection.clip, name);
                          }});
    auto *clips = new QMenu(this);
    connect(clips, &QMenu::aboutToShow, this, [this, clips, &document] {
        qDeleteAll(clips->findChildren<QMenu *>());
        clips->clear();
        for (const Clip &any : document.project().clips) {
            QAction *entry = clips->addAction(qString(any.name).replace('&', "&&"), this, [&document, id = any.id] {
                document.select([&](Selection &selection) { showClip(document.project(), selection, id); });
            });
            entry->setCheckable(true);
            entry->setChecked(&any == document.clip());
        }
        clips->addSeparator();
        clips->addActions({m_workspace.commands[Command::ClipsFromRows], m_workspace.commands[Command::AppendToClip],
                           m_workspace.commands[Command::DeleteClip]});
        // The shown clip is always one of the shown sheet, so this is how a clip gets frames of another.
        QMenu *others = clips->addMenu(tr("Add Selected Frames to"));

        others->setEnabled(!document.selection().frames.empty());
        for (const Clip &any : document.project().clips) {
            others->addAction(qString(any.name).replace('&', "&&"), this, [&document, id = any.id] {
                document.apply(tr("Add Frames to Clip"), [id](Project &project, Selection &selection) {
                    selection.clip = id;
                    selection.clipEntry.reset();
                    appendSelectedFrames(project, selection);
                });
            });
        }
    });
    QToolButton *chooser = makeMenuButton({}, tr("Choose a clip"), clips, Role::Flat);
    chooser->setIcon(theme::icon("down"));
    fields->keepFresh(chooser, [](const Project &project, const Selection &) { return !project.clips.empty(); });
    const Choices<Direction> directions{{Direction::Forward, tr("Forward")},
                                        {Direction::Reverse, tr("Reverse")},
                                        {Direction::PingPong, tr("Ping-pong")},
                                        {Direction::PingPongReverse, tr("Pong-ping")}};
    QComboBox *direction = fields->choice(tr("Direction"), optionsOf(directions, clip[&Clip::direction]));
    direction->setFixedWidth(96);

    const auto rate = [](const Clip &c) { return static_cast<double>(c.frames.size()) / edit::clipDuration(c); };
    NumberField *repeat = fields->number(tr("Passes"), NumberSpec::whole(0), clip[&Clip::repeat].cast<double>());
    repeat->setToolTip(tr("How many times the clip plays; 0 is for ever"));
    repeat->setFixedWidth(32);
    auto *timing = new QWidget;
    timing->setLayout(makeRow(
        {fields->number(tr("Clip Length"), NumberSpec::seconds(0.01),
                        clip.as<double>(edit::clipDuration, edit::setClipDuration)),
         fields->number(tr("Frame Rate"), {0.25, tr(" fps"), 0.1, 1000, 1}, clip.as<double>(rate, edit::setClipRate)),
         makeLabel(tr(" Passes ")), repeat, makeButton(m_workspace.commands[Command::ClipsFromRows])},
        4));
    QLabel *timingLabel = makeLabel(tr("Length"));
    for (QWidget *part : std::initializer_list<QWidget *>{timing, timingLabel})
        fields->keepFresh(
            part, [](const Project &, const Selection &selection) { return static_cast<bool>(selection.clip); });

    auto *rows = new QGridLayout(this);
    rows->setContentsMargins(12, 6, 12, 6);
    rows->setSpacing(4);
    rows->setColumnMinimumWidth(0, 47);
    rows->addWidget(makeLabel(tr("Clip")), 0, 0);
    rows->addLayout(makeRow({m_clipName, chooser, direction, makeButton(m_workspace.commands[Command::NewClip])}, 4), 0,
                    1);
    rows->addWidget(timingLabel, 1, 0);
    rows->addWidget(timing, 1, 1);
    handleCommands();
}

void ClipBar::handleCommands()
{
    using enum Command;
    const Commands &commands = m_workspace.commands;
    Document &document = m_workspace.document;
    commands.handle(NewClip, this, [this] { newClips(ClipGrouping::One); });
    commands.handle(ClipsFromRows, this, [this] { newClips(ClipGrouping::ByRows); });
    commands.handle(AppendToClip, this,
                    [&document] { document.apply(tr("Add Frames to Clip"), appendSelectedFrames); });
    commands.handle(DeleteClip, this, [&document] { removeSelectedClip(document); });
    connect(&document, &Document::changed, this, [&] {
        commands[NewClip]->setEnabled(document.sheet() && !document.sheet()->frames.empty());
        commands[ClipsFromRows]->setEnabled(commands[NewClip]->isEnabled());
        commands[AppendToClip]->setEnabled(document.clip() && !document.selection().frames.empty());
        commands[DeleteClip]->setEnabled(document.clip() != nullptr);
    });
}

void ClipBar::newClips(ClipGrouping grouping)
{
    const bool byRows = grouping == ClipGrouping::ByRows;
    const auto add = [grouping](Project &project, Selection &selection) { addClips(project, selection, grouping); };
    if (m_workspace.document.apply(byRows ? tr("Clips from Rows") : tr("New Clip"), add)) {
        m_workspace.transport.setPlaying(true);
        renameClip();
    }
}

void ClipBar::renameClip()
{
    m_workspace.commands[Command::ShowClips]->setChecked(true);
    m_clipName->setFocus();
    m_clipName->selectAll();
}

} // namespace fliptween
