#pragma once

#include "authoring/export/engines/engines.h"
#include "tests/widgets/driver.h"
#include "widgets/common/row_list.h"

#include <QtWidgets>

namespace fliptween::test {

/// A sprite that runs and turns, on a stage of 64 by 48.
struct Exporter : Driver {
    Exporter()
        : Driver(runnerSheet() + ", \"stage\": {\"background\": \"#204060\"," + R"(
            "width": 64, "height": 48, "origin": [20, 24], "fps": 10, "pixelArt": true},
            "nodes": [{"name": "n", "frame": "f0"}],
            "animations": [{"name": "run", "loop": "loop", "tracks": [{"node": "n", "property": "frame", "clip": "c"},
                {"node": "n", "property": "x", "curve": {"formula": "31 * t"}},
                {"node": "n", "property": "rotation", "curve": {"formula": "77 * t"}}]},
            {"name": "rest", "duration": 0.2}])")
    {}

    void inDialog(const std::function<void()> &act)
    {
        answer([] { press(Qt::Key_E, Qt::ControlModifier); }, [&](QWidget *) { act(); });
        await([this] { return !workspace.jobs.isBusy(); });
    }

    void pickEngine(const char *name) const
    {
        clickRow("Engines", static_cast<std::size_t>(findEngine(name) - engines().data()));
    }

    /// Under the last engine that has it.
    void pick(const QString &format) const
    {
        const auto offers = [&](const Engine &engine) {
            return std::ranges::count(engine.routes, findExportFormat(format.toStdString()), &ExportRoute::format) > 0;
        };
        pickEngine(std::find_if(engines().rbegin(), engines().rend(), offers)->name);
        const auto &rows = find<RowList>("Formats")->rows();
        clickRow("Formats", static_cast<std::size_t>(std::ranges::find(rows, format, &Row::detail) - rows.begin()));
    }

    /// Once the dry run has listed that one.
    QStringList filesWith(const QString &awaited) const
    {
        QStringList names;
        await([&] {
            names.clear();
            for (const Row &row : find<RowList>("Files")->rows())
                names << row.text;
            return names.contains(awaited);
        });
        return names;
    }

    QString code() const { return find<QPlainTextEdit>("Loading code")->toPlainText(); }

    void clickInDialog(const QString &name) const { click(find(name), find(name)->rect().center()); }

    void makeGodotProject(const QString &folder) const
    {
        QDir().mkpath(path(folder));
        QFile settings(path(folder + "/project.godot"));
        if (!settings.open(QIODevice::WriteOnly))
            throw std::runtime_error("there is no Godot project");
        settings.write("config_version=5\n");
    }

    /// From a combo box of the dialog, which `choose` cannot do, as it waits for the main window.
    void select(const QString &name, const QString &item) const
    {
        auto *combo = find<QComboBox>(name);
        click(combo, combo->rect().center());
        await([combo] { return combo->view()->isVisible(); });
        combo->view()->setCurrentIndex(combo->model()->index(combo->findText(item), 0));
        QTest::keyClick(combo->view(), Qt::Key_Return);
        combo->window()->activateWindow();
        await([combo] { return QApplication::activeWindow() == combo->window(); });
    }

    /// Leaves the field by Tab, as Return would export.
    void fill(const QString &field, const QString &text) const
    {
        auto *edit = find<QLineEdit>(field);
        click(edit, edit->rect().center());
        edit->selectAll();
        QTest::keyClicks(edit, text);
        press(Qt::Key_Tab);
    }

    /// Once the dry run has ended.
    QString label(const QString &name) const
    {
        await([this] { return !find<QLabel>("Result")->text().startsWith("Trying"); });
        return find<QLabel>(name)->text();
    }

    static void await(const std::function<bool()> &condition)
    {
        if (!QTest::qWaitFor(condition, 30000))
            throw std::runtime_error("it did not happen");
    }
};

} // namespace fliptween::test
