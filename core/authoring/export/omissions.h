#pragma once

#include "runtime/editing/compiled_project.h"

#include <QStringList>

namespace fliptween {

/// What a format without a player holds. None of them has chases, `next` or cross-fades.
enum class Carries {
    /// There is nothing to fade to.
    OneAnimation,
    Animations,
    /// With their events, points and boxes.
    AnimationsWithData,
};

/// What a format cannot carry of an animation, or `noIndex`, and of its scene: a sentence each.
QStringList omissionsOf(const CompiledProject &scene, std::size_t animation, Carries carries);

} // namespace fliptween
