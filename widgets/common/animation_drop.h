#pragma once

#include "runtime/model/value_types.h"

#include <QPointF>

#include <optional>

namespace fliptween {

/// A widget on which a row of the Animations panel can be dropped. Places are in its own coordinates.
class AnimationDropTarget {
public:
    virtual ~AnimationDropTarget() = default;

    /// Absent once the pointer has left it.
    virtual void showDropAt(std::optional<QPointF> at) = 0;
    virtual void dropAnimation(AnimationId animation, QPointF at) = 0;
};

} // namespace fliptween
