#include "runtime/json/field_reader.h"

#include "runtime/model/limits.h"
#include "runtime/motion/scanner.h"

#include <unordered_set>

namespace fliptween {
namespace {

std::string wordList(std::span<const std::string_view> words)
{
    std::string text;
    for (const std::string_view word : words)
        text.append(text.empty() ? "" : ", ").append(word);
    return text;
}

template<class Integer>
void readWhole(const Field &field, Integer &out, double largest)
{
    if (!field.expect(JsonValue::Type::Number))
        return;
    if (field.json.number != std::floor(field.json.number))
        field.fail("must be a whole number, not " + field.json.text);
    else if (std::abs(field.json.number) > largest)
        field.fail(field.json.text + " is too large");
    else
        out = static_cast<Integer>(field.json.number);
}

} // namespace

void Field::fail(std::string cause) const
{
    context.problems.push_back({place.text(), std::move(cause)});
    if (context.problems.size() == limits::problems) {
        context.problems.push_back({{}, "reading stopped after " + std::to_string(limits::problems) + " problems"});
        throw ProjectError(std::move(context.problems));
    }
}

bool Field::expect(JsonValue::Type type) const
{
    constexpr std::array kinds{"null", "true or false", "a number", "text", "a list", "an object"};
    const auto describe = [&](JsonValue::Type t) { return std::string(kinds.at(static_cast<std::size_t>(t))); };
    if (json.type != type)
        fail("must be " + describe(type) + ", not " + describe(json.type));
    return json.type == type;
}

void Field::read(double &out) const
{
    if (!expect(JsonValue::Type::Number))
        return;
    if (std::abs(json.number) > limits::magnitude)
        fail(json.text + " is too large: the limit is " + numberText(limits::magnitude));
    else
        out = json.number;
}

void Field::read(int &out) const
{
    readWhole(*this, out, 2e9);
}

void Field::read(std::int64_t &out) const
{
    readWhole(*this, out, limits::magnitude);
}

void Field::read(bool &out) const
{
    if (expect(JsonValue::Type::Boolean))
        out = json.number != 0;
}

void Field::read(std::string &out) const
{
    if (expect(JsonValue::Type::String))
        out = json.text;
}

void Field::read(Vec2 &out) const
{
    readTuple(out.x, out.y);
}

void Field::read(PixelPair &out) const
{
    readTuple(out.x, out.y);
}

void Field::read(PixelRect &out) const
{
    readTuple(out.x, out.y, out.width, out.height);
}

void Field::read(Color &out) const
{
    if (!expect(JsonValue::Type::String))
        return;
    if (const auto color = parseColor(json.text))
        out = *color;
    else
        fail(inQuotes(json.text) + " is not a colour such as \"#ff8800\"");
}

void Field::read(Ease &out) const
{
    if (!expect(JsonValue::Type::String))
        return;
    try {
        auto known = context.eases.find(json.text);
        if (known == context.eases.end())
            known = context.eases.emplace(json.text, parseEase(json.text)).first;
        out = known->second;
    } catch (const Error &error) {
        fail(error.what());
    }
}

std::uint32_t Field::lookUp(const ReadContext::Names &names, std::string_view kind) const
{
    if (!expect(JsonValue::Type::String))
        return 0;
    if (const auto found = names.find(json.text); found != names.end())
        return found->second;
    fail("there is no " + std::string(kind) + " named " + inQuotes(json.text));
    return 0;
}

std::optional<std::size_t> Field::choose(std::span<const std::string_view> words) const
{
    if (!expect(JsonValue::Type::String))
        return std::nullopt;
    if (const auto found = std::ranges::find(words, json.text); found != words.end())
        return static_cast<std::size_t>(found - words.begin());
    fail(inQuotes(json.text) + " is none of " + wordList(words));
    return std::nullopt;
}

ObjectReader::ObjectReader(const Field &field) : m_field(field), m_isObject(field.expect(JsonValue::Type::Object))
{
    m_asked.reserve(24);
}

std::optional<Field> ObjectReader::take(std::string_view key)
{
    m_asked.push_back(key);
    const JsonValue *value = m_field.json.find(key);
    if (!value)
        return std::nullopt;
    ++m_taken;
    return Field{*value, {m_field.place, key}, m_field.context};
}

std::optional<Field> ObjectReader::takeRequired(std::string_view key)
{
    auto field = take(key);
    if (!field && m_isObject)
        Field{m_field.json, {m_field.place, key}, m_field.context}.fail("is missing");
    return field;
}

void ObjectReader::requireOneOf(std::span<const std::string_view> keys) const
{
    if (m_isObject && std::ranges::count_if(keys, [this](std::string_view key) { return has(key); }) != 1)
        m_field.fail("needs exactly one of " + wordList(keys));
}

Extras ObjectReader::finish()
{
    Extras extras;
    if (!m_isObject || m_taken == m_field.json.items.size())
        return extras;
    for (const std::string_view key : {"$schema", "meta"}) {
        if (const auto field = take(key))
            extras.edit().push_back({std::string(key), field->json.toJson()});
    }
    std::unordered_set<std::string_view> seen;
    for (const JsonValue &member : m_field.json.items) {
        const Field field{member, {m_field.place, member.key}, m_field.context};
        if (!seen.insert(member.key).second)
            field.fail("is given twice");
        else if (std::ranges::find(m_asked, member.key) == m_asked.end())
            field.fail("unknown key " + inQuotes(member.key) + "; the keys here are " + wordList(m_asked));
    }
    return extras;
}

void declare(const JsonValue &owner, std::string_view key, ReadContext::Names &names, ReadContext &context)
{
    const JsonValue *list = owner.find(key);
    if (!list)
        return;
    for (const JsonValue &item : list->items) {
        if (const JsonValue *name = item.find("name"))
            names.emplace(name->text, ++context.lastId);
    }
}

} // namespace fliptween
