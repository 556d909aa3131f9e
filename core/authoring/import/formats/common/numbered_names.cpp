#include "authoring/import/formats/common/numbered_names.h"

#include <QRegularExpression>

#include <algorithm>
#include <array>
#include <map>
#include <set>

namespace fliptween {
namespace {

bool isAsciiDigit(QChar c)
{
    return c >= u'0' && c <= u'9';
}

QStringView withoutImageExtension(QStringView name)
{
    static constexpr std::array<QStringView, 12> extensions{u".png",  u".jpg", u".jpeg", u".bmp",
                                                            u".webp", u".gif", u".tga",  u".tif",
                                                            u".tiff", u".psd", u".ase",  u".aseprite"};
    for (const QStringView extension : extensions) {
        if (name.endsWith(extension, Qt::CaseInsensitive))
            return name.chopped(extension.size());
    }
    return name;
}

/// Takes the run of digits that `text` starts with, and gives it without leading zeros.
QStringView takeDigits(QStringView &text)
{
    const auto *end = std::ranges::find_if_not(text, isAsciiDigit);
    const QStringView digits(std::find_if(text.begin(), end, [](QChar c) { return c != u'0'; }), end);
    text = QStringView(end, text.end());
    return digits;
}

constexpr QStringView separators = u" _-.:/\\#(";

QStringView withoutLastSeparators(QStringView text)
{
    while (!text.isEmpty() && separators.contains(text.back()))
        text.chop(1);
    return text;
}

/// The text before and after a number.
using Affixes = std::pair<QString, QString>;

/// A number in a name that may count frames.
struct Counter {
    Affixes affixes;
    qint64 number = 0;
    /// One digit on the end of a word, as in `p1_jump`, more often tells characters apart than frames.
    bool isAmbiguous = false;
    /// For a final number, the name without the last four of its digits.
    QString symbol = {};
};

/// Of the numbers in a name, only so many are tried, from its end.
constexpr std::size_t mostCounters = 4;

/// From the end of the name. The first is its final number, or has the number -1 if there is none.
std::vector<Counter> countersOf(const QString &name)
{
    const NumberedName last = splitNumber(name).value_or(NumberedName{{}, -1});
    std::vector<Counter> counters{{{last.stem, {}}, last.number}};
    if (const QStringView plain = withoutImageExtension(name); plain.size() > 4 && isAsciiDigit(plain.back()))
        counters.front().symbol = plain.chopped(4).toString();

    // Scales and sizes, such as `@2x`, `32x32` and `16px`, count nothing. Nor does the delay that ezgif appends.
    static const QRegularExpression inner(R"((?<![\d@])(?<!\dx)(\d{1,9})(?!\d|x\d|x\b|x_|px)\)?(?=[^/)][^/]*$))");
    static const QRegularExpression delay(R"(_delay-[\d.]+s$)");
    const QString bare = withoutImageExtension(name).toString().remove(delay);
    if (last.number < 0 && bare.size() < withoutImageExtension(name).size())
        return countersOf(bare);
    // No file's name is longer, and searching a huge one would be slow.
    if (bare.size() > 4096)
        return counters;
    QList<QRegularExpressionMatch> matches;
    for (auto it = inner.globalMatch(bare); it.hasNext();)
        matches.prepend(it.next());
    for (const QRegularExpressionMatch &match : matches.mid(0, mostCounters - 1)) {
        const QStringView before = QStringView(bare).first(match.capturedStart());
        const QString after = bare.sliced(match.capturedEnd());
        const bool isGlued = (!before.isEmpty() && before.back().isLetter()) || after.front().isLetter();
        counters.push_back({{withoutLastSeparators(before).toString(), after},
                            match.captured(1).toLongLong(),
                            isGlued && match.capturedLength(1) == 1 && !after.startsWith('@')});
    }
    return counters;
}

/// Adobe Animate appends four digits to a symbol's name, so `Attack10000` is the first frame of `Attack1`.
/// A count that has merely passed 9999 is told apart by the number before it.
void splitAnimateSymbols(std::vector<std::vector<Counter>> &counters)
{
    constexpr qint64 perSymbol = 10'000;
    std::set<std::pair<QString, qint64>> all;
    for (const std::vector<Counter> &ofName : counters)
        all.emplace(ofName.front().affixes.first, ofName.front().number);
    for (std::vector<Counter> &ofName : counters) {
        Counter &last = ofName.front();
        const QString stem = last.affixes.first;
        const qint64 start = last.number - last.number % perSymbol;
        const bool hasStart = all.contains({stem, start}) || all.contains({stem, start + 1});
        if (start > 0 && hasStart && !last.symbol.isEmpty() && !all.contains({stem, start - 1}))
            last = {{last.symbol, {}}, last.number - start};
    }
}

/// Names by their numbers.
using Members = std::multimap<qint64, std::size_t>;

std::map<Affixes, Members> groupsAt(const std::vector<std::vector<Counter>> &counters, std::size_t place)
{
    std::map<Affixes, Members> groups;
    for (std::size_t name = 0; name < counters.size(); ++name) {
        if (place < counters[name].size() && counters[name][place].number >= 0)
            groups[counters[name][place].affixes].emplace(counters[name][place].number, name);
    }
    return groups;
}

bool isRun(const Members &members, const std::vector<std::vector<Counter>> &counters, std::size_t place)
{
    const auto isSure = [&](const auto &member) { return !counters[member.second][place].isAmbiguous; };
    return members.size() > 1
           && (members.size() > 3 || members.begin()->first == 0 || std::ranges::any_of(members, isSure));
}

QString stemOf(const Affixes &affixes)
{
    QStringView after = affixes.second;
    while (affixes.first.isEmpty() && !after.isEmpty() && separators.contains(after.front()))
        after = after.sliced(1);
    return affixes.first + after.toString();
}

} // namespace

std::optional<NumberedName> splitNumber(const QString &name)
{
    QStringView stem = withoutImageExtension(name);
    // Windows numbers files as `run (2)`.
    const bool isBracketed = stem.endsWith(u')');
    if (isBracketed)
        stem.chop(1);
    qsizetype start = stem.size();
    while (start > 0 && isAsciiDigit(stem[start - 1]))
        --start;
    bool isNumber = false;
    const qint64 number = stem.sliced(start).toLongLong(&isNumber);
    stem.truncate(start);
    if (!isNumber || (isBracketed && !stem.endsWith(u'(')))
        return std::nullopt;
    return NumberedName{withoutLastSeparators(stem).toString(), number};
}

std::vector<NumberedRun> numberedRuns(const QStringList &names)
{
    std::vector<std::vector<Counter>> counters;
    for (const QString &name : names)
        counters.push_back(countersOf(name));
    splitAnimateSymbols(counters);

    std::map<qsizetype, NumberedRun> runs;
    for (std::size_t place = 0; place < mostCounters; ++place) {
        for (const auto &[affixes, members] : groupsAt(counters, place)) {
            if (!isRun(members, counters, place))
                continue;
            NumberedRun run{stemOf(affixes), {}};
            for (const auto &[number, name] : members) {
                run.members.push_back(static_cast<qsizetype>(name));
                counters[name].clear();
            }
            runs.emplace(std::ranges::min(run.members), run);
        }
    }
    std::vector<NumberedRun> ordered;
    ordered.reserve(runs.size());
    for (auto &[first, run] : runs)
        ordered.push_back(std::move(run));
    return ordered;
}

QString sharedStem(const QStringList &names)
{
    if (names.size() == 1)
        return splitNumber(names.front()).value_or(NumberedName{names.front()}).stem;
    const std::vector<NumberedRun> runs = numberedRuns(names);
    return runs.size() == 1 && std::ssize(runs.front().members) == names.size() ? runs.front().stem : QString();
}

bool isNaturallyBefore(const QString &a, const QString &b)
{
    QStringView left = a;
    QStringView right = b;
    while (!left.isEmpty() && !right.isEmpty()) {
        if (isAsciiDigit(left.front()) && isAsciiDigit(right.front())) {
            const QStringView first = takeDigits(left);
            const QStringView second = takeDigits(right);
            if (first != second)
                return std::pair(first.size(), first) < std::pair(second.size(), second);
            continue;
        }
        if (left.front().toCaseFolded() != right.front().toCaseFolded())
            return left.front().toCaseFolded() < right.front().toCaseFolded();
        left = left.sliced(1);
        right = right.sliced(1);
    }
    return left.isEmpty() == right.isEmpty() ? a < b : left.isEmpty();
}

} // namespace fliptween
