#pragma once

#include "runtime/json/json_value.h"
#include "runtime/model/names.h"
#include "runtime/motion/scanner.h"

namespace fliptween {

/// Builds the text of one JSON object, on one line but for its lists of objects.
class ObjectWriter {
public:
    /// `indent` is that of the line on which the object starts.
    explicit ObjectWriter(std::size_t indent = 0, std::string_view separator = ", ")
        : m_indent(indent), m_separator(separator)
    {}

    static std::string text(double value) { return numberText(value); }
    static std::string text(int value) { return std::to_string(value); }
    static std::string text(std::int64_t value) { return std::to_string(value); }
    static std::string text(bool value) { return value ? "true" : "false"; }
    static std::string text(std::string_view value) { return jsonString(value); }
    static std::string text(const std::string &value) { return jsonString(value); }
    static std::string text(Vec2 v) { return std::string("[").append(text(v.x)).append(", ").append(text(v.y)) + ']'; }
    static std::string text(Interval interval) { return text(Vec2{interval.low, interval.high}); }
    static std::string text(PixelPair p) { return text(std::vector{p.x, p.y}); }
    static std::string text(PixelRect r) { return text(std::vector{r.x, r.y, r.width, r.height}); }
    static std::string text(Color color) { return jsonString(colorText(color)); }
    static std::string text(const Ease &ease) { return jsonString(easeText(ease)); }

    template<class Enum>
        requires std::is_enum_v<Enum>
    static std::string text(Enum value)
    {
        return jsonString(nameOf(value));
    }

    template<class T>
    static std::string text(const std::vector<T> &values)
    {
        std::string json = "[";
        for (const T &value : values)
            json.append(json.size() > 1 ? ", " : "").append(text(value));
        return json + ']';
    }

    ObjectWriter &raw(std::string_view key, std::string_view json)
    {
        m_members.append(m_members.empty() ? "" : m_separator).append(jsonString(key)).append(": ").append(json);
        return *this;
    }

    template<class T>
    ObjectWriter &add(std::string_view key, const T &value)
    {
        return raw(key, text(value));
    }

    template<class T>
    ObjectWriter &add(std::string_view key, const std::optional<T> &value)
    {
        return value ? add(key, *value) : *this;
    }

    /// Leaves out a value that the reader would assume.
    template<class T>
    ObjectWriter &addUnless(std::string_view key, const T &value, const std::type_identity_t<T> &assumed = {})
    {
        return value == assumed ? *this : add(key, value);
    }

    /// A line for each item, which `write` gives as text from an ObjectWriter and the item.
    template<class List, class Write>
    ObjectWriter &lines(std::string_view key, const List &items, Write write)
    {
        if (items.empty())
            return *this;
        raw(key, "[");
        for (const auto &item : items)
            m_members.append("\n").append(m_indent + 2, ' ').append(write(ObjectWriter(m_indent + 2), item)) += ',';
        m_members.back() = '\n';
        m_members.append(m_indent, ' ') += ']';
        return *this;
    }

    /// For an object that starts on this one's line.
    ObjectWriter inner() const { return ObjectWriter(m_indent); }

    /// Both leave it empty. A project's text is too long to be copied at each level.
    std::string members(const Extras &extras)
    {
        for (const Extra &extra : extras)
            raw(extra.key, extra.json);
        return std::move(m_members);
    }

    std::string finish(const Extras &extras = {}) { return std::move(members(extras).insert(0, 1, '{') += '}'); }

private:
    std::size_t m_indent;
    std::string_view m_separator;
    std::string m_members;
};

} // namespace fliptween
