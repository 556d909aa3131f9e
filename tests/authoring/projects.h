#pragma once

#include "authoring/edit/curves/keys.h"
#include "runtime/editing/compiled_project.h"
#include "runtime/json/project_json.h"
#include "runtime/model/validate.h"
#include "tests/runtime/scenes.h"

namespace fliptween::test {

using TimeFunction = std::function<double(double)>;

inline Project projectOf(const std::string &members, int version = 1)
{
    return readProject(projectText(members, version));
}

/// One track on the `x` of the node "n", in the animation "a".
inline Project projectWithX(const std::string &track, const std::string &animation = "'duration': 1")
{
    return projectOf(oneTrack("'property': 'x', " + track, animation));
}

inline Project projectWithKeys(const std::string &keys, const std::string &animation = "'duration': 4")
{
    return projectWithX("'curve': {'keys': [" + keys + "]}", animation);
}

/// In the first animation.
inline Track &trackAt(Project &project, std::size_t index = 0)
{
    return project.animations.front().tracks.at(index);
}

inline KeyedCurve &curveAt(Project &project, std::size_t track = 0)
{
    return edit::keysOf(project, trackAt(project, track).id);
}

/// All of a track's keys if no indexes are given.
inline edit::KeySet pickKeys(Project &project, const std::vector<std::size_t> &indexes = {}, std::size_t track = 0)
{
    std::vector<edit::KeySet::Entry> picked;
    const KeyedCurve &curve = curveAt(project, track);
    for (std::size_t i = 0; i < curve.keys.size(); ++i) {
        if (indexes.empty() || std::ranges::count(indexes, i) > 0)
            picked.push_back({curve.keys[i].id, trackAt(project, track).id});
    }
    return edit::KeySet(picked);
}

/// Such as "0:5 1:7", for times and values.
inline QString keysText(const KeyedCurve &curve)
{
    QStringList words;
    for (const Key &key : curve.keys)
        words << QString("%1:%2").arg(key.time, 0, 'g', 12).arg(key.number(), 0, 'g', 12);
    return words.join(' ');
}

template<class List>
QString namesText(const List &parts)
{
    QStringList names;
    for (const auto &part : parts)
        names << qText(part.name);
    return names.join(' ');
}

inline Scene compile(const Project &project)
{
    return CompiledProject(project).scene();
}

/// Throws if an edit left the project invalid.
inline Scene checkedScene(const Project &project)
{
    if (auto problems = validate(project); !problems.empty())
        throw ProjectError(std::move(problems));
    return compile(project);
}

/// What the player shows in the first animation, as the project is now.
inline TimeFunction motionOf(const Project &project, double NodePose::*field = &NodePose::x, const char *node = "n")
{
    return [pose = std::make_shared<Pose>(checkedScene(project)), field, node](double time) {
        pose->sample(pose->scene().animations().front(), time);
        return pose->node(node).*field;
    };
}

/// At steps that land on halves, thirds, fifths and sevenths of the span, where curves jump.
inline double largestGap(const TimeFunction &a, const TimeFunction &b, double from, double to)
{
    constexpr int steps = 2100;
    double largest = 0;
    for (int i = 0; i <= steps; ++i) {
        const double time = std::lerp(from, to, static_cast<double>(i) / steps);
        const double gap = std::abs(a(time) - b(time));
        if (std::isnan(gap))
            return gap;
        largest = std::max(largest, gap);
    }
    return largest;
}

} // namespace fliptween::test
