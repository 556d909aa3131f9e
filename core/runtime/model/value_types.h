#pragma once

#include <algorithm>
#include <compare>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace fliptween {

/// Names one part of a project through every edit. The default is no part.
template<class Part>
struct Id {
    std::uint32_t number = 0;

    explicit operator bool() const { return number != 0; }
    auto operator<=>(const Id &) const = default;
};

/// A list that copies of a project share until one of them edits it.
template<class T>
class SharedList {
public:
    using value_type = T;

    SharedList() = default;
    SharedList(std::vector<T> items) // NOLINT(google-explicit-constructor): it stands in for one
        : m_items(std::make_shared<std::vector<T>>(std::move(items)))
    {}

    const std::vector<T> &items() const
    {
        static const std::vector<T> none;
        return m_items ? *m_items : none;
    }

    /// Copies the list first if another holds it too.
    std::vector<T> &edit()
    {
        if (m_items.use_count() != 1)
            m_items = std::make_shared<std::vector<T>>(items());
        return *m_items;
    }

    auto begin() const { return items().begin(); }
    auto end() const { return items().end(); }
    std::size_t size() const { return items().size(); }
    bool empty() const { return items().empty(); }
    const T &operator[](std::size_t index) const { return items()[index]; }
    const T &front() const { return items().front(); }
    const T &back() const { return items().back(); }

    bool operator==(const SharedList &other) const { return m_items == other.m_items || items() == other.items(); }

private:
    std::shared_ptr<std::vector<T>> m_items;
};

/// `$schema` or `meta`, which any object in a file may carry and which are written back unread.
struct Extra {
    std::string key;
    std::string json;

    bool operator==(const Extra &) const = default;
};
using Extras = SharedList<Extra>;

/// Null if absent.
template<class List, class Part>
auto findById(List &list, Id<Part> id) -> decltype(&*list.begin())
{
    const auto found = std::find_if(list.begin(), list.end(), [id](const auto &part) { return part.id == id; });
    return found == list.end() ? nullptr : &*found;
}

template<class List>
auto findByName(List &list, std::string_view name) -> decltype(&*list.begin())
{
    const auto found = std::find_if(list.begin(), list.end(), [name](const auto &part) { return part.name == name; });
    return found == list.end() ? nullptr : &*found;
}

struct Sheet;
struct Frame;
struct Clip;
struct SharedCurve;
struct Key;
struct Node;
struct Animation;
struct Track;
struct Marker;
struct Skin;
struct Sound;
struct Input;
struct Machine;
struct State;

using SheetId = Id<Sheet>;
using FrameId = Id<Frame>;
using ClipId = Id<Clip>;
using CurveId = Id<SharedCurve>;
using KeyId = Id<Key>;
using NodeId = Id<Node>;
using AnimationId = Id<Animation>;
using TrackId = Id<Track>;
using MarkerId = Id<Marker>;
using SkinId = Id<Skin>;
using SoundId = Id<Sound>;
using InputId = Id<Input>;
using MachineId = Id<Machine>;
using StateId = Id<State>;

} // namespace fliptween
