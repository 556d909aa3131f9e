#pragma once

#include <QString>

namespace fliptween::test {

/// At 10 fps: a body and two legs with a foot each. In the loop `walk` of 1 s the left leg swings from -20° to 30° and
/// back, and its foot turns. The right leg rests at 5°.
inline QString walker()
{
    return R"("stage": {"width": 100, "height": 80, "origin": [50, 40], "fps": 10},
"nodes": [{"name": "body", "y": -20, "shape": {"kind": "rectangle", "size": [40, 16]}},
        {"name": "left", "x": -12, "shape": {"kind": "rectangle", "size": [8, 16]}},
        {"name": "left foot", "parent": "left", "y": 12, "shape": {"kind": "rectangle", "size": [6, 4]}},
        {"name": "right", "x": 12, "rotation": 5, "shape": {"kind": "rectangle", "size": [8, 16]}},
        {"name": "right foot", "parent": "right", "y": 12, "shape": {"kind": "rectangle", "size": [6, 4]}}],
    "animations": [{"name": "walk", "duration": 1, "loop": "loop", "tracks": [
        {"node": "left foot", "property": "rotation", "curve": {"wave": {"shape": "sine", "period": 1}}, "gain": 10},
        {"node": "left", "property": "rotation", "curve": {"keys": [
            {"time": 0, "value": -20}, {"time": 0.4, "value": 30}, {"time": 1, "value": -20}]}},
        {"node": "left", "property": "x", "curve": {"keys": [
            {"time": 0, "value": -12}, {"time": 0.4, "value": -8}, {"time": 1, "value": -12}]}}]},
      {"name": "idle", "duration": 1, "loop": "loop"}])";
}

/// Its rows in the list of nodes.
enum WalkerRow : std::size_t { Body, LeftLeg, LeftFoot, RightLeg, RightFoot };

} // namespace fliptween::test
