#include "runtime/model/validate.h"

#include "runtime/model/limits.h"
#include "runtime/model/names.h"
#include "runtime/model/rule_checker.h"
#include "runtime/model/solving_order.h"
#include "runtime/model/validate_machines.h"
#include "runtime/motion/path_data.h"
#include "runtime/motion/scanner.h"

#include <unordered_map>
#include <unordered_set>
#include <utility>

namespace fliptween {
namespace {

bool climbs(Extrapolation extrapolation)
{
    return extrapolation == Extrapolation::Offset || extrapolation == Extrapolation::Linear;
}

/// What can drive a property of that kind, for messages.
const char *sourcesFor(ValueKind kind)
{
    switch (kind) {
    case ValueKind::Number: return "numbers";
    case ValueKind::Switch: return "true or false, or numbers";
    case ValueKind::Frame: return "a clip, or keys that name frames";
    case ValueKind::Color: return "colours, or numbers with a palette";
    }
    return "";
}

/// Whether all that a track may refer to is still there, and of the same kind.
bool hasSameReferents(const Project &a, const Project &b)
{
    return std::ranges::equal(a.sheets, b.sheets, {}, &Sheet::frames, &Sheet::frames) && a.curves == b.curves
           && std::ranges::equal(a.clips, b.clips, {}, &Clip::id, &Clip::id)
           && std::ranges::equal(a.nodes, b.nodes, {}, &Node::id, &Node::id);
}

std::size_t countOwnKeys(const Animation &animation)
{
    std::size_t count = 0;
    for (const Track &track : animation.tracks) {
        if (const auto *curve = std::get_if<Curve>(&track.source); curve && curve->keyed())
            count += curve->keyed()->keys.size();
    }
    return count;
}

class Validator : RuleChecker {
public:
    explicit Validator(const Project &project) : m_project(project) {}

    void trust(const Project &valid)
    {
        // Not keys that name frames, which may have gone.
        const auto trustKeys = [this](const Curve *curve) {
            if (curve && curve->keyed() && curve->kind() != ValueKind::Frame)
                m_trusted.insert(&curve->keyed()->keys.items());
        };
        for (const SharedCurve &shared : valid.curves)
            trustKeys(&shared.curve);
        const bool keepsReferents = hasSameReferents(valid, m_project);
        for (std::size_t i = 0; i < valid.animations.size(); ++i) {
            const std::vector<Track> &tracks = valid.animations[i].tracks;
            if (keepsReferents && i < m_project.animations.size() && m_project.animations[i].tracks == tracks) {
                m_trustedTracks.insert(&m_project.animations[i]);
                continue;
            }
            for (const Track &track : tracks)
                trustKeys(std::get_if<Curve>(&track.source));
        }
    }

    std::vector<Problem> run()
    {
        const Place top;
        const Place stage(top, "stage");
        inRange({stage, "width"}, m_project.stage.width, 1, limits::pixels);
        inRange({stage, "height"}, m_project.stage.height, 1, limits::pixels);
        inRange({stage, "fps"}, m_project.stage.fps, 1, 1000);
        finite({stage, "origin"}, m_project.stage.origin);
        finite({stage, "ground"}, m_project.ground.value_or(0));
        atLeast({top, "fade"}, m_project.fade, 0);

        for (const Animation &animation : m_project.animations)
            m_known.insert(animation.id.number);
        for (const Node &node : m_project.nodes)
            m_nodes.emplace(node.id.number, &node);
        checkNamed(top, "sheets", m_project.sheets);
        checkNamed(top, "clips", m_project.clips);
        checkNamed(top, "curves", m_project.curves);
        checkNamed(top, "nodes", m_project.nodes);
        checkNamed(top, "animations", m_project.animations);
        checkNamed(top, "skins", m_project.skins);
        checkNamed(top, "sounds", m_project.sounds);
        checkTargets(top);
        validateMachines(m_project, *this);
        return takeProblems();
    }

private:
    using RuleChecker::check;

