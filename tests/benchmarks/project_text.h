#pragma once

#include <QString>

#include <algorithm>
#include <random>
#include <string>
#include <vector>

namespace fliptween::bench {

/// Seeded, from `low` to below `high`.
inline std::vector<double> uniformNumbers(std::size_t count, double low, double high, unsigned seed = 1)
{
    std::mt19937_64 random(seed);
    std::vector<double> numbers(count);
    std::ranges::generate(numbers, [&] { return std::uniform_real_distribution(low, high)(random); });
    return numbers;
}

/// A project file with these members.
inline std::string projectWith(const std::string &members)
{
    return R"({"format": "fliptween", "version": 2, )" + members + "}";
}

/// The member "keys": these values, `gap` seconds apart. Each has two random handles that reach
/// from 5% to 95% of the gap, so that every segment has a cubic to solve.
inline std::string bezierKeys(const std::vector<double> &values, double gap)
{
    const auto reaches = uniformNumbers(2 * values.size(), 0.05 * gap, 0.95 * gap, 2);
    const auto rises = uniformNumbers(2 * values.size(), -30, 30, 3);
    std::string keys;
    for (std::size_t i = 0; i < values.size(); ++i) {
        keys += QString::asprintf(R"(%s{"time": %g, "value": %g, "in": [%g, %g], "out": [%g, %g]})", i > 0 ? ", " : "",
                                  static_cast<double>(i) * gap, values[i], -reaches[2 * i], rises[2 * i],
                                  reaches[2 * i + 1], rises[2 * i + 1])
                    .toStdString();
    }
    return R"("keys": [)" + keys + "]";
}

} // namespace fliptween::bench
