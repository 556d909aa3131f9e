#include "authoring/edit/tracks/animations.h"

#include "authoring/edit/rounding.h"
#include "authoring/edit/tracks/tracks.h"
#include "authoring/files/text.h"

namespace fliptween::edit {
namespace {

void stretch(double &seconds, double factor)
{
    seconds = snapToDecimal(seconds * factor);
}

void retimeKeys(KeyedCurve &curve, double factor)
{
    for (Key &key : curve.keys.edit()) {
        stretch(key.time, factor);
        for (std::optional<Vec2> *handle : {&key.in, &key.out}) {
            if (*handle)
                stretch((*handle)->x, factor);
        }
    }
}

void retimeFollow(Follow &follow, double factor)
{
    std::visit(Overloaded{[&](Spring &s) {
                              stretch(s.stiffness, 1 / (factor * factor));
                              stretch(s.damping, 1 / factor);
                          },
                          [&](Smoothing &s) { stretch(s.rate, 1 / factor); },
                          [&](auto &timed) { stretch(timed.duration, factor); }},
               follow.method.kind);
    if (follow.velocity)
        stretch(*follow.velocity, 1 / factor);
}

} // namespace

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
        stretch(*animation.duration, factor);
    for (Marker &marker : animation.events.edit())
        stretch(marker.time, factor);
    for (Track &track : animation.tracks) {
        stretch(track.delay, factor);
        if (track.follow)
            retimeFollow(*track.follow, factor);
        auto *own = std::get_if<Curve>(&track.source);
        if (auto *keyed = own ? std::get_if<KeyedCurve>(&own->source) : nullptr)
            retimeKeys(*keyed, factor);
        else if (auto *wave = own ? std::get_if<Wave>(&own->source) : nullptr)
            stretch(wave->period, factor);
        else
            stretch(track.speed, 1 / factor);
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
