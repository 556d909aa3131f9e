#include "authoring/edit/tracks/variation.h"
#include "widgets/common/controls.h"
#include "widgets/inspector/sections.h"
#include "widgets/workspace/workspace.h"

#include <QCheckBox>

namespace fliptween {
namespace {

bool hasCopies(const Project &project, NodeId id)
{
    const Node *node = findById(project.nodes, id);
    return node && (node->copies || hasCopies(project, node->parent));
}

/// Shown for a node with copies, where the track has that number.
Binding<bool> variesIn(edit::VariedNumber number)
{
    return {[number](const Project &project, const Selection &selection) -> std::optional<bool> {
                const Track *track = project.track(selection.track);
                if (!track || (!track->vary && !hasCopies(project, track->node)))
                    return std::nullopt;
                const Curve *curve = project.curveOf(*track);
                const bool hasIt = number.own == &Track::speed || (curve && curve->kind() == ValueKind::Number);
                return hasIt ? std::optional(number.intervalIn(*track) != nullptr) : std::nullopt;
            },
            [number](Project &project, Selection &selection, bool varies) {
                edit::setVaries(project, selection.track, number, varies);
            }};
}

} // namespace

void addVarySection(InspectorPage &page)
{
    Section &section = page.add(tr("Vary"));
    section.setNote([](const Project &, const Selection &) { return tr("among the copies"); });
    const Binding<Vary> vary = present(selectedTrack()[&Track::vary]);
    for (const auto &[number, name] : {std::pair(edit::variedGain, tr("Gains")),
                                       {edit::variedOffset, tr("Offsets")},
                                       {edit::variedSpeed, tr("Speeds")}}) {
        const Binding<Interval> interval = present(vary[number.interval]);
        section.addRow(name,
                       {page.fields.check(tr("Vary %1").arg(name), variesIn(number)),
                        page.fields.number(tr("%1 from").arg(name), {0.05}, interval[&Interval::low]),
                        page.fields.number(tr("%1 to").arg(name), {0.05}, interval[&Interval::high]), nullptr},
                       tr("Each copy takes a number between these two, in place of the track's own"));
    }
    section.choice(tr("Spread"), {{false, tr("At random")}, {true, tr("In an even fan")}}, vary[&Vary::even]);
    section.number(tr("Vary seed"), NumberSpec::whole(0),
                   vary.where([](const Project &, const Vary &v) { return !v.even; })[&Vary::seed].cast<double>(),
                   tr("Tracks with the same seed vary together"));
}

} // namespace fliptween
