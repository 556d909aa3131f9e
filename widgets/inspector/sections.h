#pragma once

#include "widgets/inspector/section.h"

#include <QCoreApplication>

// The inspector's content. Each function adds sections to a page.

class QVBoxLayout;

namespace fliptween {

class FormulaField;
class Workspace;

/// Gives `tr` to the functions below, which belong to no class.
inline QString tr(const char *text)
{
    return QCoreApplication::translate("", text);
}

class InspectorPage {
public:
    InspectorPage(Workspace &shared, QWidget *widget);

    Section &add(const QString &title);

    Workspace &workspace;
    Fields &fields;

private:
    QVBoxLayout *m_layout;
};

/// The selected node's properties at the playhead, each with the button that keys it.
void addChannels(InspectorPage &page, Section &section, PropertyGroup group);

/// Of the selected limb's reach and the selected chain's swing: what is tuned while animating, and what is set up once.
void addRigMotionSections(InspectorPage &page);
void addRigSettingSections(InspectorPage &page);
void addRecipeSection(InspectorPage &page);
void addKeySections(InspectorPage &page);
/// The selected event, and the selected frame of a clip.
void addMomentSections(InspectorPage &page);
void addTrackSections(InspectorPage &page);
/// How the selected track differs among its node's copies.
void addVarySection(InspectorPage &page);
void addNodeSections(InspectorPage &page);
void addAnimationSections(InspectorPage &page);
/// The selected state; and the selected input, the machine and the playground.
void addStateSections(InspectorPage &page);
void addMachineSections(InspectorPage &page);
void addStageSections(InspectorPage &page);
void addPartLists(InspectorPage &page);

/// The choice of a spring, smoothing or tween, with its numbers. No value means none.
void addFollowRows(Section &section, const QString &label, const Binding<std::optional<FollowMethod>> &method,
                   bool allowsTween);
/// The method of an optional follow or chase, which comes and goes with it.
template<class Owner>
Binding<std::optional<FollowMethod>> followMethodOf(const Binding<std::optional<Owner>> &owner)
{
    using Maybe = std::optional<FollowMethod>;
    return owner.template as<Maybe>(
        [](const std::optional<Owner> &o) {
            return std::optional<Maybe>(std::in_place, o ? Maybe(o->method) : std::nullopt);
        },
        [](std::optional<Owner> &o, const Maybe &method) {
            o = method ? std::optional(o.value_or(Owner{})) : std::nullopt;
            if (method)
                o->method = *method;
        });
}

/// A condition on inputs: its formula, a menu that adds to it, and a row for each of its clauses.
FormulaField *addConditionRows(Section &section, const QString &label, const Binding<std::string> &formula,
                               const QString &placeholder, const QString &tip);

/// An easing, picked from the named ones or typed.
void addEaseRow(Section &section, const QString &label, const Binding<Ease> &ease);
Binding<std::string> easeAsText(const Binding<Ease> &ease);

} // namespace fliptween
