#pragma once

#include <QSize>

#include <algorithm>
#include <deque>
#include <functional>
#include <future>

namespace fliptween {

/// With `Two`, one `OrderedWork` feeds another. Together they keep the cores busy, so each holds half as many pieces.
enum class Stages { One, Two };

/// Runs pieces of work side by side, and hands their results over in the order in which they were added. So what is
/// written does not depend on the number of threads, and neither does which failure is reported.
///
/// The threads are not those of Qt's global pool. On one of those, QPainter would round a few pixels of a smoothed
/// sprite otherwise than on the stage, and the window's own painting would wait for an export.
///
/// Its destructor waits for the work that is running, so declare it after all that the work refers to.
template<class Result>
class OrderedWork {
public:
    /// `take` is called on the thread that calls `add` and `finish`. With one thread, so is the work.
    OrderedWork(int threads, std::function<void(Result)> take, Stages stages = Stages::One)
        : m_mostWaiting(threads > 1 ? (stages == Stages::One ? 2 : 1) * static_cast<std::size_t>(threads) : 1),
          m_take(std::move(take))
    {}

    /// Waits while there is enough to do. Throws what earlier work threw.
    void add(std::function<Result()> work)
    {
        // With both policies, the work is left to this thread if the system refuses another.
        using enum std::launch;
        m_waiting.push_back(std::async(m_mostWaiting > 1 ? async | deferred : deferred, std::move(work)));
        while (m_waiting.size() >= m_mostWaiting)
            takeFirst();
    }

    /// Takes all the results that are left.
    void finish()
    {
        while (!m_waiting.empty())
            takeFirst();
    }

private:
    void takeFirst()
    {
        std::future<Result> first = std::move(m_waiting.front());
        m_waiting.pop_front();
        m_take(first.get());
    }

    /// Two for each thread, so that no core is idle while the oldest piece is awaited.
    std::size_t m_mostWaiting;
    std::function<void(Result)> m_take;
    std::deque<std::future<Result>> m_waiting;
};

/// `threads`, or as many fewer as keeps one `OrderedWork` within a gigabyte. Each piece of it holds a picture of that
/// size, and `moreBytes`.
inline int threadsForPictures(int threads, QSize size, qint64 moreBytes = 0)
{
    constexpr qint64 mostBytes = qint64(1) << 30;
    const qint64 bytes = std::max<qint64>(4 * qint64(size.width()) * size.height() + moreBytes, 1);
    return static_cast<int>(std::max<qint64>(std::min<qint64>(threads, mostBytes / (2 * bytes)), 1));
}

} // namespace fliptween
