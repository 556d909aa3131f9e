#pragma once

#include <cstddef>

namespace fliptween::limits {

/// Of a file that is read whole. Images are bounded by their pixels instead.
inline constexpr std::size_t fileMegabytes = 512;
inline constexpr std::size_t fileBytes = fileMegabytes << 20;
/// Of an atlas's data file: a kilobyte for each of the most frames.
inline constexpr int atlasMegabytes = 64;
/// Values in a JSON text. A key of a curve takes up to ten.
inline constexpr std::size_t values = 30'000'000;
/// Keys of all curves together.
inline constexpr std::size_t keys = 2'000'000;
/// Faults in a file, after which reading stops.
inline constexpr std::size_t problems = 1000;
/// Of JSON arrays and objects.
inline constexpr std::size_t nesting = 256;
/// Any number, either side of 0. Products of a few of them stay finite.
inline constexpr double magnitude = 1e15;
/// A side of a frame, an image or the stage.
inline constexpr int pixels = 32768;
/// Frames that one cut or one import gives.
inline constexpr std::size_t frames = 65536;
/// Blank pixels that pieces of one island may have between them.
inline constexpr int islandJoin = 256;
/// The shortest frame, period or spring, in seconds: a thousand instants.
inline constexpr double shortest = 1e-6;
/// Nodes in a scene, counting every copy.
inline constexpr std::size_t instances = 1'000'000;
/// The number that tells one use of a recipe from another.
inline constexpr int recipeUses = 1'000'000;
/// Events in one pass of an animation.
inline constexpr std::size_t events = 1'000'000;
/// Straight pieces in the target of one `follow`.
inline constexpr std::size_t followPieces = 2'000'000;
/// Events, straight pieces, samples of swings, clip frames, colour keys and varied copies that all animations together
/// prepare.
inline constexpr std::size_t prepared = 10'000'000;
/// Of a scene.
inline constexpr std::size_t inputs = 256;
inline constexpr std::size_t machines = 32;
/// Of one machine, and the different events that its states wait for.
inline constexpr std::size_t states = 256;
inline constexpr std::size_t awaitedEvents = 64;
/// Animations along one blend.
inline constexpr std::size_t blendStops = 64;
/// Of the text that `Player::restore` takes.
inline constexpr std::size_t savedPlayerMegabytes = 64;
/// Nodes, counting every copy, times the most points and boxes that a frame has.
inline constexpr std::size_t placedMarks = 20'000'000;

} // namespace fliptween::limits
