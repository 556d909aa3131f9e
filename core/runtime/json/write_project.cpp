#include "runtime/json/machines_json.h"
#include "runtime/json/object_writer.h"
#include "runtime/json/project_json.h"
#include "runtime/model/format_version.h"

#include <unordered_map>

namespace fliptween {
namespace {

void addOrigin(ObjectWriter &out, const std::optional<Origin> &origin)
{
    if (origin)
        out.raw("origin",
                out.inner().add("name", origin->name).addUnless("digest", origin->digest).finish(origin->extras));
}

std::string frameJson(ObjectWriter out, const Frame &frame)
{
    out.add("name", frame.name).add("rect", frame.rect).addUnless("rotated", frame.rotated);
    out.add("size", frame.size).addUnless("offset", frame.offset).add("pivot", frame.pivot);
    ObjectWriter points;
    for (const NamedPoint &point : frame.points) {
        if (point.angle == 0)
            points.add(point.name, point.position);
        else
            points.add(point.name, std::vector{point.position.x, point.position.y, point.angle});
    }
    if (!frame.points.empty())
        out.raw("points", points.finish());
    ObjectWriter boxes;
    for (const NamedBox &box : frame.boxes)
        boxes.add(box.name, std::vector{box.position.x, box.position.y, box.size.x, box.size.y});
    if (!frame.boxes.empty())
        out.raw("boxes", boxes.finish());
    addOrigin(out.addUnless("byHand", frame.byHand), frame.origin);
    return out.finish(frame.extras);
}

std::string cutJson(ObjectWriter out, const Cut &cut)
{
    ObjectWriter inner;
    std::visit(Overloaded{[&](const Grid &grid) {
                              inner.add("cell", grid.cell)
                                  .addUnless("margin", grid.margin)
                                  .addUnless("spacing", grid.spacing)
                                  .add("count", grid.count);
                              out.raw("grid", inner.finish(grid.extras));
                          },
                          [&](const Islands &islands) {
                              inner.addUnless("threshold", islands.threshold)
                                  .addUnless("join", islands.join)
                                  .addUnless("align", islands.align);
                              out.raw("islands", inner.finish(islands.extras));
                          }},
               cut.method);
    return out.add("region", cut.region).addUnless("omit", cut.omit).finish(cut.extras);
}

std::string sheetJson(ObjectWriter out, const Sheet &sheet)
{
    out.add("name", sheet.name).add("image", sheet.image).add("colorKey", sheet.colorKey);
    out.addUnless("colorKeyTolerance", sheet.colorKeyTolerance, 0);
    if (const auto &source = sheet.source)
        out.raw("source", out.inner()
                              .add("kind", source->kind)
                              .add("files", source->files)
                              .addUnless("clips", source->clips)
                              .finish(source->extras));
    out.lines("slice", sheet.slice, cutJson);
    return out.lines("frames", sheet.frames, frameJson).finish(sheet.extras);
}

void addFollowMethod(ObjectWriter &out, const FollowMethod &method)
{
    ObjectWriter inner;
    std::visit(
        Overloaded{[&](const Smoothing &s) { out.add("smooth", s.rate); },
                   [&](const TimedSpring &s) {
                       out.raw("spring",
                               inner.add("duration", s.duration).add("bounce", s.bounce).finish(method.extras));
                   },
                   [&](const Spring &s) {
                       inner.add("stiffness", s.stiffness).add("damping", s.damping).addUnless("mass", s.mass, 1);
                       out.raw("spring", inner.finish(method.extras));
                   },
                   [&](const TweenSettings &s) {
                       inner.add("duration", s.duration).addUnless("ease", s.ease, ease::Linear{});
                       out.raw("tween", inner.finish(method.extras));
                   }},
        method.kind);
}

std::string recipeJson(const RecipeTag &tag)
{
    ObjectWriter settings;
    for (const RecipeTag::Setting &setting : tag.settings)
        settings.add(setting.name, setting.value);
    ObjectWriter out;
    out.add("name", tag.name).addUnless("own", tag.isOwn).addUnless("use", tag.use).addUnless("part", tag.part);
    return out.add("length", tag.length).raw("settings", settings.finish()).finish(tag.extras);
}

std::string varyJson(const Vary &vary)
{
    ObjectWriter out;
    out.add("gain", vary.gain).add("offset", vary.offset).add("speed", vary.speed);
    return out.addUnless("seed", vary.seed).addUnless("even", vary.even).finish(vary.extras);
}

std::string soundJson(ObjectWriter out, const Sound &sound)
{
    return out.add("name", sound.name).add("file", sound.file).finish(sound.extras);
}

/// Writes the parts that refer to others, which a file does by name.
class ProjectWriter {
public:
    explicit ProjectWriter(const Project &project) : m_project(project)
    {
        for (const Sheet &sheet : project.sheets)
            learnNames(sheet.frames);
        learnNames(project.clips);
        learnNames(project.curves);
        learnNames(project.nodes);
        learnNames(project.animations);
    }

