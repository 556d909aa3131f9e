#include "authoring/export/export.h"
#include "authoring/files/project_file.h"
#include "authoring/import/add_art.h"
#include "authoring/import/import_art.h"
#include "tests/benchmarks/comparison.h"
#include "tests/benchmarks/large_project.h"

#include <QPainter>
#include <QTemporaryDir>

namespace fliptween::bench {
namespace {

QString scratchFile(const QString &name)
{
    static const QTemporaryDir folder;
    return folder.filePath(name);
}

constexpr int spritesAcross = 100;

QRect spriteRect(int i)
{
    return {20 * (i % spritesAcross) + 2, 20 * (i / spritesAcross) + 2, 9 + i % 7, 10 + i % 5};
}

QString sheetOfSprites(int size)
{
    QImage image(20 * spritesAcross, 20 * 10 * size, QImage::Format_ARGB32);
    image.fill(0);
    QPainter painter(&image);
    for (int i = 0; i < 1000 * size; ++i)
        painter.fillRect(spriteRect(i), QColor(static_cast<QRgb>(i * 1601)));
    painter.end();
    const QString file = scratchFile(QString("sheet%1.png").arg(size));
    image.save(file);
    return file;
}

/// With a clip for every ten frames.
QString atlasOfSprites(int size)
{
    QStringList frames;
    for (int i = 0; i < 1000 * size; ++i) {
        const QRect at = spriteRect(i);
        frames << QString::asprintf(R"("c%d_%d": {"frame": {"x": %d, "y": %d, "w": %d, "h": %d}})", i / 10, i % 10,
                                    at.x(), at.y(), at.width(), at.height());
    }
    QFile file(scratchFile(QString("atlas%1.json").arg(size)));
    if (file.open(QIODevice::WriteOnly))
        file.write((R"({"meta": {"image": ")" + sheetOfSprites(size) + R"("}, "frames": {)" + frames.join(',') + "}}")
                       .toUtf8());
    return file.fileName();
}

Project importedFrom(const QString &file)
{
    Project project = blankProject();
    addImportedArt(project, importArt({file}));
    return project;
}

Project manyKeys(int size)
{
    return largeProject(10, 1000 * size);
}

Project manyFrames(int size)
{
    return importedFrom(atlasOfSprites(size));
}

Project manyNodes(int size)
{
    return largeProject(1000 * size, 3);
}

Project manyCopies(int size)
{
    Project project = largeProject(1, 8);
    project.nodes.front().copies = Copies{.count = 1000 * size, .scatter = {300, 200}, .phase = 1};
    return project;
}

// Each of these makes its input once for each size, outside the timing.

template<Project (*Make)(int), int Size>
const Project &made()
{
    static const Project project = Make(Size);
    return project;
}

template<Project (*Make)(int), int Size>
void loading(benchmark::State &state)
{
    const QString file = scratchFile("load.flip.json");
    saveProject(made<Make, Size>(), file);
    runMeasuringMemory(state, [&] { benchmark::DoNotOptimize(loadProject(file)); });
}

template<Project (*Make)(int), int Size>
void saving(benchmark::State &state)
{
    const Project &project = made<Make, Size>();
    runMeasuringMemory(state, [&] { saveProject(project, scratchFile("save.flip.json")); });
}

template<QString (*Write)(int), int Size>
void importing(benchmark::State &state)
{
    static const QString file = Write(Size);
    runMeasuringMemory(state, [&] { benchmark::DoNotOptimize(importedFrom(file)); });
}

void exporting(benchmark::State &state, const Project &project, std::string_view format)
{
    runMeasuringMemory(state,
                       [&] { exportProject(*findExportFormat(format), {project, {}, scratchFile("out/x.json")}); });
}

template<Project (*Make)(int), int Size>
void baking(benchmark::State &state)
{
    exporting(state, made<Make, Size>(), "baked");
}

template<int Size>
void packing(benchmark::State &state)
{
    exporting(state, made<manyFrames, Size>(), "atlas");
}

bool compareGrowth(Timed large, Timed small)
{
    return compare({{large, small, {Target::Kind::AtMost, 13}}, {large, small, {Target::Kind::MemoryAtMost, 13}}});
}

const std::array comparesGrowth{
    compareGrowth({"loading 100,000 keys", loading<manyKeys, 10>}, {"loading 10,000 keys", loading<manyKeys, 1>}),
    compareGrowth({"loading 10,000 frames", loading<manyFrames, 10>}, {"loading 1,000 frames", loading<manyFrames, 1>}),
    compareGrowth({"loading 10,000 nodes", loading<manyNodes, 10>}, {"loading 1,000 nodes", loading<manyNodes, 1>}),
    compareGrowth({"loading 100,000 copies", loading<manyCopies, 100>},
                  {"loading 10,000 copies", loading<manyCopies, 10>}),
    compareGrowth({"saving 100,000 keys", saving<manyKeys, 10>}, {"saving 10,000 keys", saving<manyKeys, 1>}),
    compareGrowth({"saving 10,000 frames", saving<manyFrames, 10>}, {"saving 1,000 frames", saving<manyFrames, 1>}),
    compareGrowth({"saving 10,000 nodes", saving<manyNodes, 10>}, {"saving 1,000 nodes", saving<manyNodes, 1>}),
    compareGrowth({"importing a sheet of 10,000", importing<sheetOfSprites, 10>},
                  {"importing a sheet of 1,000", importing<sheetOfSprites, 1>}),
    compareGrowth({"importing an atlas of 10,000", importing<atlasOfSprites, 10>},
                  {"importing an atlas of 1,000", importing<atlasOfSprites, 1>}),
    compareGrowth({"baking 100,000 keys", baking<manyKeys, 10>}, {"baking 10,000 keys", baking<manyKeys, 1>}),
    compareGrowth({"baking 10,000 frames", baking<manyFrames, 10>}, {"baking 1,000 frames", baking<manyFrames, 1>}),
    compareGrowth({"baking 10,000 nodes", baking<manyNodes, 10>}, {"baking 1,000 nodes", baking<manyNodes, 1>}),
    compareGrowth({"baking 10,000 copies", baking<manyCopies, 10>}, {"baking 1,000 copies", baking<manyCopies, 1>}),
    compareGrowth({"packing 10,000 frames", packing<10>}, {"packing 1,000 frames", packing<1>}),
};

} // namespace
} // namespace fliptween::bench
