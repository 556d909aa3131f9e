#pragma once

#include "authoring/export/engines/engines.h"

#include <QCoreApplication>
#include <QWidget>

#include <functional>

namespace fliptween {

class RowList;

/// A list of the engines, above a list of the chosen one's formats.
class RoutePicker : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(RoutePicker)

public:
    /// `route` is one of the engine's. `changed` is called after the user picks another.
    RoutePicker(const Engine &engine, const ExportRoute &route, std::function<void()> changed);

    const Engine &engine() const { return *m_engine; }
    const ExportRoute &route() const { return *m_route; }

private:
    void choose(const Engine &engine, const ExportRoute &route);
    void showRows();

    const Engine *m_engine;
    const ExportRoute *m_route;
    std::function<void()> m_changed;
    RowList *m_engines;
    RowList *m_routes;
};

} // namespace fliptween