    std::string write() const
    {
        const auto part = [this](ObjectWriter out, const auto &item) { return json(std::move(out), item); };
        const StageInfo &stage = m_project.stage;
        ObjectWriter out(2, ",\n  ");
        out.add("format", std::string_view("fliptween")).add("version", neededVersion(m_project).version);
        out.raw("stage", out.inner()
                             .add("width", stage.width)
                             .add("height", stage.height)
                             .add("origin", stage.origin)
                             .add("fps", stage.fps)
                             .add("pixelArt", stage.pixelArt)
                             .add("background", stage.background)
                             .add("ground", m_project.ground)
                             .finish(m_project.stageExtras));
        out.addUnless("fade", m_project.fade).lines("sheets", m_project.sheets, sheetJson);
        out.lines("skins", m_project.skins, part).lines("sounds", m_project.sounds, soundJson);
        out.lines("clips", m_project.clips, part).lines("curves", m_project.curves, part);
        out.lines("nodes", m_project.nodes, part).lines("animations", m_project.animations, part);
        writeMachines(out, m_project);
        return "{\n  " + out.members(m_project.extras) + "\n}\n";
    }

    std::string json(const Chase &chase) const
    {
        ObjectWriter out;
        addFollowMethod(out, chase.method);
        addField(out, "moving", chase.moving);
        addField(out, "arrived", chase.arrived);
        return out.addUnless("faces", chase.faces).finish(chase.extras);
    }

private:
    template<class List>
    void learnNames(const List &parts)
    {
        for (const auto &part : parts)
            m_names.emplace(part.id.number, part.name);
    }

    template<class Part>
    void addField(ObjectWriter &out, std::string_view key, Id<Part> id) const
    {
        if (id)
            out.add(key, m_names.at(id.number));
    }

    void addField(ObjectWriter &out, std::string_view key, const KeyValue &value) const
    {
        std::visit(
            Overloaded{[&](FrameId id) { addField(out, key, id); }, [&](const auto &plain) { out.add(key, plain); }},
            value);
    }

    std::string json(ObjectWriter out, const Clip &clip) const
    {
        out.add("name", clip.name).addUnless("direction", clip.direction).addUnless("repeat", clip.repeat);
        addOrigin(out, clip.origin);
        out.lines("frames", clip.frames, [this](ObjectWriter item, const ClipFrame &entry) {
            addField(item, "frame", entry.frame);
            return item.add("duration", entry.duration).addUnless("events", entry.events).finish(entry.extras);
        });
        return out.finish(clip.extras);
    }

    std::string json(ObjectWriter out, const Skin &skin) const
    {
        ObjectWriter frames;
        for (const auto &[from, to] : skin.frames)
            addField(frames, m_names.at(from.number), to);
        return out.add("name", skin.name).raw("frames", frames.finish()).finish(skin.extras);
    }

    std::string json(ObjectWriter out, const SharedCurve &shared) const
    {
        return json(out.add("name", shared.name), shared.curve);
    }

    void addKeys(ObjectWriter &out, const KeyedCurve &curve) const
    {
        out.addUnless("before", curve.before).addUnless("after", curve.after);
        out.lines(nameOf(CurveKind::Keys), curve.keys, [this](ObjectWriter item, const Key &key) {
            addField(item.add("time", key.time), "value", key.value);
            item.addUnless("ease", key.ease).add("in", key.in).add("out", key.out);
            return item.addUnless("freeHandles", key.hasFreeHandles).finish(key.extras);
        });
    }

    std::string json(ObjectWriter out, const Curve &curve) const
    {
        const std::string_view name = nameOf(curveKindOf(curve));
        ObjectWriter inner;
        std::visit(
            Overloaded{
                [&](const KeyedCurve &keyed) { addKeys(out, keyed); },
                [&](const Wave &w) {
                    inner.add("shape", w.shape).add("period", w.period).addUnless("ease", w.ease, ease::Linear{});
                    out.raw(name, inner.finish(curve.sourceExtras));
                },
                [&](const Bounce &b) {
                    inner.add("height", b.height).add("gravity", b.gravity).add("restitution", b.restitution);
                    out.raw(name, inner.addUnless("restSpeed", b.restSpeed).finish(curve.sourceExtras));
                },
                [&](const Noise &n) {
                    out.raw(name, inner.add("seed", n.seed).add("frequency", n.frequency).finish(curve.sourceExtras));
                },
                [&](const Formula &f) { out.add(name, f.text); }},
            curve.source);
        return out.finish(curve.extras);
    }