    template<class Part>
    void refers(const Place &place, Id<Part> id)
    {
        require(m_known.contains(id.number), place, "refers to something that is not in the project");
    }

    template<class List>
    void checkNamed(const Place &parent, std::string_view key, const List &parts, NameSet *wider = nullptr)
    {
        NameSet own;
        for (std::size_t i = 0; i < parts.size(); ++i) {
            const Place place(parent, key, i);
            uniqueName(place, parts[i].name, wider ? *wider : own);
            if constexpr (requires { parts[i].id; }) {
                m_known.insert(parts[i].id.number);
                check(place, parts[i]);
            }
        }
    }

    void check(const Place &place, const Sheet &sheet)
    {
        require(!sheet.image.empty(), {place, "image"}, "must not be empty");
        inRange({place, "colorKeyTolerance"}, sheet.colorKeyTolerance, 0, 254);
        if (sheet.source) {
            const std::vector<std::string> &files = sheet.source->files;
            require(!files.empty() && std::ranges::none_of(files, &std::string::empty),
                    {Place(place, "source"), "files"}, "must name a file");
        }
        for (std::size_t i = 0; i < sheet.slice.size(); ++i)
            check({place, "slice", i}, sheet.slice[i]);
        checkNamed(place, "frames", sheet.frames, &m_frameNames);
    }

    void check(const Place &place, const Cut &cut)
    {
        if (const auto *grid = std::get_if<Grid>(&cut.method)) {
            const Place inner(place, "grid");
            pixels({inner, "cell"}, grid->cell, 1);
            pixels({inner, "margin"}, grid->margin, 0);
            pixels({inner, "spacing"}, grid->spacing, 0);
            if (grid->count)
                pixels({inner, "count"}, *grid->count, 1);
        } else {
            const Place inner(place, "islands");
            inRange({inner, "threshold"}, std::get<Islands>(cut.method).threshold, 0, 254);
            inRange({inner, "join"}, std::get<Islands>(cut.method).join, 0, limits::islandJoin);
        }
        if (cut.region)
            pixels({place, "region"}, *cut.region);
    }

    void check(const Place &place, const Frame &frame)
    {
        pixels({place, "rect"}, frame.rect);
        if (frame.size)
            pixels({place, "size"}, *frame.size, 1);
        pixels({place, "offset"}, frame.offset, -limits::pixels);
        checkNamed(place, "points", frame.points);
        checkNamed(place, "boxes", frame.boxes);
        finite({place, "pivot"}, frame.pivot);
        const Place points(place, "points");
        for (const NamedPoint &point : frame.points) {
            finite({points, point.name}, point.position);
            finite({points, point.name}, point.angle);
        }
        const Place boxes(place, "boxes");
        for (const NamedBox &box : frame.boxes) {
            finite({boxes, box.name}, box.position);
            finite({boxes, box.name}, box.size);
            require(box.size.x >= 0 && box.size.y >= 0, {boxes, box.name}, "its size must not be negative");
        }
    }

    void check(const Place &place, const Clip &clip)
    {
        atLeast({place, "repeat"}, clip.repeat, 0);
        require(!clip.frames.empty(), {place, "frames"}, "a clip needs a frame");
        for (std::size_t i = 0; i < clip.frames.size(); ++i) {
            const Place entry(place, "frames", i);
            refers({entry, "frame"}, clip.frames[i].frame);
            positive({entry, "duration"}, clip.frames[i].duration, limits::shortest);
            for (const std::string &event : clip.frames[i].events)
                require(!event.empty(), {entry, "events"}, "an event needs a name");
        }
    }

    void check(const Place &place, const Skin &skin)
    {
        std::unordered_set<std::uint32_t> replaced;
        for (const auto &[from, to] : skin.frames) {
            refers({place, "frames"}, from);
            refers({place, "frames"}, to);
            require(replaced.insert(from.number).second, {place, "frames"}, "replaces a frame twice");
        }
    }

