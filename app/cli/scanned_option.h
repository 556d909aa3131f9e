#pragma once

#include "runtime/model/names.h"
#include "runtime/motion/scanner.h"

#include <fliptween/error.h>

#include <CLI/CLI.hpp>

namespace fliptween {

/// Adds an option whose text `read` takes from a Scanner, and reports its errors as bad usage.
template<class Read>
CLI::Option *addScanned(CLI::App &command, const std::string &name, const std::string &help, Read read)
{
    const auto parse = [name, read](const std::string &text) {
        try {
            Scanner in(text);
            read(in);
            if (!in.atEnd())
                in.fail("unexpected text");
        } catch (const Error &error) {
            throw CLI::ValidationError(name, inQuotes(text) + ": " + error.what());
        }
    };
    return command.add_option_function<std::string>(name, parse, help);
}

/// As `parseColor`. A shell takes an unquoted # for the start of a comment, so it may be left out.
inline std::optional<Color> parseColorArgument(const std::string &text)
{
    return parseColor(text.starts_with('#') ? text : '#' + text);
}

} // namespace fliptween
