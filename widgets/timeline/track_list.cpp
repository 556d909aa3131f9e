#include "widgets/timeline/track_list.h"

#include "authoring/edit/scene/arrange.h"
#include "authoring/edit/tracks/tracks.h"
#include "authoring/files/text.h"
#include "runtime/editing/compiled_project.h"
#include "runtime/model/names.h"
#include "widgets/common/controls.h"
#include "widgets/common/theme.h"
#include "widgets/timeline/frame_lane.h"
#include "widgets/workspace/clipboard.h"

namespace fliptween {
namespace {

/// The flag of each switch in a row, from right to left.
constexpr std::array switchFlags{TrackFlag::Locked, TrackFlag::Solo, TrackFlag::Hidden};

} // namespace

QString describeSource(const Project &project, const Track &track)
{
    if (const Clip *clip = project.clipOf(track))
        return qString(clip->name);
    QString text = std::visit(Overloaded{[](const KeyedCurve &c) {
                                             return c.keys.size() == 1 ? TrackList::tr("1 key")
                                                                       : TrackList::tr("%1 keys").arg(c.keys.size());
                                         },
                                         [](const Wave &wave) { return qString(nameOf(wave.shape)); },
                                         [](const Bounce &) { return TrackList::tr("bounce"); },
                                         [](const Noise &) { return TrackList::tr("noise"); },
                                         [](const Formula &) { return TrackList::tr("formula"); }},
                              project.curveOf(track)->source);
    if (const auto *shared = std::get_if<CurveId>(&track.source))
        text = qString(edit::partOf(project.curves, *shared).name);
    if (track.impacts)
        text = TrackList::tr("impacts");
    if (track.vary)
        text = TrackList::tr("%1, varied").arg(text);
    else if (track.gain != 1 || track.alternate)
        text += " × " + (track.alternate ? "±" + formatNumber(std::abs(track.gain), 2) : formatNumber(track.gain, 2));
    return track.follow ? TrackList::tr("follows %1").arg(text) : text;
}

TrackList::TrackList(Workspace &workspace)
    : RowList(tr("Tracks"), 26, Ability::Reorder), m_workspace(workspace),
      m_trackMenu(new QMenu(tr("Add &Track"), this))
{
    Document &document = workspace.document;
    setContextMenuPolicy(Qt::ActionsContextMenu);
    for (const Command command :
         {Command::Copy, Command::Paste, Command::PasteMirrored, Command::Duplicate, Command::Delete,
          Command::ShareCurve, Command::MakeUnique, Command::ConvertToKeys, Command::CloseSeam, Command::SaveRecipe})
        addAction(workspace.commands[command]);
    connect(&document, &Document::changed, this, &TrackList::showTracks);
    connect(&workspace, &Workspace::trackViewChanged, this, &TrackList::showTracks);
    connect(&document, &Document::wasReset, this, [this] { m_folded.clear(); });
    connect(this, &RowList::picked, this, &TrackList::pick);
    connect(this, &RowList::folded, this, &TrackList::fold);
    connect(this, &RowList::opened, this, &TrackList::fold);
    connect(this, &RowList::switched, this,
            [&workspace](std::uint32_t id, std::size_t index) { workspace.toggle({id}, switchFlags.at(index)); });
    connect(this, &RowList::dropped, this, [&document](std::uint32_t id, std::uint32_t target, Drop where) {
        if (!document.project().track({id}) || !document.project().track({target}))
            return;
        document.apply(tr("Reorder Tracks"), [=](Project &project, Selection &) {
            edit::reorder(edit::animationOf(project, {id}).tracks, {id}, {target}, where == Drop::After);
        });
    });
    fillMenu();
    handleCommands();
}

void TrackList::handleCommands()
{
    using enum Command;
    const Commands &commands = m_workspace.commands;
    Document &document = m_workspace.document;
    for (const auto &[command, flag] :
         {std::pair(HideTrack, TrackFlag::Hidden), {SoloTrack, TrackFlag::Solo}, {LockTrack, TrackFlag::Locked}})
        commands.handle(command, this,
                        [this, &document, toggled = flag] { m_workspace.toggle(document.selection().track, toggled); });
    commands.handle(ShareCurve, this, [&document] {
        document.apply(tr("Share Curve"), [](Project &project, const Selection &selection) {
            edit::shareCurve(project, selection.track);
        });
    });
    commands.handle(MakeUnique, this, [&document] {
        document.apply(tr("Make Curve Unique"), [](Project &project, const Selection &selection) {
            edit::makeCurveUnique(project, selection.track);
        });
    });
    connect(&document, &Document::changed, this, [&] {
        const Track *track = document.track();
        for (const Command command : {HideTrack, SoloTrack, LockTrack})
            commands[command]->setEnabled(track != nullptr);
        commands[ShareCurve]->setEnabled(track && std::holds_alternative<Curve>(track->source));
        commands[MakeUnique]->setEnabled(track && std::holds_alternative<CurveId>(track->source));
    });
}

void TrackList::fillMenu()
{
    Document &document = m_workspace.document;
    // Numbers come first, then a line, then the other kinds.
    const auto isNumber = [](Property property) { return kindOf(property) == ValueKind::Number; };
    auto listed = allProperties;
    const Property firstOther = *std::stable_partition(listed.begin(), listed.end(), isNumber);
    for (const Property property : listed) {
        if (property == firstOther)
            m_trackMenu->addSeparator();
        QPixmap stripe(6, 28);
        stripe.fill(theme::colorOf(property));
        m_trackMenu->addAction(stripe, qString(nameOf(property)), this, [&document, property] {
            document.apply(tr("Add Track"), [property](Project &project, Selection &selection) {
                selection.animation = edit::ensureAnimation(project, selection.animation);

                selection.clipEntry.reset();
                selection.pickTrack(project, edit::addTrack(project, selection.animation, selection.node, property));
            });
        });
    }
}

void TrackList::pick(std::uint32_t id)
{
    Document &document = m_workspace.document;
    const auto found = std::ranges::find(m_entries, id, &TimelineRow::id);
    const TimelineRow entry = found == m_entries.end() ? TimelineRow{TimelineRow::Kind::Track, id} : *found;
    document.select([&](Selection &selection) {
        // The lane of frames picks a track that has no row here.
        if (entry.kind == TimelineRow::Kind::Track)
            selection.pickTrack(document.project(), {id});
        else if (entry.node)
            selection.pickNode(document.project(), entry.node);
        if (entry.kind == TimelineRow::Kind::Node)
            selection.track = {};
    });
}

void TrackList::fold(std::uint32_t id)
{
    const auto found = std::ranges::find(m_entries, id, &TimelineRow::id);
    if (found == m_entries.end() || !found->isHeading())
        return;
    for (const TimelineRow &entry : m_entries) {
        const bool isMeant =
            entry.kind == TimelineRow::Kind::Node && (entry.id == id || found->kind == TimelineRow::Kind::Summary);
        if (isMeant && found->isOpen)
            m_folded.insert(entry.node);
        else if (isMeant)
            m_folded.erase(entry.node);
    }
    Q_EMIT m_workspace.trackViewChanged();
}

Row TrackList::rowOf(const TimelineRow &entry, const std::vector<const Track *> &shown) const
{
    const Document &document = m_workspace.document;
    const Project &project = document.project();
    const bool isGrouped = m_workspace.commands.isOn(Command::DopeSheet);
    const auto nodeName = [&] { return qString(project.nodes[document.compiled().indexOf(entry.node)].name); };
    Row row{.id = entry.id, .depth = isGrouped && !entry.isHeading() ? 1 : 0};
    if (entry.isHeading()) {
        row.text = entry.node ? nodeName() : tr("Summary");
        row.isOpen = entry.isOpen;
    } else if (entry.kind == TimelineRow::Kind::Box) {
        row.text = qString(entry.box);
        row.detail = tr("box");
        row.stripe = theme::warning;
    } else {
        const Track &track = document.animation()->tracks[entry.tracks.front()];
        const auto has = [&](TrackFlag flag) { return m_workspace.has(track.id, flag); };
        const bool namesNode = !isGrouped && (m_workspace.listsAllNodes() || !document.selection().otherNodes.empty());
        row.text =
            (namesNode ? nodeName() + " · " : QString()) + qString(nameOf(track.property)) + (track.add ? " +" : "");
        row.detail = describeSource(project, track);
        row.stripe = theme::colorOf(track.property);
        // They are in list order, and so sorted by address.
        row.isDimmed = !std::ranges::binary_search(shown, &track);
        row.switches = {{"lock", tr("Lock its keys"), has(TrackFlag::Locked)},
                        {"solo", tr("Show only this curve"), has(TrackFlag::Solo)},
                        {has(TrackFlag::Hidden) ? "eye-closed" : "eye", tr("Hide its curve"), has(TrackFlag::Hidden)}};
    }
    return row;
}

void TrackList::showTracks()
{
    const Document &document = m_workspace.document;
    const std::vector<const Track *> shown = m_workspace.shownTracks();
    m_entries =
        m_workspace.commands.isOn(Command::DopeSheet) ? dopeSheetRows(document, m_folded) : curveRows(m_workspace);
    std::vector<Row> listed;
    listed.reserve(m_entries.size());
    for (const TimelineRow &entry : m_entries)
        listed.push_back(rowOf(entry, shown));
    const Selection &selection = document.selection();
    // Keys that were picked in a heading's row select a track too, and the rows must not run away under the pointer.
    setAutoScroll(selection.keys.empty() || !m_workspace.commands.isOn(Command::DopeSheet));
    const bool hasRow = std::ranges::count(m_entries, selection.track.number, &TimelineRow::id) > 0;
    setRows(std::move(listed), hasRow ? selection.track.number : selection.node.number);
    m_trackMenu->menuAction()->setEnabled(document.node() != nullptr);
}

bool TrackList::perform(Command command)
{
    Document &document = m_workspace.document;
    using enum Command;
    if (command == Copy && document.node() && !document.track()) {
        putOnClipboard(m_workspace, edit::copyNodes(document.committed(), document.selection().animation,
                                                    document.selection().nodes()));
        return true;
    }
    if (!document.track() || (command != Delete && command != Duplicate && command != Copy && command != Cut))
        return false;
    if (command == Copy || command == Cut)
        putOnClipboard(m_workspace, edit::copyTrack(document.committed(), document.selection().animation,
                                                    document.selection().track));
    if (command == Delete || command == Cut)
        document.apply(tr("Delete Track"), [](Project &project, const Selection &selection) {
            edit::removeTrack(project, selection.track);
        });
    else if (command == Duplicate)
        document.apply(tr("Duplicate Track"), [](Project &project, Selection &selection) {
            selection.pickTrack(project, edit::duplicateTrack(project, selection.track));
        });
    return true;
}

} // namespace fliptween
