#include "tests/widgets/random_edits/moves.h"

#include "authoring/actions/excerpt_data.h"
#include "authoring/edit/clipboard/paste.h"
#include "authoring/edit/curves/handles.h"
#include "authoring/edit/recipes/recipe_use.h"
#include "authoring/edit/scene/arrange.h"
#include "authoring/edit/scene/nodes.h"
#include "authoring/edit/scene/path_points.h"
#include "authoring/edit/sprites/clips.h"
#include "authoring/edit/sprites/frames.h"
#include "authoring/edit/sprites/marks.h"
#include "authoring/edit/sprites/sheets.h"
#include "authoring/edit/tracks/animations.h"
#include "authoring/edit/tracks/convert.h"
#include "authoring/edit/tracks/grips.h"
#include "authoring/edit/tracks/key_tools.h"
#include "authoring/edit/tracks/key_transform.h"
#include "authoring/edit/tracks/posing.h"
#include "authoring/edit/tracks/shift_loop.h"
#include "authoring/edit/tracks/take.h"
#include "authoring/edit/tracks/track_shape.h"
#include "authoring/edit/tracks/tracks.h"
#include "authoring/slice/cut.h"
#include "runtime/editing/compiled_project.h"
#include "tests/authoring/pictures.h"

#include <functional>
#include <set>

namespace fliptween::test::random_edits {

using namespace edit;

/// The arguments of one edit, drawn in a fixed order.
struct Turn {
    Project &project;
    Picker &dice;
    double time = dice.between(0, 1);
    double amount = dice.between(-2, 2);
    Ease ease = dice.from(namedEases());
    Property property = dice.from(allProperties);

