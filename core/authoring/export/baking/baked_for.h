#pragma once

namespace fliptween {

/// The player that will read baked motion.
enum class BakedFor {
    /// One of a page of code, which only lerps.
    AnyEngine,
    /// Fliptween's web player of any release. The first has no Béziers, machines or chases.
    EveryWebPlayer,
    WebPlayer,
    GodotAddon,
};

/// Nodes then keep their chases, and an event that came from a node has that node's name in its `meta`.
constexpr bool isOwnPlayer(BakedFor player)
{
    return player != BakedFor::AnyEngine;
}

/// Numbers then have Béziers too, and `scale` and `stretch` stay properties of their own, so they mix as in the
/// runtime.
constexpr bool readsFittedCurves(BakedFor player)
{
    return player == BakedFor::WebPlayer || player == BakedFor::GodotAddon;
}

} // namespace fliptween
