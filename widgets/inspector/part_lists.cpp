#include "authoring/edit/scene/arrange.h"
#include "authoring/edit/sprites/clips.h"
#include "authoring/edit/sprites/sheets.h"
#include "authoring/edit/sprites/skins.h"
#include "authoring/edit/tracks/sounds.h"
#include "authoring/edit/tracks/tracks.h"
#include "authoring/files/text.h"
#include "widgets/common/row_list.h"
#include "widgets/inspector/sections.h"
#include "widgets/workspace/workspace.h"

#include <QFileInfo>

namespace fliptween {
namespace {

constexpr int partRowHeight = 26;
constexpr std::size_t mostRowsShown = 8;

/// What differs between the lists of sheets, skins, sounds, clips and shared curves.
template<class Part>
struct PartKind {
    QString title;
    QString one;
    std::vector<Part> Project::*parts;
    std::function<QString(const Project &, const Part &)> detail;
    /// Selects the part, so that the other panels show it.
    void (*pick)(const Project &, Selection &, Id<Part>);
    Id<Part> (*duplicate)(Project &, Id<Part>);
    edit::Losses (*remove)(Project &, Id<Part>);
    void (*rename)(Project &, Id<Part>, const std::string &) = nullptr;
};

template<class Part>
class PartList : public RowList, public EditTarget {
public:
    PartList(Workspace &workspace, PartKind<Part> kind)
        : RowList(kind.title, partRowHeight, Ability::Rename | Ability::Reorder), m_workspace(workspace),
          m_document(workspace.document), m_kind(std::move(kind))
    {
        setContextMenuPolicy(Qt::ActionsContextMenu);
        addActions({workspace.commands[Command::Rename], workspace.commands[Command::Duplicate],
                    workspace.commands[Command::Delete]});
        connect(this, &RowList::picked, this, [this](std::uint32_t id) {
            m_current = {id};
            if (m_current)
                m_document.select(
                    [this](Selection &selection) { m_kind.pick(m_document.project(), selection, m_current); });
            showParts();
        });
        connect(this, &RowList::renamed, this, [this](std::uint32_t id, const QString &name) {
            change(fliptween::tr("Rename %1"), [&](Project &project) {
                if (m_kind.rename)
                    m_kind.rename(project, {id}, name.toStdString());
                else
                    edit::partOf(project.*m_kind.parts, Id<Part>{id}).name = name.toStdString();
            });
        });
        connect(this, &RowList::dropped, this, [this](std::uint32_t id, std::uint32_t target, Drop where) {
            change(fliptween::tr("Move %1"), [&](Project &project) {
                edit::reorder(project.*m_kind.parts, {id}, {target}, where == Drop::After);
            });
        });
    }

    /// Returns false if the project has no such parts.
    bool showParts()
    {
        std::vector<Row> listed;
        for (const Part &part : m_document.project().*m_kind.parts)
            listed.push_back({part.id.number, qString(part.name), m_kind.detail(m_document.project(), part)});
        setFixedHeight(partRowHeight * static_cast<int>(std::min(listed.size(), mostRowsShown)) + 2);
        setRows(std::move(listed), m_current.number);
        return count() > 0;
    }

    bool perform(Command command) override
    {
        if (command == Command::Rename)
            renameCurrent();
        else if (command == Command::Delete && m_current)
            change(fliptween::tr("Delete %1"), [this](Project &project) {
                if (const edit::Losses losses = m_kind.remove(project, m_current); !losses.isEmpty())
                    Q_EMIT m_workspace.notice(losses.join(' '));
            });
        else if (command == Command::Duplicate && m_current)
            change(fliptween::tr("Duplicate %1"),
                   [this](Project &project) { m_current = m_kind.duplicate(project, m_current); });
        return command == Command::Rename || command == Command::Delete || command == Command::Duplicate;
    }

private:
    void change(const QString &label, const std::function<void(Project &)> &edit)
    {
        m_document.apply(label.arg(m_kind.one), [&](Project &project, Selection &) { edit(project); });
    }

