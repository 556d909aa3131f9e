#include "authoring/document/jobs.h"

#include "authoring/files/text.h"

#include <QGuiApplication>
#include <QThread>
#include <QTimer>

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

void Jobs::cancel()
{
    m_progress.cancel();
    m_queue.resize(m_thread ? 1 : 0);
}

void Jobs::runNext()
{
    m_progress = {};
    m_thread = QThread::create([this, job = m_queue.front(), progress = m_progress] {
        if (const auto cause = causeOfFailure([&] { m_finish = job.work(progress); }))
            m_finish = [cause] { fail(*cause); };
    });
    m_thread->setParent(this);
    connect(m_thread, &QThread::finished, this, &Jobs::conclude);
    m_thread->start();
    Q_EMIT changed();
}

void Jobs::conclude()
{
    if (m_waitsForDialogs && QGuiApplication::modalWindow()) {
        QTimer::singleShot(std::chrono::milliseconds(100), this, &Jobs::conclude);
        return;
    }
    m_thread->wait();
    delete std::exchange(m_thread, nullptr);
    const Job job = std::move(m_queue.front());
    m_queue.pop_front();
    const Finish finish = std::exchange(m_finish, {});
    Q_EMIT changed();
    if (finish && !m_progress.isCancelled()) {
        if (const auto cause = causeOfFailure(finish))
            job.failed(*cause);
    }
    // Finishing may have started a job itself.
    if (!m_thread && isBusy())
        runNext();
}

} // namespace fliptween
