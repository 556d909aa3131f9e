#pragma once

#include <fliptween/geometry.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace fliptween {

namespace detail {
struct SceneData;
class CompiledCurve;
struct Access;

/// The inside of a `NamedCurve::Cursor`.
struct CurveCursor {
    static constexpr std::size_t ahead = 16;

    std::size_t segment = 0;
    /// Seconds: the last time that was read, and a recent step.
    double time = 0, step = 0;
    /// The terms of the cubic that the guesses are for.
    double linear = 0, square = 0;
    /// Shares of a segment that are expected to be read, from `next` on, and the first guess for each.
    std::array<float, ahead> shares = {}, guesses = {};
    std::size_t next = ahead;
};
} // namespace detail

/// Handles that save looking a name up: the position in the scene's `nodes`, `animations`, `inputs` or `machines`.
/// One holds for its scene and all copies of it. Look it up again after loading a changed file.
enum class NodeIndex : std::uint32_t {};
enum class AnimationIndex : std::uint32_t {};
enum class InputIndex : std::uint32_t {};
enum class MachineIndex : std::uint32_t {};

/// The picture frame that the editor showed. `origin` is where (0, 0) lies in it.
struct StageInfo {
    int width = 320;
    int height = 180;
    Vec2 origin;
    double fps = 60;
    bool pixelArt = false;
    std::optional<Color> background;

    bool operator==(const StageInfo &) const = default;
};

struct SheetInfo {
    std::string name;
    /// UTF-8, relative to the scene's file.
    std::string image;
    /// To be drawn as transparent. Exports have it removed already.
    std::optional<Color> colorKey;
    /// How far each channel, of 255, may be from the key's.
    int colorKeyTolerance = 0;
};

/// For the game to play at each event of its name.
struct SoundInfo {
    std::string name;
    /// A WAV, Ogg or MP3 file. UTF-8, relative to the scene's file.
    std::string file;
};

enum class InputKind { Number, Switch, Trigger };

/// Something that the game tells a character. Later releases add members here, so read them by name.
struct InputInfo {
    std::string name;
    InputKind kind = InputKind::Number;
    /// What a number or a switch starts as. A switch is 1 or 0.
    double initial = 0;
    /// How long a trigger waits for a state to take it.
    double pendingSeconds = 0;
};

/// A shared curve, for motion that the game applies itself. It may outlive its scene.
class NamedCurve {
public:
    /// Remembers where among a curve's keys the last time lay. It never changes a value.
    class Cursor {
        friend class NamedCurve;
        detail::CurveCursor m_state;
    };

    /// The value at any time, in seconds.
    double operator()(double time) const;
    /// The same value, sooner when each time is near the one before, and soonest under a steady step.
    double operator()(double time, Cursor &cursor) const;
    /// Exactly the same values for many times, in any order, with vector instructions.
    /// `values` may be `times` itself, but must not overlap it otherwise.
    /// Throws Error if their sizes differ.
    void sample(std::span<const double> times, std::span<double> values) const;

private:
    friend class Scene;
    explicit NamedCurve(std::shared_ptr<const detail::CompiledCurve> curve);

    std::shared_ptr<const detail::CompiledCurve> m_curve;
};

/// A project compiled for playing. Immutable, cheap to copy, and safe to share among threads.
/// Names and views that it hands out live as long as any copy of it.
/// A function that takes a name or an index throws Error if the scene lacks it.
class Scene {
public:
    /// An empty scene.
    Scene();

    /// Throws Error, naming the file and every problem in it. Reads no images.
    static Scene load(const std::filesystem::path &file);
    static Scene parse(std::string_view json);

    const StageInfo &stage() const;
    std::span<const SheetInfo> sheets() const;
    std::span<const std::string> nodes() const;
    std::span<const std::string> animations() const;
    std::span<const std::string> curves() const;
    std::span<const std::string> skins() const;
    std::span<const SoundInfo> sounds() const;
    std::span<const InputInfo> inputs() const;
    std::span<const std::string> machines() const;
    /// A machine's, in order of priority.
    std::span<const std::string> states(std::string_view machine) const;

    NodeIndex nodeIndex(std::string_view name) const;
    AnimationIndex animationIndex(std::string_view name) const;
    InputIndex inputIndex(std::string_view name) const;
    MachineIndex machineIndex(std::string_view name) const;

    /// Seconds of one pass.
    double duration(std::string_view animation) const;
    double durationByIndex(AnimationIndex animation) const;
    /// How many times a node is drawn, counting the copies of its parents.
    std::size_t copyCount(std::string_view node) const;
    std::size_t copyCountByIndex(NodeIndex node) const;
    /// Throws Error too if the curve's keys are not numbers.
    NamedCurve curve(std::string_view name) const;

private:
    friend struct detail::Access;
    explicit Scene(std::shared_ptr<const detail::SceneData> data);

    std::shared_ptr<const detail::SceneData> m_data;
};

} // namespace fliptween
