#pragma once

#include <QTextBlock>
#include <QUrl>

#include <vector>

// The manual is the Markdown under docs/, compiled into the program.

namespace fliptween::manual {

/// `path` is relative to docs/, and may end in an anchor.
QUrl pageUrl(const QString &path = "README.md");
/// The name under which QFile opens a page or a picture.
QString resourceOf(const QUrl &url);
/// For a link that leaves docs/, its path from the top of the source tree. Empty for any other.
QString sourcePathOf(const QUrl &url);

struct Heading {
    QTextBlock block;
    /// As GitHub makes it, so that one link serves there and here.
    QString anchor;
};
std::vector<Heading> headingsOf(const QTextDocument &page);

/// The text from one heading to the next.
struct Section {
    QUrl url;
    QString pageTitle;
    QString title;
    QString text;
};
/// Searches every page, ignoring case. The sections that have the phrase in their titles come first.
std::vector<Section> sectionsWith(const QString &phrase);

} // namespace fliptween::manual
