#include "app/manual/pages.h"

#include "authoring/files/read_file.h"

#include <QDirIterator>
#include <QRegularExpression>
#include <QTextDocument>

#include <algorithm>

namespace fliptween::manual {
namespace {

void addSections(const QString &resource, std::vector<Section> &sections)
{
    QTextDocument page;
    page.setMarkdown(QString::fromUtf8(readFile(resource)));
    const std::vector<Heading> headings = headingsOf(page);
    for (const auto &[heading, anchor] : headings) {
        QString text = heading.text();
        for (QTextBlock block = heading.next(); block.isValid() && block.blockFormat().headingLevel() == 0;
             block = block.next())
            text += '\n' + block.text();
        sections.push_back(
            {QUrl("qrc" + resource + '#' + anchor), headings.front().block.text(), heading.text(), text});
    }
}

std::vector<Section> readSections()
{
    QStringList resources;
    for (QDirIterator pages(":/docs", {"*.md"}, QDir::Files, QDirIterator::Subdirectories); pages.hasNext();)
        resources << pages.next();
    resources.sort();
    std::vector<Section> sections;
    for (const QString &resource : std::as_const(resources))
        addSections(resource, sections);
    return sections;
}

} // namespace

QUrl pageUrl(const QString &path)
{
    return QUrl("qrc:/docs/" + path);
}

QString resourceOf(const QUrl &url)
{
    return url.isLocalFile() ? url.toLocalFile() : ':' + url.path();
}

QString sourcePathOf(const QUrl &url)
{
    return url.scheme() == "qrc" && !url.path().startsWith("/docs/") ? url.path().mid(1) : QString();
}

std::vector<Heading> headingsOf(const QTextDocument &page)
{
    static const QRegularExpression punctuation(R"([^\p{L}\p{M}\p{N}_\- ])");
    std::vector<Heading> headings;
    for (QTextBlock block = page.begin(); block.isValid(); block = block.next()) {
        if (block.blockFormat().headingLevel() == 0)
            continue;
        const QString stem = block.text().toLower().remove(punctuation).replace(' ', '-');
        QString anchor = stem;
        for (int n = 1; std::ranges::count(headings, anchor, &Heading::anchor) > 0; ++n)
            anchor = stem + '-' + QString::number(n);
        headings.push_back({block, anchor});
    }
    return headings;
}

std::vector<Section> sectionsWith(const QString &phrase)
{
    static const std::vector<Section> all = readSections();
    std::vector<Section> found;
    std::ranges::copy_if(all, std::back_inserter(found),
                         [&](const Section &section) { return section.text.contains(phrase, Qt::CaseInsensitive); });
    std::ranges::stable_partition(
        found, [&](const Section &section) { return section.title.contains(phrase, Qt::CaseInsensitive); });
    return found;
}

} // namespace fliptween::manual
