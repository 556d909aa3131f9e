#include "authoring/edit/tracks/tracks.h"
#include "authoring/edit/tracks/variation.h"
#include "authoring/files/text.h"
#include "runtime/model/names.h"
#include "runtime/motion/formula.h"
#include "widgets/common/controls.h"
#include "widgets/inspector/sections.h"
#include "widgets/workspace/workspace.h"

#include <QCheckBox>

namespace fliptween {
namespace {

constexpr std::size_t mostSwatches = 16;

bool givesNumbers(const Project &project, const Track &track)
{
    const Curve *curve = project.curveOf(track);
    return curve && curve->kind() == ValueKind::Number;
}

bool playsBounce(const Project &project, const Track &track)
{
    const Curve *curve = project.curveOf(track);
    return curve && std::holds_alternative<Bounce>(curve->source);
}

std::vector<Option> sourceOptions(const Project &project, const Selection &selection)
{
    std::vector<Option> options;
    const Track *track = project.track(selection.track);
    if (!track)
        return options;
    const auto *own = std::get_if<Curve>(&track->source);
    const bool isFrame = track->property == Property::Frame;
    for (const CurveKind kind : allCurveKinds) {
        if (!isFrame || kind == CurveKind::Keys)
            options.push_back({tr(infoOf(kind).label), own && curveKindOf(*own) == kind,
                               [kind](Project &p, Selection &s) { edit::setCurveKind(p, s.track, kind); }});
    }
    const auto addNamed = [&](const QString &text, auto id) {
        options.push_back({text, edit::plays(*track, id), [id](Project &p, Selection &s) {
                               edit::setSource(p, s.track, id);
                               s.pickTrack(p, s.track);
                           }});
    };
    for (const SharedCurve &shared : project.curves) {
        if (shared.curve.kind() == kindOf(track->property) || (shared.curve.kind() == ValueKind::Number && !isFrame))
            addNamed(tr("Shared: %1").arg(qString(shared.name)), shared.id);
    }
    for (const Clip &clip : project.clips) {
        if (isFrame)
            addNamed(tr("Clip: %1").arg(qString(clip.name)), clip.id);
    }
    return options;
}

Binding<SharedCurve> selectedSharedCurve()
{
    return bindPart<SharedCurve>([](auto &project, const Selection &selection) {
        const Track *track = project.track(selection.track);
        const auto *id = track ? std::get_if<CurveId>(&track->source) : nullptr;
        return findById(project.curves, id ? *id : CurveId{});
    });
}

QString describeUsers(const Project &project, CurveId curve)
{
    QStringList users;
    for (const Animation &animation : project.animations) {
        for (const Track &track : animation.tracks) {
            if (edit::plays(track, curve))
                users << QString("%1 · %2 (%3)")
                             .arg(qString(edit::partOf(project.nodes, track.node).name),
                                  qString(nameOf(track.property)), qString(animation.name));
        }
    }
    return users.isEmpty() ? tr("no track") : users.join('\n');
}

void addSharingRows(Section &section, const Commands &commands)
{
    section.text(tr("Curve name"), selectedSharedCurve()[&SharedCurve::name]);
    section.remark(tr("Used by"), {[](const Project &project, const Selection &selection) -> std::optional<QString> {
                                       const auto shared = selectedSharedCurve().get(project, selection);
                                       return shared ? std::optional(describeUsers(project, shared->id)) : std::nullopt;
                                   },
                                   {}});
    for (const Command command : {Command::ShareCurve, Command::MakeUnique}) {
        QToolButton *button = makeButton(commands[command]);
        button->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
        section.fields().keepFresh(button, [command](const Project &project, const Selection &selection) {
            const Track *track = project.track(selection.track);
            return track && project.curveOf(*track)
                   && std::holds_alternative<Curve>(track->source) == (command == Command::ShareCurve);
        });
        section.addRow(" ", {button});
    }
}

void addKeyedRows(Section &section, const Binding<KeyedCurve> &keyed)
{
    const Choices<Extrapolation> ends{{Extrapolation::Hold, tr("Hold")},
                                      {Extrapolation::Loop, tr("Loop")},
                                      {Extrapolation::PingPong, tr("Ping-pong")},
                                      {Extrapolation::Offset, tr("Loop and climb")},
                                      {Extrapolation::Linear, tr("Straight on")}};
    section.choice(tr("Before keys"), ends, keyed[&KeyedCurve::before]);
    section.choice(tr("After keys"), ends, keyed[&KeyedCurve::after]);
}

void addWaveRows(Section &section, const Binding<Wave> &wave)
{
    section.choice(tr("Wave shape"),
                   {{WaveShape::Sine, tr("Sine")},
                    {WaveShape::Triangle, tr("Triangle")},
                    {WaveShape::Saw, tr("Saw")},
                    {WaveShape::Square, tr("Square")}},
                   wave[&Wave::shape]);
    section.number(tr("Wave period"), NumberSpec::seconds(0.001), wave[&Wave::period]);
    addEaseRow(section, tr("Wave ease"), wave[&Wave::ease]);
}

void addBounceRows(Section &section, const Binding<Bounce> &ball)
{
    section.number(tr("Drop height"), {0.5, {}, 0}, ball[&Bounce::height]);
    section.number(tr("Gravity"), {5, {}, 0.001}, ball[&Bounce::gravity], tr("Pixels a second, per second"));
    section.slider(tr("Restitution"), {0.01, {}, 0, 1, 2}, ball[&Bounce::restitution],
                   tr("The share of its speed that it keeps at each impact"));
    section.number(tr("Rest speed"), {0.5, {}, 0}, ball[&Bounce::restSpeed],
                   tr("It rests once it would leave the ground slower than this"));
}

void addNoiseRows(Section &section, const Binding<Noise> &noise)
{
    section.number(tr("Frequency"), {0.05, " Hz", 0.001}, noise[&Noise::frequency]);
    section.number(tr("Noise seed"), NumberSpec::whole(0), noise[&Noise::seed].cast<double>());
}

/// The time of the first frame at which the selected track's formula gives no finite number.
std::optional<double> firstGapIn(const Formula &formula, const Project &project, const Selection &selection,
                                 double duration)
{
    constexpr double mostFrames = 10'000;
    const Track &track = *project.track(selection.track);
    const Expression expression(formula.text, PixelPair{project.stage.width, project.stage.height}.toVec2());
    const double frames = std::min(mostFrames, duration * project.stage.fps);
    for (int frame = 0; frame <= frames; ++frame) {
        if (const double time = frame / project.stage.fps; !expression.isFiniteAt(track.toCurveTime(time)))
            return time;
    }
    return std::nullopt;
}

void addFormulaRows(Section &section, const Document &document, const Binding<Formula> &formula)
{
    section.addRow({}, {section.fields().text(tr("Formula"), formula[&Formula::text])});
    const auto advice = [formula, &document](const Project &project,
                                             const Selection &selection) -> std::optional<QString> {
        const std::optional<Formula> shown = formula.get(project, selection);
        const CompiledAnimation *animation = document.compiledAnimation();
        if (!shown || !animation)
            return std::nullopt;
        if (const std::optional<double> gap = firstGapIn(*shown, project, selection, animation->duration))
            return tr("At %1 s it gives no number, as when it divides by zero. It plays as 0 there.")
                .arg(formatNumber(*gap));
        return tr("Use t, pi, width, height, + − * / % ^ and sin, cos, abs, min, max, floor, pingpong and others.");
    };
    section.remark({}, {advice, {}});
}

/// The rows of every kind of curve. Those of the kinds that the track does not play hide themselves.
void addCurveRows(Section &section, const Document &document)
{
    const Binding<CurveSource> source = selectedCurve()[&Curve::source];
    for (const CurveKind kind : allCurveKinds) {
        switch (kind) {
        case CurveKind::Keys: addKeyedRows(section, holding<KeyedCurve>(source)); break;
        case CurveKind::Wave: addWaveRows(section, holding<Wave>(source)); break;
        case CurveKind::Bounce: addBounceRows(section, holding<Bounce>(source)); break;
        case CurveKind::Noise: addNoiseRows(section, holding<Noise>(source)); break;
        case CurveKind::Formula: addFormulaRows(section, document, holding<Formula>(source)); break;
        }
    }
}

void addPaletteRows(Section &section)
{
    const Binding<std::vector<Color>> palette =
        selectedTrack().where([](const Project &, const Track &t) { return !t.palette.empty(); })[&Track::palette];
    section.remark({}, described(selectedCurve(), [](const Curve &curve) {
                       return curve.kind() == ValueKind::Color
                                  ? tr("To pick colours from a palette, choose a curve of numbers, such as Wave.")
                                  : QString();
                   }));
    section.number(tr("Palette size"), NumberSpec::whole(1, mostSwatches),
                   palette.as<double>(
                       [](const std::vector<Color> &colors) { return static_cast<double>(colors.size()); },
                       [](std::vector<Color> &colors, double size) { colors.resize(static_cast<std::size_t>(size)); }),
                   tr("The track's value, rounded down, picks a colour. After the last comes the first"));
    for (std::size_t i = 0; i < mostSwatches; ++i) {
        section.color(tr("Colour %1").arg(i),
                      palette.as<Color>(
                          [i](const std::vector<Color> &colors) {
                              return i < colors.size() ? std::optional(colors[i]) : std::nullopt;
                          },
                          [i](std::vector<Color> &colors, Color color) { colors.at(i) = color; }));
    }
}

void addReadingRows(Section &section)
{
    const Binding<Track> track = selectedTrack();
    const Binding<Track> numeric = track.where(givesNumbers);
    const Binding<Track> bouncing = track.where(playsBounce);
    const auto own = [](const Binding<Track> &owner, edit::VariedNumber number) {
        return owner.as<double>([number](const Track &t) { return t.*number.own; },
                                [number](Track &t, double value) { edit::setOwnNumber(t, number, value); });
    };
    section.number(tr("Gain"), {0.05}, own(numeric, edit::variedGain), tr("Multiplies the curve"));
    section.number(tr("Offset"), {0.05}, own(numeric, edit::variedOffset), tr("Added to the curve after the gain"));
    section.number(tr("Speed"), {0.01, "×"}, own(track, edit::variedSpeed));
    section.number(tr("Delay"), NumberSpec::seconds(-1e9), track[&Track::delay]);
    section.check(tr("Alternate"), numeric[&Track::alternate], tr("Negates every other cycle"));
    section.check(tr("Add"), track.where([](const Project &, const Track &t) {
        return kindOf(t.property) == ValueKind::Number;
    })[&Track::add],
                  tr("Adds to the rest value and the tracks above, in place of replacing them"));
    section.check(tr("Impacts"),
                  bouncing.as<bool>([](const Track &t) { return t.impacts.has_value(); }, edit::readImpacts),
                  tr("Uses the strength of each impact instead of the height. On stretch, this squashes"));
    section.number(tr("Recovery"), NumberSpec::seconds(0.001), present(bouncing[&Track::impacts]),
                   tr("How long each impact takes to fade"));
    section.text(tr("Impact event"), bouncing[&Track::impactEvent], tr("none"));
}

void addFollowRows(Section &section)
{
    const Binding<std::optional<Follow>> follow = selectedTrack().where(givesNumbers)[&Track::follow];
    addFollowRows(section, tr("Follow"), followMethodOf(follow), false);
    const Binding<Follow> following = present(follow);
    section.check(
        tr("Own start"),
        following.as<bool>([](const Follow &f) { return f.from || f.velocity; },
                           [](Follow &f, bool on) { f.from = f.velocity = on ? std::optional(0.0) : std::nullopt; }),
        tr("Starts from a given value and velocity, rather than on its target"));
    section.number(tr("Start value"), {0.1}, present(following[&Follow::from]));
    section.number(tr("Start speed"), {1, "/s"}, present(following[&Follow::velocity]));
}

} // namespace

void addTrackSections(InspectorPage &page)
{
    Section &track = page.add(tr("Track"));
    track.setNote([](const Project &project, const Selection &selection) {
        const Track *shown = project.track(selection.track);
        return shown ? qString(edit::partOf(project.nodes, shown->node).name) + " · " + qString(nameOf(shown->property))
                     : QString();
    });
    track.choice(tr("Curve"), sourceOptions);
    addCurveRows(track, page.workspace.document);
    addSharingRows(track, page.workspace.commands);
    addPaletteRows(track);
    addReadingRows(track);
    addFollowRows(track);
}

} // namespace fliptween
