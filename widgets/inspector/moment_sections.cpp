#include "authoring/edit/sprites/clips.h"
#include "authoring/edit/tracks/sounds.h"
#include "authoring/files/text.h"
#include "widgets/inspector/sections.h"
#include "widgets/workspace/workspace.h"

#include <QFileInfo>

namespace fliptween {
namespace {

Binding<ClipFrame> selectedClipFrame()
{
    return {[](const Project &project, const Selection &selection) -> std::optional<ClipFrame> {
                if (!selection.clipEntry)
                    return std::nullopt;
                return edit::partOf(project.clips, selection.clip).frames[*selection.clipEntry];
            },
            [](Project &project, Selection &selection, const ClipFrame &entry) {
                if (selection.clipEntry)
                    edit::partOf(project.clips, selection.clip).frames.edit()[*selection.clipEntry] = entry;
            }};
}

/// The frame that was picked last, whether in the clip or on the sheet.
Binding<Frame> selectedFrame()
{
    return {[](const Project &project, const Selection &selection) -> std::optional<Frame> {
                if (const auto entry = selectedClipFrame().get(project, selection))
                    return *project.frame(entry->frame);
                return selection.frames.size() == 1 ? std::optional(*project.frame(selection.frames.front()))
                                                    : std::nullopt;
            },
            [](Project &project, Selection &, const Frame &frame) {
                edit::partOf(edit::partOf(project.sheets, project.sheetOf(frame.id)->id).frames.edit(), frame.id) =
                    frame;
            }};
}

Binding<Marker> selectedMarker()
{
    return {[](const Project &project, const Selection &selection) -> std::optional<Marker> {
                if (selection.markers.empty())
                    return std::nullopt;
                return edit::partOf(edit::partOf(project.animations, selection.animation).events,
                                    *selection.markers.begin());
            },
            [](Project &project, Selection &selection, const Marker &marker) {
                edit::partOf(edit::partOf(project.animations, selection.animation).events.edit(), marker.id) = marker;
            }};
}

Binding<std::string> selectedMarkerName()
{
    return {selectedMarker()[&Marker::name].get, [](Project &project, Selection &selection, const std::string &name) {
                if (!selection.markers.empty())
                    edit::renameMarker(project, selection.animation, *selection.markers.begin(), name);
            }};
}

/// The project's sound files, for all the events that have the selected one's name.
std::vector<Option> soundOptions(const Project &project, const Selection &selection)
{
    const std::optional<Marker> marker = selectedMarker().get(project, selection);
    std::vector<Option> options;
    if (!marker || project.sounds.empty())
        return options;
    std::set<std::string> files{{}};
    std::ranges::transform(project.sounds, std::inserter(files, files.end()), &Sound::file);
    const Sound *own = findByName(project.sounds, marker->name);
    for (const std::string &file : files) {
        options.push_back(
            {file.empty() ? tr("None") : QFileInfo(qString(file)).fileName(), own ? own->file == file : file.empty(),
             [file, event = marker->name](Project &p, Selection &) { edit::setEventSound(p, event, file); }});
    }
    return options;
}

std::string joinNames(const std::vector<std::string> &names)
{
    std::string text;
    for (const std::string &name : names)
        text += (text.empty() ? "" : ", ") + name;
    return text;
}

void splitNames(std::vector<std::string> &names, const std::string &text)
{
    names.clear();
    for (const QString &name : qString(text).split(',')) {
        if (!name.trimmed().isEmpty())
            names.push_back(name.trimmed().toStdString());
    }
}

} // namespace

void addMomentSections(InspectorPage &page)
{
    Section &event = page.add(tr("Event"));
    event.text(tr("Event name"), selectedMarkerName());
    event.number(tr("Event time"), NumberSpec::seconds(), selectedMarker()[&Marker::time]);
    event.choice(tr("Sound"), soundOptions, tr("What every event of this name plays"));

    page.add(tr("Frame of the sheet")).text(tr("Frame name"), selectedFrame()[&Frame::name]);

    Section &frame = page.add(tr("Frame of the clip"));
    const Binding<ClipFrame> entry = selectedClipFrame();
    frame.choice(tr("Picture"), frameOptions(entry[&ClipFrame::frame], false));
    frame.number(tr("Shows for"), {1, " ms", 1, 1e9, 2, 1000}, entry[&ClipFrame::duration]);
    frame.text(tr("Fires"), entry[&ClipFrame::events].as<std::string>(joinNames, splitNames),
               tr("events, such as step"));
}

} // namespace fliptween