    void check(const Place &place, const Sound &sound)
    {
        require(!sound.file.empty(), {place, "file"}, "must not be empty");
    }

    void check(const Place &place, const SharedCurve &shared) { check(place, shared.curve); }

    void check(const Place &place, const Curve &curve)
    {
        std::visit([&](const auto &source) { check(place, source); }, curve.source);
    }

    void check(const Place &place, const KeyedCurve &curve)
    {
        require(!curve.keys.empty(), {place, "keys"}, "a curve needs a key");
        const std::size_t keysBefore = std::exchange(m_keys, m_keys + curve.keys.size());
        if (keysBefore <= limits::keys && m_keys > limits::keys)
            require(false, {place, "keys"}, "the project has more than " + std::to_string(limits::keys) + " keys");
        const std::size_t unchecked = m_trusted.contains(&curve.keys.items()) ? 0 : curve.keys.size();
        for (std::size_t i = 0; i < unchecked; ++i) {
            const Place at(place, "keys", i);
            const Key &key = curve.keys[i];
            const bool isNumber = kindOf(key.value) == ValueKind::Number;
            finite({at, "time"}, key.time);
            finite({at, "value"}, key.number());
            finite({at, "in"}, key.in);
            finite({at, "out"}, key.out);
            require(i == 0 || curve.keys[i - 1].time <= key.time, {at, "time"}, "is before the previous key");
            require(kindOf(key.value) == kindOf(curve.keys[0].value), {at, "value"},
                    "is of another kind than the first key's");
            require(isNumber || !(key.in || key.out), at, "only numbers have handles");
            require(!key.in || key.in->x <= 0, {at, "in"}, "must not point forward in time");
            require(!key.out || key.out->x >= 0, {at, "out"}, "must not point back in time");
            if (const auto *frame = std::get_if<FrameId>(&key.value))
                refers({at, "value"}, *frame);
        }
        if (!curve.keys.empty() && kindOf(curve.keys[0].value) != ValueKind::Number) {
            require(!climbs(curve.before), {place, "before"}, "only numbers can climb");
            require(!climbs(curve.after), {place, "after"}, "only numbers can climb");
        }
    }

    const Node *node(NodeId id) const
    {
        const auto found = m_nodes.find(id.number);
        return found == m_nodes.end() ? nullptr : found->second;
    }

    /// Walks up only as far as a node that an earlier walk passed, so all walks together are linear.
    void checkParents(const Place &place, const Node &start)
    {
        require(!start.parent || node(start.parent), place, "refers to something that is not in the project");
        for (const Node *at = &start; at; at = node(at->parent)) {
            const auto [visit, isNew] = m_walkedFrom.emplace(at, &start);
            if (isNew)
                continue;
            m_hasParentCycle = m_hasParentCycle || visit->second == &start;
            if (visit->second == &start)
                require(false, place, "the parents of " + inQuotes(at->name) + " lead back to it");
            return;
        }
    }

    void checkReach(const Place &place, const Node &owner, const Reach &reach)
    {
        require(node(reach.target), {place, "target"}, "refers to something that is not in the project");
        finite({place, "tip"}, reach.tip);
        inRange({place, "bones"}, reach.bones, 1, 2);
        require(reach.bones != 2 || owner.parent, {place, "bones"}, "a chain of two bones needs a parent");
        require(reach.bones != 2 || !owner.copies || owner.copies->count == 1, {place, "bones"},
                "copies would each turn the one parent: give the copies to the parent, or use one bone");
    }

