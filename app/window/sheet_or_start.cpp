#include "app/window/sheet_or_start.h"

#include "app/files/file_flows.h"
#include "app/window/start_panel.h"
#include "widgets/slicer/sheet_panel.h"
#include "widgets/workspace/workspace.h"

#include <QStackedLayout>

namespace fliptween {

Panel *makeSheetOrStart(Workspace &workspace, FileFlows &files)
{
    auto *sheet = new SheetPanel(workspace);
    auto *start = new StartPanel(workspace.commands);
    auto *both = new Panel(sheet->windowTitle());
    auto *headers = new QStackedLayout;
    auto *bodies = new QStackedLayout;
    both->header()->findChild<QLabel *>()->hide();
    both->header()->layout()->setContentsMargins({});
    static_cast<QBoxLayout *>(both->header()->layout())->addLayout(headers);
    static_cast<QBoxLayout *>(both->layout())->addLayout(bodies);
    for (Panel *panel : std::initializer_list<Panel *>{start, sheet}) {
        headers->addWidget(panel->header());
        bodies->addWidget(panel);
    }
    QObject::connect(bodies, &QStackedLayout::currentChanged, headers, &QStackedLayout::setCurrentIndex);

    // A stack asks for room even for a hidden page, and until it is shown the sheet has all its bars out.
    sheet->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    QObject::connect(bodies, &QStackedLayout::currentChanged, sheet,
                     [sheet] { sheet->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Preferred); });

    const auto showSheet = [bodies, sheet] { bodies->setCurrentWidget(sheet); };
    QObject::connect(start, &StartPanel::dismissed, both, showSheet);
    QObject::connect(start, &StartPanel::exampleChosen, &files, &FileFlows::openExample);
    QObject::connect(&files, &FileFlows::ownWorkOpened, both, showSheet);
    using enum Command;
    for (const Command command : {NewClip, ClipsFromRows, ShowCuts, ShowClips, ShowMarks, SelectTool, DrawTool,
                                  SplitTool, RegionTool, ColorKeyTool, AddPoint, AddBox}) {
        workspace.commands.handle(command, both, [both, showSheet] {
            showSheet();
            both->parentWidget()->show();
            both->parentWidget()->raise();
        });
    }
    workspace.commands.handle(Command::ShowStart, both, [both, bodies, start] {
        bodies->setCurrentWidget(start);
        both->parentWidget()->show();
        both->parentWidget()->raise();
    });
    return both;
}

} // namespace fliptween
