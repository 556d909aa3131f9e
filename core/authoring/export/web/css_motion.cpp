#include "authoring/export/web/css_motion.h"

#include "authoring/export/web/css_keyframes.h"

namespace fliptween::web {

std::string ArtBox::share(double Vec2::*axis) const
{
    return decimal(size.*axis > 0 ? 100 * (pivot.*axis / size.*axis) : 50, 4) + '%';
}

ArtBox artBoxOf(const Play &play, std::size_t node)
{
    if (const auto *placed = play.scene->frame(std::get<FrameId>(play.nodes[node][Channel::Frame].first())))
        return {placed->size, placed->pivot};
    const std::optional<Shape> &shape = play.scene->project().nodes[node].shape;
    return shape ? ArtBox{shape->size, shape->pivot.value_or(shape->size * 0.5)} : ArtBox{};
}

bool moves(const Play &play, std::size_t node)
{
    const Lanes &lanes = play.nodes[node];
    return std::ranges::any_of(lanes.all, [&](const Lane &lane) {
        return !lane.isAtRest() && &lane != &lanes[Channel::Frame] && &lane != &lanes[Channel::Tint];
    });
}

std::size_t leadNode(const Play &play, std::size_t animation)
{
    std::size_t lead = noIndex;
    std::pair<bool, std::size_t> best{false, 0};
    for (std::size_t node = 0; node < play.nodes.size(); ++node) {
        const auto *tracks = animation == noIndex ? nullptr : play.scene->animations()[animation].tracksOf(node);
        if (const std::pair rank{moves(play, node), tracks ? tracks->tracks.size() : 0}; rank >= best) {
            best = rank;
            lead = node;
        }
    }
    return lead;
}

double baseScale(const Lane &lane)
{
    const double rest = rounded(std::get<double>(lane.rest));
    return rest == 0 && !lane.isAtRest() ? 1 : rest;
}

std::string motionRules(const Play &play, std::size_t node, const std::string &selector, const std::string &name,
                        CssNames &names)
{
    using enum Channel;
    using Use = CssAnimations::Use;
    const Lanes &lanes = play.nodes[node];
    CssAnimations animations(play);
    const auto add = [&](Channel channel, const char *suffix, Use use, const Declare &declare) {
        if (!lanes[channel].isAtRest())
            animations.add(names.take(name + '-' + suffix), keyframesOf(lanes[channel], declare), use);
    };
    const auto addNumber = [&](Channel channel, const char *suffix, const std::string &before, const char *after) {
        const Lane &lane = lanes[channel];
        add(channel, suffix, channel == RideX || channel == RideY ? Use::AddInParentsTime : Use::Add,
            [&](const KeyValue &key) {
                const double value = std::get<double>(key);
                const bool isScale = channel == ScaleX || channel == ScaleY;
                return before
                       + (isScale ? decimal(value / baseScale(lane)) : decimal(value - std::get<double>(lane.rest), 4))
                       + after;
            });
    };

    // Each axis has easings of its own, so each is an animation, and the browser combines them.
    addNumber(RideX, "ride-x", "translate: ", "px 0;");
    addNumber(RideY, "ride-y", "translate: 0 ", "px;");
    addNumber(X, "x", "translate: ", "px 0;");
    addNumber(Y, "y", "translate: 0 ", "px;");
    addNumber(Rotation, "rotation", "rotate: ", "deg;");
    if (lanes[ScaleX].rest == lanes[ScaleY].rest && lanes[ScaleX].keys == lanes[ScaleY].keys) {
        addNumber(ScaleX, "scale", "scale: ", ";");
    } else {
        addNumber(ScaleX, "scale-x", "scale: ", " 1;");
        addNumber(ScaleY, "scale-y", "scale: 1 ", ";");
    }
    add(Opacity, "opacity", Use::Replace,
        [](const KeyValue &value) { return "opacity: " + decimal(std::get<double>(value)) + ';'; });
    // A child that is `visible` would show through a hidden parent.
    add(Visible, "visibility", Use::Replace,
        [](const KeyValue &value) { return std::get<bool>(value) ? "visibility: inherit;" : "visibility: hidden;"; });

    const ArtBox box = artBoxOf(play, node);
    return selector + " { transform-origin: " + box.share(&Vec2::x) + ' ' + box.share(&Vec2::y) + "; }\n"
           + animations.rulesFor(selector);
}

} // namespace fliptween::web
