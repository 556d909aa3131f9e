#include "authoring/document/jobs.h"

#include "authoring/files/text.h"

#include <QCoreApplication>
#include <QThread>
#include <QTimer>

#include <algorithm>

namespace fliptween {

std::optional<QString> causeOfFailure(const std::function<void()> &action)
{
    try {
        action();
    } catch (const Cancelled &) {
        return std::nullopt;
    } catch (const Error &error) {
        return qString(error.what());
    } catch (const std::bad_alloc &) {
        return Jobs::tr("there is not enough memory");
    }
    return std::nullopt;
}

Jobs::~Jobs()
{
    m_progress.cancel();
    if (m_thread)
        m_thread->wait();
}

void Jobs::start(Job job)
{
    m_queue.push_back(std::move(job));
    if (!m_thread)
        runNext();
}

void Jobs::startNext(Job job)
{
    m_queue.insert(m_queue.begin() + (m_thread ? 1 : 0), std::move(job));
    if (!m_thread)
        runNext();
}

std::vector<Jobs::Job> Jobs::cancelAll(std::initializer_list<Kind> kinds)
{
    std::vector<Job> cancelled;
    const auto stays = [&](const Job &job) { return std::ranges::count(kinds, job.kind) == 0; };
    if (m_thread && !stays(m_queue.front()) && !m_progress.isCancelled()) {
        m_progress.cancel();
        cancelled.push_back(m_queue.front());
    }
    const auto rest = std::stable_partition(m_queue.begin() + (m_thread ? 1 : 0), m_queue.end(), stays);
    std::move(rest, m_queue.end(), std::back_inserter(cancelled));
    m_queue.erase(rest, m_queue.end());
    return cancelled;
}

void Jobs::waitUntilIdle()
{
    while (isBusy()) {
        // Without a thread, this was called while a job finishes, which holds up the next.
        if (!m_thread)
            runNext();
        QCoreApplication::processEvents(QEventLoop::ExcludeUserInputEvents | QEventLoop::WaitForMoreEvents);
    }
}

void Jobs::runNext()
{
    Work work = m_queue.front().work;
    if (const auto prepare = m_queue.front().prepare) {
        if (const auto cause = causeOfFailure([&] { work = prepare(); }))
            work = [cause](const Progress &) -> Finish { fail(*cause); };
    }
    m_progress = {};
    m_thread = QThread::create([this, work = std::move(work), progress = m_progress] {
        if (const auto cause = causeOfFailure([&] { m_finish = work(progress); }))
            m_finish = [cause] { fail(*cause); };
    });
    m_thread->setParent(this);
    connect(m_thread, &QThread::finished, this, &Jobs::conclude);
    m_thread->start();
    Q_EMIT changed();
}

void Jobs::conclude()
{
    if (!m_progress.isCancelled() && m_mustWait && m_mustWait()) {
        QTimer::singleShot(std::chrono::milliseconds(50), this, &Jobs::conclude);
        return;
    }
    m_thread->wait();
    delete std::exchange(m_thread, nullptr);
    const Job job = std::move(m_queue.front());
    m_queue.pop_front();
    const Finish finish = m_progress.isCancelled() ? Finish() : m_finish;
    m_finish = {};
    Q_EMIT changed();
    if (const auto cause = finish ? causeOfFailure(finish) : std::nullopt)
        job.failed(*cause);
    // Finishing may have started a job itself, or cancelled those that waited.
    if (!isBusy()) {
        Q_EMIT changed();
        Q_EMIT becameIdle();
    } else if (!m_thread) {
        runNext();
    }
}

} // namespace fliptween
