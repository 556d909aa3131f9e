#include "app/manual/manual_window.h"
#include "app/manual/page_view.h"
#include "app/manual/pages.h"
#include "app/manual/typesetting.h"
#include "authoring/files/read_file.h"
#include "tests/runtime/scenes.h"
#include "tests/widgets/driver.h"

#include <QtWidgets>

using namespace fliptween;
using test::Driver;

class ManualTest : public QObject {
    Q_OBJECT

    struct Reader : Driver {
        Reader() : Driver(test::oneNodeWith("")) { press(Qt::Key_F1); }

        manual::PageView &view() const
        {
            auto *found = find<manual::PageView>("Page");
            if (!QTest::qWaitForWindowActive(found->window()))
                throw std::runtime_error("the manual did not come to the front");
            return *found;
        }

        QString page() const { return view().source().fileName(); }

        void clickLink(const QString &target) const
        {
            for (const auto &[position, format] : formatsOf(*view().document())) {
                if (format.anchorHref() != target)
                    continue;
                QTextCursor cursor(view().document());
                cursor.setPosition(position + 1);
                view().setTextCursor(cursor); // Scrolls to it.
                return click(view().viewport(), view().cursorRect().center());
            }
            throw std::runtime_error("no link leads to " + target.toStdString());
        }

        void clickButton(const QString &name) const { click(find(name), find(name)->rect().center()); }

        /// The first that is wholly in view.
        QString topHeading() const
        {
            for (const manual::Heading &heading : manual::headingsOf(*view().document())) {
                if (view().cursorRect(QTextCursor(heading.block)).top() >= 0)
                    return heading.block.text();
            }
            return {};
        }
    };

    static std::map<int, QTextCharFormat> formatsOf(const QTextDocument &page)
    {
        std::map<int, QTextCharFormat> formats;
        for (QTextBlock block = page.begin(); block.isValid(); block = block.next()) {
            for (auto at = block.begin(); !at.atEnd(); ++at)
                formats[at.fragment().position()] = at.fragment().charFormat();
        }
        return formats;
    }

    static QStringList anchorsOf(const QString &markdown)
    {
        QTextDocument page;
        page.setMarkdown(markdown);
        QStringList anchors;
        for (const manual::Heading &heading : manual::headingsOf(page))
            anchors << heading.anchor;
        return anchors;
    }

    /// In the program, or for a link that leaves the manual, in the source tree.
    static bool resolves(const QUrl &url)
    {
        const QString outside = manual::sourcePathOf(url);
        const QString file = outside.isEmpty() ? manual::resourceOf(url) : test::sourceFile(outside);
        if (outside.isEmpty() ? !file.endsWith(".md") || !QFileInfo::exists(file) : !QFileInfo::exists(file))
            return false;
        return !url.hasFragment() || anchorsOf(QString::fromUtf8(readFile(file))).contains(url.fragment());
    }

    static void addPages()
    {
        QTest::addColumn<QString>("path");
        const QDir docs(test::sourceFile("docs"));
        for (QDirIterator pages(docs.path(), {"*.md"}, QDir::Files, QDirIterator::Subdirectories); pages.hasNext();) {
            const QString path = docs.relativeFilePath(pages.next());
            QTest::newRow(qPrintable(path)) << path;
        }
    }

    QUrl m_browsed;

public Q_SLOTS:
    void browse(const QUrl &url) { m_browsed = url; }

private Q_SLOTS:
    void anchorsAreGitHubs()
    {
        QCOMPARE(anchorsOf("# Fade and `next`\n\n## C++, LÖVE & co.\n\n```sh\n# no heading\n```\n\n"
                           "## Top-down snake_case\n\n## Limits\n\n### Limits\n\n## Limits\n"),
                 (QStringList{"fade-and-next", "c-löve--co", "top-down-snake_case", "limits", "limits-1", "limits-2"}));
    }

