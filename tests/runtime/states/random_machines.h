#pragma once

#include "tests/runtime/states/characters.h"
#include "tests/support/dice.h"

namespace fliptween::test {

using Words = std::vector<std::string>;

inline std::string randomState(Dice &dice, std::size_t index, std::size_t count)
{
    const auto maybe = [&](const char *key, const Words &values) {
        return dice.below(3) == 0 ? std::string(", '") + key + "': " + dice.from(values) : std::string();
    };
    const Words conditions{"'v > 0'", "'abs(v) > 1'", "'on'", "'!on && w <= 0'", "'v == w || on'", "'false'"};
    const Words events{"'combo'", "'runs'", "'lifts'", "'sways'", "'walks'"};
    const Words plays{"'idle'",
                      "'walk'",
                      "'run'",
                      "'slash'",
                      "'stab'",
                      "'sway'",
                      "'still'",
                      "null",
                      "{'by': 'v', 'at': [[0, 'still'], [2, 'slash']]}",
                      "{'by': 'v', 'at': [[-1.5, 'sway'], [0.5, 'walk'], [3, 'run']]}",
                      "{'e': 'run', 'n': 'slash', 'sw': {'by': 'w', 'at': [[-3, 'walk'], [3, 'run']]}}"};
    std::string state = "{'name': 's" + std::to_string(index) + "', 'play': " + dice.from(plays);
    state += maybe("speed", {"'2'", "'abs(v)'", "'w + 0.5'"}) + maybe("fade", {"0.1", "0.35"})
             + dice.from(Words{"", ", 'sync': 'legs'"});
    if (index + 1 == count)
        return state + '}';
    state +=
        dice.below(2) == 0 ? ", 'on': " + dice.from(Words{"'attack'", "'hit'"}) : ", 'when': " + dice.from(conditions);
    state += maybe("from", {"['s" + std::to_string(dice.below(count)) + "', 's" + std::to_string(count - 1) + "']"});
    state += dice.below(2) == 0 ? maybe("after", events) : "";
    return state + maybe("stay", conditions)
           + maybe("hold", {"'end'", "'end'", "null", "'combo'", "'runs'", "'lifts'", "'swings'"}) + '}';
}

/// From one to three machines for `fighterWith`.
inline std::string randomMachines(Dice &dice)
{
    std::string machines;
    for (int machine = 0, count = dice.roll(1, 3); machine < count; ++machine) {
        machines += (machine > 0 ? ", {'name': 'm" : "{'name': 'm") + std::to_string(machine)
                    + "', 'add': " + dice.from(Words{"true", "false"})
                    + dice.from(Words{"", ", 'facing': {'x': 'v', 'y': 'w'}"}) + ", 'states': [";
        for (std::size_t state = 0, states = 2 + dice.below(6); state < states; ++state)
            machines += (state > 0 ? ", " : "") + randomState(dice, state, states);
        machines += "]}";
    }
    return machines;
}

inline Scene randomScene(Dice &dice)
{
    return sceneOf(fighterWith(randomMachines(dice)), 2);
}

} // namespace fliptween::test
