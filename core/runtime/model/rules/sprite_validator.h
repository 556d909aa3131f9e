#pragma once

#include "runtime/model/project.h"
#include "runtime/model/rules/part_checker.h"

namespace fliptween {

/// The part of `validate` that checks sheets, with their cuts and frames, and the clips and skins that use those
/// frames.
class SpriteValidator {
public:
    explicit SpriteValidator(PartChecker &rules) : m_rules(rules) {}

    void check(const Place &place, const Sheet &sheet);
    /// These two come after all sheets.
    void check(const Place &place, const Clip &clip);
    void check(const Place &place, const Skin &skin);

private:
    void check(const Place &place, const Cut &cut);
    void check(const Place &place, const Frame &frame);

    PartChecker &m_rules;
    /// Of all sheets so far.
    RuleChecker::NameSet m_frameNames;
};

} // namespace fliptween