    void everyLinkResolves_data() { addPages(); }
    void everyLinkResolves()
    {
        QFETCH(const QString, path);
        const QUrl url = manual::pageUrl(path);
        QTextDocument page;
        page.setMarkdown(QString::fromUtf8(readFile(manual::resourceOf(url))));
        QStringList broken;
        for (const auto &[position, format] : formatsOf(page)) {
            const QUrl target = url.resolved(QUrl(format.anchorHref()));
            if (!format.anchorHref().isEmpty() && !target.scheme().startsWith("http") && !resolves(target))
                broken << format.anchorHref();
        }
        QVERIFY2(broken.isEmpty(), qPrintable(broken.join(' ')));
    }

    void everyPageShowsWholeInASmallWindow_data() { addPages(); }
    void everyPageShowsWholeInASmallWindow()
    {
        QFETCH(const QString, path);
        manual::PageView view;
        view.resize(720, 500);
        view.show();
        view.follow(manual::pageUrl(path));
        const QString markdown = QString::fromUtf8(readFile(manual::resourceOf(view.source())));
        qsizetype pictures = 0;
        for (const auto &[position, format] : formatsOf(*view.document())) {
            if (!format.isImageFormat())
                continue;
            const QTextImageFormat shown = format.toImageFormat();
            const QImage file = QImage::fromData(readFile(manual::resourceOf(QUrl(shown.name()))));
            const auto loaded =
                view.document()->resource(QTextDocument::ImageResource, QUrl(shown.name())).value<QImage>();
            QVERIFY2(!file.isNull() && loaded.width() == shown.width(), qPrintable(shown.name()));
            QVERIFY(shown.width() <= file.width());
            COMPARE_NEAR(shown.height(), shown.width() * file.height() / file.width(), 1);
            ++pictures;
        }
        QCOMPARE(pictures, markdown.count(QRegularExpression(R"(!\[[^\]]*\]\()")));
        QCOMPARE(view.horizontalScrollBar()->maximum(), 0);
        // Qt 6.4 counts every list from 1, so none may go on after a picture or a paragraph.
        QVERIFY(!markdown.contains(QRegularExpression(R"(\n[^\s\d].*\n\n[2-9]\. )")));
        // Qt drops the text that follows anything it takes for an open HTML tag.
        const QString lastWord = markdown.split(QRegularExpression(R"(\]\([^)]*\)|\W)"), Qt::SkipEmptyParts).back();
        QVERIFY2(markdown.trimmed().section('\n', -1).startsWith("![")
                     || view.toPlainText().right(200).contains(lastWord),
                 qPrintable(lastWord));
    }

    void aPictureIsReadByItsContent()
    {
        const QTemporaryDir folder;
        QImage red(200, 100, QImage::Format_RGB32);
        red.fill(Qt::red);
        QVERIFY(red.save(folder.filePath("plot.svg"), "png"));
        QTextDocument page;
        page.setMarkdown("![a plot](plot.svg)");
        manual::fitPictures(page, QUrl::fromLocalFile(folder.filePath("page.md")), 50, 2);
        const QTextImageFormat shown = formatsOf(page).at(0).toImageFormat();
        const auto loaded = page.resource(QTextDocument::ImageResource, QUrl(shown.name())).value<QImage>();
        QCOMPARE(QSizeF(shown.width(), shown.height()), QSizeF(50, 25));
        QCOMPARE(loaded.size(), QSize(100, 50));
        QCOMPARE(loaded.pixelColor(9, 9), QColor(Qt::red));
    }

    void aLinkIntoTheSourceNamesItsFile()
    {
        QTextDocument page;
        page.setMarkdown("See [the `sdl` game](../../resources/main.cpp) and [keys](../editor.md).");
        manual::typeset(page, manual::pageUrl("export/c.md"));
        QCOMPARE(page.toPlainText(), "See the sdl game (resources/main.cpp in the source) and keys.");
        QStringList links;
        for (const auto &[position, format] : formatsOf(page))
            links << format.anchorHref();
        links.removeAll(QString());
        QCOMPARE(links, QStringList{"../editor.md"});
    }

    void aWebLinkGoesToTheBrowser()
    {
        QDesktopServices::setUrlHandler("https", this, "browse");
        const auto unsetting = qScopeGuard([] { QDesktopServices::unsetUrlHandler("https"); });
        const Reader ui;
        ui.view().follow(QUrl("https://example.org/a#b"));
        QCOMPARE(m_browsed, QUrl("https://example.org/a#b"));
        QCOMPARE(ui.page(), "README.md");
    }

