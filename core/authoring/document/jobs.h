#pragma once

#include "authoring/files/progress.h"

#include <QObject>

#include <algorithm>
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
    /// Runs on another thread, so it holds copies of all it needs. It may throw Error.
    using Work = std::function<Finish(const Progress &)>;

    enum class Kind {
        /// It works on the open project, and is cancelled when that is closed or replaced.
        Ordinary,
        /// It has all that it needs, as an export has, and goes on when the project is closed.
        Independent,
        /// The user cannot cancel it, as the editor must learn what it has written.
        Save,
    };

    struct Job {
        /// Such as "Reading hero.ase".
        QString title = {};
        Work work = {};
        /// Runs on the window's thread with the cause, if any part of the job threw.
        std::function<void(const QString &)> failed = {};
        /// In place of `work`, for a job that must see what the jobs before it have done. Runs on the
        /// window's thread when the job's turn comes.
        std::function<Work()> prepare = {};
        Kind kind = Kind::Ordinary;
        /// Runs if the job was cancelled because its project was closed or replaced.
        std::function<void()> abandoned = {};
    };

    /// No job finishes while `mustWait` is true.
    explicit Jobs(std::function<bool()> mustWait = {}) : m_mustWait(std::move(mustWait)) {}
    /// Cancels what is running, and waits for it.
    ~Jobs() override;

    void start(Job job);
    /// Queues the job ahead of those that wait.
    void startNext(Job job);
    /// Cancels the running job and those that wait, except for saves.
    void cancel() { cancelAll({Kind::Ordinary, Kind::Independent}); }
    /// Returns the jobs that it cancelled.
    std::vector<Job> cancelAll(std::initializer_list<Kind> kinds);
    /// Handles events, other than the user's input, until no job is left.
    void waitUntilIdle();

    bool isBusy() const { return !m_queue.empty(); }
    bool has(Kind kind) const { return std::ranges::find(m_queue, kind, &Job::kind) != m_queue.end(); }
    /// These three are of the running job.
    QString title() const { return isBusy() ? m_queue.front().title : QString(); }
    double fraction() const { return m_progress.fraction(); }
    bool canCancel() const { return isBusy() && m_queue.front().kind != Kind::Save; }

Q_SIGNALS:
    /// A job started or ended.
    void changed();
    /// The last job has finished, failed or been cancelled.
    void becameIdle();

private:
    void runNext();
    void conclude();

    std::function<bool()> m_mustWait;
    /// While there is a thread, the first is the one that runs.
    std::deque<Job> m_queue;
    Progress m_progress;
    QThread *m_thread = nullptr;
    /// Written by the worker, and read once it has ended.
    Finish m_finish;
};

} // namespace fliptween
