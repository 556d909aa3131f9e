#include "authoring/import/formats/atlas/aseprite_names.h"

#include <QRegularExpression>
#include <QSet>

#include <algorithm>

namespace fliptween {
namespace {

/// Longer names are not searched, and a layer or a tag has at most so many words and marks.
constexpr qsizetype longestSearchedName = 400;
constexpr std::size_t mostPiecesInWord = 24;

/// Where a word, a number or a mark starts or ends.
std::vector<qsizetype> boundariesIn(const QString &text)
{
    std::vector<qsizetype> found{0};
    for (qsizetype i = 1; i < text.size(); ++i) {
        if (!(text[i - 1].isLetter() && text[i].isLetter()) && !(text[i - 1].isDigit() && text[i].isDigit()))
            found.push_back(i);
    }
    found.push_back(text.size());
    return found;
}

/// Removes from `text` the last and longest of `words` that stands between `before` and `after`, and gives it.
QString takeWord(QString &text, const QSet<QString> &words, QStringView before = {}, QStringView after = {})
{
    if (words.isEmpty() || text.isEmpty() || text.size() > longestSearchedName)
        return {};
    const std::vector<qsizetype> edges = boundariesIn(text);
    for (std::size_t last = edges.size() - 1; last > 0; --last) {
        for (std::size_t first = last - std::min(last, mostPiecesInWord); first < last; ++first) {
            const qsizetype start = edges[first] - before.size();
            if (start < 0 || (!before.isEmpty() && !QStringView(text).sliced(start).startsWith(before))
                || (!after.isEmpty() && !QStringView(text).sliced(edges[last]).startsWith(after)))
                continue;
            if (QString word = text.sliced(edges[first], edges[last] - edges[first]); words.contains(word)) {
                // The mark keeps a title that ends in a digit apart from a number that follows.
                text.replace(start, edges[last] + after.size() - start, '|');
                return word;
            }
        }
    }
    return {};
}

/// Takes a word from every name, or leaves all as they are.
void takeLayers(std::vector<AsepriteName> &names, const QSet<QString> &layers, QStringView before, QStringView after)
{
    std::vector<AsepriteName> split = names;
    for (AsepriteName &name : split) {
        if (name.layer.isEmpty())
            name.layer = takeWord(name.title, layers, before, after);
        if (name.layer.isEmpty())
            return;
    }
    names = std::move(split);
}

/// For a sheet that does not list its layers: whatever the default format puts in brackets.
QSet<QString> bracketedWords(const std::vector<AsepriteName> &names)
{
    static const QRegularExpression bracketed(R"( \((.+?)\)( #.*| \d+)?$)");
    QSet<QString> words;
    for (const AsepriteName &name : names) {
        if (name.hasDefaultEnding && name.title.size() <= longestSearchedName)
            words << bracketed.match(name.title).captured(1);
    }
    return words;
}

void takeNumber(AsepriteName &name)
{
    static const QRegularExpression last(R"((?<!\d)\d{1,9}(?=\D*+$))");
    // The default format has no number where there is one frame, though the title may hold one.
    const bool lacksNumber = name.hasDefaultEnding && name.title.endsWith('|');
    const QRegularExpressionMatch match = lacksNumber ? QRegularExpressionMatch() : last.match(name.title);
    if (match.hasMatch()) {
        name.number = match.captured().toLongLong();
        name.title.remove(match.capturedStart(), match.capturedLength());
    } else if (name.hasMarkedTag) {
        name.number = 0;
    }
}

QString tidied(QString title)
{
    static const QRegularExpression marks(R"(^[\s_.:/#|-]++|(?<![\s_.:/#|-])[\s_.:/#|-]++$)");
    static const QRegularExpression gaps(R"((?<![\s_.:/#|-])[\s_.:/#|-]{2,}+)");
    return title.remove(marks).replace(gaps, " ");
}

} // namespace

std::vector<AsepriteName> splitAsepriteNames(const QStringList &names, const AsepriteWords &words)
{
    static const QRegularExpression extension(R"(\.(ase|aseprite|png|gif|bmp|jpe?g|webp)$)",
                                              QRegularExpression::CaseInsensitiveOption);
    std::vector<AsepriteName> split;
    for (const QString &name : names) {
        split.push_back({QString(name).remove(extension)});
        split.back().hasDefaultEnding = name.endsWith(".ase") || name.endsWith(".aseprite");
    }
    const QSet<QString> layers(words.layers.begin(), words.layers.end());
    const QSet<QString> groups(words.groups.begin(), words.groups.end());
    const QSet<QString> tags(words.tags.begin(), words.tags.end());
    if (!layers.isEmpty() || !words.hasSeveralSprites)
        takeLayers(split, layers.isEmpty() ? bracketedWords(split) : layers, u"(", u")");
    for (AsepriteName &name : split) {
        name.tag = takeWord(name.title, tags, u"#");
        name.hasMarkedTag = !name.tag.isEmpty();
        if (!name.hasMarkedTag)
            name.tag = takeWord(name.title, tags);
    }
    // After the tags, as artists name a layer after the animation that it holds. They name one after its sprite too.
    if (!words.hasSeveralSprites || std::ranges::none_of(split, &AsepriteName::hasDefaultEnding))
        takeLayers(split, layers, {}, {});
    for (AsepriteName &name : split) {
        if (!name.layer.isEmpty())
            takeWord(name.title, groups);
        takeNumber(name);
        name.title = tidied(name.title);
    }
    return split;
}

} // namespace fliptween
