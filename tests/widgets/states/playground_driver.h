#pragma once

#include "tests/widgets/driver.h"
#include "widgets/common/row_list.h"
#include "widgets/preview/stage_canvas.h"

namespace fliptween::test {

/// A window on a character with states, whose time only the test moves.
class PlaygroundDriver : public Driver {
public:
    /// On the start screen if there is no example.
    explicit PlaygroundDriver(const QString &example = {})
    {
        if (!example.isEmpty()) {
            click(example);
            stopClock();
        }
    }

    PlaygroundLoop &playground = workspace.playground;

    StageCanvas *stage() const { return find<StageCanvas>("Stage"); }
    void stopClock() const { stage()->interaction().stopClock(); }
    void run(double seconds) const { stage()->interaction().advance(seconds); }
    void key(Qt::Key code, bool isDown)
    {
        QTest::keyEvent(isDown ? QTest::Press : QTest::Release, window.windowHandle(), code);
    }

    void hold(Qt::Key code, double seconds)
    {
        key(code, true);
        run(seconds);
        key(code, false);
    }

    /// The row that is lit in the States panel.
    QString litState() const
    {
        const std::vector<Row> &rows = find<RowList>("States")->rows();
        const auto lit = std::ranges::find_if(rows, &Row::isLit);
        return lit == rows.end() ? QString() : lit->text;
    }

    std::size_t rowOf(const QString &list, const QString &text) const
    {
        const std::vector<Row> &rows = find<RowList>(list)->rows();
        return static_cast<std::size_t>(std::ranges::find(rows, text, &Row::text) - rows.begin());
    }

    Row row(const QString &list, const QString &text) const
    {
        return find<RowList>(list)->rows().at(rowOf(list, text));
    }
    void pick(const QString &list, const QString &text) const { clickRow(list, rowOf(list, text)); }
    const State &state(const char *name) const { return *findByName(project().machines.front().states, name); }

    /// Drags a row of the Animations panel to a place in another widget.
    void dropAnimation(const QString &name, const QWidget *target, QPointF at) const
    {
        auto *list = find<RowList>("Animations");
        const std::size_t index = rowOf("Animations", name);
        list->scrollToItem(list->item(static_cast<int>(index)));
        drag(list->viewport(), list->rowRect(index).center(), list->viewport()->mapFromGlobal(target->mapToGlobal(at)));
    }
};

} // namespace fliptween::test
