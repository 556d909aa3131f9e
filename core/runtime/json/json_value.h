#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace fliptween {

/// Parsed JSON that keeps the order of keys, repeated keys, and numbers as they were written.
/// nlohmann's ordered tree does not: it also looks keys up linearly and copies itself recursively.
struct JsonValue {
    enum class Type { Null, Boolean, Number, String, Array, Object };

    Type type = Type::Null;
    /// Its name in the object that holds it.
    std::string key;
    /// A string's content, or the literal of any other scalar.
    std::string text;
    double number = 0;
    std::vector<JsonValue> items;

    /// Throws ProjectError with the line and column.
    static JsonValue parse(std::string_view json);

    /// Null if absent.
    const JsonValue *find(std::string_view name) const;
    /// On one line.
    std::string toJson() const;
};

/// A JSON string literal.
std::string jsonString(std::string_view text);

} // namespace fliptween
