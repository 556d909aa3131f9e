#include "app/export/route_picker.h"

#include "app/export/titled_column.h"
#include "widgets/common/row_list.h"

namespace fliptween {
namespace {

constexpr int pickerRowHeight = 26;

/// Rows count from 1, as 0 stands for a click below them.
template<class Item>
std::uint32_t rowIdOf(const Item &item, const Item *first)
{
    return static_cast<std::uint32_t>(&item - first) + 1;
}

} // namespace

RoutePicker::RoutePicker(const Engine &engine, const ExportRoute &route, std::function<void()> changed)
    : m_engine(&engine), m_route(&route), m_changed(std::move(changed)),
      m_engines(new RowList(tr("Engines"), pickerRowHeight, {})),
      m_routes(new RowList(tr("Formats"), pickerRowHeight, {}))
{
    std::size_t mostRoutes = 0;
    for (const Engine &each : engines())
        mostRoutes = std::max(mostRoutes, each.routes.size());
    m_engines->setFixedHeight(pickerRowHeight * static_cast<int>(engines().size()) + 4);
    m_routes->setMinimumHeight(pickerRowHeight * static_cast<int>(mostRoutes) + 4);
    QVBoxLayout *column = makeTitledColumn(tr("Engine"), {m_engines});
    column->addLayout(makeTitledColumn(tr("Format"), {m_routes}), 1);
    setLayout(column);
    setFocusProxy(m_engines);
    showRows();

    connect(m_engines, &RowList::picked, this, [this](std::uint32_t id) {
        const Engine &picked = id == 0 ? *m_engine : engines()[id - 1];
        choose(picked, &picked == m_engine ? *m_route : picked.routes.front());
    });
    connect(m_routes, &RowList::picked, this,
            [this](std::uint32_t id) { choose(*m_engine, id == 0 ? *m_route : m_engine->routes[id - 1]); });
}

void RoutePicker::choose(const Engine &engine, const ExportRoute &route)
{
    m_engine = &engine;
    const bool isNew = std::exchange(m_route, &route) != &route;
    showRows();
    if (isNew)
        m_changed();
}

void RoutePicker::showRows()
{
    std::vector<Row> rows;
    for (const Engine &engine : engines())
        rows.push_back({rowIdOf(engine, engines().data()), engine.title});
    m_engines->setRows(std::exchange(rows, {}), rowIdOf(*m_engine, engines().data()));
    for (const ExportRoute &route : m_engine->routes)
        rows.push_back({rowIdOf(route, m_engine->routes.data()), route.title, route.format->name});
    m_routes->setRows(std::move(rows), rowIdOf(*m_route, m_engine->routes.data()));
}

} // namespace fliptween
