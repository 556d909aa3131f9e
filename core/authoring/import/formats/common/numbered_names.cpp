#include "authoring/import/formats/common/numbered_names.h"

#include <algorithm>
#include <array>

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
    while (!stem.isEmpty() && QStringView(u" _-.:/\\#(").contains(stem.back()))
        stem.chop(1);
    return NumberedName{stem.toString(), number};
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
