#include "app/manual/page_view.h"

#include "app/manual/pages.h"
#include "app/manual/typesetting.h"
#include "widgets/common/theme.h"

#include <QAbstractTextDocumentLayout>
#include <QDesktopServices>
#include <QPainter>
#include <QScrollBar>
#include <QTextFrame>

#include <algorithm>

namespace fliptween::manual {

PageView::PageView()
{
    setAccessibleName(tr("Page"));
    setFrameShape(QFrame::NoFrame);
    setOpenLinks(false);
    // Always there, or its coming would change the width, and so the pictures' heights.
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    setStyleSheet(QString("QTextBrowser { background: %1; font-size: 15px; selection-background-color: %2; "
                          "selection-color: %3; }")
                      .arg(theme::panel.name(), theme::accent.name(), theme::canvas.name()));
    connect(this, &QTextBrowser::anchorClicked, this, &PageView::follow);
    connect(this, &QTextBrowser::sourceChanged, this, &PageView::arriveAt);
}

void PageView::follow(const QUrl &link)
{
    const QUrl url = m_page.resolved(link);
    if (url.scheme() == pageUrl().scheme())
        setSource(url, QTextDocument::MarkdownResource);
    else
        QDesktopServices::openUrl(url);
}

QVariant PageView::loadResource(int type, const QUrl &name)
{
    m_isPlain = m_isPlain || type == QTextDocument::MarkdownResource;
    return QTextBrowser::loadResource(type, name);
}

void PageView::arriveAt(const QUrl &url)
{
    const QUrl page = url.adjusted(QUrl::RemoveFragment);
    const bool isAnotherPage = std::exchange(m_page, page) != page;
    if (std::exchange(m_isPlain, false)) {
        typeset(*document(), m_page);
        m_column = 0;
        fitColumn();
        markMatches();
    }
    if (isAnotherPage)
        Q_EMIT pageChanged();
    // Qt lays a long page out bit by bit, and cannot scroll to a part that it has not reached.
    document()->documentLayout()->documentSize();
    QTextCursor start(document());
    for (const auto &[block, anchor] : headingsOf(*document())) {
        if (anchor == url.fragment())
            start = QTextCursor(block);
    }
    setTextCursor(start); // Finding goes on from here.
    const double top = document()->documentLayout()->blockBoundingRect(start.block()).top();
    verticalScrollBar()->setValue(start.atStart() ? 0 : qRound(top) - 16);
}

void PageView::fitColumn()
{
    constexpr int widest = 800;
    constexpr int leastMargin = 28;
    const int column = std::clamp(viewport()->width() - 2 * leastMargin, 1, widest);
    if (std::exchange(m_column, column) != column)
        fitPictures(*document(), m_page, column, devicePixelRatioF());
    const int side = (viewport()->width() - column) / 2;
    QTextFrameFormat format = document()->rootFrame()->frameFormat();
    format.setMargin(leastMargin);
    format.setLeftMargin(side);
    format.setRightMargin(side);
    document()->rootFrame()->setFrameFormat(format);
}

void PageView::resizeEvent(QResizeEvent *event)
{
    QTextBrowser::resizeEvent(event);
    fitColumn();
}

void PageView::paintEvent(QPaintEvent *event)
{
    // A text block's own background can have neither padding nor round corners.
    QPainter painter(viewport());
    painter.setRenderHint(QPainter::Antialiasing);
    painter.translate(0, -verticalScrollBar()->value());
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme::canvas);
    const double left = document()->rootFrame()->frameFormat().leftMargin();
    QRectF lines;
    for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
        if (!isCode(block))
            continue;
        lines |= document()->documentLayout()->blockBoundingRect(block);
        if (!isCode(block.next())) {
            const double indent = block.blockFormat().indent() * document()->indentWidth();
            painter.drawRoundedRect(
                QRectF(left + indent, lines.top() - codePadding, m_column - indent, lines.height() + 2 * codePadding),
                6, 6);
            lines = {};
        }
    }
    painter.end();
    QTextBrowser::paintEvent(event);
}

void PageView::setSought(const QString &phrase)
{
    m_sought = phrase;
    markMatches();
    // From the start of the present match, which a longer phrase may match too.
    QTextCursor cursor = textCursor();
    cursor.setPosition(cursor.selectionStart());
    if (cursor != textCursor())
        setTextCursor(cursor);
    findNext();
}

void PageView::markMatches()
{
    QTextCharFormat mark;
    mark.setBackground(theme::selected);
    QList<ExtraSelection> matches;
    for (QTextCursor at = document()->find(m_sought); !at.isNull(); at = document()->find(m_sought, at))
        matches.append({at, mark});
    setExtraSelections(matches);
}

void PageView::findNext(QTextDocument::FindFlags flags)
{
    const QList<ExtraSelection> matches = extraSelections();
    if (!matches.isEmpty() && !find(m_sought, flags))
        setTextCursor((flags.testFlag(QTextDocument::FindBackward) ? matches.back() : matches.front()).cursor);
}

std::pair<qsizetype, qsizetype> PageView::matchCount() const
{
    const QList<ExtraSelection> matches = extraSelections();
    const auto selected = std::ranges::find_if(matches, [this](const ExtraSelection &match) {
        return textCursor().hasSelection() && match.cursor.selectionStart() == textCursor().selectionStart();
    });
    return {selected == matches.end() ? 0 : selected - matches.begin() + 1, matches.size()};
}

} // namespace fliptween::manual
