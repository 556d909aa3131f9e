#pragma once

#include "tests/authoring/pictures.h"

#include <QProcess>

#include <sys/resource.h>

namespace fliptween::test {

/// The real program with its window, off screen, worked through the plug-in in tests/remote.
/// Its home is `home` in the scratch folder. Every function throws if it waits in vain.
class EditorProcess {
public:
    /// `prepare` runs in the new process, before the program does.
    explicit EditorProcess(const Scratch &scratch, const QStringList &arguments = {},
                           const std::function<void()> &prepare = {})
    {
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert("QT_QPA_PLATFORM", "offscreen");
        environment.insert("QT_QPA_GENERIC_PLUGINS", "remote");
        environment.insert("QT_PLUGIN_PATH", QFileInfo(programFile()).dir().filePath("../plugins"));
        for (const char *name : {"HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"})
            environment.insert(name, scratch.path("home"));
        m_process.setProcessEnvironment(environment);
        m_process.setWorkingDirectory(scratch.path());
        m_process.setChildProcessModifier(prepare);
        m_process.start(programFile(), arguments);
    }

    ~EditorProcess() { kill(); }
    Q_DISABLE_COPY_MOVE(EditorProcess)

    /// The title, a bar, and the dialog's text.
    QString send(const QString &line)
    {
        m_process.write(line.toUtf8() + '\n');
        while (!m_process.canReadLine()) {
            if (!m_process.waitForReadyRead(patience))
                giveUp("an answer to " + line);
        }
        return QString::fromUtf8(m_process.readLine()).trimmed();
    }

    void waitFor(const QString &text)
    {
        if (!QTest::qWaitFor([&] { return send("look").contains(text); }, patience))
            giveUp(text + ", and saw " + send("look"));
    }

    void answer(const QString &question, const QString &button)
    {
        waitFor(question);
        send("click " + button);
    }

    /// Moves the selected node one pixel to the right each time.
    void nudge(int times)
    {
        send("focus Stage");
        for (int i = 0; i < times; ++i)
            send("keys Right");
        waitFor("*");
    }

    /// A write that takes a file past this size kills the program, or fails if it ignores SIGXFSZ.
    void limitFiles(rlim_t bytes) const
    {
        const rlimit limit{bytes, RLIM_INFINITY};
        const rlimit noCoreFile{0, 0};
        const auto process = static_cast<pid_t>(id());
        if (prlimit(process, RLIMIT_FSIZE, &limit, nullptr) != 0
            || prlimit(process, RLIMIT_CORE, &noCoreFile, nullptr) != 0)
            throw std::runtime_error("cannot limit the size of files");
    }

    void kill()
    {
        m_process.kill();
        m_process.waitForFinished();
    }

    bool ends(QProcess::ExitStatus how)
    {
        m_process.waitForFinished(patience);
        return m_process.state() == QProcess::NotRunning && m_process.exitStatus() == how
               && (how == QProcess::CrashExit || m_process.exitCode() == 0);
    }

    qint64 id() const { return m_process.processId(); }

private:
    /// Milliseconds.
    static constexpr int patience = 30'000;

    [[noreturn]] void giveUp(const QString &awaited)
    {
        throw std::runtime_error("waited for " + awaited.toStdString() + '\n'
                                 + m_process.readAllStandardError().toStdString());
    }

    QProcess m_process;
};

} // namespace fliptween::test
