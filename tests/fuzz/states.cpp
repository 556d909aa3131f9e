#include "authoring/edit/states/conditions.h"
#include "runtime/motion/formula.h"
#include "tests/fuzz/fuzzing.h"
#include "tests/fuzz/targets.h"

#include <fliptween/player.h>

namespace fliptween::fuzz {

void fuzzCondition(std::string_view text)
{
    std::vector<InputInfo> inputs{{"v"}, {"on", InputKind::Switch}, {"hit", InputKind::Trigger}};
    const auto parsed = [&](std::string_view formula) {
        return accepted([&] { return Expression(formula, {320, 180}, inputs); });
    };
    const std::optional<Expression> condition = parsed(text);
    if (!condition)
        return;
    require(!edit::inWords(text).isEmpty(), "a condition has words");
    std::vector<Expression> clauses;
    for (const std::string &clause : edit::clausesOf(text)) {
        const std::optional<edit::Comparison> comparison = edit::comparisonIn(clause);
        const std::optional<Expression> own = parsed(comparison ? edit::clauseOf(*comparison) : clause);
        require(own.has_value(), "each clause is a formula");
        clauses.push_back(*own);
    }
    inputs[0].name = "renamedInput";
    const std::optional<Expression> renamed = parsed(edit::withInputRenamed(text, "v", inputs[0].name));
    require(renamed.has_value(), "a renamed input is renamed everywhere");
    for (const double v : {-3.0, 0.0, 1.0, 1e15}) {
        const std::array values{v, 1.0, 0.0};
        require(areFinite(condition->of(values)) && condition->of(values) == renamed->of(values),
                "renaming changes no value");
        // A clause that is not finite is 0 by itself, and true inside a larger formula.
        require(condition->of(values) != 0
                    || std::ranges::any_of(clauses, [&](const Expression &clause) { return clause.of(values) == 0; }),
                "a false condition has a false clause");
    }
}

void fuzzPlayer(std::string_view saved)
{
    static const Scene scene = Scene::parse(R"({"format": "fliptween", "version": 2, "fade": 0.2,
        "skins": [{"name": "red", "frames": {}}],
        "nodes": [{"name": "n", "chase": {"tween": {"duration": 1}, "faces": "right"}}, {"name": "m", "chase": {"smooth": 3}}, {"name": "o"}],
        "animations": [{"name": "a", "duration": 1, "loop": "pingpong", "events": [{"time": 0.5, "name": "e"}],
                        "tracks": [{"node": "n", "property": "x", "curve": {"formula": "t"}}]},
                       {"name": "b", "duration": 0.3, "next": "a"}, {"name": "c", "duration": 0}],
        "inputs": [{"name": "v", "value": 0}, {"name": "on", "value": true}, {"name": "hit", "trigger": 0.2}],
        "machines": [{"name": "body", "facing": {"x": "v"}, "states": [{"name": "b", "on": "hit", "after": "e", "sync": "s"},
                         {"name": "go", "play": {"e": {"by": "v", "at": [[0, "a"], [2, "b"]]}, "n": "c"}, "sync": "s"}]},
                     {"name": "top", "states": [{"name": "a", "when": "on"}, {"name": "none", "play": null}]}]})");
    Player player(scene);
    if (!accepted([&] {
            player.restore(saved);
            return true;
        }))
        return;
    player.setSpeed(1);
    for (int frame = 0; frame < 3; ++frame) {
        const Matrix &m = player.pose().node("n").world;
        require(areFinite(m.a, m.b, m.c, m.d, m.e, m.f), "a restored pose is finite");
        require(accepted([&] {
                    player.setScene(scene);
                    return true;
                }).has_value(),
                "what a player saves, it can restore");
        player.advance(0.3);
        player.setInput("v", frame - 1);
        player.fire("hit");
    }
}

} // namespace fliptween::fuzz
