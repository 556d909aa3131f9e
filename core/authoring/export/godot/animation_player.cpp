#include "authoring/export/godot/animation_player.h"

#include "authoring/export/godot/scripts.h"
#include "authoring/export/godot/text/naming.h"
#include "authoring/files/text.h"

namespace fliptween::godot {
namespace {

/// Godot 3's. It is built in so that it cannot replace a script of the user's.
constexpr const char *eventScript = "extends AnimationPlayer\n\n"
                                    "signal animation_event(event_name)\n\n"
                                    "func _emit_events(event_names):\n"
                                    "\tfor event_name in event_names:\n"
                                    "\t\temit_signal(\"animation_event\", event_name)\n";

/// Seconds.
constexpr double shortestAnimation = 0.001;
/// Of each type, that one AnimationPlayer updates before Godot 4.2.
constexpr std::size_t mostTracks = 1024;

/// The animation whose values Godot 4 takes for the rest pose.
constexpr const char *resetName = "RESET";

bool staysAt(const Line &line, const Value &rest)
{
    return std::ranges::all_of(line, [&](const Segment &part) { return part.isLevel() && part.from == rest; });
}

bool allStayAt(const std::vector<Line> &lines, const Value &rest)
{
    return std::ranges::all_of(lines, [&](const Line &line) { return staysAt(line, rest); });
}

const char *trackType(TrackKind kind)
{
    return kind == TrackKind::Bezier ? "bezier" : "value";
}

} // namespace

AnimationPlayer::AnimationPlayer(const Project &source, const Project &baked, const Dialect &dialect)
    : m_baked(baked), m_dialect(dialect), m_sourceNodes(nodesById(source)), m_rest(m_still, m_sourceNodes, m_still),
      m_tracks(baked.animations.size() + 1)
{
    m_motions.reserve(baked.animations.size());
    for (std::size_t i = 0; i < baked.animations.size(); ++i)
        m_motions.emplace_back(source.animations[i], m_sourceNodes, baked.animations[i]);
}

std::vector<Line> AnimationPlayer::linesOf(const LineOf &lineOf) const
{
    std::vector<Line> lines;
    std::ranges::transform(m_motions, std::back_inserter(lines), lineOf);
    return lines;
}

std::string AnimationPlayer::animate(const std::string &path, const LineOf &lineOf)
{
    const Value rest = lineOf(m_rest).front().from;
    if (const std::vector<Line> lines = linesOf(lineOf); !allStayAt(lines, rest))
        addTracks(path, TrackKind::Smooth, lines, rest);
    return literalOf(rest);
}

std::string AnimationPlayer::animateSteps(const std::string &path, const LineOf &lineOf, const Drives &drives)
{
    const Value rest = lineOf(m_rest).front().from;
    if (const std::vector<Line> lines = linesOf(lineOf); !allStayAt(lines, rest))
        addTracks(path, TrackKind::Stepped, lines, rest, drives);
    return literalOf(rest);
}

void AnimationPlayer::addToReset(const std::string &path, const std::string &rest)
{
    addRestTrack(path, TrackKind::Stepped, rest);
}

double AnimationPlayer::animateNumber(const std::string &path, const Node &node, Property property)
{
    std::vector<Line> values;
    std::vector<Line> beziers;
    bool needsBezier = false;
    for (const Motion &motion : m_motions) {
        const Line baked = motion.bakedNumber(node, property);
        const Line exact = motion.exactNumber(node, property).value_or(baked);
        values.push_back(fitsValueTrack(exact) ? exact : baked);
        if (fitsBezierTrack(exact, motion.loops())) {
            beziers.push_back(exact);
            needsBezier = needsBezier || !fitsValueTrack(exact);
        } else if (fitsBezierTrack(baked, motion.loops())) {
            beziers.push_back(baked);
        }
    }
    const Value rest = m_rest.bakedNumber(node, property).front().from;
    // Godot cannot fade between tracks of different types, so all animations use the same.
    if (needsBezier && beziers.size() == values.size())
        addTracks(path, TrackKind::Bezier, beziers, rest);
    else if (!allStayAt(values, rest))
        addTracks(path, TrackKind::Smooth, values, rest);
    return std::get<double>(rest);
}

void AnimationPlayer::addTrack(std::size_t animation, std::string_view type, const std::string &path, std::string keys)
{
    checkFileSize(m_bytes += path.size() + keys.size());
    const std::string track = "tracks/" + std::to_string(m_tracks[animation].count++) + '/';
    Fields &fields = m_tracks[animation].fields;
    fields.emplace_back(track + "type", text(type));
    fields.emplace_back(track + "path", "NodePath(" + text(path) + ')');
    fields.emplace_back(track + "interp", "1");
    fields.emplace_back(track + "loop_wrap", "false");
    fields.emplace_back(track + "keys", std::move(keys));
}

void AnimationPlayer::addRestTrack(const std::string &path, TrackKind kind, const Value &rest)
{
    if (m_dialect.isFour() && m_resetPaths.insert(path).second)
        addTrack(m_motions.size(), trackType(kind), path, trackKeys({{0, 0, rest, rest}}, kind, m_dialect));
}

void AnimationPlayer::addTracks(const std::string &path, TrackKind kind, const std::vector<Line> &lines,
                                const Value &rest, const Drives &drives)
{
    for (std::size_t i = 0; i < lines.size(); ++i) {
        if (!m_dialect.isFour() || !staysAt(lines[i], rest) || (drives && drives(m_motions[i])))
            addTrack(i, trackType(kind), path, trackKeys(lines[i], kind, m_dialect));
    }
    addRestTrack(path, kind, rest);
    ++(kind == TrackKind::Bezier ? m_bezierTrackCount : m_valueTrackCount);
}

std::string AnimationPlayer::writeReset(ResourceFile &file)
{
    Fields fields{{"resource_name", text(resetName)}, {"length", literal(shortestAnimation)}};
    std::ranges::move(m_tracks.back().fields, std::back_inserter(fields));
    return file.addInternal("Animation", fields);
}

std::string AnimationPlayer::writeAnimation(std::size_t index, const std::string &name, ResourceFile &file,
                                            QStringList &warnings)
{
    const Motion &motion = m_motions[index];
    if (std::vector<Marker> events = motion.events(); !events.empty()) {
        for (Marker &event : events)
            event.name = allowedNames({event.name}, NameKind::Text, warnings).front();
        addTrack(index, "method", playerName, eventKeys(events, "_emit_events", name, m_dialect));
    }
    Fields fields{{"resource_name", text(name)},
                  {"length", literal(std::max(motion.period(), shortestAnimation))},
                  {"step", literal(1 / m_baked.stage.fps)}};
    if (motion.loops())
        fields.emplace_back(m_dialect.isFour() ? "loop_mode" : "loop", m_dialect.isFour() ? "1" : "true");
    std::ranges::move(m_tracks[index].fields, std::back_inserter(fields));
    return file.addInternal("Animation", fields);
}

void AnimationPlayer::addTransitions(const std::vector<std::string> &names, Fields &fields) const
{
    const std::vector<Animation> &animations = m_baked.animations;
    // A blend time of 0 means the default, so a cut needs that to be 0.
    const bool cuts = std::ranges::any_of(animations, [](const Animation &animation) { return animation.fade == 0; });
    const double usual = cuts ? 0 : m_baked.fade;
    std::vector<std::string> blends;
    for (std::size_t i = 0; i < animations.size(); ++i) {
        if (const Animation *next = findById(animations, animations[i].next);
            next && animations[i].loop == LoopMode::Once)
            fields.emplace_back("next/" + names[i],
                                m_dialect.symbol(names[static_cast<std::size_t>(next - animations.data())]));
        const double fade = animations[i].fade.value_or(m_baked.fade);
        for (std::size_t from = 0; fade != usual && from < names.size(); ++from)
            blends.insert(blends.end(), {m_dialect.symbol(names[from]), m_dialect.symbol(names[i]), literal(fade)});
    }
    if (usual > 0)
        fields.emplace_back("playback_default_blend_time", literal(usual));
    if (!blends.empty())
        fields.emplace_back("blend_times", array(blends));
}

void AnimationPlayer::warnOfLimits(QStringList &warnings) const
{
    if (const std::size_t count = std::max(m_valueTrackCount, m_bezierTrackCount); count > mostTracks) {
        warnings << Text::tr("The scene animates %1 properties, and before version 4.2 Godot plays only %2 of them. "
                             "Use fewer copies.")
                        .arg(count)
                        .arg(mostTracks);
    }
    const auto fades = [&](const Animation &animation) { return animation.fade.value_or(m_baked.fade) > 0; };
    if (m_dialect.isFour() || m_motions.size() < 2 || std::ranges::none_of(m_baked.animations, fades))
        return;
    for (const Node &node : m_baked.nodes) {
        const auto flips = [&](const Motion &motion) {
            return motion.keysOf(node, Property::FlipX) || motion.keysOf(node, Property::FlipY);
        };
        if (m_sourceNodes.contains(node.id) && std::ranges::any_of(m_motions, flips)) {
            warnings << Text::tr("In a cross-fade, Godot turns “%1” over gradually instead of flipping it at once.")
                            .arg(qString(node.name));
        }
    }
}

std::vector<std::string> animationNames(const Project &project, const Dialect &dialect, QStringList &warnings)
{
    return allowedNames(namesOf(project.animations), NameKind::Animation, warnings,
                        dialect.isFour() ? std::set<std::string>{resetName} : std::set<std::string>());
}

void AnimationPlayer::write(ResourceFile &file, bool autoplays, QStringList &warnings)
{
    warnOfLimits(warnings);
    const std::vector<std::string> names = animationNames(m_baked, m_dialect, warnings);
    Fields fields;
    for (std::size_t i = 0; i < names.size(); ++i)
        fields.emplace_back((m_dialect.isFour() ? "" : "anims/") + names[i],
                            writeAnimation(i, names[i], file, warnings));
    if (m_dialect.isFour()) {
        fields.emplace_back(resetName, writeReset(file));
        const std::string library = file.addInternal("AnimationLibrary", {{"_data", dictionary(fields)}});
        // A deterministic player puts at rest what no animation drives. From 4.3 on, mode 2 reads discrete tracks at
        // every step, as Godot 3 does here.
        fields = {
            {"deterministic", "true"}, {"callback_mode_discrete", "2"}, {"libraries", dictionary({{"", library}})}};
    }
    if (autoplays && !names.empty())
        fields.emplace_back("autoplay", text(names.front()));
    addTransitions(names, fields);
    fields.emplace_back("script", addScript(file, m_dialect.isFour() ? playerScript() : eventScript));
    file.addNode("AnimationPlayer", playerName, ".", fields);
}

} // namespace fliptween::godot
