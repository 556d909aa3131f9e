#pragma once

#include <QString>

namespace fliptween {

enum class CodeLanguage { C, Cpp, GdScript, JavaScript, Lua, Rust };

/// `text` as a string literal, with its quotes. Whatever would not show as itself is escaped, so it takes one line.
QString quotedIn(CodeLanguage language, const QString &text);

} // namespace fliptween
