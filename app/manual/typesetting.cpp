#include "app/manual/typesetting.h"

#include "app/manual/pages.h"
#include "authoring/files/text.h"
#include "widgets/common/theme.h"

#include <QImageReader>
#include <QTextDocument>
#include <QTextList>
#include <QTextTable>

#include <algorithm>

namespace fliptween::manual {
namespace {

/// A run of text in one format. Unlike a QTextFragment, it outlives changes to the formats.
struct Span {
    QTextCursor cursor;
    QTextCharFormat format;
};

std::vector<Span> spansOf(const QTextBlock &block)
{
    std::vector<Span> spans;
    for (auto at = block.begin(); !at.atEnd(); ++at) {
        QTextCursor cursor(block);
        cursor.setPosition(at.fragment().position());
        cursor.setPosition(at.fragment().position() + at.fragment().length(), QTextCursor::KeepAnchor);
        spans.push_back({cursor, at.fragment().charFormat()});
    }
    return spans;
}

bool isInTable(const QTextBlock &block)
{
    return QTextCursor(block).currentTable() != nullptr;
}

int pixelSizeOf(const QTextBlock &block)
{
    switch (block.blockFormat().headingLevel()) {
    case 0: return isInTable(block) || isCode(block) ? 14 : 15;
    case 1: return 28;
    case 2: return 21;
    default: return 17;
    }
}

void spaceBlock(const QTextBlock &block)
{
    QTextBlockFormat format = block.blockFormat();
    const auto setMargins = [&format](double top, double bottom) {
        format.setTopMargin(top);
        format.setBottomMargin(bottom);
    };
    // A fixed distance, as a proportional one would grow with a picture.
    format.setLineHeight(isCode(block) || isInTable(block) ? 2 : 5, QTextBlockFormat::LineDistanceHeight);
    if (isCode(block)) {
        setMargins(isCode(block.previous()) ? 0 : 10 + codePadding, isCode(block.next()) ? 0 : 16 + codePadding);
        format.setLeftMargin(codePadding);
        format.setRightMargin(codePadding);
        format.setNonBreakableLines(false);
    } else if (format.headingLevel() > 0) {
        setMargins(block.previous().isValid() ? 28 : 0, 8);
    } else if (isInTable(block)) {
        setMargins(0, 0);
    } else if (block.length() == 1) {
        // Qt keeps an empty paragraph on each side of a table.
        setMargins(0, 0);
        format.setLineHeight(0, QTextBlockFormat::FixedHeight);
    } else {
        setMargins(0, block.textList() && block.next().textList() ? 5 : 12);
    }
    QTextCursor(block).setBlockFormat(format);
}

void styleText(const QTextBlock &block)
{
    const bool isHeading = block.blockFormat().headingLevel() > 0;
    for (auto &[cursor, format] : spansOf(block)) {
        const bool isMonospaced = isCode(block) || format.fontFixedPitch();
        format.clearProperty(QTextFormat::FontSizeAdjustment);
        format.clearProperty(QTextFormat::FontPointSize);
        format.setProperty(QTextFormat::FontPixelSize, pixelSizeOf(block) - (isMonospaced ? 2 : 0));
        if (isMonospaced)
            format.setFontFamilies(theme::codeFamilies());
        if (isMonospaced && !isCode(block))
            format.setBackground(theme::header);
        if (isHeading)
            format.setFontWeight(QFont::DemiBold);
        if (format.isAnchor()) {
            format.setForeground(theme::accent);
            format.setFontUnderline(false);
        }
        cursor.setCharFormat(format);
    }
}

void styleLinks(const QTextBlock &block, const QUrl &page)
{
    QString followingLink;
    // Backwards, so that a link of several spans is named once, after its last.
    std::vector<Span> spans = spansOf(block);
    std::ranges::reverse(spans);
    for (auto &[cursor, format] : spans) {
        const QString link = format.anchorHref();
        const bool endsLink = std::exchange(followingLink, link) != link;
        const QUrl target = page.resolved(QUrl(link));
        if (target.scheme() != page.scheme()) {
            format.setToolTip(Text::tr("Opens %1 in your browser").arg(link));
            cursor.setCharFormat(format);
        } else if (const QString path = sourcePathOf(target); !path.isEmpty()) {
            format.setAnchor(false);
            format.clearProperty(QTextFormat::AnchorHref);
            format.clearForeground();
            cursor.setCharFormat(format);
            if (!endsLink)
                continue;
            const bool namesFile = cursor.selectedText() == path;
            QTextCharFormat note;
            note.setProperty(QTextFormat::FontPixelSize, pixelSizeOf(block));
            note.setForeground(theme::dim);
            cursor.clearSelection();
            cursor.insertText(namesFile ? Text::tr(" (in the source)") : Text::tr(" (%1 in the source)").arg(path),
                              note);
        }
    }
}

void styleTable(QTextTable &table)
{
    QTextTableFormat format = table.format();
    format.setBorder(0);
    format.setBorderCollapse(true);
    format.setCellSpacing(0);
    format.setCellPadding(0);
    format.setTopMargin(4);
    format.setBottomMargin(18);
    format.setWidth(QTextLength(QTextLength::PercentageLength, 99.5)); // Qt rounds each column's width up.
    table.setFormat(format);
    for (int row = 0; row < table.rows(); ++row) {
        for (int column = 0; column < table.columns(); ++column) {
            QTextTableCell cell = table.cellAt(row, column);
            QTextTableCellFormat look = cell.format().toTableCellFormat();
            look.setPadding(6);
            look.setLeftPadding(10);
            look.setRightPadding(10);
            look.setBottomBorder(1);
            look.setBottomBorderStyle(QTextFrameFormat::BorderStyle_Solid);
            look.setBottomBorderBrush(theme::control);
            if (row == 0)
                look.setBackground(theme::header);
            cell.setFormat(look);
        }
    }
}

} // namespace

bool isCode(const QTextBlock &block)
{
    return block.isValid() && block.blockFormat().hasProperty(QTextFormat::BlockCodeLanguage);
}

void typeset(QTextDocument &page, const QUrl &url)
{
    QTextCursor edit(&page);
    edit.beginEditBlock(); // Or each change would lay the page out again.
    page.setIndentWidth(26);
    for (QTextBlock block = page.begin(); block.isValid(); block = block.next()) {
        spaceBlock(block);
        styleText(block);
        styleLinks(block, url);
    }
    for (QTextFrame *frame : page.rootFrame()->childFrames()) {
        if (auto *table = qobject_cast<QTextTable *>(frame))
            styleTable(*table);
    }
    edit.endEditBlock();
}

void fitPictures(QTextDocument &page, const QUrl &url, int width, double pixelRatio)
{
    QTextCursor edit(&page);
    edit.beginEditBlock();
    for (QTextBlock block = page.begin(); block.isValid(); block = block.next()) {
        for (auto &[cursor, format] : spansOf(block)) {
            if (!format.isImageFormat())
                continue;
            QTextImageFormat picture = format.toImageFormat();
            const QUrl source = url.resolved(QUrl(picture.name()));
            QImageReader reader(resourceOf(source));
            reader.setDecideFormatFromContent(true); // A build without Qt Svg has PNG files under the plots' names.
            const QSize size = reader.size().scaled(std::min(width, reader.size().width()), reader.size().height(),
                                                    Qt::KeepAspectRatio);
            reader.setScaledSize(size * pixelRatio);
            reader.setQuality(100); // Smooth scaling.
            page.addResource(QTextDocument::ImageResource, source, reader.read());
            picture.setName(source.toString());
            picture.setWidth(size.width());
            picture.setHeight(size.height());
            cursor.setCharFormat(picture);
        }
    }
    edit.endEditBlock();
}

} // namespace fliptween::manual
