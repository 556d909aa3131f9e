#include "tests/benchmarks/engines/godot_players.h"

#include <QFileInfo>

#include <cstring>
#include <stdexcept>

namespace fliptween::bench {
namespace {

/// Milliseconds. An answer takes a few seconds on a busy machine.
constexpr int patience = 120'000;

} // namespace

GodotPlayers::GodotPlayers(const QString &program, const QString &game, const QString &rig,
                           std::span<const Players::Start> starts)
{
    static_assert(sizeof(Players::Start) == 3 * sizeof(double), "main.gd reads them so");
    const QByteArray bytes(reinterpret_cast<const char *>(starts.data()), static_cast<qsizetype>(starts.size_bytes()));
    QFile file(m_folder.filePath("starts"));
    if (!file.open(QIODevice::WriteOnly) || file.write(bytes) != bytes.size() || !file.flush())
        throw std::runtime_error("Cannot write " + file.fileName().toStdString());

    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    for (const char *name : {"XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME"}) // Never the user's own.
        environment.insert(name, m_folder.path());
    m_process.setProcessEnvironment(environment);
    m_process.setProcessChannelMode(QProcess::MergedChannels);
    // With a fixed rate, each frame is the same step, and Godot does not wait for the next.
    m_process.start(program, {"--headless", "--fixed-fps", QString::number(framesPerSecond), "--path", game, "--script",
                              "res://main.gd", "--", QFileInfo(rig).absoluteFilePath(), file.fileName()});
    if (!m_process.waitForStarted(patience))
        throw std::runtime_error("Cannot start " + program.toStdString());
    m_banner = awaitAnswer().split('\n').first();
    if (clock_getcpuclockid(static_cast<pid_t>(m_process.processId()), &m_clock) != 0)
        throw std::runtime_error("Cannot read Godot's processor time");
}

GodotPlayers::~GodotPlayers()
{
    m_process.kill();
    m_process.waitForFinished(patience);
}

void GodotPlayers::play(int frames)
{
    command("play " + QString::number(frames));
}

void GodotPlayers::idle(int frames)
{
    command("idle " + QString::number(frames));
}

std::vector<double> GodotPlayers::corners()
{
    QFile file(m_folder.filePath("corners"));
    command("corners " + file.fileName());
    if (!file.open(QIODevice::ReadOnly))
        throw std::runtime_error("Godot wrote no corners");
    const QByteArray bytes = file.readAll();
    std::vector<double> numbers(static_cast<std::size_t>(bytes.size()) / sizeof(double));
    std::memcpy(numbers.data(), bytes.constData(), numbers.size() * sizeof(double));
    return numbers;
}

void GodotPlayers::command(const QString &line)
{
    m_process.write(line.toUtf8() + '\n');
    awaitAnswer();
}

QByteArray GodotPlayers::awaitAnswer()
{
    const QByteArray answer = "done\n";
    QByteArray output;
    while (!output.endsWith(answer)) {
        const bool hasSpoken = m_process.waitForReadyRead(patience);
        output += m_process.readAll();
        // Godot runs on after an error, and the printing of complaints would count as its time.
        if (!hasSpoken || output.contains("ERROR") || output.contains("WARNING"))
            throw std::runtime_error("Godot failed or did not answer. It printed:\n" + output.toStdString());
    }
    return output.chopped(answer.size());
}

} // namespace fliptween::bench
