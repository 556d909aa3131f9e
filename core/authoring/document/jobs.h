#pragma once

#include "authoring/files/progress.h"

#include <QObject>

#include <deque>
#include <functional>
#include <optional>

class QThread;

namespace fliptween {

/// Gives the cause if `action` throws Error or runs out of memory.
std::optional<QString> causeOfFailure(const std::function<void()> &action);

/// Runs long work off the window's thread, one job at a time and in order, while editing goes on.
class Jobs : public QObject {
    Q_OBJECT

public:
    /// Runs on the window's thread once the work is done, unless it was cancelled.
    using Finish = std::function<void()>;

    struct Job {
        /// Such as "Reading hero.ase".
        QString title;
        /// Runs on another thread, so it takes copies of all it needs. It may throw Error.
        std::function<Finish(const Progress &)> work;
        /// Runs on the window's thread with the cause, if `work` or its Finish threw.
        std::function<void(const QString &)> failed;
    };

    /// Cancels what is running, and waits for it.
    ~Jobs() override;

    /// Lets no job finish while a dialog is open, whose question is about the project as it is.
    void waitForDialogs() { m_waitsForDialogs = true; }

    void start(Job job);
    /// The running job and those that wait.
    void cancel();

    bool isBusy() const { return !m_queue.empty(); }
    /// Of the running job.
    QString title() const { return isBusy() ? m_queue.front().title : QString(); }
    double fraction() const { return m_progress.fraction(); }

Q_SIGNALS:
    /// A job started or ended.
    void changed();

private:
    void runNext();
    void conclude();

    std::deque<Job> m_queue;
    Progress m_progress;
    QThread *m_thread = nullptr;
    /// Written by the worker, and read once it has ended.
    Finish m_finish;
    bool m_waitsForDialogs = false;
};

} // namespace fliptween
