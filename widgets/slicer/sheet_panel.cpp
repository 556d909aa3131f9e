#include "widgets/slicer/sheet_panel.h"

#include "authoring/edit/clips.h"
#include "authoring/edit/sheets.h"
#include "authoring/files/text.h"
#include "widgets/common/fields.h"
#include "widgets/document/workspace.h"
#include "widgets/slicer/clip_bar.h"
#include "widgets/slicer/clip_strip.h"
#include "widgets/slicer/grid_bar.h"
#include "widgets/slicer/sheet_canvas.h"

#include <QFileInfo>

namespace fliptween {

SheetPanel::SheetPanel(Workspace &workspace)
    : Panel(tr("Sheet")), m_workspace(workspace), m_fields(new Fields(workspace.document, this)),
      m_canvas(new SheetCanvas(workspace.document)), m_clipBar(new ClipBar(workspace))
{
    Document &document = workspace.document;
    auto *strip = new ClipStrip(workspace);
    buildHeader();
    body()->addWidget(m_canvas, 1);
    for (QWidget *part : std::initializer_list<QWidget *>{new GridBar(workspace), makeRule(), m_clipBar, strip}) {
        body()->addWidget(part);
        m_fields->keepFresh(part, [](const Project &project, const Selection &) { return !project.sheets.empty(); });
    }
    for (const Canvas *canvas : std::initializer_list<const Canvas *>{m_canvas, strip})
        connect(canvas, &Canvas::hinted, &workspace, &Workspace::hint);

    workspace.commands.handle(Command::RemoveSheet, this, [&document, &workspace] {
        const auto remove = [](Project &project, const Selection &selection) {
            edit::removeSheet(project, selection.sheet);
        };
        if (document.apply(tr("Remove Sheet"), remove))
            Q_EMIT workspace.notice(tr("Removed the sheet, and every use of its frames. Undo brings them back."));
    });
    connect(&document, &Document::changed, this, [&workspace] {
        workspace.commands[Command::RemoveSheet]->setEnabled(workspace.document.sheet() != nullptr);
    });
}

void SheetPanel::buildHeader()
{
    QComboBox *chooser = m_fields->choice(tr("Sheet"), [](const Project &project, const Selection &selection) {
        std::vector<Option> options;
        options.reserve(project.sheets.size());
        for (const Sheet &sheet : project.sheets)
            options.push_back({qString(sheet.name), sheet.id == selection.sheet,
                               [id = sheet.id](Project &, Selection &picked) { picked.sheet = id; }});
        return options.size() > 1 ? options : std::vector<Option>();
    });
    chooser->setFixedWidth(104);
    auto *about = new ElidedLabel;
    m_fields->keepFresh(about, [this, about](const Project &project, const Selection &) {
        const Sheet *sheet = m_workspace.document.sheet();
        const QSize size = sheet ? m_workspace.document.images().get(*sheet).exact.size() : QSize();
        // With several sheets, the list beside it has the name.
        const QString file = project.sheets.size() == 1 ? QFileInfo(qString(sheet->image)).fileName() + ' ' : QString();
        about->setText(sheet ? file + QString(" %1 × %2").arg(size.width()).arg(size.height()) : QString());
        return true;
    });
    addToHeader({chooser, about, makeButton(m_workspace.commands[Command::DetectGrid]),
                 makeButton(m_workspace.commands[Command::AddArt], Role::Flat)});
}

bool SheetPanel::perform(Command command)
{
    Document &document = m_workspace.document;
    switch (command) {
    case Command::FitAll: m_canvas->fitAll(); return true;
    case Command::FitSelection: m_canvas->fitSelection(); return true;
    case Command::Rename: m_clipBar->renameClip(); return true;
    case Command::Delete:
    case Command::Duplicate: m_clipBar->editEntry(command); return true;
    case Command::SelectAll:
        document.select([&document](Selection &selection) {
            selection.frames = document.sheet() ? edit::frameIds(*document.sheet()) : std::vector<FrameId>();
        });
        return true;
    default: return false;
    }
}

} // namespace fliptween
