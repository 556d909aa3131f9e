#pragma once

#include "tests/benchmarks/released/players.h"

#include <QProcess>
#include <QTemporaryDir>

#include <ctime>

namespace fliptween::bench {

/// Characters that each have an AnimationPlayer, in a Godot 4 process that draws nothing and sleeps between calls.
/// If Godot complains, ends or does not answer, a call throws std::runtime_error.
class GodotPlayers {
public:
    static constexpr int framesPerSecond = 60;

    /// `game` is the folder of main.gd, and `rig` the project's file.
    GodotPlayers(const QString &program, const QString &game, const QString &rig,
                 std::span<const Players::Start> starts);
    ~GodotPlayers();

    /// Runs frames of the engine's main loop, which advances the characters.
    void play(int frames);
    /// The same with the characters paused, which leaves the cost of the loop itself.
    void idle(int frames);
    /// As `Players::corners`.
    std::vector<double> corners();

    /// The processor time of Godot's process.
    clockid_t clock() const { return m_clock; }
    /// The line with which Godot names its version.
    const QByteArray &banner() const { return m_banner; }

private:
    void command(const QString &line);
    /// Returns what Godot printed before it.
    QByteArray awaitAnswer();

    QTemporaryDir m_folder;
    QProcess m_process;
    clockid_t m_clock = 0;
    QByteArray m_banner;
};

} // namespace fliptween::bench
