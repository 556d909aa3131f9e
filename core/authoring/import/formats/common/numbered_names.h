#pragma once

#include <QStringList>

namespace fliptween {

/// `run_02.png` is number 2 of `run`. The stem is empty for `02.png`.
struct NumberedName {
    QString stem;
    qint64 number = 0;
};

/// Nothing if the name, less an image's extension, does not end in a number.
std::optional<NumberedName> splitNumber(const QString &name);

/// `run2` comes before `run10`, in every locale.
bool isNaturallyBefore(const QString &a, const QString &b);

} // namespace fliptween
