#pragma once

#include <QString>

namespace fliptween {

/// For a kind of file that people keep art in and Fliptween does not read: what it is, and what to
/// bring instead. Empty for any other file.
QString foreignFormatAdvice(const QString &file);

/// Throws Error with that advice, naming the file, if there is any.
void refuseForeignFormat(const QString &file);

} // namespace fliptween
