#pragma once

#include "runtime/json/field_reader.h"
#include "runtime/json/object_writer.h"
#include "runtime/model/project.h"

namespace fliptween {

/// Both take the top object of a file, and its `inputs`, `machines` and `playground`.
void readMachines(ObjectReader &in, Project &project);
void writeMachines(ObjectWriter &out, const Project &project);

} // namespace fliptween