    /// A chain cannot reach for what it moves itself.
    void checkTargets(const Place &top)
    {
        const std::vector<Node> &nodes = m_project.nodes;
        if (m_hasParentCycle || std::ranges::none_of(nodes, [](const Node &any) { return any.reach.has_value(); }))
            return;
        std::unordered_set<const Node *> solvable{nullptr};
        for (const std::size_t index : solvingOrder(nodes))
            solvable.insert(node(nodes[index].id));
        for (std::size_t i = 0; i < nodes.size(); ++i) {
            const Node *target = nodes[i].reach ? node(nodes[i].reach->target) : nullptr;
            if (!solvable.contains(target)) {
                require(false, {Place(Place(top, "nodes", i), "reach"), "target"},
                        inQuotes(target->name)
                            + " lies under the chain that reaches for it, or under chains that "
                              "reach for each other");
            }
        }
    }

    void check(const Place &place, const Node &node)
    {
        if (node.reach)
            checkReach({place, "reach"}, node, *node.reach);
        if (node.swing) {
            const Place swing(place, "swing");
            finite({swing, "tip"}, node.swing->tip);
            check(swing, node.swing->method);
            const auto dynamics = node.swing->method.dynamics();
            require(dynamics && std::holds_alternative<Spring>(*dynamics), swing, "takes a spring");
        }
        checkParents({place, "parent"}, node);
        require(node.ride.empty() || node.parent, {place, "ride"}, "needs a parent");
        for (const Property property : allProperties) {
            if (kindOf(property) == ValueKind::Number)
                finite({place, nameOf(property)}, node.rest[property]);
        }
        if (node.rest.frame)
            refers({place, "frame"}, node.rest.frame);
        require(!(node.shape && node.rest.frame), {place, "shape"}, "a node has a frame or a shape, not both");
        if (node.shape) {
            const Place shape(place, "shape");
            positive({shape, "size"}, node.shape->size.x);
            if (node.shape->size.y != node.shape->size.x)
                positive({shape, "size"}, node.shape->size.y);
            finite({shape, "pivot"}, node.shape->pivot);
        }
        if (!node.path.empty())
            parses({place, "path"}, [&] { return parsePathData(node.path); });
        if (node.copies) {
            const Place copies(place, "copies");
            inRange({copies, "count"}, node.copies->count, 1, limits::instances);
            finite({copies, "step"}, node.copies->step);
            finite({copies, "scatter"}, node.copies->scatter);
            finite({copies, "stagger"}, node.copies->stagger);
            atLeast({copies, "phase"}, node.copies->phase, 0);
        }
        if (node.chase) {
            const Place chase(place, "chase");
            check(chase, node.chase->method);
            if (node.chase->moving)
                refers({chase, "moving"}, node.chase->moving);
            if (node.chase->arrived)
                refers({chase, "arrived"}, node.chase->arrived);
        }
    }

    void check(const Place &place, const Animation &animation)
    {
        atLeast({place, "duration"}, animation.duration.value_or(0), 0);
        atLeast({place, "fade"}, animation.fade.value_or(0), 0);
        if (animation.next)
            refers({place, "next"}, animation.next);
        for (std::size_t i = 0; i < animation.events.size(); ++i) {
            const Place event(place, "events", i);
            atLeast({event, "time"}, animation.events[i].time, 0);
            require(!animation.events[i].name.empty(), {event, "name"}, "must not be empty");
        }
        if (m_trustedTracks.contains(&animation)) {
            // Past the limit, they are checked after all, to name the track that passes it.
            if (const std::size_t keys = m_keys + countOwnKeys(animation); keys <= limits::keys) {
                m_keys = keys;
                return;
            }
        }
        for (std::size_t i = 0; i < animation.tracks.size(); ++i)
            check({place, "tracks", i}, animation.tracks[i]);
    }

    void check(const Place &place, const RecipeTag &tag)
    {
        require(!tag.name.empty(), {place, "name"}, "must not be empty");
        inRange({place, "use"}, tag.use, 0, limits::recipeUses);
        atLeast({place, "part"}, tag.part, 0);
        positive({place, "length"}, tag.length, limits::shortest);
        const Place settings(place, "settings");
        NameSet names;
        for (const RecipeTag::Setting &setting : tag.settings) {
            finite({settings, setting.name}, setting.value);
            require(names.insert(setting.name).second, {settings, setting.name}, "is given twice");
        }
    }