    NodeId node() const { return dice.from(project.nodes).id; }
    AnimationId animation() const { return dice.from(project.animations).id; }
    FrameId frame() const { return std::get<FrameId>(dice.value(project, ValueKind::Frame)); }
    TrackId track() const { return dice.track(project); }
    KeySet keys() const { return dice.keys(project); }
    KeyedCurve &curve() const { return keysOf(project, track()); }
    Clip &clip() const { return partOf(project.clips, dice.from(project.clips).id); }
    Moment moment() const { return {animation(), node(), time}; }
    Sheet &sheet() const { return partOf(project.sheets, dice.from(project.sheets).id); }
    QRect rect() const { return {static_cast<int>(time * 24), 0, 8, 8}; }
    static QImage image() { return stripImage(2).scaled(32, 8); }
};

void Move::run(Project &project, Picker &dice) const
{
    apply({project, dice});
}

std::vector<Move> keyMoves()
{
    return {
        {"insert key", [](const Turn &t) { insertKey(t.project, t.curve(), t.time, t.ease); }},
        {"set key",
         [](const Turn &t) {
             KeyedCurve &curve = t.curve();
             setKey(t.project, curve, t.time, t.dice.value(t.project, kindOf(curve.keys.front().value)), t.ease);
         }},
        {"remove keys", [](const Turn &t) { removeKeys(t.project, t.keys()); }},
        {"ease", [](const Turn &t) { setEase(t.project, t.keys(), t.ease); }},
        {"handle",
         [](const Turn &t) {
             KeyedCurve &curve = t.curve();
             const std::size_t key = t.dice.below(curve.keys.size());
             const Side side = t.dice.upTo(Side::Out);
             moveHandle(curve, key, side, {t.time - 0.5, t.amount}, t.dice.upTo(HandleMode::Free));
         }},
        {"handle mode",
         [](const Turn &t) {
             KeyedCurve &curve = t.curve();
             const HandleMode mode = t.dice.upTo(HandleMode::Free);
             setHandleMode(curve, t.dice.below(curve.keys.size()), mode);
         }},
        {"move keys",
         [](const Turn &t) {
             transformKeys(t.project, t.keys(), [&](const Track &) { return KeyChange{{t.time - 0.5}, {t.amount}}; });
         }},
        {"scale keys",
         [](const Turn &t) {
             const AxisChange change{0, t.amount, t.time};
             transformKeys(t.project, t.keys(), [&](const Track &) { return KeyChange{change, change}; });
         }},
        {"reverse", [](const Turn &t) { reverseKeys(t.project, t.keys()); }},
        {"flip", [](const Turn &t) { flipKeys(t.project, t.keys()); }},
        {"duplicate keys", [](const Turn &t) { duplicateKeys(t.project, t.keys(), t.time); }},
        {"paste",
         [](const Turn &t) {
             const std::array<std::function<Excerpt()>, 4> copies{
                 [&] { return copyKeys(t.project, t.keys()); },
                 [&] {
                     const TrackId track = t.track();
                     return copyTrack(t.project, animationOf(t.project, track).id, track);
                 },
                 [&] { return copyNodes(t.project, t.animation(), {t.node()}); },
                 [&] { return copyAnimation(t.project, t.animation()); }};
             const Excerpt excerpt = excerptIn(*excerptData(t.dice.from(copies)()));
             paste(t.project, excerpt,
                   {t.animation(), {t.node()}, t.track(), t.time, t.dice.upTo(PasteMode::OppositeLimb)});
         }},
        {"pose",
         [](const Turn &t) {
             const Moment moment = t.moment();
             const KeyValue to = t.dice.value(t.project, kindOf(t.property));
             const KeyValue from = valuesAt(CompiledProject(t.project), moment).get(t.property);
             setShownValue(t.project, moment, t.property, from, to, t.dice.upTo(Keying::Auto), t.ease);
         }},
        {"toggle key",
         [](const Turn &t) {
             const Moment moment = t.moment();
             toggleKey(t.project, moment, t.property, t.dice.value(t.project, kindOf(t.property)), t.ease);
         }},
        {"convert",
         [](const Turn &t) {
             const TrackId track = t.track();
             convertToKeys(t.project, track, usualTolerance(t.project, track));
         }},
        {"close seam", [](const Turn &t) { closeSeam(t.project, t.track()); }},
    };
}

std::vector<Move> trackMoves()
{
    return {
        {"add track",
         [](const Turn &t) {
             const Moment m = t.moment();
             addTrack(t.project, m.animation, m.node, t.property);
         }},
        {"duplicate track", [](const Turn &t) { duplicateTrack(t.project, t.track()); }},
        {"remove track", [](const Turn &t) { removeTrack(t.project, t.track()); }},
        {"kind",
         [](const Turn &t) {
             const TrackId id = t.track();
             setCurveKind(t.project, id, t.dice.upTo(CurveKind::Formula));
         }},
        {"use curve",
         [](const Turn &t) {
             const TrackId id = t.track();
             setSource(t.project, id, t.dice.from(t.project.curves).id);
         }},
        {"use clip",
         [](const Turn &t) {
             const TrackId id = t.track();
             setSource(t.project, id, t.clip().id);
         }},
        {"share", [](const Turn &t) { shareCurve(t.project, t.track()); }},
        {"make unique", [](const Turn &t) { makeCurveUnique(t.project, t.track()); }},
        {"remove curve", [](const Turn &t) { removeSharedCurve(t.project, t.dice.from(t.project.curves).id); }},
        {"timing",
         [](const Turn &t) {
             Track &track = trackOf(t.project, t.track());
             track.speed = t.amount;
             track.delay = t.time;
         }},
        {"grip",
         [](const Turn &t) {
             const CompiledProject scene(t.project);
             const auto shape = TrackShape::of(scene, t.track());
             if (const std::vector<Grip> grips = shape ? gripsOf(*shape) : std::vector<Grip>(); !grips.empty())
                 moveGrip(t.project, shape->track().id, t.dice.from(grips), t.amount);
         }},
        {"draw",
         [](const Turn &t) {
             const Moment moment = t.moment();
             const std::vector<Vec2> points{{t.time, 0}, {t.time + 0.1, t.amount}, {t.time + 0.3, 1}};
             writeTake(t.project, {moment.animation, {{moment.node, Property::Y, {}, points, 0.1}}});
         }},
        {"in-between", [](const Turn &t) { setInBetween(t.project, t.keys(), t.amount); }},
        {"smooth", [](const Turn &t) { smoothKeys(t.project, t.keys(), t.dice.between(0, 1)); }},
        {"shift loop", [](const Turn &t) { shiftLoop(t.project, {t.track()}, t.amount); }},
        {"exaggerate or stagger",
         [](const Turn &t) {
             const AnimationId animation = t.animation();
             std::vector<TrackId> tracks;
             std::ranges::transform(partOf(t.project.animations, animation).tracks, std::back_inserter(tracks),
                                    &Track::id);
             (t.dice.below(2) == 0 ? exaggerate : stagger)(t.project, wholeTracks(t.project, animation, tracks),
                                                           t.amount);
         }},
        {"group", [](const Turn &t) { groupNodes(t.project, {t.node(), t.node()}); }},
        {"recipe",
         [](const Turn &t) {
             const Moment moment = t.moment();
             const Recipe recipe = t.dice.from(recipes());
             std::vector<double> values;
             for (const RecipeSlider &slider : recipe.sliders(recipeSubject(t.project, moment.node, 1)))
                 values.push_back(t.dice.between(slider.least, slider.most));
             addRecipe(t.project, recipe, moment.animation, moment.node, values);
         }},
    };
}

std::vector<Move> partMoves()
{
    return {
        {"add node", [](const Turn &t) { addNode(t.project, "node", t.node()); }},
        {"add shape", [](const Turn &t) { addShape(t.project, t.dice.upTo(ShapeKind::Rectangle)); }},
        {"duplicate node", [](const Turn &t) { duplicateNode(t.project, t.node()); }},
        {"remove node", [](const Turn &t) { removeNode(t.project, t.node()); }},
        {"reparent",
         [](const Turn &t) {
             const NodeId id = t.node();
             reparentNode(t.project, id, t.amount < 0 ? NodeId{} : t.node());
         }},
        {"reorder",
         [](const Turn &t) {
             const NodeId id = t.node();
             reorderNode(t.project, id, t.node());
         }},
        {"path",
         [](const Turn &t) {
             const Moment moment = t.moment();
             addPath(t.project, moment.node, moment.animation);
             std::string &path = partOf(t.project.nodes, moment.node).path;
             const PathOutline outline = parsePathData(path);
             path = movePathPoint(outline, t.dice.from(pathPoints(outline)), {t.amount, t.time});
         }},
        {"add animation", [](const Turn &t) { addAnimation(t.project, "idle"); }},
        {"duplicate animation", [](const Turn &t) { duplicateAnimation(t.project, t.animation()); }},
        {"remove animation", [](const Turn &t) { removeAnimation(t.project, t.animation()); }},
        {"retime", [](const Turn &t) { retimeAnimation(t.project, t.animation(), 0.5 + t.time); }},
        {"event", [](const Turn &t) { addMarker(t.project, t.animation(), t.amount, "step"); }},
        {"add clip",
         [](const Turn &t) {
             const ClipId clip = addClip(t.project, "run", frameIds(t.dice.from(t.project.sheets)));
             addClipAnimation(t.project, clip, t.node());
         }},
        {"rename clip", [](const Turn &t) { renameClip(t.project, t.clip().id, freeNameIn(t.project.clips, "idle")); }},
        {"clip length", [](const Turn &t) { setClipDuration(t.clip(), 0.1 + t.time); }},
        {"clip rate", [](const Turn &t) { setClipRate(t.clip(), 12 + t.amount); }},
        {"remove clip", [](const Turn &t) { removeClip(t.project, t.clip().id); }},
        {"remove sheet",
         [](const Turn &t) {
             if (t.time > 0.8)
                 removeSheet(t.project, t.dice.from(t.project.sheets).id);
         }},
    };
}

std::vector<Move> sliceMoves()
{
    return {
        {"slice",
         [](const Turn &t) {
             cutSheet(t.project, t.sheet().id, Turn::image(), {{Grid{{4 + static_cast<int>(t.time * 28), 8}}}});
         }},
        {"add region",
         [](const Turn &t) {
             Sheet sheet = t.sheet();
             sheet.slice.push_back({Islands{}, toPixelRect(t.rect())});
             cutSheet(t.project, sheet.id, Turn::image(), sheet.slice);
         }},
        {"draw frame", [](const Turn &t) { drawFrame(t.project, t.sheet().id, Turn::image(), t.rect()); }},
        {"change frame",
         [](const Turn &t) {
             Sheet &sheet = t.sheet();
             const Frame frame = t.dice.from(sheet.frames);
             if (t.amount < -1)
                 resizeFrame(sheet, frame.id, Turn::image(), t.rect());
             else if (t.amount < 0)
                 moveFrames(sheet, {frame.id}, Turn::image(), {3, 0});
             else if (t.amount < 1.5)
                 splitFrame(t.project, sheet.id, frame.id, Turn::image(), Qt::Vertical, frame.rect.x + 2);
             else
                 removeFrames(t.project, sheet.id, {frame.id});
         }},
        {"revert manual edits", [](const Turn &t) { revertManualEdits(t.project, t.sheet().id, Turn::image()); }},
        {"mark",
         [](const Turn &t) {
             const std::array ids{t.frame(), t.frame()};
             const Mark mark{t.dice.upTo(MarkKind::Box), "m"};
             placeMarks(t.project, ids[0], {ids[0], ids[1]}, mark, {{t.amount, t.time}, {1, 2}});
         }},
    };
}

std::vector<Move> listMoves()
{
    return {
        {"ensure animation",
         [](const Turn &t) { ensureAnimation(t.project, t.amount < 0 ? AnimationId{} : t.animation()); }},
        {"sprite", [](const Turn &t) { nodeShowing(t.project, t.frame(), {}); }},
        {"place",
         [](const Turn &t) {
             const std::array ids{t.node(), t.node()};
             placeNode(t.project, ids[0], ids[1], t.dice.upTo(Placement::After));
         }},
        {"duplicate sheet", [](const Turn &t) { duplicateSheet(t.project, t.dice.from(t.project.sheets).id); }},
        {"duplicate clip", [](const Turn &t) { duplicateClip(t.project, t.clip().id); }},
        {"duplicate curve", [](const Turn &t) { duplicateSharedCurve(t.project, t.dice.from(t.project.curves).id); }},
        {"append frame",
         [](const Turn &t) {
             Clip &clip = t.clip();
             appendToClip(clip, {t.frame()});
         }},
        {"move frame",
         [](const Turn &t) {
             Clip &clip = t.clip();
             moveClipEntry(clip, t.dice.below(clip.frames.size()), 1);
         }},
        {"move or remove event",
         [](const Turn &t) {
             Animation &animation = partOf(t.project.animations, t.animation());
             const std::set markers{t.dice.from(animation.events).id};
             if (t.time < 0.5)
                 shiftMarkers(animation, markers, t.amount);
             else
                 removeMarkers(animation, markers);
         }},
    };
}

} // namespace fliptween::test::random_edits
