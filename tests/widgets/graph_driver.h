#pragma once

#include "tests/widgets/driver.h"
#include "widgets/curves/curve_canvas.h"

namespace fliptween::test {

/// The node of `oneNodeWith`, seen on the graph.
struct GraphDriver : Driver {
    explicit GraphDriver(const QString &tracks, const QString &loop = "once") : Driver(oneNodeWith(tracks, loop)) {}

    CurveCanvas *canvas = find<CurveCanvas>("Curves");

    /// On the selected track's scale.
    QPointF at(double time, double value) const
    {
        return {canvas->axis().toX(time), canvas->valueMap(document.selection().track)->toY(value)};
    }
    double x(double time) const { return value(Property::X, time); }
};

} // namespace fliptween::test
