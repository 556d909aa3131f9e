#include "app/manual/manual_window.h"

#include "app/manual/page_view.h"
#include "app/manual/pages.h"
#include "widgets/common/controls.h"
#include "widgets/common/theme.h"

#include <QLineEdit>
#include <QListWidget>
#include <QScreen>
#include <QShortcut>

namespace fliptween {

using manual::PageView;

void ManualWindow::showFor(QWidget &owner, const QString &page)
{
    auto *window = owner.findChild<ManualWindow *>({}, Qt::FindDirectChildrenOnly);
    if (!window)
        window = new ManualWindow(owner);
    window->show();
    bringToFront(*window);
    if (!page.isEmpty())
        window->m_view->follow(manual::pageUrl(page));
    else if (window->m_view->source().isEmpty())
        window->m_view->follow(manual::pageUrl());
}

ManualWindow::ManualWindow(QWidget &owner)
    : QWidget(&owner, Qt::Window), m_view(new PageView), m_find(new QLineEdit), m_matches(makeLabel({})),
      m_listTitle(makeLabel({})), m_list(new QListWidget)
{
    auto *column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(makeToolBar());
    column->addLayout(makeRow({makeSideBar(), m_view}, 0), 1);
    resize(QSize(1120, 820).boundedTo(screen()->availableSize() - QSize(4, 40)));
    m_view->setFocus();

    connect(m_view, &PageView::pageChanged, this, [this] {
        setWindowTitle(tr("%1 — Fliptween").arg(m_view->document()->firstBlock().text()));
        if (m_find->text().isEmpty())
            fillList();
    });
    connect(m_view, &PageView::sourceChanged, this, &ManualWindow::showMatchCount);
    connect(m_view, &PageView::selectionChanged, this, &ManualWindow::showMatchCount);
    connect(m_find, &QLineEdit::textChanged, this, [this](const QString &phrase) {
        m_view->setSought(phrase);
        fillList();
        showMatchCount();
    });
    connect(m_find, &QLineEdit::returnPressed, this, [this] { m_view->findNext(); });
    new QShortcut(QKeySequence::FindNext, this, [this] { m_view->findNext(); });
    for (const QKeySequence &keys : {QKeySequence(QKeySequence::FindPrevious), QKeySequence("Shift+Return")})
        new QShortcut(keys, this, [this] { m_view->findNext(QTextDocument::FindBackward); });
    new QShortcut(QKeySequence::Find, this, [this] {
        m_find->setFocus();
        m_find->selectAll();
    });
    new QShortcut(QKeySequence::Cancel, this, [this] {
        if (m_find->text().isEmpty())
            close();
        m_find->clear();
        m_view->setFocus();
    });
    new QShortcut(QKeySequence("Ctrl+W"), this, [this] { close(); });
}

QWidget *ManualWindow::makeToolBar()
{
    const auto makeStep = [this](const QString &title, const char *icon, QKeySequence::StandardKey keys, auto step,
                                 auto availability) {
        auto *action = new QAction(theme::icon(icon), title, this);
        action->setShortcut(keys);
        action->setEnabled(false);
        addAction(action);
        connect(action, &QAction::triggered, m_view, step);
        connect(m_view, availability, action, &QAction::setEnabled);
        return makeButton(action, Role::Flat);
    };
    QToolButton *back =
        makeStep(tr("Back"), "left", QKeySequence::Back, &PageView::backward, &PageView::backwardAvailable);
    QToolButton *forward =
        makeStep(tr("Forward"), "right", QKeySequence::Forward, &PageView::forward, &PageView::forwardAvailable);
    QToolButton *contents = makeButton(tr("Contents"), tr("Go to the manual's front page"));
    connect(contents, &QToolButton::clicked, this, [this] { m_view->follow(manual::pageUrl()); });
    m_matches->setAccessibleName(tr("Matches"));
    m_find->setAccessibleName(tr("Find"));
    m_find->setPlaceholderText(tr("Find in the manual"));
    m_find->setFixedWidth(260);

    auto *bar = new QWidget;
    setRole(bar, Role::Header);
    bar->setLayout(makeRow({back, forward, contents, nullptr, m_matches, m_find}));
    bar->layout()->setContentsMargins(10, 6, 10, 6);
    return bar;
}

QWidget *ManualWindow::makeSideBar()
{
    m_list->setAccessibleName(tr("Sections"));
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    const auto open = [this](const QListWidgetItem *item) {
        m_view->follow(item->data(Qt::UserRole).toUrl());
        m_view->findNext();
    };
    connect(m_list, &QListWidget::itemClicked, this, open);
    connect(m_list, &QListWidget::itemActivated, this, open);

    auto *side = new QWidget;
    side->setFixedWidth(250);
    side->setStyleSheet(QString("QWidget { background: %1; border: none; outline: none; }"
                                "QLabel { padding: 14px 10px 6px 5px; }"
                                "QListWidget::item { padding: 5px 6px; border-radius: 4px; color: %2; }"
                                "QListWidget::item:hover { background: %3; }"
                                "QListWidget::item:selected { background: %4; }"
                                "QScrollBar::handle { background: %5; }")
                            .arg(theme::canvas.name(), theme::text.name(), theme::header.name(), theme::selected.name(),
                                 theme::hover.name()));
    auto *column = new QVBoxLayout(side);
    column->setContentsMargins(6, 0, 4, 6);
    column->setSpacing(0);
    column->addWidget(m_listTitle);
    column->addWidget(m_list);
    return side;
}

void ManualWindow::fillList()
{
    const auto add = [this](const QString &text, const QUrl &url) {
        auto *item = new QListWidgetItem(text, m_list);
        item->setData(Qt::UserRole, url);
        item->setToolTip(text.trimmed());
    };
    m_list->clear();
    if (const QString phrase = m_find->text(); !phrase.isEmpty()) {
        for (const manual::Section &section : manual::sectionsWith(phrase))
            add(section.title == section.pageTitle ? section.title : section.pageTitle + " › " + section.title,
                section.url);
        m_listTitle->setText(m_list->count() == 0 ? tr("Not in the manual") : tr("Found in"));
        return;
    }
    m_listTitle->setText(tr("On this page"));
    for (const auto &[block, anchor] : manual::headingsOf(*m_view->document())) {
        const QString indent(qsizetype{4} * std::max(0, block.blockFormat().headingLevel() - 2), ' ');
        add(indent + block.text(), QUrl('#' + anchor));
    }
}

void ManualWindow::showMatchCount()
{
    const auto [selected, count] = m_view->matchCount();
    if (m_find->text().isEmpty())
        m_matches->clear();
    else if (selected == 0)
        m_matches->setText(tr("%1 on this page").arg(count));
    else
        m_matches->setText(tr("%1 of %2 on this page").arg(selected).arg(count));
}

} // namespace fliptween
