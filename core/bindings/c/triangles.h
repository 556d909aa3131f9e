#pragma once

#include "bindings/c/boundary.h"

namespace fliptween::c {

/// Two for a sprite or a rectangle. An ellipse is a fan, within 0.05 of its outline up to a radius of 660.
void addTriangles(const fliptween_item &item, Filler<fliptween_vertex> &vertices);

} // namespace fliptween::c