    std::string json(ObjectWriter out, const Node &node) const
    {
        addField(out.add("name", node.name), "parent", node.parent);
        out.addUnless("ride", node.ride).addUnless("needsPoint", node.needsPoint);
        if (const auto &shape = node.shape) {
            out.raw("shape", out.inner()
                                 .add("kind", shape->kind)
                                 .add("size", shape->size)
                                 .addUnless("color", shape->color)
                                 .add("pivot", shape->pivot)
                                 .finish(shape->extras));
        }
        for (const Property property : allProperties) {
            if (node.rest.get(property) != infoOf(property).rest)
                addField(out, nameOf(property), node.rest.get(property));
        }
        out.addUnless("tintChildren", node.tintChildren).addUnless("blend", node.blend);
        out.addUnless("stretchRule", node.stretchRule).addUnless("path", node.path).addUnless("orient", node.orient);
        if (const auto &copies = node.copies) {
            out.raw("copies", out.inner()
                                  .add("count", copies->count)
                                  .addUnless("step", copies->step)
                                  .addUnless("scatter", copies->scatter)
                                  .addUnless("stagger", copies->stagger)
                                  .addUnless("phase", copies->phase)
                                  .addUnless("seed", copies->seed)
                                  .finish(copies->extras));
        }
        if (node.chase)
            out.raw("chase", json(*node.chase));
        if (const auto &reach = node.reach) {
            ObjectWriter inner;
            addField(inner, "target", reach->target);
            inner.add("tip", reach->tip).addUnless("bones", reach->bones, 2).addUnless("bend", reach->bend);
            out.raw("reach", inner.finish(reach->extras));
        }
        if (const auto &swing = node.swing) {
            ObjectWriter inner;
            addFollowMethod(inner.add("tip", swing->tip), swing->method);
            out.raw("swing", inner.finish(swing->extras));
        }
        return out.addUnless("locked", node.isLocked).finish(node.extras);
    }

    std::string json(ObjectWriter out, const Track &track) const
    {
        addField(out, "node", track.node);
        out.add("property", track.property);
        if (const auto *clip = std::get_if<ClipId>(&track.source))
            addField(out, "clip", *clip);
        if (const auto *shared = std::get_if<CurveId>(&track.source))
            addField(out, "curve", *shared);
        out.addUnless("gain", track.gain, 1).addUnless("offset", track.offset).addUnless("speed", track.speed, 1);
        out.addUnless("delay", track.delay).addUnless("alternate", track.alternate).addUnless("add", track.add);
        out.add("impacts", track.impacts)
            .addUnless("impactEvent", track.impactEvent)
            .addUnless("palette", track.palette);
        if (const auto &follow = track.follow) {
            ObjectWriter inner;
            addFollowMethod(inner, follow->method);
            out.raw("follow", inner.add("from", follow->from).add("velocity", follow->velocity).finish(follow->extras));
        }
        if (track.vary)
            out.raw("vary", varyJson(*track.vary));
        if (track.recipe)
            out.raw("recipe", recipeJson(*track.recipe));
        // Last, so that the options stay on the track's first line.
        if (const auto *curve = std::get_if<Curve>(&track.source))
            out.raw("curve", json(out.inner(), *curve));
        return out.finish(track.extras);
    }

    std::string json(ObjectWriter out, const Animation &animation) const
    {
        out.add("name", animation.name).add("duration", animation.duration).addUnless("loop", animation.loop);
        addField(out.add("fade", animation.fade), "next", animation.next);
        out.lines("tracks", animation.tracks,
                  [this](ObjectWriter item, const Track &track) { return json(std::move(item), track); });
        out.lines("events", animation.events, [](ObjectWriter item, const Marker &marker) {
            return item.add("time", marker.time).add("name", marker.name).finish(marker.extras);
        });
        return out.finish(animation.extras);
    }

    const Project &m_project;
    std::unordered_map<std::uint32_t, std::string_view> m_names;
};

} // namespace

std::string writeProject(const Project &project)
{
    return ProjectWriter(project).write();
}

std::string writeChase(const Chase &chase, const Project &project)
{
    return ProjectWriter(project).json(chase);
}

} // namespace fliptween