    Workspace &m_workspace;
    Document &m_document;
    PartKind<Part> m_kind;
    Id<Part> m_current;
};

template<class Part>
void addList(InspectorPage &page, const PartKind<Part> &kind)
{
    auto *list = new PartList<Part>(page.workspace, kind);
    page.fields.keepFresh(list, [list](const Project &, const Selection &) { return list->showParts(); });
    page.add(kind.title).addRow({}, {list});
}

template<class Part>
QString frameCount(const Project & /*project*/, const Part &part)
{
    return part.frames.size() == 1 ? tr("1 frame") : tr("%1 frames").arg(part.frames.size());
}

QString userCount(const Project &project, const SharedCurve &shared)
{
    const std::size_t users = edit::usersOf(project, shared.id).size();
    return users == 1 ? tr("1 track") : tr("%1 tracks").arg(users);
}

void pickSheetOfSkin(const Project &project, Selection &selection, SkinId id)
{
    if (const Skin &skin = edit::partOf(project.skins, id); !skin.frames.empty())
        selection.sheet = project.sheetOf(skin.frames.front().to)->id;
}

void pickFirstEvent(const Project &project, Selection &selection, SoundId id)
{
    for (const Animation &animation : project.animations) {
        if (const Marker *marker = findByName(animation.events, edit::partOf(project.sounds, id).name)) {
            selection.pickAnimation(project, animation.id);
            selection.markers = {marker->id};
            return;
        }
    }
}

/// Its events stay, in silence.
edit::Losses removeSound(Project &project, SoundId id)
{
    std::erase_if(project.sounds, [id](const Sound &sound) { return sound.id == id; });
    return {};
}

void pickFirstUser(const Project &project, Selection &selection, CurveId curve)
{
    for (const Animation &animation : project.animations) {
        for (const Track &track : animation.tracks) {
            if (edit::plays(track, curve)) {
                selection.animation = animation.id;
                selection.pickNode(project, track.node);
                selection.pickTrack(project, track.id);
                return;
            }
        }
    }
}

} // namespace

void addPartLists(InspectorPage &page)
{
    addList<Sheet>(page, {tr("Sheets"), tr("Sheet"), &Project::sheets, frameCount<Sheet>,
                          [](const Project &, Selection &selection, SheetId id) { selection.sheet = id; },
                          edit::duplicateSheet, edit::removeSheet});
    addList<Skin>(page, {tr("Skins"), tr("Skin"), &Project::skins, frameCount<Skin>, pickSheetOfSkin,
                         edit::duplicateSkin, edit::removeSkin});
    const SoundLibrary &library = page.workspace.sounds.library;
    QObject::connect(&library, &SoundLibrary::changed, &page.fields, &Fields::refresh);
    const auto fileOfSound = [&library](const Project &, const Sound &sound) {
        return library.entryOf(sound.name).error.isEmpty() ? QFileInfo(qString(sound.file)).fileName()
                                                           : tr("cannot be read");
    };
    addList<Sound>(page, {tr("Sounds"), tr("Sound"), &Project::sounds, fileOfSound, pickFirstEvent,
                          edit::duplicateSound, removeSound, edit::renameSound});
    addList<Clip>(page,
                  {tr("Clips"), tr("Clip"), &Project::clips, frameCount<Clip>,
                   [](const Project &project, Selection &selection, ClipId id) { selection.pickClip(project, id); },
                   edit::duplicateClip, edit::removeClip});
    addList<SharedCurve>(page, {tr("Shared curves"), tr("Shared Curve"), &Project::curves, userCount, pickFirstUser,
                                edit::duplicateSharedCurve, [](Project &project, CurveId id) {
                                    edit::removeSharedCurve(project, id); // Its tracks keep a copy each.
                                    return edit::Losses();
                                }});
}

} // namespace fliptween
