#pragma once

#include "tests/authoring/pictures.h"

#include <QProcess>

namespace fliptween::test {

struct Outcome {
    /// -1 for a crash.
    int status;
    QString out;
    QString messages;

    QJsonArray rows() const { return QJsonDocument::fromJson(out.toUtf8()).array(); }
};

/// Runs `fliptween` in the scratch folder, with no display to be had.
inline Outcome run(const Scratch &scratch, const QString &arguments)
{
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.remove("DISPLAY");
    environment.remove("WAYLAND_DISPLAY");
    environment.remove("QT_QPA_PLATFORM");
    QProcess process;
    process.setProcessEnvironment(environment);
    process.setWorkingDirectory(scratch.path());
    process.start(programFile(), QProcess::splitCommand(arguments));
    const bool ended = process.waitForFinished() && process.exitStatus() == QProcess::NormalExit;
    return {ended ? process.exitCode() : -1, process.readAllStandardOutput(), process.readAllStandardError()};
}

} // namespace fliptween::test
