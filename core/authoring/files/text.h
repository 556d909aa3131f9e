#pragma once

#include <fliptween/error.h>

#include <QCoreApplication>

#include <string>
#include <string_view>

// The model's text is UTF-8.

namespace fliptween {

inline QString qString(std::string_view text)
{
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

/// Gives `tr` to code that is no QObject.
struct Text {
    Q_DECLARE_TR_FUNCTIONS(Fliptween)
};

[[noreturn]] inline void fail(const QString &cause)
{
    throw Error(cause.toStdString());
}

[[noreturn]] inline void fail(const QString &file, const QString &cause)
{
    fail(file + ": " + cause);
}

} // namespace fliptween
