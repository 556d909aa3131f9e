#pragma once

#include "authoring/export/web/web_scene.h"

namespace fliptween::web {

struct Keyframe {
    double time;
    std::string declarations;
    /// The easing of the segment to the next keyframe. Linear if empty.
    std::string easing = {};
};

/// The declarations that give an element a lane's value, as in "opacity: 1;".
using Declare = std::function<std::string(const KeyValue &)>;

/// A keyframe for each key, except that a long run of straight lines is one `linear()` easing.
std::vector<Keyframe> keyframesOf(const Lane &lane, const Declare &declare);

/// The `@keyframes` rules of one element, and the declarations that play them together.
class CssAnimations {
public:
    /// How an animation meets the element's own style, and whose time it keeps.
    enum class Use { Replace, Add, AddInParentsTime };

    explicit CssAnimations(const Play &play) : m_play(play) {}

    /// The keyframes run from 0 to the duration, or are one. Two at one time are a jump.
    void add(const std::string &name, const std::vector<Keyframe> &keyframes, Use use = Use::Replace);
    /// Empty if nothing was added. They play unless the reader prefers reduced motion.
    std::string rulesFor(const std::string &selector) const;

private:
    const Play &m_play;
    std::string m_keyframes;
    std::string m_animations;
    std::string m_compositions;
};

/// The custom properties that hold an element's delay and iteration count, and those of its parent.
inline constexpr const char *timingProperty = "--fliptween-timing";
inline constexpr const char *parentTimingProperty = "--fliptween-parent-timing";

/// The value of those properties for a copy that is `lag` seconds late.
std::string timingText(const Play &play, double lag);

} // namespace fliptween::web
