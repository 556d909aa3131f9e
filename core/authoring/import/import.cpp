#include "authoring/import/import.h"

#include "authoring/edit/clips.h"
#include "authoring/edit/sheets.h"
#include "authoring/files/text.h"
#include "authoring/render/images.h"
#include "authoring/slice/grid.h"
#include "runtime/model/limits.h"

#include <QFileInfo>

#include <unordered_set>

namespace fliptween {
namespace {

/// Pixel art has few colours; painted or antialiased art has thousands.
bool looksLikePixelArt(QImage image)
{
    std::unordered_set<QRgb> colors;
    for (const QRgb pixel : pixelsOf(image)) {
        if (qAlpha(pixel) > 0 && colors.insert(pixel).second && colors.size() > 256)
            return false;
    }
    return true;
}

/// 4:3, with room above and beside the frame for a jump.
void fitStage(StageInfo &stage, PixelPair frame)
{
    const int unit = std::min(limits::pixels / 8, std::max({8, (frame.y * 2 + 5) / 6, (frame.x * 2 + 7) / 8}));
    stage.width = 8 * unit;
    stage.height = 6 * unit;
    stage.origin = PixelPair{4 * unit, 5 * unit}.toVec2();
}

Sheet &addSheet(Project &project, const QString &file, ImageStore &images, const ImportOptions &options)
{
    const QFileInfo info(file);
    const std::string name = info.completeBaseName().isEmpty() ? "sheet" : info.completeBaseName().toStdString();
    Sheet sheet{project.newId<Sheet>(), edit::freeNameIn(project.sheets, name),
                (info.exists() ? info.canonicalFilePath() : file).toStdString()};

    const ImageStore::Entry image = images.get(sheet);
    if (image.exact.isNull())
        fail(image.error);

    project.sheets.push_back(sheet);
    try {
        const Grid grid = options.cell ? Grid{*options.cell, options.margin, options.spacing} : detectGrid(image.exact);
        edit::sliceSheet(project, sheet.id, image.exact, grid);
    } catch (const Error &error) {
        fail(file, qString(error.what()));
    }
    return project.sheets.back();
}

bool wears(const Project &project, NodeId id, PixelPair size)
{
    const Node *node = findById(project.nodes, id);
    const Frame *frame = node ? project.frame(node->rest.frame) : nullptr;
    return frame && frame->fullSize() == size;
}

} // namespace

Project blankProject()
{
    Project project;
    project.stage = {160, 120, {80, 100}, 60, true, {}};
    return project;
}

Imported importArt(Project &project, const QStringList &files, ImageStore &images, const ImportOptions &options,
                   NodeId wearer, AnimationId showIn)
{
    const bool wasEmpty = project.nodes.empty() && project.sheets.empty();
    Imported first;
    for (const QString &file : files) {
        Sheet &sheet = addSheet(project, file, images, options);
        const Frame frame = sheet.frames.front();
        Imported added{sheet.id, edit::addClip(project, sheet.name, edit::frameIds(sheet)), first.node, {}};
        if (!first.sheet && wasEmpty) {
            fitStage(project.stage, frame.fullSize());
            project.stage.pixelArt = looksLikePixelArt(images.get(sheet).exact);
        }
        if (!added.node && wears(project, wearer, frame.fullSize()))
            added.node = wearer;
        // One character has one pivot, or it would shift between its clips.
        if (wears(project, added.node, frame.fullSize())) {
            const auto pivot = project.frame(findById(project.nodes, added.node)->rest.frame)->pivot;
            for (Frame &own : sheet.frames.edit())
                own.pivot = pivot;
        }
        if (!added.node) {
            Node node{project.newId<Node>(), edit::freeNameIn(project.nodes, sheet.name)};
            node.rest.frame = frame.id;
            added.node = project.nodes.emplace_back(std::move(node)).id;
            if (Animation *shown = findById(project.animations, showIn)) {
                shown->tracks.push_back({project.newId<Track>(), added.node, Property::Frame, added.clip});
                added.animation = showIn;
            }
        }
        if (!added.animation)
            added.animation = edit::addClipAnimation(project, added.clip, added.node);
        if (!first.sheet)
            first = added;
    }
    return first;
}

} // namespace fliptween
