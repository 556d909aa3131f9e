#include "authoring/files/project_file.h"
#include "runtime/json/project_json.h"
#include "tests/benchmarks/comparison.h"
#include "tests/benchmarks/project_text.h"

#include <QFile>
#include <QTemporaryDir>

#include <nlohmann/json.hpp>

namespace fliptween::bench {
namespace {

constexpr unsigned openedTrackCount = 100;

/// 100 nodes, each with a track of 1,000 keys, as the editor saves them.
QString fileToOpen()
{
    static const QTemporaryDir folder;
    QFile file(folder.filePath("large.flip.json"));
    if (file.exists())
        return file.fileName();

    std::string nodes;
    std::string tracks;
    for (unsigned i = 0; i < openedTrackCount; ++i) {
        const std::string name = "\"node " + std::to_string(i) + '"';
        const char *comma = i > 0 ? ", " : "";
        nodes.append(comma).append(R"({"name": )").append(name).append("}");
        tracks.append(comma).append(R"({"node": )").append(name).append(R"(, "property": "x", "curve": {)");
        tracks.append(bezierKeys(uniformNumbers(1000, -100, 100, i), 0.25)).append("}}");
    }
    const std::string text =
        projectWith(R"("nodes": [)" + nodes + R"(], "animations": [{"name": "a", "tracks": [)" + tracks + "]}]");
    if (file.open(QIODevice::WriteOnly))
        file.write(writeProject(readProject(text)).c_str());
    return file.fileName();
}

void parseAsJson(benchmark::State &state)
{
    const QString name = fileToOpen();
    while (state.KeepRunning()) {
        QFile file(name);
        const QByteArray text = file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
        if (nlohmann::json::parse(text.begin(), text.end()).at("nodes").size() != openedTrackCount)
            state.SkipWithError("the result is wrong");
    }
}

void openAsProject(benchmark::State &state)
{
    const QString name = fileToOpen();
    while (state.KeepRunning()) {
        if (loadProject(name).nodes.size() != openedTrackCount)
            state.SkipWithError("the result is wrong");
    }
}

const bool comparesOpening = compare({
    {{"opening a project of 100,000 keys", openAsProject},
     {"nlohmann::json::parse of its file", parseAsJson},
     {Target::Kind::AtMost, 2}},
});

} // namespace
} // namespace fliptween::bench
