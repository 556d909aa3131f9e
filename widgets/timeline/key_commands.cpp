#include "widgets/timeline/key_commands.h"

#include "authoring/edit/curves/eases.h"
#include "authoring/edit/scene/arrange.h"
#include "authoring/edit/tracks/animations.h"
#include "authoring/edit/tracks/convert.h"
#include "authoring/edit/tracks/key_transform.h"
#include "authoring/edit/tracks/track_shape.h"
#include "authoring/edit/tree.h"
#include "authoring/files/text.h"
#include "widgets/common/number_prompt.h"
#include "widgets/keys/key_canvas.h"
#include "widgets/workspace/clipboard.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QRegularExpression>

namespace fliptween {
namespace {

const KeyedCurve *keyedCurveOf(const Project &project, const Track *track)
{
    const Curve *curve = track ? project.curveOf(*track) : nullptr;
    return curve ? curve->keyed() : nullptr;
}

/// Also from a whole declaration, as it is copied out of a style sheet.
std::optional<Ease> easeIn(QString text)
{
    static const QRegularExpression declaration(R"(^\s*[\w-]+\s*:|;\s*$)");
    try {
        return parseEase(text.remove(declaration).toStdString());
    } catch (const Error &) {
        return std::nullopt;
    }
}

} // namespace

KeyCommands::KeyCommands(Workspace &workspace, KeyCanvas &curves)
    : QObject(&curves), m_workspace(workspace), m_curves(curves), m_nudger(workspace.document)
{
    using enum Command;
    const Commands &commands = workspace.commands;
    Document &document = workspace.document;
    commands.handle(AddKey, this, [this] { addKey(); });
    commands.handle(KeyPose, this, [this] { keyPose(); });
    for (const auto &[command, mode] : {std::pair(PasteMotion, edit::PasteMode::Motion),
                                        {PasteMirrored, edit::PasteMode::Mirrored},
                                        {PasteOpposite, edit::PasteMode::OppositeLimb}})
        commands.handle(command, this, [&workspace, chosen = mode] { pasteClipboard(workspace, chosen); });
    commands.handle(PreviousKey, this, [this] { jumpToKey(-1); });
    commands.handle(NextKey, this, [this] { jumpToKey(1); });
    commands.handle(NudgeLeft, this, [this] { nudgeTime(-1); });
    commands.handle(NudgeRight, this, [this] { nudgeTime(1); });
    commands.handle(NudgeUp, this, [this] { nudgeValue(1); });
    commands.handle(NudgeDown, this, [this] { nudgeValue(-1); });
    for (const auto &[command, mode] : {std::pair(AutomaticHandles, edit::HandleMode::Automatic),
                                        {AlignedHandles, edit::HandleMode::Aligned},
                                        {FreeHandles, edit::HandleMode::Free}})
        commands.handle(command, this, [&document, chosen = mode] { setSelectedHandleMode(document, chosen); });
    commands.handle(CopyCss, this, [this] { copyCss(); });
    commands.handle(ConvertToKeys, this, [this] { convertToKeys(); });
    commands.handle(ReverseKeys, this, [&document] {
        document.apply(tr("Reverse Keys"), [](Project &project, const Selection &selection) {
            edit::reverseKeys(project, selection.keys);
        });
    });
    commands.handle(FlipKeys, this, [&document] {
        document.apply(tr("Flip Keys"),
                       [](Project &project, const Selection &selection) { edit::flipKeys(project, selection.keys); });
    });
    commands.handle(CloseSeam, this, [&document] {
        document.apply(tr("Close Loop Seam"),
                       [](Project &project, const Selection &selection) { edit::closeSeam(project, selection.track); });
    });
    connect(&document, &Document::changed, this, &KeyCommands::enable);
}

void KeyCommands::enable()
{
    using enum Command;
    const Document &document = m_workspace.document;
    const Commands &commands = m_workspace.commands;
    for (const Command command : {TypeValue, AutomaticHandles, AlignedHandles, FreeHandles, ReverseKeys, FlipKeys,
                                  CopyCss, SaveEasing, NudgeLeft, NudgeRight, NudgeUp, NudgeDown})
        commands[command]->setEnabled(!document.selection().keys.empty());
    commands[KeyPose]->setEnabled(document.node() != nullptr);
    const auto shape = edit::TrackShape::of(document.compiled(), document.selection().track);
    commands[ConvertToKeys]->setEnabled(shape && kindOf(shape->track().property) == ValueKind::Number);
    commands[CloseSeam]->setEnabled(shape && edit::seamOf(*shape) != edit::Seam::Smooth);
}

void KeyCommands::addKey()
{
    const Transport &transport = m_workspace.transport;
    const double time = transport.isPlaying() ? transport.nearestFrame(transport.time()) : transport.time();
    m_workspace.document.apply(tr("Add Key"), [&](Project &project, Selection &selection) {
        if (!selection.track)
            fail(tr("Select a track first, or press + Track."));
        KeyedCurve &curve = edit::keysOf(project, selection.track);
        const KeyId key =
            edit::insertKey(project, curve, project.track(selection.track)->toCurveTime(time), m_workspace.lastEase);
        selection.pickKeys(project, {key, selection.track});
    });
}

void KeyCommands::keyPose()
{
    m_workspace.transport.setPlaying(false);
    m_workspace.document.apply(tr("Key Pose"), [this](Project &project, Selection &selection) {
        selection.animation = edit::ensureAnimation(project, selection.animation);
        edit::KeySet keys;
        const auto momentOf = [&](NodeId node) {
            return edit::Moment{selection.animation, node, m_workspace.transport.time()};
        };
        const auto hasKeys = [&](NodeId node) {
            return std::ranges::any_of(allProperties, [&](Property property) {
                return edit::keyedTrack(project, momentOf(node), property) != nullptr;
            });
        };
        std::set<NodeId> posed;
        for (const NodeId node : selection.nodes()) {
            // A node gets new tracks only if nothing in it has keys yet.
            std::set<NodeId> family = edit::subtreeOf(project, node);
            std::erase_if(family, std::not_fn(hasKeys));
            posed.merge(family.empty() ? std::set{node} : family);
        }
        for (const NodeId node : posed)
            keys = keys.with(edit::keyPose(project, momentOf(node), m_workspace.lastEase));
        selection.pickKeys(project, keys);
    });
}

void KeyCommands::jumpToKey(double direction)
{
    Transport &transport = m_workspace.transport;
    transport.setPlaying(false);
    double best = direction > 0 ? transport.duration() : 0;
    for (const Track *track : m_workspace.shownTracks()) {
        const KeyedCurve *curve = keyedCurveOf(m_workspace.document.project(), track);
        for (const Key &key : curve ? curve->keys : SharedList<Key>()) {
            const double time = track->fromCurveTime(key.time);
            if ((time - transport.time()) * direction > instant && (best - time) * direction > 0)
                best = time;
        }
    }
    transport.seek(best);

    // So that the keyboard alone can pick a key.
    Document &document = m_workspace.document;
    const KeyedCurve *curve = keyedCurveOf(document.project(), document.track());
    if (const Key *key = curve ? edit::keyAt(*curve, document.track()->toCurveTime(best)) : nullptr)
        document.select(
            [&, id = key->id](Selection &selection) { selection.pickKeys(document.project(), {id, selection.track}); });
}

void KeyCommands::nudgeTime(double frames)
{
    m_nudger.nudge(frames * m_workspace.transport.frameDuration());
}

void KeyCommands::nudgeValue(double direction)
{
    const auto change = [&](const Track &track) {
        const auto map = m_curves.isVisible() ? m_curves.valueMap(track.id) : std::nullopt;
        const double step = map ? std::copysign(roundStep(2.5 / std::abs(map->slope)), -map->slope) : 0;
        return edit::KeyChange{{}, {direction * step}};
    };
    m_workspace.document.apply(tr("Nudge Keys"), [&](Project &project, const Selection &selection) {
        edit::transformKeys(project, selection.keys, change, selection.track);
    });
}

void KeyCommands::selectAll()
{
    Document &document = m_workspace.document;
    std::vector<edit::KeySet::Entry> keys;
    for (const Track *track : m_workspace.editableTracks()) {
        const KeyedCurve *curve = keyedCurveOf(document.project(), track);
        // Among the curves, other kinds of keys show only while their track is selected.
        if (!curve
            || (m_curves.isVisible() && track->id != document.selection().track
                && kindOf(curve->keys.front().value) != ValueKind::Number))
            continue;
        for (const Key &key : curve->keys)
            keys.push_back({key.id, track->id});
    }
    document.select([&](Selection &selection) { selection.pickKeys(document.project(), edit::KeySet(keys)); });
}

void KeyCommands::warnOfLateEvents()
{
    const Document &document = m_workspace.document;
    const auto isLate = [&](const Marker &marker) {
        return document.selection().markers.contains(marker.id)
               && marker.time > m_workspace.transport.duration() + instant;
    };
    if (document.animation() && std::ranges::any_of(document.animation()->events, isLate))
        Q_EMIT m_workspace.notice(tr("An event lies past the end of the animation, where it will not fire."));
}

void KeyCommands::remove()
{
    const bool isEvents = m_workspace.document.selection().keys.empty();
    m_workspace.document.apply(
        isEvents ? tr("Delete Events") : tr("Delete Keys"), [](Project &project, const Selection &selection) {
            edit::removeKeys(project, selection.keys);
            edit::removeMarkers(edit::partOf(project.animations, selection.animation), selection.markers);
        });
}

void KeyCommands::duplicate()
{
    const Transport &transport = m_workspace.transport;
    // To the playhead, unless that is where they are or it is moving: then just after themselves.
    const auto shiftFor = [&](double first, double last) {
        const bool toPlayhead = !transport.isPlaying() && std::abs(transport.time() - first) > instant;
        return toPlayhead ? transport.time() - first : last - first + 3 * transport.frameDuration();
    };
    m_workspace.document.apply(tr("Duplicate"), [&](Project &project, Selection &selection) {
        if (const auto bounds = edit::boundsOf(project, selection.keys)) {
            selection.keys = edit::duplicateKeys(project, selection.keys, shiftFor(bounds->low.x, bounds->high.x));
            return;
        }
        const std::vector<Marker> markers =
            edit::markersIn(edit::partOf(project.animations, selection.animation), selection.markers);
        selection.markers.clear();
        for (const Marker &marker : markers)
            selection.markers.insert(edit::addMarker(project, selection.animation,
                                                     marker.time + shiftFor(markers.front().time, markers.back().time),
                                                     marker.name));
    });
}

void KeyCommands::paste()
{
    Document &document = m_workspace.document;
    const QString text = QGuiApplication::clipboard()->text();
    if (const auto ease = easeIn(text)) {
        if (document.selection().keys.empty())
            Q_EMIT document.refused(tr("Select a key to paste this easing onto."));
        else
            m_workspace.setEase(*ease);
        return;
    }
    pasteClipboard(m_workspace, edit::PasteMode::Plain);
}

void KeyCommands::copyCss()
{
    Document &document = m_workspace.document;
    document.cancel(); // Not the easing that is being pointed at.
    const std::vector<Key> keys = document.track()
                                      ? edit::keysIn(document.project(), document.selection().keys, *document.track())
                                      : std::vector<Key>();
    if (keys.empty())
        return;
    const KeyedCurve &curve = *keyedCurveOf(document.project(), document.track());
    try {
        const QString css = qString(
            edit::cssEasing(curve, edit::segmentOf(curve, edit::indexOfKey(curve, keys.front().id).value_or(0))));
        QGuiApplication::clipboard()->setText(css);
        Q_EMIT m_workspace.notice(tr("Copied %1").arg(css));
    } catch (const Error &error) {
        Q_EMIT document.refused(qString(error.what()));
    }
}

void KeyCommands::convertToKeys()
{
    Document &document = m_workspace.document;
    const double usual = roundStep(edit::usualTolerance(document.project(), document.selection().track) / 2);
    promptForNumber(&m_curves, document,
                    {tr("Convert to Keys"), tr("Largest error"), {usual / 10, {}, 1e-6, 1e9, 6}, usual},
                    [](Project &project, const Selection &selection, double tolerance) {
                        edit::convertToKeys(project, selection.track, tolerance);
                        return tr("The track becomes %1 keys.").arg(edit::keysOf(project, selection.track).keys.size());
                    });
}

bool KeyCommands::perform(Command command)
{
    Document &document = m_workspace.document;
    const Selection &selection = document.selection();
    const bool hasPicked = !selection.keys.empty() || !selection.markers.empty();
    if (command == Command::Paste) {
        paste();
        warnOfLateEvents();
    } else if (command == Command::SelectAll) {
        selectAll();
    } else if ((command == Command::Copy || command == Command::Cut) && hasPicked) {
        putOnClipboard(m_workspace, selection.keys.empty()
                                        ? edit::copyEvents(document.project(), selection.animation, selection.markers)
                                        : edit::copyKeys(document.committed(), selection.keys));
        if (command == Command::Cut)
            remove();
    } else if (command == Command::Delete && hasPicked) {
        remove();
    } else if (command == Command::Duplicate && hasPicked) {
        duplicate();
        warnOfLateEvents();
    } else {
        return false;
    }
    return true;
}

} // namespace fliptween
