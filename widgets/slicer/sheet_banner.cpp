#include "widgets/slicer/sheet_banner.h"

#include "authoring/edit/sprites/sheets.h"
#include "authoring/import/gather.h"
#include "authoring/import/reload.h"
#include "widgets/common/controls.h"
#include "widgets/common/question.h"
#include "widgets/common/theme.h"
#include "widgets/workspace/workspace.h"

#include <QFileDialog>
#include <QTextDocument>

namespace fliptween {
namespace {

/// About four lines. A button shows the rest.
constexpr qsizetype longestBanner = 180;
constexpr qsizetype mostBannerMessages = 3;

} // namespace

SheetBanner::SheetBanner(Workspace &workspace)
    : m_workspace(workspace), m_text(makeLabel({}, Role::Warning)),
      m_showAll(makeButton(tr("Show all"), tr("Read the whole report"), Role::Link)),
      m_locate(makeButton(workspace.commands[Command::LocateImage])),
      m_dismiss(makeButton(tr("Dismiss"), tr("Dismiss"), Role::Flat))
{
    setAttribute(Qt::WA_StyledBackground);
    setRole(this, Role::Header);
    m_text->setAccessibleName(tr("Report"));
    m_text->setFont(theme::smallFont());
    m_text->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_text->setWordWrap(true);
    m_dismiss->setIcon(theme::icon("close"));
    QHBoxLayout *row = makeRow({m_text, m_showAll, m_locate, m_dismiss});
    row->setStretch(0, 1);
    row->setContentsMargins(12, 4, 8, 6);
    setLayout(row);
    hide();

    Document &document = workspace.document;
    connect(m_dismiss, &QToolButton::clicked, this,
            [&document] { document.select([](Selection &selection) { selection.losses.clear(); }); });
    connect(m_showAll, &QToolButton::clicked, this, [this, &document] {
        showMessage(window(), tr("The whole report"), document.selection().losses.join('\n'));
    });
    connect(&document, &Document::changed, this, &SheetBanner::followDocument);
    workspace.commands.handle(Command::LocateImage, this, [this] { locate(); });
}

void SheetBanner::followDocument()
{
    const Document &document = m_workspace.document;
    // Or the sheet would move under a drag.
    if (document.isPreviewing())
        return;
    const QString missing = document.sheet() ? missingFile(*document.sheet()) : QString();
    QStringList sentences = document.selection().losses;
    m_dismiss->setVisible(!sentences.isEmpty());
    m_locate->setVisible(!missing.isEmpty());
    m_workspace.commands[Command::LocateImage]->setEnabled(!missing.isEmpty());
    if (!missing.isEmpty())
        sentences.prepend(tr("%1 is missing.").arg(QFileInfo(missing).fileName()));
    const QString text = sentences.mid(0, mostBannerMessages).join('\n').left(longestBanner);
    const bool isCutShort = text != sentences.join('\n');
    m_text->setText(isCutShort ? text + u'…' : text);
    m_showAll->setVisible(isCutShort);
    m_text->setToolTip(Qt::convertFromPlainText(sentences.join('\n'), Qt::WhiteSpaceNormal));
    setVisible(!sentences.isEmpty());
}

void SheetBanner::locate()
{
    Document &document = m_workspace.document;
    const QFileInfo missing(missingFile(*document.sheet()));
    const QString folder = missing.dir().exists() ? missing.path() : QFileInfo(document.file()).path();
    const QString found = QFileDialog::getOpenFileName(this, tr("Locate %1").arg(missing.fileName()), folder,
                                                       tr("Art (%1);;All files (*)").arg(artPatterns()));
    const auto relink = [&](Project &project, Selection &) { edit::relinkFile(project, missing.filePath(), found); };
    if (!found.isEmpty() && document.apply(tr("Locate %1").arg(missing.fileName()), relink))
        m_workspace.commands[Command::ReloadArt]->trigger();
}

} // namespace fliptween
