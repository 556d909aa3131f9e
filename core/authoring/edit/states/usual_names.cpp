#include "authoring/edit/states/usual_names.h"

#include "authoring/files/text.h"
#include "runtime/model/machine.h"

#include <QRegularExpression>

namespace fliptween::edit {
namespace {

using Action = UsualName::Action;

/// Each row of `words` has a meaning, and the words for it.
template<class Meaning>
std::optional<Meaning> meaningOf(const QString &word, const std::vector<std::pair<Meaning, QStringList>> &words)
{
    const auto found = std::ranges::find_if(words, [&](const auto &row) { return row.second.contains(word); });
    return found == words.end() ? std::nullopt : std::optional(found->first);
}

std::optional<Action> actionOf(const QString &word)
{
    static const std::vector<std::pair<Action, QStringList>> words{
        {Action::Idle, {"idle", "idling", "stand", "standing"}},
        {Action::Walk, {"walk", "walking", "move", "moving"}},
        {Action::Run, {"run", "running", "sprint"}},
        {Action::Jump, {"jump", "jumping"}},
        {Action::Fall, {"fall", "falling"}},
        {Action::Land, {"land", "landing"}},
        {Action::Attack, {"attack", "attacking", "atk", "slash", "punch", "kick", "strike", "shoot"}},
        {Action::Hurt, {"hurt", "hit", "damage", "damaged"}},
        {Action::Die, {"die", "death", "dead", "dying"}}};
    return meaningOf(word, words);
}

/// As x and y, with y downwards.
std::optional<std::pair<int, int>> wayOf(const QString &word)
{
    static const std::vector<std::pair<std::pair<int, int>, QStringList>> words{
        {{1, 0}, {"e", "east", "r", "right", "side"}}, {{-1, 0}, {"w", "west", "l", "left"}},
        {{0, -1}, {"n", "north", "u", "up", "back"}},  {{0, 1}, {"s", "south", "d", "down", "front"}},
        {{1, -1}, {"ne", "northeast", "upright"}},     {{-1, -1}, {"nw", "northwest", "upleft"}},
        {{1, 1}, {"se", "southeast", "downright"}},    {{-1, 1}, {"sw", "southwest", "downleft"}}};
    return meaningOf(word, words);
}

QStringList wordsOf(std::string_view name)
{
    // A size, as in "Run (32x32)", is no step of a combo.
    static const QRegularExpression size(R"(\d+\s*[xX×]\s*\d+)");
    static const QRegularExpression wordPattern(R"(\p{Lu}+(?!\p{Ll})|\p{Lu}?[\p{Ll}\p{Lo}]+|\d+)");
    QStringList words;
    for (const QRegularExpressionMatch &match : wordPattern.globalMatch(qString(name).remove(size)))
        words << match.captured().toLower();
    return words;
}

} // namespace

bool abbreviatesUpOrDown(std::string_view name)
{
    const QStringList words = wordsOf(name);
    return words.contains("u") || words.contains("d");
}

std::optional<UsualName> readUsualName(std::string_view name, bool sIsSide)
{
    static const QStringList special{"air",   "carry",  "climb", "crouch",     "dash", "double",
                                     "duck",  "ladder", "pull",  "push",       "roll", "slide",
                                     "start", "stop",   "swim",  "transition", "turn", "wall"};
    std::optional<Action> action;
    UsualName usual{};
    int x = 0;
    int y = 0;
    for (const QString &word : wordsOf(name)) {
        if (special.contains(word))
            return std::nullopt;
        if (const auto way = wayOf(sIsSide && word == "s" ? "side" : word)) {
            x += way->first;
            y += way->second;
        } else if (word.front().isDigit()) {
            usual.number = action && usual.number == 0 ? word.toInt() : usual.number;
        } else if (const auto named = actionOf(word); named && (!action || named == Action::Attack)) {
            usual.otherWords += action ? 1 : 0; // A "jump attack" is an attack, though not the usual one.
            action = named;
        } else {
            ++usual.otherWords;
        }
    }
    if (!action)
        return std::nullopt;
    usual.action = *action;
    if (x != 0 || y != 0)
        usual.point = nearestCompassPoint({1.0 * x, 1.0 * y});
    return usual;
}

} // namespace fliptween::edit
