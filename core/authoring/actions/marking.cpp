#include "authoring/actions/marking.h"

#include "authoring/files/text.h"

namespace fliptween {

const Frame *Marking::shownFrame(const Project &project, const Selection &selection)
{
    const Sheet *sheet = findById(project.sheets, selection.sheet);
    const Clip *clip = findById(project.clips, selection.clip);
    if (clip && selection.clipEntry)
        return project.frame(clip->frames[*selection.clipEntry].frame);
    if (!sheet || sheet->frames.empty())
        return nullptr;
    if (!selection.frames.empty())
        return findById(sheet->frames, selection.frames.front());
    const Frame *first = clip ? findById(sheet->frames, clip->frames.front().frame) : nullptr;
    return first ? first : &sheet->frames.front();
}

std::optional<std::size_t> Marking::shownEntry(const Project &project, const Selection &selection)
{
    const Clip *clip = findById(project.clips, selection.clip);
    const Frame *shown = shownFrame(project, selection);
    if (!clip || !shown || selection.clipEntry)
        return selection.clipEntry;
    const auto found = std::ranges::find(clip->frames, shown->id, &ClipFrame::frame);
    return found == clip->frames.end() ? std::nullopt
                                       : std::optional(static_cast<std::size_t>(found - clip->frames.begin()));
}

edit::Mark Marking::shownMark(const Project &project, const Selection &selection)
{
    const Frame *frame = shownFrame(project, selection);
    return frame && edit::placeOf(*frame, selection.mark) ? selection.mark : edit::Mark{};
}

std::set<FrameId> Marking::framesIn(MarkScope scope, const Project &project, const Selection &selection)
{
    const Frame *shown = shownFrame(project, selection);
    if (!shown)
        return {};
    std::set<FrameId> frames{shown->id};
    const auto into = std::inserter(frames, frames.end());
    // The Points tab hides the sheet's selection, so that counts only while one of its frames shows.
    if (scope == MarkScope::Selected && std::ranges::count(selection.frames, shown->id) > 0)
        std::ranges::copy(selection.frames, into);
    if (const Clip *clip = findById(project.clips, selection.clip); clip && scope == MarkScope::Clip)
        std::ranges::transform(clip->frames, into, &ClipFrame::frame);
    for (const Sheet &sheet : project.sheets) {
        if (scope == MarkScope::Project || (scope == MarkScope::Sheet && findById(sheet.frames, shown->id)))
            std::ranges::transform(sheet.frames, into, &Frame::id);
    }
    return frames;
}

std::set<FrameId> Marking::reached(const Project &project, const Selection &selection)
{
    return framesIn(scopeOf(shownMark(project, selection).kind), project, selection);
}

void Marking::move(Project &project, const Selection &selection, const std::function<void(edit::MarkPlace &)> &change)
{
    if (const Frame *frame = shownFrame(project, selection)) {
        const edit::Mark mark = shownMark(project, selection);
        edit::MarkPlace place = edit::placeOf(*frame, mark).value_or(edit::MarkPlace{});
        change(place);
        edit::placeMarks(project, frame->id, reached(project, selection), mark, place);
    }
}

std::size_t Marking::add(Project &project, Selection &selection, edit::MarkKind kind)
{
    const Frame *frame = shownFrame(project, selection);
    if (!frame)
        fail(Text::tr("Points and boxes belong to frames. Add a sheet and slice it first."));
    const bool isBox = kind == edit::MarkKind::Box;
    const PixelPair size = frame->fullSize();
    const Vec2 half = PixelPair{std::max(1, size.x / 2), std::max(1, size.y / 2)}.toVec2();
    const edit::MarkPlace middle =
        isBox ? edit::MarkPlace{PixelPair{size.x / 4, size.y / 4}.toVec2(), half} : edit::MarkPlace{half};
    return place(project, selection, edit::freeMark(project, kind, isBox ? "box" : "point"), middle);
}

std::size_t Marking::addKnown(Project &project, Selection &selection, const edit::Mark &mark)
{
    const Frame &frame = *shownFrame(project, selection);
    std::vector<const Frame *> models;
    const Clip *clip = findById(project.clips, selection.clip);
    if (const auto entry = shownEntry(project, selection)) {
        for (std::size_t back = 1; back < clip->frames.size(); ++back)
            models.push_back(
                project.frame(clip->frames[(*entry + clip->frames.size() - back) % clip->frames.size()].frame));
    }
    for (const Sheet &sheet : project.sheets)
        std::ranges::transform(sheet.frames, std::back_inserter(models), [](const Frame &any) { return &any; });
    for (const Frame *model : models) {
        if (std::optional<edit::MarkPlace> known = edit::placeOf(*model, mark)) {
            known->position = known->position - model->pivotOrCentre() + frame.pivotOrCentre();
            return place(project, selection, mark, *known);
        }
    }
    return 0;
}

std::size_t Marking::place(Project &project, Selection &selection, const edit::Mark &mark, edit::MarkPlace where)
{
    const FrameId shown = shownFrame(project, selection)->id;
    const auto hasIt = [&](FrameId id) { return edit::placeOf(*project.frame(id), mark).has_value(); };
    // To the whole of a clip that lacks it: a point on one frame alone would make its rider blink.
    const Clip *clip = findById(project.clips, selection.clip);
    const bool fillsClip = scopeOf(mark.kind) == MarkScope::Frame && clip
                           && std::ranges::count(clip->frames, shown, &ClipFrame::frame) > 0
                           && std::ranges::none_of(clip->frames, hasIt, &ClipFrame::frame);
    std::set<FrameId> frames = framesIn(fillsClip ? MarkScope::Clip : scopeOf(mark.kind), project, selection);
    for (const Sheet &sheet : project.sheets) {
        for (const Frame &frame : sheet.frames) {
            if (edit::placeOf(frame, mark))
                frames.erase(frame.id);
        }
    }
    selection.mark = mark;
    edit::placeMarks(project, shown, frames, mark, where);
    return frames.size();
}

void Marking::remove(Project &project, const Selection &selection)
{
    if (shownMark(project, selection).kind == edit::MarkKind::Pivot)
        fail(Text::tr("Select a point or a box first."));
    edit::removeMarks(project, reached(project, selection), selection.mark);
}

} // namespace fliptween
