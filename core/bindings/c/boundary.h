#pragma once

#include <fliptween/error.h>
#include <fliptween/fliptween.h>

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <span>
#include <string>
#include <string_view>

// What crosses between C and C++: statuses, text, and structs of the caller's size.

namespace fliptween::c {

/// An Error with another status than FLIPTWEEN_BAD_INPUT.
struct Refusal : Error {
    Refusal(fliptween_status code, const std::string &cause) : Error(cause), status(code) {}
    fliptween_status status;
};

/// For the exception that is being handled. It also keeps the message for `fliptween_last_error`.
fliptween_status statusOfException() noexcept;

template<class Call>
fliptween_status guarded(Call call) noexcept
{
    try {
        call();
        return FLIPTWEEN_OK;
    } catch (...) {
        return statusOfException();
    }
}

/// Throws Error, naming the argument, if it is null.
template<class Value>
Value *present(Value *pointer, const char *argument)
{
    if (!pointer)
        throw Error(std::string(argument) + " is null");
    return pointer;
}

/// The runtime's views are of whole strings, so a zero byte follows each.
inline const char *zeroEnded(std::string_view text)
{
    return text.empty() ? "" : text.data();
}

/// The bytes that a struct had, before its `reserved`, in the release that brought it. These never change. New members
/// go after `reserved`, so that they change the struct's size.
template<class Struct>
constexpr std::size_t firstSize();

#define FLIPTWEEN_FIRST_SIZE(Struct, bytes, pointers) \
    template<> \
    constexpr std::size_t firstSize<Struct>() \
    { \
        return (bytes) + (pointers) * sizeof(void *); \
    } \
    static_assert(firstSize<Struct>() <= sizeof(Struct))

FLIPTWEEN_FIRST_SIZE(char, 1, 0);
FLIPTWEEN_FIRST_SIZE(fliptween_entry, 20, 2);
FLIPTWEEN_FIRST_SIZE(fliptween_stage, 64, 0);
FLIPTWEEN_FIRST_SIZE(fliptween_options, 36, 0);
FLIPTWEEN_FIRST_SIZE(fliptween_play_info, 20, 1);
FLIPTWEEN_FIRST_SIZE(fliptween_player_info, 28, 0);
FLIPTWEEN_FIRST_SIZE(fliptween_event, 12, 4);
FLIPTWEEN_FIRST_SIZE(fliptween_node, 100, 1);
FLIPTWEEN_FIRST_SIZE(fliptween_point, 36, 2);
FLIPTWEEN_FIRST_SIZE(fliptween_box, 68, 2);
FLIPTWEEN_FIRST_SIZE(fliptween_vertex, 44, 0);
FLIPTWEEN_FIRST_SIZE(fliptween_batch, 16, 0);
FLIPTWEEN_FIRST_SIZE(fliptween_item, 184, 1);
FLIPTWEEN_FIRST_SIZE(fliptween_quad_batch, 20, 0);
#undef FLIPTWEEN_FIRST_SIZE

/// Throws Error if `size` is below `least`, or is too large to be a struct's.
void checkSize(std::size_t size, std::size_t least);

/// Writes as much of `value` as the caller knows of, and zeroes any members that this release does not know of.
template<class Struct>
void copyOut(const Struct &value, void *to, std::size_t size)
{
    std::memcpy(to, &value, std::min(size, sizeof value));
    if (size > sizeof value)
        std::memset(static_cast<char *>(to) + sizeof value, 0, size - sizeof value);
}

template<class Struct>
void give(const Struct &value, Struct *to, std::size_t size)
{
    checkSize(size, firstSize<Struct>());
    copyOut(value, present(to, "the struct to fill"), size);
}

/// Members that the caller does not know of are 0.
template<class Struct>
Struct taken(const Struct *from, std::size_t size)
{
    checkSize(size, firstSize<Struct>());
    Struct value{};
    std::memcpy(&value, from, std::min(size, sizeof value));
    return value;
}

/// For a buffer that needs room for `count` items, and has less.
[[noreturn]] void refuseAsTooSmall(const fliptween_buffer &buffer, const char *argument);

/// A caller's buffer of items that never grow, to be written in place. Throws unless it has room for `needed`.
template<class Item>
std::span<Item> roomIn(fliptween_buffer *buffer, std::size_t needed, const char *argument)
{
    present(buffer, argument)->count = 0;
    if (buffer->item_size != sizeof(Item))
        throw Error("the `item_size` of " + std::string(argument) + " must be " + std::to_string(sizeof(Item)));
    if (needed > UINT32_MAX)
        throw Error(std::string(argument) + " would need more items than a buffer can count");
    if (needed > buffer->capacity) {
        buffer->count = static_cast<std::uint32_t>(needed);
        refuseAsTooSmall(*buffer, argument);
    }
    if (reinterpret_cast<std::uintptr_t>(buffer->items) % alignof(Item) != 0)
        throw Error("the `items` of " + std::string(argument) + " must be aligned to " + std::to_string(alignof(Item)));
    return {static_cast<Item *>(needed > 0 ? present(buffer->items, "the buffer's `items`") : nullptr), needed};
}

/// Fills a caller's buffer, and goes on counting when it is full.
template<class Item>
class Filler {
public:
    Filler(fliptween_buffer *buffer, const char *argument) : m_buffer(*present(buffer, argument)), m_argument(argument)
    {
        m_buffer.count = 0;
        checkSize(m_buffer.item_size, firstSize<Item>());
        if (m_buffer.capacity > 0)
            present(m_buffer.items, "the buffer's `items`");
    }

    std::uint32_t count() const { return m_buffer.count; }

    void add(const Item &item)
    {
        if (m_buffer.count == UINT32_MAX)
            throw Error(std::string(m_argument) + " would need more items than a buffer can count");
        const std::size_t index = m_buffer.count++;
        if (index < m_buffer.capacity)
            copyOut(item, static_cast<char *>(m_buffer.items) + index * m_buffer.item_size, m_buffer.item_size);
    }

    /// Throws if not all was written.
    void finish() const
    {
        if (m_buffer.count > m_buffer.capacity)
            refuseAsTooSmall(m_buffer, m_argument);
    }

private:
    fliptween_buffer &m_buffer;
    const char *m_argument;
};

} // namespace fliptween::c
