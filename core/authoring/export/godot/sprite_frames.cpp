#include "authoring/export/godot/sprite_frames.h"

#include "authoring/export/godot/text/naming.h"
#include "authoring/files/text.h"
#include "runtime/compiled/clip_timing.h"
#include "runtime/model/limits.h"

#include <cmath>

namespace fliptween::godot {
namespace {

using Showings = std::vector<ClipTiming::Showing>;

/// Seconds by which a frame may start early or late on an even beat.
constexpr double beatError = 0.0005;
constexpr std::size_t mostBeats = 4096;

/// One cycle, or every pass of a clip that stops.
std::optional<Showings> showingsOf(const Clip &clip)
{
    const ClipTiming timing(clip, {});
    return timing.showings(timing.length(), std::max(limits::frames, 4 * clip.frames.size()));
}

/// The fewest equal beats in the whole, such that each frame ends on one.
std::optional<std::size_t> evenBeats(const Showings &showings)
{
    for (std::size_t beats = showings.size(); beats <= std::max(mostBeats, showings.size()); ++beats) {
        const double beat = showings.back().end / static_cast<double>(beats);
        const auto isOnBeat = [&](const ClipTiming::Showing &showing) {
            return std::abs(std::remainder(showing.end, beat)) <= beatError;
        };
        if (std::ranges::all_of(showings, isOnBeat))
            return beats;
    }
    return std::nullopt;
}

std::string clipEntry(Clip clip, const Dialect &dialect, Textures &textures, QStringList &warnings)
{
    std::optional<Showings> showings = showingsOf(clip);
    if (!showings) {
        warnings << Text::tr("The clip “%1” repeats too often to list, so in the SpriteFrames it never stops.")
                        .arg(qString(clip.name));
        clip.repeat = 0;
        showings = showingsOf(clip);
    }

    double beat = std::ranges::min(clip.frames, {}, &ClipFrame::duration).duration;
    if (!dialect.isFour()) {
        const std::optional<std::size_t> beats = evenBeats(*showings);
        beat = showings->back().end / static_cast<double>(beats.value_or(std::max(mostBeats, showings->size())));
        if (!beats) {
            warnings << Text::tr("In the SpriteFrames, the times of the clip “%1” are rounded to %2 ms.")
                            .arg(qString(clip.name), QString::number(beat * 1000, 'g', 3));
        }
    }

    std::vector<std::string> frames;
    for (const ClipTiming::Showing &showing : *showings) {
        const ClipFrame &shown = clip.frames[showing.entry];
        const std::string texture = textures.of(shown.frame);
        if (dialect.isFour())
            frames.push_back(dictionary({{"duration", literal(shown.duration / beat)}, {"texture", texture}}));
        else // Godot 3 has one duration for all, so a long frame is listed several times.
            frames.resize(static_cast<std::size_t>(std::round(showing.end / beat)), texture);
    }
    return dictionary({{"frames", array(frames)},
                       {"loop", boolean(clip.repeat == 0)},
                       {"name", dialect.symbol(clip.name)},
                       {"speed", literal(1 / beat)}});
}

} // namespace

std::string spriteFramesText(const Project &project, const SpritePages &pages, ResourceFile file, QStringList &warnings)
{
    std::set<ClipId> played;
    for (const Animation &animation : project.animations) {
        for (const Track &track : animation.tracks) {
            if (const auto *clip = std::get_if<ClipId>(&track.source))
                played.insert(*clip);
        }
    }

    Textures textures(pages, file, Textures::Filter::OfPages);
    std::vector<std::string> entries;
    const std::vector<std::string> names = allowedNames(namesOf(project.clips), NameKind::Text, warnings);
    for (Clip clip : project.clips) {
        const auto hasEvents = [](const ClipFrame &frame) { return !frame.events.empty(); };
        if (!played.contains(clip.id) && std::ranges::any_of(clip.frames, hasEvents)) {
            warnings << Text::tr("The events of the clip “%1” are left out: no animation plays it, and SpriteFrames "
                                 "have no events.")
                            .arg(qString(clip.name));
        }
        clip.name = names[entries.size()];
        entries.push_back(clipEntry(std::move(clip), file.dialect(), textures, warnings));
    }
    return file.asResource("SpriteFrames", {{"animations", array(entries)}});
}

} // namespace fliptween::godot
