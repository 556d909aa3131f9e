#include "authoring/edit/tracks/animations.h"

#include "authoring/edit/rounding.h"
#include "authoring/edit/states/machines.h"
#include "authoring/edit/tracks/recipe_settings.h"
#include "authoring/edit/tracks/retime.h"
#include "authoring/edit/tracks/tracks.h"
#include "authoring/files/text.h"

namespace fliptween::edit {

AnimationId addAnimation(Project &project, const std::string &name)
{
    return project.animations
        .emplace_back(Animation{project.newId<Animation>(), freeNameIn(project.animations, name), 1.0, LoopMode::Loop})
        .id;
}

AnimationId duplicateAnimation(Project &project, AnimationId id)
{
    Animation copy = partOf(project.animations, id);
    copy.id = project.newId<Animation>();
    copy.name = freeNameIn(project.animations, copy.name);
    for (Track &track : copy.tracks) {
        track.id = project.newId<Track>();
        if (const auto *curve = std::get_if<Curve>(&track.source))
            track.source = copyOf(project, *curve);
    }
    for (Marker &marker : copy.events.edit())
        marker.id = project.newId<Marker>();
    return project.animations.insert(std::ranges::find(project.animations, id, &Animation::id) + 1, std::move(copy))
        ->id;
}

void removeAnimation(Project &project, AnimationId id)
{
    const auto forget = [id](AnimationId &reference) { reference = reference == id ? AnimationId{} : reference; };
    std::erase_if(project.animations, [id](const Animation &animation) { return animation.id == id; });
    forgetAnimationInStates(project, id);
    for (Animation &animation : project.animations)
        forget(animation.next);
    for (Node &node : project.nodes) {
        if (node.chase) {
            forget(node.chase->moving);
            forget(node.chase->arrived);
        }
    }
}

void retimeAnimation(Project &project, AnimationId id, double factor)
{
    if (!std::isfinite(factor) || factor <= 0)
        fail(Text::tr("An animation can only be retimed to a length above 0."));
    Animation &animation = partOf(project.animations, id);
    if (animation.duration)
        animation.duration = snapToDecimal(*animation.duration * factor);
    for (Marker &marker : animation.events.edit())
        marker.time = snapToDecimal(marker.time * factor);
    for (Track &track : animation.tracks) {
        if (!track.recipe || isMoment(*track.recipe))
            retimeTrack(track, factor);
    }
}

MarkerId addMarker(Project &project, AnimationId animation, double time, const std::string &name)
{
    return partOf(project.animations, animation)
        .events.edit()
        .emplace_back(Marker{project.newId<Marker>(), snapToDecimal(std::max(0.0, time)), name})
        .id;
}

} // namespace fliptween::edit
