#pragma once

#include <atomic>
#include <memory>

namespace fliptween {

/// Thrown out of work that the user stopped. It is no Error, as there is nothing to report.
struct Cancelled {};

/// Ties long work to the thread that watches it. Copies share one state.
class Progress {
public:
    /// For the worker: `done` of `total` steps are behind it. Throws Cancelled if it should stop.
    template<class Count>
    void report(Count done, Count total) const
    {
        if (m_state->isCancelled || (m_isAbandoned && *m_isAbandoned))
            throw Cancelled();
        if (total > 0 && m_share > 0)
            m_state->fraction = m_start + m_share * static_cast<double>(done) / static_cast<double>(total);
    }

    /// For the work of step `index` of `total`, which reports its own steps within that share.
    template<class Count>
    Progress part(Count index, Count total) const
    {
        report(index, total);
        Progress inner = *this;
        inner.m_share = m_share / static_cast<double>(total);
        inner.m_start = m_start + inner.m_share * static_cast<double>(index);
        return inner;
    }

    /// For work that runs beside other work. It can be cancelled, but its steps are not shown.
    Progress unseen() const
    {
        Progress inner = *this;
        inner.m_share = 0;
        inner.m_isAbandoned = std::make_shared<std::atomic<bool>>(false);
        return inner;
    }
    /// On what `unseen` gave: stops that work alone, whose results are no longer wanted.
    void abandon() const { *m_isAbandoned = true; }

    /// For the watcher: from 0 to 1.
    double fraction() const { return m_state->fraction; }
    void cancel() const { m_state->isCancelled = true; }
    bool isCancelled() const { return m_state->isCancelled; }

private:
    struct State {
        std::atomic<double> fraction = 0;
        std::atomic<bool> isCancelled = false;
    };

    std::shared_ptr<State> m_state = std::make_shared<State>();
    std::shared_ptr<std::atomic<bool>> m_isAbandoned;
    double m_start = 0;
    double m_share = 1;
};

} // namespace fliptween