    void check(const Place &place, const Track &track)
    {
        if (track.recipe)
            check({place, "recipe"}, *track.recipe);
        refers({place, "node"}, track.node);
        std::visit(Overloaded{[&](const Curve &curve) { check({place, "curve"}, curve); },
                              [&](CurveId id) { refers({place, "curve"}, id); },
                              [&](ClipId id) { refers({place, "clip"}, id); }},
                   track.source);
        finite({place, "gain"}, track.gain);
        finite({place, "offset"}, track.offset);
        finite({place, "speed"}, track.speed);
        finite({place, "delay"}, track.delay);
        if (track.vary)
            check({place, "vary"}, *track.vary);
        if (track.impacts)
            positive({place, "impacts"}, *track.impacts, limits::shortest);
        if (track.follow) {
            const Place follow(place, "follow");
            check(follow, track.follow->method);
            require(track.follow->method.dynamics().has_value(), follow, "takes a spring or smoothing, not a tween");
            finite({follow, "from"}, track.follow->from.value_or(0));
            finite({follow, "velocity"}, track.follow->velocity.value_or(0));
        }
        if (std::holds_alternative<ClipId>(track.source)) {
            require(track.property == Property::Frame, {place, "clip"}, "a clip can only drive \"frame\"");
            checkOptions(place, track, nullptr);
        } else if (const Curve *curve = m_project.curveOf(track);
                   curve && !(curve->keyed() && curve->keyed()->keys.empty())) {
            checkKind(place, track, curve->kind());
            checkOptions(place, track, curve);
        }
    }

    void checkKind(const Place &place, const Track &track, ValueKind given)
    {
        const ValueKind wanted = kindOf(track.property);
        const bool numbersServe = wanted == ValueKind::Switch || (wanted == ValueKind::Color && !track.palette.empty());
        if (given != wanted && (given != ValueKind::Number || !numbersServe))
            require(false, {place, "curve"}, inQuotes(nameOf(track.property)) + " takes " + sourcesFor(wanted));
    }

    /// An option that would have no effect is a mistake worth hearing about.
    void checkOptions(const Place &place, const Track &track, const Curve *curve)
    {
        const bool givesNumbers = curve && curve->kind() == ValueKind::Number;
        const bool bounces = curve && std::holds_alternative<Bounce>(curve->source);
        require(givesNumbers || (track.gain == 1 && track.offset == 0 && !track.alternate && !track.follow), place,
                "gain, offset, alternate and follow need a curve of numbers");
        require(givesNumbers || !track.vary || (!track.vary->gain && !track.vary->offset), {place, "vary"},
                "gain and offset need a curve of numbers");
        require(!track.add || kindOf(track.property) == ValueKind::Number, {place, "add"},
                "needs a property that is a number");
        require(track.palette.empty() || (givesNumbers && kindOf(track.property) == ValueKind::Color),
                {place, "palette"}, "needs a curve of numbers on a colour, such as \"tint\"");
        require(bounces || (!track.impacts && track.impactEvent.empty()), place, "impacts need a bounce curve");
    }

    const Project &m_project;
    std::unordered_set<std::uint32_t> m_known;
    std::unordered_map<std::uint32_t, const Node *> m_nodes;
    std::unordered_map<const Node *, const Node *> m_walkedFrom;
    std::unordered_set<const std::vector<Key> *> m_trusted;
    std::unordered_set<const Animation *> m_trustedTracks;
    NameSet m_frameNames;
    std::size_t m_keys = 0;
    bool m_hasParentCycle = false;
};

} // namespace

std::vector<Problem> validate(const Project &project)
{
    return Validator(project).run();
}

std::vector<Problem> validate(const Project &project, const Project &valid)
{
    Validator validator(project);
    validator.trust(valid);
    return validator.run();
}

} // namespace fliptween
