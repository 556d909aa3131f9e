#include "widgets/timeline/tool_strip.h"

#include "widgets/common/controls.h"
#include "widgets/timeline/key_tool.h"
#include "widgets/timeline/take_bar.h"

#include <QHBoxLayout>
#include <QStackedWidget>
#include <QToolButton>

namespace fliptween {

ToolStrip::ToolStrip(Workspace &workspace)
{
    auto *tools = new QWidget;
    QHBoxLayout *row = makeRow({});
    for (const Command command : KeyTool::commands)
        row->addWidget(new KeyTool(workspace, command));
    row->addStretch();
    tools->setLayout(row);
    auto *take = new TakeBar(workspace);
    auto *pages = new QStackedWidget;
    pages->addWidget(tools);
    pages->addWidget(take);
    pages->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    const auto showPage = [pages, take] { pages->setCurrentIndex(take->hasTake() ? 1 : 0); };
    connect(&workspace.document, &Document::changed, this, showPage);
    // An undo announces its change before the stack has moved.
    connect(&workspace.document.undoStack(), &QUndoStack::indexChanged, this, showPage);

    QToolButton *pencil = makeButton(workspace.commands[Command::Pencil]);
    pencil->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    auto *buttons = new QWidget;
    buttons->setLayout(makeRow({pencil, makeButton(workspace.commands[Command::KeyPose]), nullptr}));
    buttons->setFixedWidth(202);
    setLayout(makeRow({buttons, pages}));
    layout()->setContentsMargins(12, 3, 8, 3);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
}

} // namespace fliptween
