// Plays the `json` export of ../project.json, whose path is its argument. Each expected value is worked
// out from that project. It prints what differs, or else "passed".
#include <fliptween/draw_list.h>
#include <fliptween/error.h>
#include <fliptween/follower.h>
#include <fliptween/player.h>

#include <algorithm>
#include <cmath>
#include <iostream>
#include <numbers>

using namespace fliptween;

#define CHECK(...) check((__VA_ARGS__), #__VA_ARGS__, __LINE__)

namespace {

constexpr double pi = std::numbers::pi;
int failures = 0;

void check(bool holds, const char *text, int line)
{
    if (!holds) {
        ++failures;
        std::cout << "line " << line << ": " << text << '\n';
    }
}

bool near(double a, double b, double within = 1e-9)
{
    return std::abs(a - b) <= within;
}

bool near(Vec2 a, Vec2 b)
{
    return near(a.x, b.x) && near(a.y, b.y);
}

bool are(std::span<const std::string> names, const std::vector<std::string> &wanted)
{
    return std::ranges::equal(names, wanted);
}

template<class Action>
bool throwsNaming(std::string_view name, Action action)
{
    try {
        action();
    } catch (const Error &error) {
        return std::string_view(error.what()).find(name) != std::string_view::npos;
    }
    return false;
}

// The switches have no default and the visitor no catch-all, so a new kind would not compile.

std::string describe(std::span<const Event> events)
{
    std::string text;
    for (const Event &event : events) {
        switch (event.kind) {
        case EventKind::Named: text += std::string(event.name) + " in " + std::string(event.animation); break;
        case EventKind::Finished: text += "finished " + std::string(event.animation); break;
        case EventKind::Interrupted: text += "interrupted " + std::string(event.animation); break;
        case EventKind::Arrived: text += "arrived " + std::string(event.node); break;
        }
        text += ';';
    }
    return text;
}

struct ArtName {
    std::string operator()(const SpriteArt &) const { return "sprite "; }
    std::string operator()(const ShapeArt &shape) const
    {
        switch (shape.kind) {
        case ShapeKind::Ellipse: return "ellipse ";
        case ShapeKind::Rectangle: return "rectangle ";
        }
        return {};
    }
};

void readScene(const Scene &scene, const std::filesystem::path &folder)
{
    const StageInfo &stage = scene.stage();
    CHECK(stage.width == 64 && stage.height == 48 && stage.origin == Vec2{32, 40} && stage.fps == 30);
    CHECK(stage.pixelArt && stage.background == Color{0, 0, 1});
    CHECK(are(scene.nodes(), {"hero", "shadow", "post"}) && are(scene.curves(), {"ramp"}));
    CHECK(are(scene.animations(), {"idle", "run", "hop", "lean"}));
    CHECK(scene.duration("lean") == 2 && scene.copyCount("post") == 2 && scene.copyCount("hero") == 1);
    CHECK(scene.sheets().size() == 1);
    for (const SheetInfo &sheet : scene.sheets()) {
        CHECK(!sheet.name.empty() && std::filesystem::exists(folder / sheet.image));
        CHECK(!sheet.colorKey && sheet.colorKeyTolerance == 0);
    }

    CHECK(Scene().nodes().empty());
    CHECK(are(Scene::parse(R"({"format": "fliptween", "version": 1, "nodes": [{"name": "a"}]})").nodes(), {"a"}));
    CHECK(throwsNaming("fly", [&] { return scene.duration("fly"); }));
    CHECK(throwsNaming("gone.json", [&] { return Scene::load(folder / "gone.json"); }));
    CHECK(throwsNaming("mine", [] { throw Error("mine"); }));

    const NamedCurve ramp = scene.curve("ramp"); // 5 t, from 0 to 2 s
    NamedCurve::Cursor cursor;
    CHECK(near(ramp(0.5), 2.5) && near(ramp(1.5, cursor), 7.5) && ramp(9) == 10);
    std::vector<double> values{1, -1, 0.2};
    ramp.sample(values, values);
    CHECK(near(values[0], 5) && values[1] == 0 && near(values[2], 1));
}

void draw(const Scene &scene)
{
    Pose pose(scene);
    CHECK(pose.scene().nodes().size() == 3 && pose.node("post", 1).world.e == -20);
    pose.sample("run", 1.125);
    CHECK(near(pose.node("hero").x, 8) && pose.node("hero").frame == "stride");

    // A quarter turn about (4, 0) takes (x, y) to (4 - y, x).
    pose.sample("lean", 1);
    const NodePose &hero = pose.node("hero");
    CHECK(hero.x == 4 && hero.y == 0 && near(hero.rotation, 90) && hero.scaleX == 1 && hero.scaleY == 1);
    const NodePose &shadow = pose.node("shadow");
    CHECK(shadow.opacity == 0.5 && shadow.visible && shadow.tint == Color{1, 1, 0} && shadow.frame.empty());
    CHECK(near(shadow.world.map({}), {0, 0}));

    DrawList list;
    list.build(pose);
    CHECK(near(list.items()[0].transform.map({0, 0}), {20, -8}));
    list.build(pose, Matrix::translation({100, 200}));
    std::string drawn;
    for (const DrawItem &item : list.items())
        drawn += std::visit(ArtName(), item.art);
    CHECK(drawn == "sprite ellipse rectangle rectangle ");

    const DrawItem &sprite = list.items()[0];
    const SpriteArt art = std::get<0>(sprite.art);
    CHECK(sprite.node == "hero" && sprite.size == Vec2{16, 16} && near(sprite.transform.map({8, 16}), {104, 200}));
    CHECK(art.sheet == 0 && art.source.width == 16 && art.source.height == 16);
    const DrawItem &ellipse = list.items()[1];
    CHECK(ellipse.opacity == 0.5 && ellipse.tint == Color{1, 1, 0} && std::get<1>(ellipse.art).color == Color{1, 0, 1});
    CHECK(list.items()[3].copy == 1);

    CHECK(list.points().size() == 1 && list.boxes().size() == 1);
    const PlacedPoint &hand = list.points()[0]; // (4, -10) from the pivot
    CHECK(hand.node == "hero" && hand.copy == 0 && hand.name == "hand" && near(hand.position, {114, 204}));
    const PlacedBox &hit = list.boxes()[0]; // from (-6, -12) to (4, 0)
    CHECK(hit.node == "hero" && hit.copy == 0 && hit.name == "hit");
    CHECK(near(hit.corners[0], {116, 194}) && near(hit.corners[2], {104, 204}));
}

void play(const Scene &scene)
{
    std::vector<Player> crowd;
    crowd.emplace_back(scene);
    Player player = std::move(crowd.back());
    const auto hero = [&] { return player.pose().node("hero"); };
    CHECK(player.current() == PlayId::None);

    const PlayId hop = player.play("hop");
    CHECK(player.advance(0.75)[0] == Event{EventKind::Named, "peak", {}, "hop", hop});
    CHECK(near(hero().y, -15) && player.time(hop) == 0.75 && !player.isFinished(hop));
    // "idle" follows, and is half way through its fade.
    CHECK(describe(player.advance(0.5)) == "finished hop;" && player.animation(player.current()) == "idle");
    CHECK(near(hero().y, -10) && near(player.weight(player.current()), 0.5) && !player.missedEvents());

    const PlayId run = player.play("run", {.fade = 0, .weight = 1, .speed = 2, .start = 0.25});
    const auto events = player.advance(0.25);
    CHECK(describe(events) == "interrupted idle;step in run;" && events.back().node == "hero" && events.back().play == run);
    CHECK(near(hero().x, 48));
    player.pause();
    CHECK(player.isPaused() && player.advance(9).empty() && near(hero().x, 48));
    player.resume();
    player.setSpeed(run, 1);
    player.setSpeed(0.5);
    player.reverse();
    player.advance(0.25);
    CHECK(player.speed() == -0.5 && near(hero().x, 40));

    player.setSpeed(1);
    player.setSpeed(run, 0);
    player.seek(run, 0.375);
    const PlayId idle = player.blend("idle", {0, 3, 1, std::nullopt});
    CHECK(near(hero().x, (24 + 3 * 4) / 4.0));
    player.setWeight(idle, 1, 2);
    const PlayId lean = player.layer("lean");
    player.advance(1);
    CHECK(near(hero().x, (24 + 2 * 4) / 3.0) && near(hero().rotation, 90));
    player.stop(lean);
    player.stop(idle, 1);
    player.setWeight(run, 1);
    CHECK(describe(player.advance(1)) == "interrupted lean;interrupted idle;" && near(hero().x, 24));
    CHECK(throwsNaming("fly", [&] { player.play("fly"); }));

    player = Player(scene);
    const PlayId held = player.play("lean");
    player.moveTo("hero", {44, 20});
    player.advance(0.5);
    CHECK(near({hero().x, hero().y}, {14, 5}));
    player.setSpeed(held, 3);
    CHECK(describe(player.advance(2)) == "finished lean;arrived hero;" && player.isFinished(held));
}

void move()
{
    CHECK(Easing()(0.25) == 0.25 && near(Easing("easeInQuad")(0.5), 0.25));
    CHECK(throwsNaming("wobble", [] { return Easing("wobble"); }));

    // A bounce of 0.4 is a damping ratio of 0.6.
    const Spring bouncy = Spring::fromDuration(0.5, 0.4);
    CHECK(near(bouncy.stiffness / bouncy.mass, 16 * pi * pi) && near(bouncy.damping / bouncy.mass, 2 * 0.6 * 4 * pi));
    CHECK(near(bouncy.duration(), 0.5) && near(bouncy.bounce(), 0.4) && near(bouncy.overshoot(), std::exp(-pi * 0.75)));
    CHECK(std::isinf(Spring{4, 0, 1}.settleTime()));

    // Critically damped: the distance left is (1 + 2 t) exp(-2 t).
    const Spring critical{4, 4, 1};
    const double settled = critical.settleTime(0.05);
    CHECK(near((1 + 2 * settled) * std::exp(-2 * settled), 0.05, 1e-4));
    Follower camera(critical);
    camera.retarget(1);
    camera.advance(1);
    CHECK(near(camera.value(), 1 - 3 * std::exp(-2)) && near(camera.velocity(), 4 * std::exp(-2)) && camera.target() == 1);

    Follower smooth(Smoothing{2}, 10, 0);
    smooth.retarget(0);
    CHECK(near(smooth.timeToSettle(1), std::log(10) / 2, 1e-4));

    Tween health(2, Easing("easeInQuad"), 100);
    health.retarget(60);
    health.advance(1);
    CHECK(near(health.value(), 90) && near(health.velocity(), -20, 1e-3) && health.target() == 60);
    CHECK(near(health.timeLeft(), 1) && Tween(1).timeLeft() == 0);
}

} // namespace

int main(int argc, char **argv)
{
    if (argc != 2)
        return 2;
    const std::filesystem::path file = argv[1];
    const Scene scene = Scene::load(file);
    readScene(scene, file.parent_path());
    draw(scene);
    play(scene);
    move();
    if (failures == 0)
        std::cout << "passed\n";
    return failures == 0 ? 0 : 1;
}
