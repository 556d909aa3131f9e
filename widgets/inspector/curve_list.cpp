#include "widgets/inspector/curve_list.h"

#include "authoring/edit/tracks.h"
#include "authoring/files/text.h"
#include "widgets/document/document.h"

namespace fliptween {

CurveList::CurveList(Document &document)
    : RowList(tr("Shared curves"), 26, Ability::Rename | Ability::Reorder), m_document(document)
{
    setContextMenuPolicy(Qt::ActionsContextMenu);
    for (const auto &[text, command] : {std::pair(tr("Rename"), Command::Rename),
                                        {tr("Duplicate"), Command::Duplicate},
                                        {tr("Delete"), Command::Delete}})
        addAction(text, this, [this, chosen = command] { perform(chosen); });
    connect(&document, &Document::changed, this, &CurveList::showCurves);
    connect(this, &RowList::picked, this, [this](std::uint32_t id) {
        m_current = {id};
        const Project &project = m_document.project();
        for (const Animation &animation : project.animations) {
            if (const auto user = std::ranges::find_if(animation.tracks,
                                                       [this](const Track &t) { return edit::plays(t, m_current); });
                user != animation.tracks.end()) {
                m_document.select([&](Selection &selection) {
                    selection.animation = animation.id;
                    selection.pickNode(project, user->node);
                    selection.pickTrack(project, user->id);
                });
                break;
            }
        }
        showCurves();
    });
    connect(this, &RowList::renamed, this, [&document](std::uint32_t id, const QString &name) {
        document.apply(tr("Rename Curve"), [&](Project &project, Selection &) {
            edit::partOf(project.curves, CurveId{id}).name = name.toStdString();
        });
    });
    connect(this, &RowList::dropped, this, [&document](std::uint32_t id, std::uint32_t target, Drop where) {
        document.apply(tr("Reorder Curves"), [=](Project &project, Selection &) {
            edit::reorder(project.curves, {id}, {target}, where == Drop::After);
        });
    });
}

void CurveList::showCurves()
{
    std::vector<Row> listed;
    for (const SharedCurve &shared : m_document.project().curves) {
        const std::size_t users = edit::usersOf(m_document.project(), shared.id).size();
        listed.push_back(
            {shared.id.number, qString(shared.name), users == 1 ? tr("1 track") : tr("%1 tracks").arg(users)});
    }
    setFixedHeight(26 * static_cast<int>(std::min<std::size_t>(listed.size(), 12)) + 2);
    setRows(std::move(listed), m_current.number);
}

bool CurveList::perform(Command command)
{
    if (!findById(m_document.project().curves, m_current))
        return false;
    if (command == Command::Rename) {
        renameCurrent();
    } else if (command == Command::Delete) {
        m_document.apply(tr("Delete Shared Curve"),
                         [this](Project &project, Selection &) { edit::removeSharedCurve(project, m_current); });
    } else if (command == Command::Duplicate) {
        m_document.apply(tr("Duplicate Shared Curve"), [this](Project &project, Selection &) {
            const SharedCurve original = edit::partOf(project.curves, m_current);
            project.curves.push_back({project.newId<SharedCurve>(), edit::freeNameIn(project.curves, original.name),
                                      edit::copyOf(project, original.curve)});
        });
    } else {
        return false;
    }
    return true;
}

} // namespace fliptween
