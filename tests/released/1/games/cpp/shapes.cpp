// What a game's compiler relies on, and what a mere addition to the headers would break: a new member
// breaks a structured binding, and a new overload the address that a script binding takes.
#include <fliptween/draw_list.h>
#include <fliptween/easing.h>
#include <fliptween/error.h>
#include <fliptween/follower.h>
#include <fliptween/geometry.h>
#include <fliptween/player.h>
#include <fliptween/pose.h>
#include <fliptween/scene.h>

#include <concepts>
#include <tuple>
#include <type_traits>

using namespace fliptween;
using Name = std::string_view;
using Names = std::span<const std::string>;
using Size = std::size_t;

// The members of each aggregate: their number, order and types. game.cpp uses their names.
#define MEMBERS(Type, names, types) \
    static_assert(std::is_aggregate_v<Type>); \
    [[maybe_unused]] static void unpack(const Type &value) \
    { \
        auto [UNWRAP names] = value; \
        static_assert(std::same_as<decltype(std::make_tuple(UNWRAP names)), std::tuple<UNWRAP types>>); \
        [[maybe_unused]] const Type again{UNWRAP names}; \
    }
#define UNWRAP(...) __VA_ARGS__

MEMBERS(Vec2, (x, y), (double, double))
MEMBERS(PixelRect, (x, y, width, height), (int, int, int, int))
MEMBERS(Matrix, (a, b, c, d, e, f), (double, double, double, double, double, double))
MEMBERS(Color, (red, green, blue), (double, double, double))
MEMBERS(StageInfo, (width, height, origin, fps, pixelArt, background),
        (int, int, Vec2, double, bool, std::optional<Color>))
MEMBERS(SheetInfo, (name, image, colorKey, colorKeyTolerance), (std::string, std::string, std::optional<Color>, int))
MEMBERS(NodePose, (x, y, rotation, scaleX, scaleY, opacity, visible, tint, frame, world),
        (double, double, double, double, double, double, bool, Color, Name, Matrix))
MEMBERS(SpriteArt, (sheet, source), (Size, PixelRect))
MEMBERS(ShapeArt, (kind, color), (ShapeKind, Color))
MEMBERS(DrawItem, (node, copy, art, size, transform, opacity, tint),
        (Name, Size, std::variant<SpriteArt, ShapeArt>, Vec2, Matrix, double, Color))
MEMBERS(PlacedPoint, (node, copy, name, position), (Name, Size, Name, Vec2))
MEMBERS(PlacedBox, (node, copy, name, corners), (Name, Size, Name, std::array<Vec2, 4>))
MEMBERS(Spring, (stiffness, damping, mass), (double, double, double))
MEMBERS(Smoothing, (rate), (double))
MEMBERS(PlayOptions, (fade, weight, speed, start), (std::optional<double>, double, double, std::optional<double>))
MEMBERS(Event, (kind, name, node, animation, play), (EventKind, Name, Name, Name, PlayId))

// A binding library deduces a function's type from its address, which an overloaded name does not have.
template<class Wanted, class Found>
constexpr bool bindsAs(Found)
{
    return std::is_convertible_v<Found, Wanted>;
}

static_assert(bindsAs<Matrix (*)(Vec2)>(&Matrix::translation));
static_assert(bindsAs<Vec2 (Matrix::*)(Vec2) const>(&Matrix::map));
static_assert(bindsAs<Matrix (Matrix::*)(const Matrix &) const>(&Matrix::operator*));
static_assert(bindsAs<double (Easing::*)(double) const>(&Easing::operator()));

static_assert(bindsAs<Spring (*)(double, double)>(&Spring::fromDuration));
static_assert(bindsAs<double (Spring::*)() const>(&Spring::duration));
static_assert(bindsAs<double (Spring::*)() const>(&Spring::bounce));
static_assert(bindsAs<double (Spring::*)() const>(&Spring::overshoot));
static_assert(bindsAs<double (Spring::*)(double) const>(&Spring::settleTime));

static_assert(bindsAs<void (Follower::*)(double)>(&Follower::retarget));
static_assert(bindsAs<void (Follower::*)(double)>(&Follower::advance));
static_assert(bindsAs<double (Follower::*)() const>(&Follower::value));
static_assert(bindsAs<double (Follower::*)() const>(&Follower::velocity));
static_assert(bindsAs<double (Follower::*)() const>(&Follower::target));
static_assert(bindsAs<double (Follower::*)(double) const>(&Follower::timeToSettle));

static_assert(bindsAs<void (Tween::*)(double)>(&Tween::retarget));
static_assert(bindsAs<void (Tween::*)(double)>(&Tween::advance));
static_assert(bindsAs<double (Tween::*)() const>(&Tween::value));
static_assert(bindsAs<double (Tween::*)() const>(&Tween::velocity));
static_assert(bindsAs<double (Tween::*)() const>(&Tween::target));
static_assert(bindsAs<double (Tween::*)() const>(&Tween::timeLeft));

static_assert(bindsAs<void (NamedCurve::*)(std::span<const double>, std::span<double>) const>(&NamedCurve::sample));

static_assert(bindsAs<Scene (*)(const std::filesystem::path &)>(&Scene::load));
static_assert(bindsAs<Scene (*)(Name)>(&Scene::parse));
static_assert(bindsAs<const StageInfo &(Scene::*)() const>(&Scene::stage));
static_assert(bindsAs<std::span<const SheetInfo> (Scene::*)() const>(&Scene::sheets));
static_assert(bindsAs<Names (Scene::*)() const>(&Scene::nodes));
static_assert(bindsAs<Names (Scene::*)() const>(&Scene::animations));
static_assert(bindsAs<Names (Scene::*)() const>(&Scene::curves));
static_assert(bindsAs<double (Scene::*)(Name) const>(&Scene::duration));
static_assert(bindsAs<Size (Scene::*)(Name) const>(&Scene::copyCount));
static_assert(bindsAs<NamedCurve (Scene::*)(Name) const>(&Scene::curve));

