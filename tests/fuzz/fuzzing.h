#pragma once

#include <fliptween/error.h>

#include <array>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <optional>

namespace fliptween::fuzz {

/// Seconds: ordinary, at seams, before the start, and far out.
inline constexpr std::array times{0.0, 1e-9, 0.1, 0.5, 1.0, 7.3, -0.4, 1e9, -1e15, 1e300};

/// Has the fuzzer keep the input as a finding.
inline void require(bool holds, const char *promise)
{
    if (!holds) {
        std::fprintf(stderr, "Broken: %s\n", promise);
        std::abort();
    }
}

template<class... Numbers>
bool areFinite(Numbers... numbers)
{
    return (std::isfinite(numbers) && ...);
}

/// Nothing if `read` refuses the input. Any other exception is a finding.
template<class Read>
auto accepted(Read read) -> std::optional<decltype(read())>
{
    try {
        return read();
    } catch (const Error &error) {
        require(*error.what() != '\0', "a refusal names its cause");
        return std::nullopt;
    }
}

} // namespace fliptween::fuzz
