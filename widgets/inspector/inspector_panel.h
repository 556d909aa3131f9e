#pragma once

#include "widgets/common/controls.h"

class QButtonGroup;
class QStackedWidget;

namespace fliptween {

class InspectorPage;
class Workspace;

/// The numbers and options of whatever is selected, on five tabs.
class InspectorPanel : public Panel {
    Q_OBJECT

public:
    enum class Tab { Motion, Node, Animation, State, Project };

    explicit InspectorPanel(Workspace &workspace);

    void showTab(Tab tab);
    QSize sizeHint() const override { return {280, 600}; }

private:
    void addTab(const QString &name, const QString &tip, const std::function<void(InspectorPage &)> &fill);

    Workspace &m_workspace;
    QButtonGroup *m_tabs;
    QHBoxLayout *m_tabRow;
    QStackedWidget *m_pages;
};

} // namespace fliptween
