#pragma once

#include <QWidget>

class QLabel;
class QLineEdit;
class QListWidget;

namespace fliptween {

namespace manual {
class PageView;
}

/// The manual, with a list beside it of the page's headings, or of the sections that a search has found.
class ManualWindow : public QWidget {
    Q_OBJECT

public:
    /// Brings up the owner's one manual. `page` is relative to docs/; without it, the reader's place is kept.
    static void showFor(QWidget &owner, const QString &page = {});

private:
    explicit ManualWindow(QWidget &owner);

    QWidget *makeToolBar();
    QWidget *makeSideBar();
    void fillList();
    void showMatchCount();

    manual::PageView *m_view;
    QLineEdit *m_find;
    QLabel *m_matches;
    QLabel *m_listTitle;
    QListWidget *m_list;
};

} // namespace fliptween
