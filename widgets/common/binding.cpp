#include "widgets/common/binding.h"

namespace fliptween {

Binding<Node> selectedNode()
{
    return bindPart<Node>(
        [](auto &project, const Selection &selection) { return findById(project.nodes, selection.node); });
}

Binding<Track> selectedTrack()
{
    return bindPart<Track>([](auto &project, const Selection &selection) { return project.track(selection.track); });
}

Binding<Animation> selectedAnimation()
{
    return bindPart<Animation>(
        [](auto &project, const Selection &selection) { return findById(project.animations, selection.animation); });
}

Binding<Clip> selectedClip()
{
    return bindPart<Clip>(
        [](auto &project, const Selection &selection) { return findById(project.clips, selection.clip); });
}

Binding<Curve> selectedCurve()
{
    return bindPart<Curve>([](auto &project, const Selection &selection) {
        auto *track = project.track(selection.track);
        return track ? project.curveOf(*track) : nullptr;
    });
}

} // namespace fliptween
