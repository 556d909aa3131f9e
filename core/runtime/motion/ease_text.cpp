#include "runtime/motion/basics.h"
#include "runtime/motion/ease.h"
#include "runtime/motion/scanner.h"

#include <fliptween/error.h>

#include <algorithm>
#include <array>

namespace fliptween {
namespace {

constexpr std::array<std::string_view, 3> sideNames{"easeIn", "easeOut", "easeInOut"};
constexpr std::array<std::string_view, 7> familyNames{"Sine", "Quad", "Cubic", "Quart", "Quint", "Expo", "Circ"};
constexpr std::array<std::string_view, 4> jumpNames{"jump-start", "jump-end", "jump-none", "jump-both"};

std::string sidedName(ease::Side side, std::string_view family)
{
    return std::string(sideNames.at(static_cast<std::size_t>(side))).append(family);
}

struct Keyword {
    std::string name;
    Ease ease;
    std::string lowerName = asciiLower(name);
};

const std::vector<Keyword> &keywords()
{
    static const std::vector<Keyword> all = [] {
        std::vector<Keyword> list{{"bezier", ease::Handles{}},
                                  {"linear", ease::Linear{}},
                                  {"hold", ease::Hold{}},
                                  {"ease", ease::CubicBezier{0.25, 0.1, 0.25, 1}},
                                  {"ease-in", ease::CubicBezier{0.42, 0, 1, 1}},
                                  {"ease-out", ease::CubicBezier{0, 0, 0.58, 1}},
                                  {"ease-in-out", ease::CubicBezier{0.42, 0, 0.58, 1}},
                                  {"step-start", ease::Steps{1, ease::Jump::Start}},
                                  {"step-end", ease::Steps{1, ease::Jump::End}}};
        for (const auto side : {ease::Side::In, ease::Side::Out, ease::Side::InOut}) {
            for (std::size_t i = 0; i < familyNames.size(); ++i)
                list.push_back({sidedName(side, familyNames.at(i)), ease::Classic{side, static_cast<ease::Family>(i)}});
            list.push_back({sidedName(side, "Back"), ease::Back{side}});
            list.push_back({sidedName(side, "Elastic"), ease::Elastic{side}});
            list.push_back({sidedName(side, "Bounce"), ease::Bounce{side}});
        }
        return list;
    }();
    return all;
}

void require(bool holds, const char *cause)
{
    if (!holds)
        throw Error(cause);
}

std::vector<double> readArguments(Scanner &in, std::size_t least, std::size_t most)
{
    std::vector<double> values{in.expectNumber()};
    while (in.take(','))
        values.push_back(in.expectNumber());
    if (values.size() < least || values.size() > most) {
        throw Error("it takes " + std::to_string(least) + (most > least ? " or " + std::to_string(most) : "")
                    + (most > 1 ? " numbers" : " number"));
    }
    return values;
}

Ease readSteps(Scanner &in)
{
    const std::size_t start = in.position();
    const double count = in.expectNumber();
    require(in.since(start).find_first_of(".eE") == std::string_view::npos && count >= 1 && count <= 1e9,
            "the count of steps must be a whole number from 1");
    ease::Steps steps{static_cast<int>(count)};
    if (in.take(',')) {
        std::string name = asciiLower(in.word("-"));
        if (name == "start" || name == "end")
            name.insert(0, "jump-");
        const auto index = std::ranges::find(jumpNames, name) - jumpNames.begin();
        require(index < std::ssize(jumpNames), "expected jump-start, jump-end, jump-none or jump-both");
        steps.jump = static_cast<ease::Jump>(index);
    }
    require(steps.jump != ease::Jump::None || steps.count > 1, "jump-none needs two steps or more");
    return steps;
}

struct LooseStop {
    double value;
    std::optional<double> percent;
};

/// A value with up to two percentages, all before or all after it.
void readStop(Scanner &in, std::vector<LooseStop> &stops)
{
    std::optional<double> value;
    std::vector<double> percents;
    std::size_t percentsBefore = 0;
    while (const auto number = in.number()) {
        if (in.takeAdjacent('%')) {
            percents.push_back(*number);
        } else {
            require(!value, "a stop has one value");
            value = number;
            percentsBefore = percents.size();
        }
    }
    if (!value)
        in.fail("expected a stop's value");
    require(percents.size() <= 2 && (percentsBefore == 0 || percentsBefore == percents.size()),
            "a stop has at most two percentages, side by side");
    if (percents.empty())
        stops.push_back({*value, std::nullopt});
    for (const double percent : percents)
        stops.push_back({*value, percent});
}

Ease readStops(Scanner &in)
{
    std::vector<LooseStop> loose;
    readStop(in, loose);
    require(in.peek() == ',', "linear() needs two stops or more");
    while (in.take(','))
        readStop(in, loose);

    ease::Stops result{{{loose.front().value, loose.front().percent.value_or(0)}}};
    loose.back().percent = loose.back().percent.value_or(100);
    for (std::size_t i = 1; i < loose.size(); ++i) {
        const std::optional<double> given = loose[i].percent;
        if (!given)
            continue;
        // Stops without a percentage spread evenly between those that have one.
        const std::size_t last = result.stops.size() - 1;
        const double from = result.stops.back().percent;
        for (std::size_t k = last + 1; k <= i; ++k) {
            const double share = static_cast<double>(k - last) / static_cast<double>(i - last);
            result.stops.push_back({loose[k].value, std::lerp(from, std::max(from, *given), share)});
        }
    }
    return result;
}

Ease readParameters(Scanner &in, Ease ease)
{
    if (auto *back = std::get_if<ease::Back>(&ease)) {
        back->overshoot = readArguments(in, 1, 1)[0];
        require(back->overshoot >= 0, "the overshoot must be 0 or more");
    } else if (auto *elastic = std::get_if<ease::Elastic>(&ease)) {
        const auto values = readArguments(in, 1, 2);
        elastic->amplitude = values[0];
        elastic->period = values.size() > 1 ? values[1] : elastic->period;
        require(elastic->amplitude >= 1, "the amplitude must be 1 or more");
        require(elastic->period >= 0.001, "the period must be 0.001 or more");
    } else if (auto *bounce = std::get_if<ease::Bounce>(&ease)) {
        const auto values = readArguments(in, 1, 2);
        const double count = values.size() > 1 ? values[1] : bounce->count;
        require(values[0] >= 0 && values[0] <= 1, "the restitution must be from 0 to 1");
        require(count >= 1 && count <= 32 && count == std::floor(count),
                "the count must be a whole number from 1 to 32");
        *bounce = {bounce->side, values[0], static_cast<int>(count)};
    } else {
        throw Error("it takes no parameters");
    }
    return ease;
}

Ease keywordEase(const std::string &name)
{
    const auto found = std::ranges::find(keywords(), name, &Keyword::lowerName);
    require(found != keywords().end(), "no ease has that name");
    return found->ease;
}

Ease readFunction(Scanner &in, const std::string &name)
{
    if (name == "cubic-bezier") {
        const auto v = readArguments(in, 4, 4);
        require(v[0] >= 0 && v[0] <= 1 && v[2] >= 0 && v[2] <= 1, "x1 and x2 must be from 0 to 1");
        return ease::CubicBezier{v[0], v[1], v[2], v[3]};
    }
    if (name == "spring") {
        const double bounce = readArguments(in, 1, 1)[0];
        require(bounce >= 0 && bounce < 1, "the bounce must be from 0 to below 1");
        return ease::Spring{bounce};
    }
    if (name == "steps")
        return readSteps(in);
    return name == "linear" ? readStops(in) : readParameters(in, keywordEase(name));
}

std::string call(std::string name, std::initializer_list<double> arguments)
{
    const char *separator = "(";
    for (const double argument : arguments) {
        name += separator + numberText(argument);
        separator = ", ";
    }
    return name + ')';
}

} // namespace

std::vector<Ease> namedEases()
{
    std::vector<Ease> all;
    std::ranges::transform(keywords(), std::back_inserter(all), &Keyword::ease);
    return all;
}

Ease parseEase(std::string_view text)
{
    try {
        Scanner in(text);
        const std::string name = asciiLower(in.word("-"));
        const bool isFunction = in.takeAdjacent('(');
        Ease result = isFunction ? readFunction(in, name) : keywordEase(name);
        if (isFunction)
            in.expect(')');
        if (!in.atEnd())
            in.fail("unexpected text");
        return result;
    } catch (const Error &error) {
        throw Error(inQuotes(text) + " is not an ease: " + error.what());
    }
}

std::string easeText(const Ease &ease)
{
    if (const auto found = std::ranges::find(keywords(), ease, &Keyword::ease); found != keywords().end())
        return found->name;
    return std::visit(
        Overloaded{
            [](const ease::CubicBezier &e) { return call("cubic-bezier", {e.x1, e.y1, e.x2, e.y2}); },
            [](const ease::Steps &e) {
                std::string text = "steps(" + std::to_string(e.count);
                if (e.jump != ease::Jump::End)
                    text.append(", ").append(jumpNames.at(static_cast<std::size_t>(e.jump)));
                return text + ')';
            },
            [](const ease::Stops &e) {
                std::string text;
                for (const ease::Stop &stop : e.stops)
                    text += (text.empty() ? "linear(" : ", ") + numberText(stop.value) + ' ' + numberText(stop.percent)
                            + '%';
                return text + ')';
            },
            [](const ease::Back &e) { return call(sidedName(e.side, "Back"), {e.overshoot}); },
            [](const ease::Elastic &e) { return call(sidedName(e.side, "Elastic"), {e.amplitude, e.period}); },
            [](const ease::Bounce &e) {
                return call(sidedName(e.side, "Bounce"), {e.restitution, static_cast<double>(e.count)});
            },
            [](const ease::Spring &e) { return call("spring", {e.bounce}); },
            [](const auto &) { return std::string(); }, // The others are all keywords.
        },
        ease);
}

} // namespace fliptween