    void linksLeadOnAndBack()
    {
        const Reader ui;
        QCOMPARE(ui.page(), "README.md");
        QVERIFY(!ui.find("Back")->isEnabled());
        ui.clickLink("format.md");
        ui.clickLink("#versions");
        QCOMPARE(ui.topHeading(), "Versions");

        const int place = ui.view().verticalScrollBar()->maximum() - 100;
        ui.view().verticalScrollBar()->setValue(place);
        ui.clickButton("Contents");
        QCOMPARE(ui.page(), "README.md");
        ui.clickButton("Back");
        QCOMPARE(ui.page(), "format.md");
        QCOMPARE(ui.view().verticalScrollBar()->value(), place);
        ui.clickButton("Forward");
        QCOMPARE(ui.page(), "README.md");

        ui.view().follow(manual::pageUrl("export/c.md"));
        ui.view().follow(QUrl("../reliability.md#autosave"));
        QCOMPARE(ui.topHeading(), "Autosave");
        auto *sections = ui.find<QListWidget>("Sections");
        Driver::click(sections->viewport(),
                      sections->visualItemRect(sections->findItems("Saving", Qt::MatchExactly).at(0)).center());
        QCOMPARE(ui.topHeading(), "Saving");
    }

    void aJumpWithinAPageKeepsItsLookAndItsMarks()
    {
        const Reader ui;
        ui.view().follow(manual::pageUrl("editor.md"));
        ui.view().setSought("key");
        const auto look = [&] { return std::pair(ui.view().toHtml(), ui.view().matchCount().second); };
        const auto typeset = look();
        QVERIFY(typeset.second > 0);
        for (const char *link : {"#export", "#key-a-hop", "editor.md"}) {
            ui.view().follow(QUrl(link));
            QVERIFY2(look() == typeset, link);
        }
        ui.clickButton("Back");
        QVERIFY(look() == typeset);
    }

    void findSearchesThePageAndTheWholeManual()
    {
        const Reader ui;
        const qsizetype count = ui.view().toPlainText().count("export", Qt::CaseInsensitive);
        QVERIFY(count > 2);
        Driver::press(Qt::Key_F, Qt::ControlModifier);
        Driver::typeLine("EXPORT"); // Typing finds the first, and Return the second.
        QCOMPARE(ui.find<QLabel>("Matches")->text(), QString("2 of %1 on this page").arg(count));
        for (int i = 0; i < 2; ++i)
            Driver::press(Qt::Key_Return, Qt::ShiftModifier);
        QCOMPARE(ui.find<QLabel>("Matches")->text(), QString("%1 of %1 on this page").arg(count));

        Driver::press(Qt::Key_F, Qt::ControlModifier);
        Driver::typeLine("autosave");
        auto *sections = ui.find<QListWidget>("Sections");
        const QListWidgetItem *found = sections->findItems("Reliability › Autosave", Qt::MatchExactly).value(0);
        QVERIFY(found);
        Driver::click(sections->viewport(), sections->visualItemRect(found).center());
        QCOMPARE(ui.page(), "reliability.md");
        QCOMPARE(ui.view().textCursor().selectedText(), "Autosave");

        Driver::press(Qt::Key_Escape);
        QVERIFY(ui.view().extraSelections().isEmpty());
        QCOMPARE(sections->item(0)->text(), "Reliability");
    }

    void itOpensOnceAndKeepsThePlace()
    {
        Driver ui;
        ui.click("Read the manual");
        auto *view = ui.find<manual::PageView>("Page");
        view->follow(manual::pageUrl("cli.md"));
        view->window()->close();
        ui.workspace.commands[Command::Manual]->trigger();
        QCOMPARE(ui.window.findChildren<ManualWindow *>().size(), 1);
        QCOMPARE(ui.find<manual::PageView>("Page")->source().fileName(), "cli.md");
    }
};

FLIPTWEEN_SUITE(ManualTest)
#include "manual_test.moc"
