#include "tests/fuzz/fuzzing.h"
#include "tests/fuzz/targets.h"

#include <algorithm>
#include <cstdint>
#include <map>
#include <random>
#include <string>

namespace fliptween::fuzz {
namespace {

struct Target {
    void (*run)(std::string_view);
    bool isText;
};

/// By the environment's FLIPTWEEN_FUZZ.
const Target &chosenTarget()
{
    static const std::map<std::string_view, Target> all{
        {"project", {fuzzProject, true}}, {"ease", {fuzzEase, true}},           {"formula", {fuzzFormula, true}},
        {"path", {fuzzPath, true}},       {"atlas", {fuzzAtlas, true}},         {"aseprite", {fuzzAseprite, false}},
        {"gif", {fuzzGif, false}},        {"apng", {fuzzApng, false}},          {"webp", {fuzzWebP, false}},
        {"exif", {fuzzExif, false}},      {"clipboard", {fuzzClipboard, true}}, {"photoshop", {fuzzPhotoshop, false}},
        {"sound", {fuzzSound, false}},    {"condition", {fuzzCondition, true}}, {"player", {fuzzPlayer, true}},
        {"calls", {fuzzCalls, false}}};
    static const char *const name = std::getenv("FLIPTWEEN_FUZZ");
    require(name && all.contains(name), "FLIPTWEEN_FUZZ names a target");
    return all.at(name);
}

/// Changes to single bytes seldom reach the ends of a number's range, and mostly break the syntax.
std::string withAnExtremeNumber(std::string text, std::minstd_rand &random)
{
    constexpr std::array extremes{"0",     "-1",    "1",    "1e15",  "-1e15",
                                  "1e-15", "1e-6",  "1e-9", "1e308", "1e-320",
                                  "1000",  "32768", "0.5",  "2e9",   "0.99999999999999"};
    const std::size_t digit = text.find_first_of("0123456789", random() % text.size());
    if (digit == std::string::npos)
        return text;
    constexpr auto ofNumbers = "0123456789.-e";
    const std::size_t start = text.find_last_not_of(ofNumbers, digit) + 1;
    return text.replace(start, text.find_first_not_of(ofNumbers, digit) - start,
                        extremes.at(random() % extremes.size()));
}

} // namespace
} // namespace fliptween::fuzz

// NOLINTBEGIN(readability-identifier-naming): libFuzzer's names.
extern "C" std::size_t LLVMFuzzerMutate(char *data, std::size_t size, std::size_t room);

extern "C" std::size_t LLVMFuzzerCustomMutator(char *data, std::size_t size, std::size_t room, unsigned seed)
{
    using namespace fliptween::fuzz;
    std::minstd_rand random(seed);
    if (!chosenTarget().isText || size == 0 || random() % 2 == 0)
        return LLVMFuzzerMutate(data, size, room);
    return withAnExtremeNumber({data, size}, random).copy(data, room);
}

extern "C" int LLVMFuzzerTestOneInput(const char *data, std::size_t size)
{
    fliptween::fuzz::chosenTarget().run({data, size});
    return 0;
}
// NOLINTEND(readability-identifier-naming)
