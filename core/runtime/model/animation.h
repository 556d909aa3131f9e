#pragma once

#include "runtime/model/follow.h"
#include "runtime/model/property.h"
#include "runtime/model/vary.h"

namespace fliptween {

using TrackSource = std::variant<Curve, CurveId, ClipId>;

/// Says which recipe wrote a track, so that the editor can tune it again. Playing ignores it.
struct RecipeTag {
    struct Setting {
        std::string name;
        double value = 0;
        bool operator==(const Setting &) const = default;
    };

    std::string name = {};
    /// Whether it is one that a user saved, and not one of the editor's.
    bool isOwn = false;
    /// The tracks of one node and animation that have the same number were added together.
    int use = 0;
    /// The track's place among those, from 0.
    int part = 0;
    /// The seconds that the motion was fitted to.
    double length = 1;
    std::vector<Setting> settings = {};
    Extras extras = {};
    bool operator==(const RecipeTag &) const = default;
};

struct Track {
    TrackId id = {};
    NodeId node = {};
    Property property = Property::X;
    TrackSource source = {};
    double gain = 1;
    double offset = 0;
    double speed = 1;
    double delay = 0;
    bool alternate = false;
    bool add = false;
    /// On a bounce: reads its impacts, each fading in this many seconds, in place of its height.
    std::optional<double> impacts = {};
    /// On a bounce: the event that each impact fires, if any.
    std::string impactEvent = {};
    /// On a tint: the colours that a number picks from.
    std::vector<Color> palette = {};
    std::optional<Follow> follow = {};
    std::optional<RecipeTag> recipe = {};
    std::optional<Vary> vary = {};
    Extras extras = {};

    bool operator==(const Track &) const = default;

    /// Null if it plays a clip, a shared curve or a curve without keys.
    const KeyedCurve *ownKeys() const
    {
        const auto *own = std::get_if<Curve>(&source);
        return own ? own->keyed() : nullptr;
    }
    /// The gain, offset and speed that each copy has, unless `vary` replaces them.
    Reading reading() const { return {gain, offset, speed}; }
    /// Between the animation's time and that of the curve or clip.
    double toCurveTime(double time) const { return speed * (time - delay); }
    double fromCurveTime(double time) const { return speed == 0 ? delay : delay + time / speed; }
};

/// An event on an animation's timeline.
struct Marker {
    MarkerId id = {};
    double time = 0;
    std::string name = {};
    Extras extras = {};

    bool operator==(const Marker &) const = default;
};

enum class LoopMode { Once, Loop, PingPong };

struct Animation {
    AnimationId id = {};
    std::string name = {};
    /// Follows the tracks if absent.
    std::optional<double> duration = {};
    LoopMode loop = LoopMode::Once;
    /// Seconds of cross-fade into it; the project's if absent.
    std::optional<double> fade = {};
    /// What plays when it finishes.
    AnimationId next = {};
    std::vector<Track> tracks = {};
    SharedList<Marker> events = {};
    Extras extras = {};

    bool operator==(const Animation &) const = default;
};

} // namespace fliptween
