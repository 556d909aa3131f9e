#include "authoring/edit/sprites/skins.h"

#include "authoring/edit/names.h"
#include "authoring/edit/sprites/marks.h"
#include "authoring/edit/sprites/sheets.h"
#include "authoring/files/text.h"

#include <map>
#include <set>

namespace fliptween::edit {

namespace {

using FramesById = std::map<FrameId, const Frame *>;

FramesById framesById(const Project &project)
{
    FramesById frames;
    for (const Sheet &sheet : project.sheets) {
        for (const Frame &frame : sheet.frames)
            frames[frame.id] = &frame;
    }
    return frames;
}

template<class Named>
void followNamed(std::vector<Named> &standIn, const std::vector<Named> &was, const std::vector<Named> &now)
{
    for (const Named &old : was) {
        const auto same = std::ranges::find(standIn, old);
        if (same == standIn.end())
            continue;
        if (const Named *changed = findByName(now, old.name))
            *same = *changed;
        else
            standIn.erase(same);
    }
    for (const Named &added : now) {
        if (!findByName(was, added.name) && !findByName(standIn, added.name))
            standIn.push_back(added);
    }
}

} // namespace

bool onlyStandsIn(const Project &project, const Sheet &sheet)
{
    if (project.skins.empty())
        return false;
    std::set<FrameId> own;
    std::ranges::transform(sheet.frames, std::inserter(own, own.end()), &Frame::id);
    const auto showsOne = [&](const auto &part, auto frameOf) {
        return std::ranges::any_of(part.frames, [&](FrameId id) { return own.contains(id); }, frameOf);
    };
    return std::ranges::any_of(project.skins, [&](const Skin &skin) { return showsOne(skin, &Skin::Swap::to); })
           && std::ranges::none_of(project.clips, [&](const Clip &clip) { return showsOne(clip, &ClipFrame::frame); })
           && std::ranges::none_of(project.nodes, [&](const Node &node) { return own.contains(node.rest.frame); });
}

void followMarksInSkins(Project &project, const Project &before)
{
    if (project.skins.empty() || std::ranges::equal(project.sheets, before.sheets, {}, &Sheet::frames, &Sheet::frames))
        return;
    const Project after = project;
    FramesById was = framesById(before);
    FramesById now = framesById(after);
    std::map<FrameId, Frame> changed;
    for (const Skin &skin : project.skins) {
        for (const auto &[from, to] : skin.frames) {
            if (!was[from] || !was[to] || *was[from] == *now[from] || now[from]->fullSize() != now[to]->fullSize())
                continue;
            Frame &frame = changed.try_emplace(to, *now[to]).first->second;
            if (frame.pivot == was[from]->pivot)
                frame.pivot = now[from]->pivot;
            followNamed(frame.points, was[from]->points, now[from]->points);
            followNamed(frame.boxes, was[from]->boxes, now[from]->boxes);
        }
    }
    changeFrames(
        project, [&](const Frame &frame) { return changed.contains(frame.id); },
        [&](Frame &frame) { frame = changed[frame.id]; });
}

SkinId duplicateSkin(Project &project, SkinId id)
{
    Skin twin = partOf(project.skins, id);
    twin.id = project.newId<Skin>();
    twin.name = freeNameIn(project.skins, twin.name);
    return project.skins.insert(std::ranges::find(project.skins, id, &Skin::id) + 1, std::move(twin))->id;
}

Losses removeSkin(Project &project, SkinId id)
{
    const Project before = project;
    std::erase_if(project.skins, [id](const Skin &skin) { return skin.id == id; });
    std::vector<std::string> removed;
    for (const Sheet &sheet : before.sheets) {
        if (onlyStandsIn(before, sheet) && !onlyStandsIn(project, sheet)) {
            removeSheet(project, sheet.id);
            removed.push_back(sheet.name);
        }
    }
    Losses losses;
    addLoss(losses, Text::tr("Sheets removed with it: %1."), removed);
    return losses;
}

} // namespace fliptween::edit
