#include "runtime/json/json_value.h"

#include "runtime/model/limits.h"
#include "runtime/model/problem.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace fliptween {
namespace {

using Json = nlohmann::json;
using Type = JsonValue::Type;

/// By its byte order mark, or by the zero byte beside a first character that is ASCII.
bool looksLikeUtf16(std::string_view text)
{
    return text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff")
           || (text.size() > 1 && (text[0] == 0) != (text[1] == 0));
}

class TreeBuilder final : public nlohmann::json_sax<Json> {
public:
    explicit TreeBuilder(std::string_view source) : m_source(source) {}

    JsonValue take() { return std::move(m_root); }

    bool null() override { return add(Type::Null, "null"); }
    bool boolean(bool value) override { return add(Type::Boolean, value ? "true" : "false", value ? 1 : 0); }
    bool number_integer(number_integer_t value) override
    {
        return add(Type::Number, std::to_string(value), static_cast<double>(value));
    }
    bool number_unsigned(number_unsigned_t value) override
    {
        return add(Type::Number, std::to_string(value), static_cast<double>(value));
    }
    bool string(string_t &value) override { return add(Type::String, value); }
    bool binary(binary_t & /*value*/) override { return false; }
    bool start_object(std::size_t /*size*/) override { return open(Type::Object); }
    bool start_array(std::size_t /*size*/) override { return open(Type::Array); }
    bool end_object() override { return close(); }
    bool end_array() override { return close(); }

    bool number_float(number_float_t value, const string_t &literal) override
    {
        // The parser hands the literal over with the locale's decimal mark.
        std::string text = literal;
        std::ranges::replace(text, ',', '.');
        return add(Type::Number, std::move(text), value);
    }

    bool key(string_t &name) override
    {
        m_key = name;
        return true;
    }

    bool parse_error(std::size_t position, const std::string & /*token*/,
                     const nlohmann::detail::exception &error) override
    {
        if (looksLikeUtf16(m_source))
            throw ProjectError({Problem{{}, "it is UTF-16 text: save it as UTF-8"}});
        const std::string_view before = m_source.substr(0, position);
        const std::size_t lineStart = before.rfind('\n') + 1;
        const std::string place = "line " + std::to_string(std::ranges::count(before, '\n') + 1) + ", column "
                                  + std::to_string(std::max<std::size_t>(1, before.size() - lineStart));
        if (m_source.substr(lineStart).starts_with("<<<<<<<"))
            throw ProjectError({Problem{place, "it has a merge conflict that is not resolved"}});
        // Drop the library's prefix, which repeats the place.
        std::string_view cause = error.what();
        const std::size_t dash = cause.find(" - ");
        cause.remove_prefix(dash != std::string_view::npos ? dash + 3 : cause.find("] ") + 2);
        throw ProjectError({Problem{place, "not valid JSON: " + std::string(cause.substr(0, 200))}});
    }

private:
    bool add(Type type, std::string text, double number = 0)
    {
        JsonValue &value = m_open.empty() ? m_root : m_open.back()->items.emplace_back();
        value = {type, std::exchange(m_key, {}), std::move(text), number, {}};
        return true;
    }

    bool open(Type type)
    {
        if (m_open.size() == limits::nesting)
            throw ProjectError(
                {Problem{m_open[1]->key, "nested deeper than " + std::to_string(limits::nesting) + " levels"}});
        add(type, {});
        m_open.push_back(m_open.empty() ? &m_root : &m_open.back()->items.back());
        return true;
    }

    bool close()
    {
        m_open.pop_back();
        return true;
    }

    std::string_view m_source;
    JsonValue m_root;
    std::vector<JsonValue *> m_open;
    std::string m_key;
};

/// At least the number of values inside the outermost: each follows a comma or an opening bracket.
std::size_t countValues(std::string_view json)
{
    std::size_t count = 0;
    bool isInString = false;
    for (std::size_t i = 0; i < json.size(); ++i) {
        const char c = json[i];
        i += c == '\\' ? 1 : 0;
        isInString = isInString != (c == '"');
        count += !isInString && (c == ',' || c == '[' || c == '{') ? 1 : 0;
    }
    return count;
}

} // namespace

JsonValue JsonValue::parse(std::string_view json)
{
    if (json.size() > limits::values && countValues(json) > limits::values)
        throw ProjectError({Problem{{}, "it holds more than " + std::to_string(limits::values) + " values"}});
    TreeBuilder builder(json);
    Json::sax_parse(json, &builder);
    return builder.take();
}

const JsonValue *JsonValue::find(std::string_view name) const
{
    const auto found = std::ranges::find(items, name, &JsonValue::key);
    return type != Type::Object || found == items.end() ? nullptr : &*found;
}

std::string JsonValue::toJson() const
{
    if (type != Type::Array && type != Type::Object)
        return type == Type::String ? jsonString(text) : text;
    std::string json = type == Type::Array ? "[" : "{";
    for (const JsonValue &item : items) {
        if (json.size() > 1)
            json += ", ";
        if (type == Type::Object)
            json += jsonString(item.key) + ": ";
        json += item.toJson();
    }
    return json + (type == Type::Array ? ']' : '}');
}

std::string jsonString(std::string_view text)
{
    const auto isPlain = [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; };
    if (std::ranges::all_of(text, isPlain)) // As every key is, of which a project has millions.
        return std::string("\"").append(text) + '"';
    return Json(text).dump(-1, ' ', false, Json::error_handler_t::replace);
}

} // namespace fliptween
