#include "widgets/timeline/sound_lane.h"

#include "authoring/actions/adding_sounds.h"
#include "authoring/files/text.h"
#include "widgets/common/theme.h"
#include "widgets/timeline/event_lane.h"

#include <QContextMenuEvent>
#include <QFileDialog>
#include <QMenu>
#include <QPainter>

namespace fliptween {
namespace {

/// Waveforms that are drawn at once. More would lie on each other.
constexpr int mostWaveforms = 64;
/// Pixels by which even a very short or a missing sound can be grabbed.
constexpr double leastSoundWidth = 12;

void paintWaveform(QPainter &painter, const Recording &sound, double start, const TimeAxis &axis, QSize size,
                   const QColor &color)
{
    const auto slotAt = [&](double x) {
        return static_cast<std::size_t>(std::clamp((axis.toTime(x) - start) * Recording::loudnessRate, 0.0,
                                                   static_cast<double>(sound.loudness.size() - 1)));
    };
    const auto column = [&](double time) {
        return static_cast<int>(std::clamp<double>(axis.toX(time), 0, size.width()));
    };
    const double middle = size.height() / 2.0;
    // A quiet sound is enlarged, though not so far that hiss looks like a sound.
    const double scale = (middle - 3) / std::max(0.1F, std::ranges::max(sound.loudness));
    for (int x = column(start); x < std::max(column(start + sound.duration()), column(start) + 1); ++x) {
        const double half = std::max(
            0.5, scale * std::ranges::max(std::span(sound.loudness).first(slotAt(x + 1) + 1).subspan(slotAt(x))));
        painter.fillRect(QRectF(x, middle - half, 1, 2 * half), color);
    }
}

} // namespace

SoundLane::SoundLane(Workspace &workspace, TimeAxis &axis) : TimeCanvas(tr("Waveforms"), workspace, axis)
{
    connect(&workspace.sounds.library, &SoundLibrary::changed, this, &Canvas::refresh);
    workspace.commands.watch({Command::Mute}, this, [this] { refresh(); });
}

void SoundLane::paintContent(QPainter &painter)
{
    axis().paintGrid(painter, height());
    const auto isSelected = [this](const SoundLibrary::Cue &cue) {
        return std::ranges::any_of(document().animation()->events, [&](const Marker &marker) {
            return marker.name == cue.name && marker.time == cue.time
                   && document().selection().markers.contains(marker.id);
        });
    };
    const QColor color = workspace().commands.isOn(Command::Mute) ? theme::dim : theme::event;
    int drawn = 0;
    for (const SoundLibrary::Cue &cue : workspace().sounds.library.cues()) {
        const double x = axis().toX(cue.time);
        const auto &sound = cue.sound.recording;
        if (cue.time > workspace().transport.duration() || x > width()
            || axis().toX(cue.time + (sound ? sound->duration() : 0)) < 0 || ++drawn > mostWaveforms)
            continue;
        if (sound) {
            paintWaveform(painter, *sound, cue.time, axis(), size(),
                          isSelected(cue) ? theme::faded(theme::text, 0.8) : theme::faded(color, 0.5));
        } else if (!cue.sound.error.isEmpty()) {
            painter.setPen(theme::warning);
            painter.drawText(QRectF(x, 0, width(), height()), Qt::AlignVCenter,
                             tr("“%1” cannot be read: right-click").arg(qString(cue.name)));
        }
    }
    for (const double peak : workspace().sounds.library.peaks())
        painter.fillRect(QRectF(std::floor(axis().toX(peak)), 0, 1, 5).intersected(rect()), theme::text);
}

const Marker *SoundLane::markerAt(QPointF at) const
{
    const Marker *last = nullptr;
    if (!document().animation())
        return last;
    for (const Marker &marker : document().animation()->events) {
        const SoundLibrary::Entry sound = workspace().sounds.library.entryOf(marker.name);
        const double reach = sound.recording         ? sound.recording->duration() * axis().pixelsPerSecond()
                             : sound.error.isEmpty() ? -1
                                                     : 120;
        if (const double along = at.x() - axis().toX(marker.time); reach >= 0 && along >= -2
                                                                   && along <= std::max(reach, leastSoundWidth)
                                                                   && (!last || marker.time >= last->time))
            last = &marker;
    }
    return last;
}

void SoundLane::pick(const Marker *marker)
{
    document().select([id = marker ? marker->id : MarkerId{}](Selection &selection) {
        selection.keys = {};
        if (!selection.markers.contains(id))
            selection.markers = {id};
    });
}

std::unique_ptr<Gesture> SoundLane::press(const Pointer &pointer)
{
    pick(markerAt(pointer.at));
    const Marker *hit = markerAt(pointer.at);
    return hit ? moveEventsGesture(*this, hit->time) : nullptr;
}

Canvas::Hover SoundLane::hover(QPointF at)
{
    const Marker *hit = markerAt(at);
    if (!hit)
        return {tr("Drop a WAV, Ogg or MP3 here, or on an event.  Keys snap to the marked peaks.")};
    const QString error = workspace().sounds.library.entryOf(hit->name).error;
    return {error.isEmpty() ? tr("Drag to move the sound and its event.") : error, Qt::SizeHorCursor};
}

void SoundLane::chooseFile(const std::string &event)
{
    const QString folder = QFileInfo(qString(findByName(document().project().sounds, event)->file)).path();
    if (const QString file = QFileDialog::getOpenFileName(this, tr("The Sound of “%1”").arg(qString(event)),
                                                          folder.startsWith(':') ? QString() : folder,
                                                          tr("Sounds (%1);;All files (*)").arg(soundPatterns()));
        !file.isEmpty())
        addSoundFiles(document(), {file}, {.event = event});
}

void SoundLane::contextMenuEvent(QContextMenuEvent *event)
{
    using enum Command;
    const Commands &commands = workspace().commands;
    pick(markerAt(event->pos()));
    QMenu menu(this);
    menu.addActions({commands[AddSound], commands[Mute]});
    if (const Marker *marker = markerAt(event->pos())) {
        menu.addAction(tr("Choose Its File…"), this, [this, name = marker->name] { chooseFile(name); });
        menu.addSeparator();
        menu.addActions({commands[Rename], commands[Cut], commands[Copy], commands[Duplicate], commands[Delete]});
    }
    menu.exec(event->globalPos());
}

} // namespace fliptween
