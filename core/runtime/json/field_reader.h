#pragma once

#include "runtime/json/json_value.h"
#include "runtime/model/names.h"
#include "runtime/model/problem.h"

#include <span>
#include <unordered_map>

namespace fliptween {

/// What the readers of one file share.
struct ReadContext {
    using Names = std::unordered_map<std::string_view, std::uint32_t>;

    std::vector<Problem> problems;
    std::uint32_t lastId = 0;
    Names frames, clips, curves, nodes, animations, inputs;
    /// Of the machine that is being read.
    Names states;
    /// Most keys share a few eases.
    std::unordered_map<std::string_view, Ease> eases;
};

/// One JSON value at its place. A `read` of the wrong type notes a problem and leaves its
/// target alone, so that reading goes on and finds the other problems too.
struct Field {
    const JsonValue &json;
    Place place;
    ReadContext &context;

    void fail(std::string cause) const;
    bool expect(JsonValue::Type type) const;

    void read(double &out) const;
    void read(int &out) const;
    void read(std::int64_t &out) const;
    void read(bool &out) const;
    void read(std::string &out) const;
    void read(Vec2 &out) const;
    void read(Interval &out) const { readTuple(out.low, out.high); }
    void read(PixelPair &out) const;
    void read(PixelRect &out) const;
    void read(Color &out) const;
    void read(Ease &out) const;
    void read(FrameId &out) const { out = {lookUp(context.frames, "frame")}; }
    void read(ClipId &out) const { out = {lookUp(context.clips, "clip")}; }
    void read(CurveId &out) const { out = {lookUp(context.curves, "curve")}; }
    void read(NodeId &out) const { out = {lookUp(context.nodes, "node")}; }
    void read(AnimationId &out) const { out = {lookUp(context.animations, "animation")}; }
    void read(InputId &out) const { out = {lookUp(context.inputs, "input")}; }
    void read(StateId &out) const { out = {lookUp(context.states, "state")}; }

    template<class Enum>
        requires std::is_enum_v<Enum>
    void read(Enum &out) const
    {
        out = static_cast<Enum>(choose(allNames<Enum>).value_or(static_cast<std::size_t>(out)));
    }

    template<class T>
    void read(std::optional<T> &out) const
    {
        read(out.emplace());
    }

    template<class T>
    void read(std::vector<T> &out) const
    {
        forEach([&](const Field &item) { item.read(out.emplace_back()); });
    }

    template<class Visit>
    void forEach(Visit visit) const
    {
        if (!expect(JsonValue::Type::Array))
            return;
        for (std::size_t i = 0; i < json.items.size(); ++i)
            visit(Field{json.items[i], {place, {}, i}, context});
    }

    /// An array of exactly these values.
    template<class... Numbers>
    void readTuple(Numbers &...out) const
    {
        if (json.type != JsonValue::Type::Array || json.items.size() != sizeof...(out)) {
            fail("must be a list of " + std::to_string(sizeof...(out)) + " numbers");
            return;
        }
        std::size_t i = 0;
        (Field{json.items[i++], place, context}.read(out), ...);
    }

private:
    std::uint32_t lookUp(const ReadContext::Names &names, std::string_view kind) const;
    std::optional<std::size_t> choose(std::span<const std::string_view> words) const;
};

/// Reads an object's members by name. `finish` reports those that nothing asked for.
class ObjectReader {
public:
    explicit ObjectReader(const Field &field);
    ObjectReader(const ObjectReader &) = delete;
    ObjectReader &operator=(const ObjectReader &) = delete;

    /// The field points into this reader.
    std::optional<Field> take(std::string_view key);
    std::optional<Field> takeRequired(std::string_view key);
    bool has(std::string_view key) const { return m_field.json.find(key) != nullptr; }
    /// Notes a problem unless exactly one of `keys` is there.
    void requireOneOf(std::span<const std::string_view> keys) const;
    void requireOneOf(std::initializer_list<std::string_view> keys) const
    {
        requireOneOf(std::span(keys.begin(), keys.size()));
    }

    template<class T>
    void optional(std::string_view key, T &out)
    {
        if (const auto field = take(key))
            field->read(out);
    }

    template<class T>
    void required(std::string_view key, T &out)
    {
        if (const auto field = takeRequired(key))
            field->read(out);
    }

    /// Reads a list of objects with `readItem`, which takes an ObjectReader.
    template<class Read>
    auto list(std::string_view key, Read readItem)
    {
        std::vector<std::invoke_result_t<Read, ObjectReader &>> items;
        if (const auto field = take(key)) {
            items.reserve(field->json.items.size());
            field->forEach([&](const Field &item) {
                ObjectReader reader(item);
                items.push_back(readItem(reader));
            });
        }
        return items;
    }

    template<class Part>
    Id<Part> newId() const
    {
        return {++m_field.context.lastId};
    }

    const Field &field() const { return m_field; }
    ReadContext &context() const { return m_field.context; }
    Extras finish();

private:
    Field m_field;
    bool m_isObject;
    std::vector<std::string_view> m_asked;
    std::size_t m_taken = 0;
};

/// Gives ids to the names in a list ahead of reading it, so that any part may name any other.
void declare(const JsonValue &owner, std::string_view key, ReadContext::Names &names, ReadContext &context);

/// A part with its name, and the id that was declared for that.
template<class Part>
Part readNamed(ObjectReader &in, const ReadContext::Names &names)
{
    Part part;
    in.required("name", part.name);
    const auto declared = names.find(part.name);
    part.id = declared != names.end() ? Id<Part>{declared->second} : in.newId<Part>();
    return part;
}

/// Reads the optional object `key` with `read`, which fills in all but its extras.
template<class Part, class Read>
void readObject(ObjectReader &owner, std::string_view key, std::optional<Part> &out, Read read)
{
    if (const auto field = owner.take(key)) {
        ObjectReader in(*field);
        Part &part = out.emplace();
        read(in, part);
        part.extras = in.finish();
    }
}

} // namespace fliptween
