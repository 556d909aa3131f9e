#pragma once

#include <optional>
#include <string_view>

namespace fliptween::edit {

/// What an animation's name says that it shows.
struct UsualName {
    enum class Action { Idle, Walk, Run, Jump, Fall, Land, Attack, Hurt, Die };

    Action action;
    /// Of the `compassPoints`, if it names a direction.
    std::optional<std::size_t> point = {};
    /// As in "attack2". 0 without one.
    int number = 0;
    /// Words besides those, such as the character's name, or the "take" of "take hit".
    int otherWords = 0;

    bool operator==(const UsualName &) const = default;
};

/// Reads names such as "hero_Idle", "WalkUpLeft", "run-ne" and "Attack 2". Absent if it names no usual action, or a
/// special form of one, such as "wall jump". If `sIsSide`, an "s" does not stand for south.
std::optional<UsualName> readUsualName(std::string_view name, bool sIsSide = false);

/// Whether it has a "u" or a "d" for up or down. In such a pack, "s" is the side.
bool abbreviatesUpOrDown(std::string_view name);

} // namespace fliptween::edit