static_assert(bindsAs<void (Pose::*)(Name, double)>(&Pose::sample));
static_assert(bindsAs<const NodePose &(Pose::*)(Name, Size) const>(&Pose::node));
static_assert(bindsAs<const Scene &(Pose::*)() const>(&Pose::scene));

static_assert(bindsAs<void (DrawList::*)(const Pose &, const Matrix &)>(&DrawList::build));
static_assert(bindsAs<std::span<const DrawItem> (DrawList::*)() const>(&DrawList::items));
static_assert(bindsAs<std::span<const PlacedPoint> (DrawList::*)() const>(&DrawList::points));
static_assert(bindsAs<std::span<const PlacedBox> (DrawList::*)() const>(&DrawList::boxes));

static_assert(bindsAs<PlayId (Player::*)(Name, const PlayOptions &)>(&Player::play));
static_assert(bindsAs<PlayId (Player::*)(Name, const PlayOptions &)>(&Player::blend));
static_assert(bindsAs<PlayId (Player::*)(Name, const PlayOptions &)>(&Player::layer));
static_assert(bindsAs<void (Player::*)(PlayId, double)>(&Player::stop));
static_assert(bindsAs<void (Player::*)(PlayId, double, double)>(&Player::setWeight));
static_assert(bindsAs<void (Player::*)(PlayId, double)>(&Player::seek));
static_assert(bindsAs<PlayId (Player::*)() const>(&Player::current));
static_assert(bindsAs<Name (Player::*)(PlayId) const>(&Player::animation));
static_assert(bindsAs<double (Player::*)(PlayId) const>(&Player::time));
static_assert(bindsAs<double (Player::*)(PlayId) const>(&Player::weight));
static_assert(bindsAs<bool (Player::*)(PlayId) const>(&Player::isFinished));
static_assert(bindsAs<void (Player::*)(Name, Vec2)>(&Player::moveTo));
static_assert(bindsAs<void (Player::*)()>(&Player::pause));
static_assert(bindsAs<void (Player::*)()>(&Player::resume));
static_assert(bindsAs<bool (Player::*)() const>(&Player::isPaused));
static_assert(bindsAs<double (Player::*)() const>(&Player::speed));
static_assert(bindsAs<void (Player::*)()>(&Player::reverse));
static_assert(bindsAs<std::span<const Event> (Player::*)(double)>(&Player::advance));
static_assert(bindsAs<bool (Player::*)() const>(&Player::missedEvents));
static_assert(bindsAs<const Pose &(Player::*)()>(&Player::pose));

// These were overloaded from the start, so a binding names the one that it wants.
[[maybe_unused]] constexpr void (Player::*setSpeedOfPlay)(PlayId, double) = &Player::setSpeed;
[[maybe_unused]] constexpr void (Player::*setSpeedOfPlayer)(double) = &Player::setSpeed;
[[maybe_unused]] constexpr double (NamedCurve::*curveAt)(double) const = &NamedCurve::operator();
[[maybe_unused]] constexpr double (NamedCurve::*curveAtCursor)(double, NamedCurve::Cursor &) const =
    &NamedCurve::operator();

// Scripts and saved games hold these as numbers.
static_assert(static_cast<int>(EventKind::Named) == 0 && static_cast<int>(EventKind::Finished) == 1
              && static_cast<int>(EventKind::Interrupted) == 2 && static_cast<int>(EventKind::Arrived) == 3);
static_assert(static_cast<int>(ShapeKind::Ellipse) == 0 && static_cast<int>(ShapeKind::Rectangle) == 1);
static_assert(std::same_as<std::underlying_type_t<PlayId>, std::uint64_t> && PlayId{} == PlayId::None);
static_assert(Player::maxEventsPerStep == 1'000'000);

// Games keep these in containers.
template<class... Types>
constexpr bool areCopyable = (std::copyable<Types> && ...);
static_assert(areCopyable<Scene, NamedCurve, NamedCurve::Cursor, Easing, Follower, Tween, DrawList, Error>);
static_assert(std::is_nothrow_move_constructible_v<Player> && std::is_nothrow_move_assignable_v<Player>);
static_assert(std::is_nothrow_move_constructible_v<Pose> && std::is_nothrow_move_assignable_v<Pose>);
static_assert(std::derived_from<Error, std::runtime_error>);

// Geometry works while compiling, and the defaults are part of the promise.
static_assert(Vec2{1, 2} + Vec2{3, 4} * 2 - Vec2{1, 1} == Vec2{6, 9});
static_assert((Matrix::translation({1, 2}) * Matrix{0, 1, -1, 0, 0, 0}).map({3, 4}) == Vec2{-3, 5});
static_assert(Vec2{} == Vec2{.x = 0, .y = 0} && PixelRect{} == PixelRect{.x = 0, .y = 0, .width = 0, .height = 0});
static_assert(Matrix{} == Matrix{.a = 1, .b = 0, .c = 0, .d = 1, .e = 0, .f = 0});
static_assert(Color{} == Color{.red = 1, .green = 1, .blue = 1});
static_assert(Spring{} == Spring{.stiffness = 170, .damping = 26, .mass = 1} && Smoothing{} == Smoothing{.rate = 10});
static_assert(StageInfo{} == StageInfo{320, 180, {}, 60, false, std::nullopt});
static_assert(NodePose{} == NodePose{0, 0, 0, 1, 1, 1, true, {}, {}, {}});
static_assert(Event{} == Event{EventKind::Named, {}, {}, {}, PlayId::None});
