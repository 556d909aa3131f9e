#include "authoring/edit/names.h"
#include "authoring/edit/rig/reaching.h"
#include "authoring/edit/rig/swinging.h"
#include "authoring/edit/tree.h"
#include "authoring/files/text.h"
#include "widgets/common/controls.h"
#include "widgets/inspector/sections.h"
#include "widgets/workspace/workspace.h"

#include <QToolButton>

namespace fliptween {

namespace {

/// The reach of the limb that the selected node has to do with.
Binding<Reach> selectedReach()
{
    return {[](const Project &project, const Selection &selection) {
                const Node *limb = edit::limbOf(project, selection.node);
                return limb ? limb->reach : std::nullopt;
            },
            [](Project &project, Selection &selection, const Reach &reach) {
                edit::partOf(project.nodes, edit::limbOf(project, selection.node)->id).reach = reach;
            }};
}

std::vector<Option> targetOptions(const Project &project, const Selection &selection)
{
    std::vector<Option> options;
    const Node *limb = edit::limbOf(project, selection.node);
    if (!limb)
        return options;
    const std::set<NodeId> moved = edit::subtreeOf(project, limb->firstBone());
    for (const Node &node : project.nodes) {
        const auto choose = [owner = limb->id, target = node.id](Project &p, Selection &) {
            edit::partOf(p.nodes, owner).reach->target = target;
        };
        if (!moved.contains(node.id))
            options.push_back({qString(node.name), node.id == limb->reach->target, choose});
    }
    return options;
}

Binding<bool> keepsAngle()
{
    return {[](const Project &project, const Selection &selection) {
                const Node *limb = edit::limbOf(project, selection.node);
                const Node *end = limb ? edit::endOfLimb(project, *limb) : nullptr;
                return end ? std::optional(end->reach.has_value()) : std::nullopt;
            },
            [](Project &project, Selection &selection, bool keeps) {
                edit::setKeepsAngle(project, edit::limbOf(project, selection.node)->id, keeps);
            }};
}

/// One number of the selected node's spring. Setting it sets that of every part of the selected chains.
Binding<double> swingSetting(double TimedSpring::*setting)
{
    const auto springOf = [](const Swing &swing) {
        if (const auto *timed = std::get_if<TimedSpring>(&swing.method.kind))
            return *timed;
        const Spring &spring = std::get<Spring>(swing.method.kind);
        return TimedSpring{spring.duration(), spring.bounce()};
    };
    return {[=](const Project &project, const Selection &selection) {
                const Node *node = findById(project.nodes, selection.node);
                return node && node->swing ? std::optional(springOf(*node->swing).*setting) : std::nullopt;
            },
            [=](Project &project, Selection &selection, double value) {
                for (const NodeId selected : selection.nodes()) {
                    for (const NodeId node : edit::swingingChain(project, selected)) {
                        Swing &swing = *edit::partOf(project.nodes, node).swing;
                        TimedSpring spring = springOf(swing);
                        spring.*setting = value;
                        swing.method.kind = spring;
                    }
                }
            }};
}

void addCommandRow(InspectorPage &page, Section &section, Command command,
                   const std::function<bool(const Project &, const Selection &)> &applies)
{
    QToolButton *button = makeButton(page.workspace.commands[command], Role::Link);
    page.fields.keepFresh(button, applies);
    section.addRow({}, {button, nullptr});
}

Section &addLimbSection(InspectorPage &page)
{
    Section &section = page.add(tr("Reach"));
    section.setNote([](const Project &project, const Selection &selection) {
        const Node *limb = edit::limbOf(project, selection.node);
        return limb ? qString(limb->name) : QString();
    });
    return section;
}

void addReachSettings(InspectorPage &page)
{
    const Binding<Reach> reach = selectedReach();
    Section &section = addLimbSection(page);
    section.choice(tr("Target"), targetOptions);
    section.choice(tr("Turns"), {{1, tr("One bone")}, {2, tr("Two bones")}}, reach[&Reach::bones]);
    section.choice(tr("Bends"), {{Bend::Clockwise, tr("Clockwise")}, {Bend::CounterClockwise, tr("Anticlockwise")}},
                   reach.where([](const Project &, const Reach &r) { return r.bones == 2; })[&Reach::bend]);
    section.pair(tr("Reach tip"), {0.25}, reach[&Reach::tip],
                 tr("The point that lands on the target, from the last bone's pivot"));
    section.check(tr("Keeps angle"), keepsAngle(),
                  tr("The hand or foot turns with the target, and not with the limb, so a foot stays flat"));
    addCommandRow(page, section, Command::RemoveReach,
                  [reach](const Project &p, const Selection &s) { return reach.get(p, s).has_value(); });
}

void addSwingSliders(InspectorPage &page)
{
    Section &section = page.add(tr("Swing"));
    section.setNote([](const Project &project, const Selection &selection) {
        const std::size_t count = edit::swingingChain(project, selection.node).size();
        return count > 1 ? tr("%1 parts").arg(count) : QString();
    });
    section.slider(tr("Lag"), {0.01, " s", 0.05, 1.5, 2}, swingSetting(&TimedSpring::duration),
                   tr("The time of one free swing. More trails further behind"));
    section.slider(tr("Wobble"), {0.01, {}, -0.5, 0.95, 2}, swingSetting(&TimedSpring::bounce),
                   tr("0 comes to rest without overshoot"));
}

void addSwingSettings(InspectorPage &page)
{
    const Binding<Swing> swing = present(selectedNode()[&Node::swing]);
    Section &section = page.add(tr("Swing"));
    section.pair(tr("Swing tip"), {0.25}, swing[&Swing::tip],
                 tr("The point that trails, from the pivot. A farther one swings less"));
    addCommandRow(page, section, Command::RemoveSwing,
                  [swing](const Project &p, const Selection &s) { return swing.get(p, s).has_value(); });
}

} // namespace

void addRigMotionSections(InspectorPage &page)
{
    addChannels(page, addLimbSection(page), PropertyGroup::Reach);
    addSwingSliders(page);
}

void addRigSettingSections(InspectorPage &page)
{
    addReachSettings(page);
    addSwingSettings(page);
}

} // namespace fliptween
