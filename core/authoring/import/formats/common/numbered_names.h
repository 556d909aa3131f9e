#pragma once

#include <QStringList>

#include <optional>
#include <vector>

namespace fliptween {

/// `run_02.png` is number 2 of `run`. The stem is empty for `02.png`.
struct NumberedName {
    QString stem;
    qint64 number = 0;
};

/// Nothing if the name, less an image's extension, does not end in a number.
std::optional<NumberedName> splitNumber(const QString &name);

/// Two or more names that differ in one number.
struct NumberedRun {
    /// What is left of them without it: `walk_left` for `walk_01_left.png`. It may be empty.
    QString stem;
    /// Indexes of the names, in the order of their numbers.
    std::vector<qsizetype> members;
};

/// The runs among `names`, in the order of their first names. The number that counts is the last one
/// in which names differ. Of a path, only the last part is searched.
std::vector<NumberedRun> numberedRuns(const QStringList &names);

/// The stem of the one run that all `names` make, or of a single name. Otherwise it is empty.
QString sharedStem(const QStringList &names);

/// `run2` comes before `run10`, in every locale.
bool isNaturallyBefore(const QString &a, const QString &b);

} // namespace fliptween
