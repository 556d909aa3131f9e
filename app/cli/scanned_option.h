#pragma once

#include "runtime/model/names.h"
#include "runtime/motion/scanner.h"

#include <fliptween/error.h>

#include <CLI/CLI.hpp>

namespace fliptween {

/// Has `read` take all of an option's text from a Scanner, and reports its errors as bad usage.
template<class Read>
void scanArgument(const std::string &name, const std::string &text, Read read)
{
    try {
        Scanner in(text);
        read(in);
        if (!in.atEnd())
            in.fail("unexpected text");
    } catch (const Error &error) {
        throw CLI::ValidationError(name, inQuotes(text) + ": " + error.what());
    }
}

/// Adds an option that is read so.
template<class Read>
CLI::Option *addScanned(CLI::App &command, const std::string &name, const std::string &help, Read read)
{
    const auto parse = [name, read](const std::string &text) { scanArgument(name, text, read); };
    return command.add_option_function<std::string>(name, parse, help);
}

/// As `parseColor`. A shell takes an unquoted # for the start of a comment, so it may be left out.
inline std::optional<Color> parseColorArgument(const std::string &text)
{
    return parseColor(text.starts_with('#') ? text : '#' + text);
}

} // namespace fliptween
