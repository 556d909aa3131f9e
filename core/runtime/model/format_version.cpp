#include "runtime/model/format_version.h"

#include "runtime/model/curve_kind.h"

namespace fliptween {
namespace {

static_assert(std::ranges::all_of(allProperties, [](Property p) { return infoOf(p).since <= newestFormatVersion; }));
static_assert(std::ranges::all_of(allCurveKinds, [](CurveKind k) { return infoOf(k).since <= newestFormatVersion; }));

int versionOf(SourceKind kind)
{
    switch (kind) {
    case SourceKind::Atlas:
    case SourceKind::Aseprite:
    case SourceKind::Gif:
    case SourceKind::Images: return 1;
    case SourceKind::Apng:
    case SourceKind::WebP:
    case SourceKind::Picture:
    case SourceKind::Layers:
    case SourceKind::Photoshop:
    case SourceKind::Parts: return 2;
    }
    return newestFormatVersion;
}

class VersionFinder {
public:
    const NeededVersion &result() const { return m_needed; }

    void visit(const Place &place, const Sheet &sheet)
    {
        if (sheet.source)
            need(versionOf(sheet.source->kind), {Place(place, "source"), "kind"});
        for (std::size_t i = 0; i < sheet.frames.size(); ++i) {
            if (sheet.frames[i].hasAngledPoint())
                need(2, {Place(place, "frames", i), "points"});
        }
        for (std::size_t i = 0; i < sheet.slice.size(); ++i) {
            if (const auto *grid = std::get_if<Grid>(&sheet.slice[i].method); grid && grid->count)
                need(2, {Place(Place(place, "slice", i), "grid"), "count"});
        }
    }

    void visit(const Place &place, const Curve &curve)
    {
        const CurveKindInfo info = infoOf(curveKindOf(curve));
        need(info.since, {place, info.name});
        for (std::size_t i = 0; curve.keyed() && i < curve.keyed()->keys.size(); ++i) {
            if (curve.keyed()->keys[i].hasFreeHandles)
                need(2, {Place(place, info.name, i), "freeHandles"});
        }
    }

    void visit(const Place &place, const Node &node)
    {
        if (node.isLocked)
            need(2, {place, "locked"});
        if (node.reach)
            need(2, {place, "reach"});
        if (node.swing)
            need(2, {place, "swing"});
        if (node.needsPoint)
            need(2, {place, "needsPoint"});
        if (node.tintChildren)
            need(2, {place, "tintChildren"});
        if (node.blend != Blending::Normal)
            need(2, {place, "blend"});
        for (const Property property : allProperties) {
            const PropertyInfo info = infoOf(property);
            if (info.since > m_needed.version && node.rest.get(property) != info.rest)
                need(info.since, {place, info.name});
        }
    }

    void visit(const Place &place, const Animation &animation)
    {
        for (std::size_t i = 0; i < animation.tracks.size(); ++i) {
            const Place track(place, "tracks", i);
            need(infoOf(animation.tracks[i].property).since, {track, "property"});
            if (animation.tracks[i].recipe)
                need(2, {track, "recipe"});
            if (animation.tracks[i].vary)
                need(2, {track, "vary"});
            if (const auto *curve = std::get_if<Curve>(&animation.tracks[i].source))
                visit({track, "curve"}, *curve);
        }
    }

    void need(int version, const Place &place)
    {
        if (version > m_needed.version)
            m_needed = {version, place.text()};
    }

private:
    NeededVersion m_needed;
};

} // namespace

NeededVersion neededVersion(const Project &project)
{
    const Place top;
    VersionFinder finder;
    for (std::size_t i = 0; i < project.sheets.size(); ++i)
        finder.visit({top, "sheets", i}, project.sheets[i]);
    for (std::size_t i = 0; i < project.curves.size(); ++i)
        finder.visit({top, "curves", i}, project.curves[i].curve);
    for (std::size_t i = 0; i < project.nodes.size(); ++i)
        finder.visit({top, "nodes", i}, project.nodes[i]);
    for (std::size_t i = 0; i < project.animations.size(); ++i)
        finder.visit({top, "animations", i}, project.animations[i]);
    if (!project.skins.empty())
        finder.need(2, {top, "skins"});
    if (!project.sounds.empty())
        finder.need(2, {top, "sounds"});
    if (!project.inputs.empty())
        finder.need(2, {top, "inputs"});
    if (!project.machines.empty())
        finder.need(2, {top, "machines"});
    if (project.playground)
        finder.need(2, {top, "playground"});
    if (project.ground)
        finder.need(2, {Place(top, "stage"), "ground"});
    return finder.result();
}

} // namespace fliptween
