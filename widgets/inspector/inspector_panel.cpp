#include "widgets/inspector/inspector_panel.h"

#include "authoring/files/text.h"
#include "widgets/inspector/sections.h"
#include "widgets/workspace/workspace.h"

#include <QButtonGroup>
#include <QScrollArea>
#include <QStackedWidget>

namespace fliptween {
namespace {

void addAdviceWithoutNode(InspectorPage &page)
{
    page.add(fliptween::tr("No node selected"))
        .remark({}, {[](const Project &, const Selection &selection) -> std::optional<QString> {
                         return selection.node || selection.track
                                    ? QString()
                                    : fliptween::tr("Click a node on the stage or in the scene.");
                     },
                     {}});
}

void fillMotionTab(InspectorPage &page)
{
    addAdviceWithoutNode(page);
    Section &node = page.add({});
    node.setTitle([](const Project &project, const Selection &selection) {
        const auto *shown = findById(project.nodes, selection.node);
        if (!shown || selection.otherNodes.empty())
            return shown ? qString(shown->name) : QString();
        return fliptween::tr("%1 and %2 more").arg(qString(shown->name)).arg(selection.otherNodes.size());
    });
    addChannels(page, node, PropertyGroup::Motion);
    addRecipeSection(page);
    addRigMotionSections(page);
    addMomentSections(page);
    addKeySections(page);
    addVarySection(page);
    addTrackSections(page);
}

} // namespace

InspectorPage::InspectorPage(Workspace &shared, QWidget *widget)
    : workspace(shared), fields(*new Fields(shared.document, widget)), m_layout(new QVBoxLayout(widget))
{
    m_layout->setContentsMargins({});
    m_layout->setSpacing(0);
    m_layout->addStretch(1);

    // Values follow the playhead, though no faster than they can be read.
    auto *pace = new QTimer(widget);
    pace->setSingleShot(true);
    pace->setInterval(120);
    QObject::connect(pace, &QTimer::timeout, &fields, &Fields::refresh);
    QObject::connect(&shared.transport, &Transport::timeChanged, &fields, [pace, &shared, own = &fields] {
        if (!shared.transport.isPlaying())
            own->refresh();
        else if (!pace->isActive())
            pace->start();
    });
}

Section &InspectorPage::add(const QString &title)
{
    auto *section = new Section(fields, title);
    m_layout->insertWidget(m_layout->count() - 1, section);
    return *section;
}

InspectorPanel::InspectorPanel(Workspace &workspace)
    : Panel(tr("Inspector")), m_workspace(workspace), m_tabs(new QButtonGroup(this)), m_tabRow(makeRow({}, 2)),
      m_pages(new QStackedWidget)
{
    // This comes first, as a field must be visible before it can take the focus.
    const auto reveal = [this](Tab tab) {
        showTab(tab);
        if (QWidget *dock = parentWidget())
            dock->show();
    };
    workspace.commands.handle(Command::StageSettings, this, [reveal] { reveal(Tab::Project); });
    workspace.commands.handle(Command::TypeValue, this, [reveal] { reveal(Tab::Motion); });

    addToHeader({nullptr});
    setMinimumWidth(268);
    m_tabRow->setContentsMargins(8, 6, 8, 6);
    body()->addLayout(m_tabRow);
    body()->addWidget(makeRule());
    body()->addWidget(m_pages);
    addTab(tr("Motion"), tr("Values, keys and the selected track"), fillMotionTab);
    addTab(tr("Node"), tr("Its reach, swing, look, light, path, copies and chase"), [](InspectorPage &page) {
        addAdviceWithoutNode(page);
        addRigSettingSections(page);
        addNodeSections(page);
    });
    addTab(tr("Animation"), tr("Its length, looping and fades"), addAnimationSections);
    addTab(tr("State"), tr("The selected state or input, its machine, and the playground"), [](InspectorPage &page) {
        addStateSections(page);
        addMachineSections(page);
    });
    addTab(tr("Project"), tr("The stage, sheets, skins, sounds, clips and shared curves"), [](InspectorPage &page) {
        addStageSections(page);
        addPartLists(page);
    });
    showTab(Tab::Motion);
    connect(m_tabs, &QButtonGroup::idClicked, m_pages, &QStackedWidget::setCurrentIndex);

    // Picking a key, an event, a frame, a track, a state or an input brings its fields into view.
    connect(&workspace.document, &Document::changed, this, [this, before = Selection()]() mutable {
        const Selection &now = m_workspace.document.selection();
        const bool entryFollowsPlayhead = m_workspace.commands.isOn(Command::ShowMarks);
        const bool picksMore =
            (now.keys != before.keys && !now.keys.empty()) || (now.markers != before.markers && !now.markers.empty())
            || (now.clipEntry && now.clipEntry != before.clipEntry && !entryFollowsPlayhead)
            || (now.track && now.track != before.track && now.node == before.node && now.animation == before.animation);
        // The panel does not move while one of its fields is in use.
        const bool picksState = (now.state && now.state != before.state) || (now.input && now.input != before.input);
        if ((picksMore || picksState) && !m_workspace.document.isPreviewing() && !underMouse())
            showTab(picksState ? Tab::State : Tab::Motion);
        if (!m_workspace.document.isPreviewing())
            before = now;
    });
}

void InspectorPanel::addTab(const QString &name, const QString &tip, const std::function<void(InspectorPage &)> &fill)
{
    QToolButton *tab = makeButton(name, tip, Role::Tab);
    tab->setCheckable(true);
    tab->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    m_tabs->addButton(tab, m_pages->count());
    m_tabRow->addWidget(tab);

    auto *content = new QWidget;
    InspectorPage page(m_workspace, content);
    fill(page);
    auto *scroller = new QScrollArea;
    scroller->setWidget(content);
    scroller->setWidgetResizable(true);
    scroller->setFocusPolicy(Qt::NoFocus);
    scroller->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_pages->addWidget(scroller);
}

void InspectorPanel::showTab(Tab tab)
{
    m_tabs->button(static_cast<int>(tab))->setChecked(true);
    m_pages->setCurrentIndex(static_cast<int>(tab));
}

} // namespace fliptween
