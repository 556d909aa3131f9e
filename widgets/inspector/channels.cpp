#include "authoring/edit/rig/reaching.h"
#include "authoring/edit/scene/arrange.h"
#include "authoring/files/text.h"
#include "runtime/model/names.h"
#include "widgets/common/controls.h"
#include "widgets/common/theme.h"
#include "widgets/inspector/sections.h"
#include "widgets/workspace/workspace.h"

#include <QAbstractButton>
#include <QCheckBox>
#include <QPainter>

namespace fliptween {
namespace {

/// The nodes whose property a row shows and sets. The weight of a reach is that of the selected limb and of its foot,
/// whichever of its bones, or its target, is selected.
std::vector<NodeId> ownersOf(const Project &project, const Selection &selection, Property property)
{
    if (property != Property::ReachWeight)
        return selection.nodes();
    std::vector<NodeId> owners;
    for (const NodeId node : selection.nodes()) {
        const Node *limb = edit::limbOf(project, node);
        for (const Node *owner : {limb, limb ? edit::endOfLimb(project, *limb) : nullptr}) {
            if (owner && owner->reach && std::ranges::count(owners, owner->id) == 0)
                owners.push_back(owner->id);
        }
    }
    return owners;
}

/// That of the first of those. It has no node if there is none.
edit::Moment shownMoment(const Workspace &workspace, Property property)
{
    const std::vector<NodeId> owners = ownersOf(workspace.document.project(), workspace.document.selection(), property);
    return workspace.moment(owners.empty() ? NodeId{} : owners.front());
}

/// A diamond that is dim if the property has no keys, outlined if it has, and solid when the playhead is on one.
class KeyButton : public QAbstractButton {
public:
    KeyButton(Workspace &workspace, Property property) : m_workspace(workspace), m_property(property)
    {
        setFixedSize(20, 22);
        setFocusPolicy(Qt::TabFocus);
        setAttribute(Qt::WA_Hover);
        setAccessibleName(tr("Key %1").arg(qString(nameOf(property))));
        setToolTip(tr("Add or remove a key at the playhead"));
        connect(this, &QAbstractButton::clicked, this, [this] { toggleKey(); });
    }

protected:
    void paintEvent(QPaintEvent * /*event*/) override
    {
        const Project &project = m_workspace.document.project();
        const edit::Moment moment = shownMoment(m_workspace, m_property);
        const Track *track = edit::keyedTrack(project, moment, m_property);

        const QColor color = theme::colorOf(m_property);
        const QColor idle = underMouse() || hasFocus() ? theme::dim : theme::hover;
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        theme::drawDiamond(painter, QRectF(rect()).center(), 5,
                           isOnKey(moment) ? color
                           : track         ? theme::panel
                                           : idle,
                           track ? color : idle);
    }

private:
    bool isOnKey(const edit::Moment &moment) const
    {
        const Project &project = m_workspace.document.project();
        const Track *track = edit::keyedTrack(project, moment, m_property);
        return track && edit::keyAt(*project.curveOf(*track)->keyed(), track->toCurveTime(moment.time));
    }

    void toggleKey()
    {
        m_workspace.transport.setPlaying(false);
        m_workspace.commands[Command::Setup]->setChecked(false);
        const CompiledProject scene = m_workspace.document.compiled();
        const bool removes = isOnKey(shownMoment(m_workspace, m_property));
        m_workspace.document.apply(tr("Add or Remove Key"), [&](Project &project, Selection &selection) {
            selection.animation = edit::ensureAnimation(project, selection.animation);
            edit::KeySet keys;
            // All the selected nodes end up as the first does.
            for (const NodeId node : ownersOf(project, selection, m_property)) {
                const edit::Moment moment{selection.animation, node, m_workspace.transport.time()};
                if (isOnKey(moment) == removes)
                    keys =
                        keys.with(edit::toggleKey(project, moment, m_property,
                                                  edit::valuesAt(scene, moment).get(m_property), m_workspace.lastEase));
            }
            selection.pickKeys(project, keys);
        });
    }

