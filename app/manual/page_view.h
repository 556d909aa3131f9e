#pragma once

#include <QTextBrowser>

namespace fliptween::manual {

/// Shows one page of the manual at a time, in a column that is easy to read.
class PageView : public QTextBrowser {
    Q_OBJECT

public:
    PageView();

    /// A link to the web goes to the system's browser.
    void follow(const QUrl &link);
    /// Marks the phrase wherever it is, on this page and those that follow.
    void setSought(const QString &phrase);
    /// Selects the next place with that phrase, going round at the page's end.
    void findNext(QTextDocument::FindFlags flags = {});
    /// The number of the selected place, from 1, or else 0; and how many the page has.
    std::pair<qsizetype, qsizetype> matchCount() const;

Q_SIGNALS:
    /// Not for a jump within the page.
    void pageChanged();

protected:
    QVariant loadResource(int type, const QUrl &name) override;
    void paintEvent(QPaintEvent *event) override;
    void resizeEvent(QResizeEvent *event) override;

private:
    void arriveAt(const QUrl &url);
    void fitColumn();
    void markMatches();

    QUrl m_page;
    /// Whether Qt has read the Markdown anew since it was typeset, as it may even for a jump within the page.
    bool m_isPlain = false;
    /// The width that the pictures were loaded for, or 0.
    int m_column = 0;
    QString m_sought;
};

} // namespace fliptween::manual
