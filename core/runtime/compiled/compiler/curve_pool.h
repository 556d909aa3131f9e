#pragma once

#include "runtime/compiled/signal.h"

#include <array>
#include <memory>

namespace fliptween {

/// Compiles the curves of tracks. Those without keys are often equal from node to node, and then share one compiled
/// curve, so that posing a large scene reads less memory. The curves must outlive it.
class CurvePool {
public:
    explicit CurvePool(Vec2 stage) : m_stage(stage) {}

    std::shared_ptr<const detail::CompiledCurve> compile(const Curve &curve, double Color::*channel)
    {
        if (curve.keyed())
            return std::make_shared<detail::CompiledCurve>(curve, m_stage, channel);
        for (const auto &[source, compiled] : m_recent) {
            if (source && *source == curve.source)
                return compiled;
        }
        auto &oldest = m_recent.at(m_count++ % m_recent.size());
        oldest = {&curve.source, std::make_shared<detail::CompiledCurve>(curve, m_stage)};
        return oldest.second;
    }

private:
    Vec2 m_stage;
    /// Few, so that the search stays short.
    std::array<std::pair<const CurveSource *, std::shared_ptr<const detail::CompiledCurve>>, 8> m_recent = {};
    std::size_t m_count = 0;
};

} // namespace fliptween
