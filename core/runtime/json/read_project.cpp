#include "runtime/json/machines_json.h"
#include "runtime/json/project_json.h"
#include "runtime/json/read_motion.h"
#include "runtime/model/format_version.h"
#include "runtime/model/limits.h"
#include "runtime/model/validate.h"
#include "runtime/motion/scanner.h"

#include <fstream>
#include <unordered_set>

namespace fliptween {
namespace {

void useForwardSlashes(std::string &path)
{
    std::ranges::replace(path, '\\', '/');
}

/// An object whose keys are the user's names.
template<class Item, class Read>
std::vector<Item> readNamedValues(ObjectReader &in, std::string_view key, Read read)
{
    std::vector<Item> items;
    if (const auto field = in.take(key); field && field->expect(JsonValue::Type::Object)) {
        for (const JsonValue &member : field->json.items) {
            items.emplace_back().name = member.key;
            read(Field{member, {field->place, member.key}, field->context}, items.back());
        }
    }
    return items;
}

void readOrigin(ObjectReader &in, Origin &origin)
{
    in.required("name", origin.name);
    in.optional("digest", origin.digest);
}

Frame readFrame(ObjectReader &in)
{
    auto frame = readNamed<Frame>(in, in.context().frames);
    in.required("rect", frame.rect);
    in.optional("rotated", frame.rotated);
    in.optional("size", frame.size);
    in.optional("offset", frame.offset);
    in.optional("pivot", frame.pivot);
    frame.points = readNamedValues<NamedPoint>(in, "points", [](const Field &f, NamedPoint &point) {
        if (f.json.items.size() > 2)
            f.readTuple(point.position.x, point.position.y, point.angle);
        else
            f.read(point.position);
    });
    frame.boxes = readNamedValues<NamedBox>(in, "boxes", [](const Field &f, NamedBox &box) {
        f.readTuple(box.position.x, box.position.y, box.size.x, box.size.y);
    });
    in.optional("byHand", frame.byHand);
    readObject(in, "origin", frame.origin, readOrigin);
    frame.extras = in.finish();
    return frame;
}

Cut readCut(ObjectReader &in)
{
    in.requireOneOf({"grid", "islands"});
    std::optional<Grid> grid;
    readObject(in, "grid", grid, [](ObjectReader &object, Grid &out) {
        object.required("cell", out.cell);
        object.optional("margin", out.margin);
        object.optional("spacing", out.spacing);
        object.optional("count", out.count);
    });
    std::optional<Islands> islands;
    readObject(in, "islands", islands, [](ObjectReader &object, Islands &out) {
        object.optional("threshold", out.threshold);
        object.optional("join", out.join);
        object.optional("align", out.align);
    });
    Cut cut{grid ? CutMethod(*grid) : islands.value_or(Islands{})};
    in.optional("region", cut.region);
    in.optional("omit", cut.omit);
    cut.extras = in.finish();
    return cut;
}

Sheet readSheet(ObjectReader &in)
{
    auto sheet = readNamed<Sheet>(in, {});
    in.required("image", sheet.image);
    useForwardSlashes(sheet.image);
    in.optional("colorKey", sheet.colorKey);
    in.optional("colorKeyTolerance", sheet.colorKeyTolerance);
    readObject(in, "source", sheet.source, [](ObjectReader &object, Source &source) {
        object.required("kind", source.kind);
        object.required("files", source.files);
        object.optional("clips", source.clips);
        std::ranges::for_each(source.files, useForwardSlashes);
    });
    sheet.slice = in.list("slice", readCut);
    sheet.frames = in.list("frames", readFrame);
    sheet.extras = in.finish();
    return sheet;
}

Clip readClip(ObjectReader &in)
{
    auto clip = readNamed<Clip>(in, in.context().clips);
    in.optional("direction", clip.direction);
    in.optional("repeat", clip.repeat);
    clip.frames = in.list("frames", [](ObjectReader &item) {
        ClipFrame entry;
        item.required("frame", entry.frame);
        item.required("duration", entry.duration);
        item.optional("events", entry.events);
        entry.extras = item.finish();
        return entry;
    });
    readObject(in, "origin", clip.origin, readOrigin);
    clip.extras = in.finish();
    return clip;
}

SharedCurve readSharedCurve(ObjectReader &in)
{
    auto shared = readNamed<SharedCurve>(in, in.context().curves);
    shared.curve = readCurve(in);
    return shared;
}

Node readNode(ObjectReader &in)
{
    auto node = readNamed<Node>(in, in.context().nodes);
    in.optional("parent", node.parent);
    in.optional("ride", node.ride);
    for (const Property property : allProperties) {
        if (const auto field = in.take(nameOf(property))) {
            KeyValue value = node.rest.get(property);
            std::visit([&](auto &held) { field->read(held); }, value);
            node.rest.set(property, value);
        }
    }
    in.optional("stretchRule", node.stretchRule);
    in.optional("path", node.path);
    in.optional("orient", node.orient);
    in.optional("locked", node.isLocked);
    in.optional("needsPoint", node.needsPoint);
    in.optional("tintChildren", node.tintChildren);
    in.optional("blend", node.blend);
    readObject(in, "reach", node.reach, [](ObjectReader &object, Reach &reach) {
        object.required("target", reach.target);
        object.required("tip", reach.tip);
        object.optional("bones", reach.bones);
        object.optional("bend", reach.bend);
    });
    readObject(in, "swing", node.swing, [](ObjectReader &object, Swing &swing) {
        object.required("tip", swing.tip);
        swing.method = readFollowMethod(object);
    });
    readObject(in, "shape", node.shape, [](ObjectReader &object, Shape &shape) {
        object.required("kind", shape.kind);
        object.required("size", shape.size);
        object.optional("color", shape.color);
        object.optional("pivot", shape.pivot);
    });
    readObject(in, "copies", node.copies, [](ObjectReader &object, Copies &copies) {
        object.required("count", copies.count);
        object.optional("step", copies.step);
        object.optional("scatter", copies.scatter);
        object.optional("stagger", copies.stagger);
        object.optional("phase", copies.phase);
        object.optional("seed", copies.seed);
    });
    readObject(in, "chase", node.chase, [](ObjectReader &object, Chase &chase) {
        chase.method = readFollowMethod(object);
        object.optional("moving", chase.moving);
        object.optional("arrived", chase.arrived);
        object.optional("faces", chase.faces);
    });
    node.extras = in.finish();
    return node;
}

Animation readAnimation(ObjectReader &in)
{
    auto animation = readNamed<Animation>(in, in.context().animations);
    in.optional("duration", animation.duration);
    in.optional("loop", animation.loop);
    in.optional("fade", animation.fade);
    in.optional("next", animation.next);
    animation.tracks = in.list("tracks", readTrack);
    animation.events = in.list("events", [](ObjectReader &item) {
        Marker marker{item.newId<Marker>()};
        item.required("time", marker.time);
        item.required("name", marker.name);
        marker.extras = item.finish();
        return marker;
    });
    animation.extras = in.finish();
    return animation;
}

Skin readSkin(ObjectReader &in)
{
    auto skin = readNamed<Skin>(in, {});
    if (const auto field = in.takeRequired("frames"); field && field->expect(JsonValue::Type::Object)) {
        for (const JsonValue &member : field->json.items) {
            const Field to{member, {field->place, member.key}, field->context};
            const auto from = field->context.frames.find(member.key);
            if (from == field->context.frames.end()) {
                to.fail("there is no frame named " + inQuotes(member.key));
                continue;
            }
            Skin::Swap swap{{from->second}};
            to.read(swap.to);
            if (swap.to)
                skin.frames.edit().push_back(swap);
        }
    }
    skin.extras = in.finish();
    return skin;
}

Sound readSound(ObjectReader &in)
{
    auto sound = readNamed<Sound>(in, {});
    in.required("file", sound.file);
    useForwardSlashes(sound.file);
    sound.extras = in.finish();
    return sound;
}

void readStage(const Field &field, Project &project)
{
    ObjectReader in(field);
    in.optional("width", project.stage.width);
    in.optional("height", project.stage.height);
    in.optional("origin", project.stage.origin);
    in.optional("fps", project.stage.fps);
    in.optional("pixelArt", project.stage.pixelArt);
    in.optional("background", project.stage.background);
    in.optional("ground", project.ground);
    project.stageExtras = in.finish();
}

/// Returns the file's format version. Stops here if the file is not ours or is too new: its other
/// keys would only give noise.
int readHeader(ObjectReader &in)
{
    const auto format = in.take("format");
    if (!format || format->json.text != "fliptween")
        throw ProjectError({Problem{"format", R"(not a Fliptween project: it lacks "format": "fliptween")"}});
    int version = newestFormatVersion;
    in.required("version", version);
    if (version < 1 || version > newestFormatVersion) {
        failAt({Place(), "version"}, "the file has format version " + std::to_string(version)
                                         + ", and this Fliptween reads versions 1 to "
                                         + std::to_string(newestFormatVersion));
    }
    return version;
}

/// Adds the model's problems, except at and inside places that could not be read.
void addModelProblems(const Project &project, std::vector<Problem> &problems)
{
    std::unordered_set<std::string> unread;
    std::unordered_set<std::string> unknowable;
    for (const Problem &problem : problems) {
        unread.insert(problem.place);
        // Whether these suit a track cannot be told without its property.
        if (problem.place.ends_with(".property")) {
            for (const char *key : {"curve", "clip", "add", "palette"})
                unknowable.insert(problem.place.substr(0, problem.place.rfind('.') + 1) + key);
        }
    }
    for (Problem &problem : validate(project)) {
        bool isEcho = unread.contains(problem.place) || unknowable.contains(problem.place);
        for (auto end = problem.place.find('.'); end != std::string::npos; end = problem.place.find('.', end + 1))
            isEcho = isEcho || unread.contains(problem.place.substr(0, end));
        if (!isEcho)
            problems.push_back(std::move(problem));
    }
}

std::string contentOf(const std::filesystem::path &file)
{
    const auto refuse = [](const std::string &cause) { throw ProjectError({Problem{{}, cause}}); };
    std::error_code error;
    const std::uintmax_t size = std::filesystem::file_size(file, error);
    if (error)
        refuse("cannot be read: " + error.message());
    if (size > limits::fileBytes)
        refuse("it is larger than the limit of " + std::to_string(limits::fileMegabytes) + " MB");
    std::string content(static_cast<std::size_t>(size), '\0');
    if (!std::ifstream(file, std::ios::binary).read(content.data(), std::ssize(content)))
        refuse("cannot be read: " + std::generic_category().message(errno));
    return content;
}

} // namespace

Project readProject(std::string_view json)
{
    const JsonValue root = JsonValue::parse(json);
    ReadContext context;
    ObjectReader in({root, {}, context});
    const int version = readHeader(in);

    if (const JsonValue *sheets = root.find("sheets")) {
        for (const JsonValue &sheet : sheets->items)
            declare(sheet, "frames", context.frames, context);
    }
    declare(root, "clips", context.clips, context);
    declare(root, "curves", context.curves, context);
    declare(root, "nodes", context.nodes, context);
    declare(root, "animations", context.animations, context);

    Project project;
    if (const auto stage = in.take("stage"))
        readStage(*stage, project);
    in.optional("fade", project.fade);
    project.sheets = in.list("sheets", readSheet);
    project.clips = in.list("clips", readClip);
    project.curves = in.list("curves", readSharedCurve);
    project.nodes = in.list("nodes", readNode);
    project.animations = in.list("animations", readAnimation);
    project.skins = in.list("skins", readSkin);
    project.sounds = in.list("sounds", readSound);
    readMachines(in, project);
    project.extras = in.finish();
    project.lastId = context.lastId;

    addModelProblems(project, context.problems);
    if (const NeededVersion needed = neededVersion(project); needed.version > version) {
        context.problems.push_back({needed.place, "needs format version " + std::to_string(needed.version)
                                                      + ", and the file says it is version "
                                                      + std::to_string(version)});
    }
    if (!context.problems.empty())
        throw ProjectError(std::move(context.problems));
    return project;
}

Project readProjectFile(const std::filesystem::path &file)
{
    try {
        return readProject(contentOf(file));
    } catch (const ProjectError &problems) {
        throw ProjectError(problems.problems(), pathText(file));
    }
}

std::string pathText(const std::filesystem::path &file)
{
    const std::u8string text = file.u8string();
    return {text.begin(), text.end()};
}

} // namespace fliptween
