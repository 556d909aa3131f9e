#pragma once

#include "runtime/model/project.h"
#include "runtime/model/rules/part_checker.h"

#include <unordered_set>

namespace fliptween {

/// The part of `validate` that checks curves, and animations with their tracks.
class MotionValidator {
public:
    MotionValidator(const Project &project, PartChecker &rules) : m_project(project), m_rules(rules) {}

    /// From now on, passes over the keys and the lists of tracks that the project shares with this valid one.
    void trust(const Project &valid);
    void check(const Place &place, const SharedCurve &shared) { check(place, shared.curve); }
    /// This comes after all clips, shared curves and nodes.
    void check(const Place &place, const Animation &animation);

private:
    void check(const Place &place, const Curve &curve);
    void check(const Place &place, const KeyedCurve &curve);
    void check(const Place &place, const RecipeTag &tag);
    void check(const Place &place, const Track &track);
    void checkKind(const Place &place, const Track &track, ValueKind given);
    /// An option that would have no effect is a mistake worth hearing about. `curve` is null for a clip.
    void checkOptions(const Place &place, const Track &track, const Curve *curve);

    const Project &m_project;
    PartChecker &m_rules;
    std::unordered_set<const std::vector<Key> *> m_trusted;
    std::unordered_set<const Animation *> m_trustedTracks;
    /// Of all curves so far.
    std::size_t m_keys = 0;
};

} // namespace fliptween