    Workspace &m_workspace;
    Property m_property;
};

template<class T>
Binding<T> channel(Workspace &workspace, Property property)
{
    return {[&workspace, property](const Project &, const Selection &) -> std::optional<T> {
                const edit::Moment moment = shownMoment(workspace, property);
                if (!moment.node)
                    return std::nullopt;
                return std::get<T>(edit::valuesAt(workspace.document.compiled(), moment).get(property));
            },
            [&workspace, property](Project &project, Selection &selection, const T &value) {
                // Playback stops, as the typed value belongs to one moment.
                const auto drives = [&](const Track *track) {
                    return track->node == selection.node && track->property == property;
                };
                const bool isDriven = !workspace.isInSetup() && std::ranges::any_of(workspace.listedTracks(), drives);
                if (isDriven || workspace.keying() == edit::Keying::Auto)
                    workspace.transport.setPlaying(false);
                // The old value comes from the committed project, as dragging the field previews many in turn.
                edit::KeySet keys;
                for (const NodeId node : ownersOf(project, selection, property)) {
                    const KeyValue from =
                        edit::valuesAt(workspace.document.committedScene(), workspace.moment(node)).get(property);
                    keys = keys.with(edit::setShownValue(project, workspace.moment(node), property, from, value,
                                                         workspace.keying(), workspace.lastEase));
                }
                if (!keys.empty())
                    selection.pickKeys(project, keys);
                else if (isDriven && workspace.keying() == edit::Keying::Off
                         && !project.isIdentical(workspace.document.committed()))
                    Q_EMIT workspace.notice(
                        tr("The whole motion moved. To set a key, press the diamond first, or turn on Auto-key."));
            }};
}

NumberSpec specOf(Unit unit)
{
    switch (unit) {
    case Unit::Pixels: return {0.5, {}, -1e9, 1e9, 2};
    case Unit::Degrees: return {0.5, "°", -1e9, 1e9, 1};
    case Unit::Share: return {1, "%", 0, 100, 1, 100};
    case Unit::Factor:
    case Unit::None: break;
    }
    return {0.01};
}

/// The frame comes first, as it decides what the others act on.
std::vector<Property> propertiesIn(PropertyGroup group)
{
    std::vector<Property> listed;
    for (const Property property : allProperties) {
        if (infoOf(property).group == group)
            listed.insert(kindOf(property) == ValueKind::Frame ? listed.begin() : listed.end(), property);
    }
    return listed;
}

QWidget *makeControl(InspectorPage &page, Property property)
{
    const QString name = qString(nameOf(property));
    switch (kindOf(property)) {
    case ValueKind::Switch: {
        QCheckBox *box = page.fields.check(name, channel<bool>(page.workspace, property));
        box->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
        return box;
    }
    case ValueKind::Color: return page.fields.color(name, channel<Color>(page.workspace, property));
    case ValueKind::Frame:
        return page.fields.choice(name, frameOptions(channel<FrameId>(page.workspace, property), true));
    case ValueKind::Number: break;
    }
    return page.fields.number(name, specOf(infoOf(property).unit), channel<double>(page.workspace, property));
}

} // namespace

void addChannels(InspectorPage &page, Section &section, PropertyGroup group)
{
    for (const Property property : propertiesIn(group)) {
        QWidget *control = makeControl(page, property);
        auto *button = new KeyButton(page.workspace, property);
        auto *stripe = new QWidget;
        stripe->setFixedSize(3, 16);
        stripe->setStyleSheet(QString("background: %1; border-radius: 1px").arg(theme::colorOf(property).name()));
        QLabel *label = makeLabel(property == Property::ReachWeight ? tr("weight") : qString(nameOf(property)));
        label->setFixedWidth(73);
        label->setIndent(5);
        section.addRow({}, {control, button});
        auto *row = static_cast<QBoxLayout *>(control->parentWidget()->layout());
        row->insertWidget(0, stripe);
        row->insertWidget(1, label);
        QObject::connect(&page.fields, &Fields::refreshed, button, qOverload<>(&QWidget::update));
    }
}

} // namespace fliptween
