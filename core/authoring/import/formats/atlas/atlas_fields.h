#pragma once

#include "authoring/import/formats/atlas/atlas.h"
#include "authoring/import/formats/common/reading.h"
#include "runtime/json/json_value.h"

#include <span>

// Lenient reading of a JSON object or a property list's dictionary: packers add keys of their own,
// and write numbers as strings. Each function throws Error, naming the key.

namespace fliptween::fields {

/// Null if absent, or JSON's null.
inline const JsonValue *optional(const JsonValue &object, std::string_view key)
{
    const JsonValue *value = object.find(key);
    return value && value->type != JsonValue::Type::Null ? value : nullptr;
}

inline const JsonValue &required(const JsonValue &object, std::string_view key)
{
    const JsonValue *value = optional(object, key);
    if (!value)
        fail(Text::tr("\"%1\" is missing").arg(qString(key)));
    return *value;
}

/// Empty if absent.
inline std::span<const JsonValue> items(const JsonValue &object, std::string_view key)
{
    const JsonValue *value = object.find(key);
    return value ? std::span(value->items) : std::span<const JsonValue>();
}

/// Empty if absent.
inline std::string text(const JsonValue &object, std::string_view key)
{
    const JsonValue *value = optional(object, key);
    return value ? value->text : std::string();
}

inline bool flag(const JsonValue &object, std::string_view key)
{
    const std::string value = text(object, key);
    return value == "true" || value == "1";
}

inline double number(const JsonValue &object, std::string_view key)
{
    return numberIn(qString(required(object, key).text), qString(key));
}

inline double numberOrZero(const JsonValue &object, std::string_view key)
{
    return optional(object, key) ? number(object, key) : 0;
}

inline int pixels(const JsonValue &object, std::string_view key)
{
    return wholePixels(number(object, key), qString(key));
}

} // namespace fliptween::fields
