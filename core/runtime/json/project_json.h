#pragma once

#include "runtime/model/project.h"

#include <filesystem>

namespace fliptween {

/// Returns a valid project, or throws ProjectError with every problem.
Project readProject(std::string_view json);

/// The same for a file, whose name is put in the error.
Project readProjectFile(const std::filesystem::path &file);

/// Equal projects give equal bytes, with each key, frame and node on a line of its own.
std::string writeProject(const Project &project);

/// The value of a node's `chase`. `project` has the animations that it names.
std::string writeChase(const Chase &chase, const Project &project);

/// UTF-8.
std::string pathText(const std::filesystem::path &file);

} // namespace fliptween
