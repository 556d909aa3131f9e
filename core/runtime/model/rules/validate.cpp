#include "runtime/model/validate.h"

#include "runtime/model/limits.h"
#include "runtime/model/rules/motion_validator.h"
#include "runtime/model/rules/node_validator.h"
#include "runtime/model/rules/sprite_validator.h"
#include "runtime/model/rules/validate_machines.h"

namespace fliptween {
namespace {

/// `valid` is null, or an earlier version that has no problems.
std::vector<Problem> problemsOf(const Project &project, const Project *valid)
{
    PartChecker rules;
    const Place top;
    const Place stage(top, "stage");
    rules.inRange({stage, "width"}, project.stage.width, 1, limits::pixels);
    rules.inRange({stage, "height"}, project.stage.height, 1, limits::pixels);
    rules.inRange({stage, "fps"}, project.stage.fps, 1, 1000);
    rules.finite({stage, "origin"}, project.stage.origin);
    rules.finite({stage, "ground"}, project.ground.value_or(0));
    rules.atLeast({top, "fade"}, project.fade, 0);

    SpriteValidator sprites(rules);
    NodeValidator nodes(project, rules);
    MotionValidator motion(project, rules);
    if (valid)
        motion.trust(*valid);
    const auto with = [](auto &validator) {
        return [&validator](const Place &place, const auto &part) { validator.check(place, part); };
    };

    // A part refers only to kinds that are checked before it, and to animations.
    for (const Animation &animation : project.animations)
        rules.admit(animation.id);
    rules.checkEach(top, "sheets", project.sheets, with(sprites));
    rules.checkEach(top, "clips", project.clips, with(sprites));
    rules.checkEach(top, "curves", project.curves, with(motion));
    rules.checkEach(top, "nodes", project.nodes, with(nodes));
    rules.checkEach(top, "animations", project.animations, with(motion));
    rules.checkEach(top, "skins", project.skins, with(sprites));
    rules.checkEach(top, "sounds", project.sounds, [&](const Place &place, const Sound &sound) {
        rules.require(!sound.file.empty(), {place, "file"}, "must not be empty");
    });
    nodes.checkTargets(top);
    validateMachines(project, rules);
    return rules.takeProblems();
}

} // namespace

std::vector<Problem> validate(const Project &project)
{
    return problemsOf(project, nullptr);
}

std::vector<Problem> validate(const Project &project, const Project &valid)
{
    return problemsOf(project, &valid);
}

} // namespace fliptween
