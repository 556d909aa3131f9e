#pragma once

#include <stdexcept>

namespace fliptween {

/// Bad input. `what()` is UTF-8, with a line for each problem that gives its place and cause.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

} // namespace fliptween
