#pragma once

#include <string>

namespace fliptween::edit {

enum class MarkKind { Pivot, Point, Box };

/// A frame's pivot, or one of its named points or boxes.
struct Mark {
    MarkKind kind = MarkKind::Pivot;
    std::string name = {};

    bool operator==(const Mark &) const = default;
};

} // namespace fliptween::edit
