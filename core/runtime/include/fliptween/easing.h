#pragma once

#include <memory>
#include <string_view>

namespace fliptween {

namespace detail {
struct EasingData;
}

/// A function from progress to eased progress. Immutable, cheap to copy, safe among threads.
class Easing {
public:
    /// Linear.
    Easing() = default;

    /// Any `ease` of the file format: "ease-out", "easeOutBack(2.5)", "spring(0.4)", ...
    /// Throws Error if `text` is none.
    explicit Easing(std::string_view text);

    /// `progress` is clamped to [0, 1]. The result may overshoot.
    double operator()(double progress) const;

private:
    std::shared_ptr<const detail::EasingData> m_data;
};

} // namespace fliptween
