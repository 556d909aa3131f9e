#include "authoring/edit/patch.h"

#include <algorithm>
#include <utility>

// A patch is a tree of functions that mirrors the project. `deltaOf(from, to)` returns a function that
// turns a value equal to `from` into `to`, and its overloads choose how little of `to` that must hold:
//
// - Most values are small, so the delta holds a copy of `to`.
// - A list holds a delta for each item that differs, or else the one stretch that was inserted or removed.
// - A part that owns long lists, such as a sheet with its frames, holds a delta for each of those lists,
//   and a copy of its other members. So a member that is added to the model is restored without a change
//   here. Only a new long list needs naming, and only to save memory.

namespace fliptween::edit {
namespace {

template<class T>
using Delta = std::function<void(T &)>;

template<class T>
Delta<T> replacementBy(const T &to)
{
    return [to](T &value) { value = to; };
}

template<class T>
Delta<T> deltaOf(const T & /*from*/, const T &to)
{
    return replacementBy(to);
}

// Declared ahead, so that the templates for lists find them for their items.
Delta<Sheet> deltaOf(const Sheet &from, const Sheet &to);
Delta<Clip> deltaOf(const Clip &from, const Clip &to);
Delta<SharedCurve> deltaOf(const SharedCurve &from, const SharedCurve &to);
Delta<Track> deltaOf(const Track &from, const Track &to);
Delta<Animation> deltaOf(const Animation &from, const Animation &to);

/// For lists of one length.
template<class T>
Delta<std::vector<T>> itemByItem(const std::vector<T> &from, const std::vector<T> &to)
{
    std::vector<std::pair<std::size_t, Delta<T>>> items;
    for (std::size_t i = 0; i < from.size(); ++i) {
        if (from[i] != to[i])
            items.emplace_back(i, deltaOf(from[i], to[i]));
    }
    return [items = std::move(items)](std::vector<T> &list) {
        for (const auto &[index, delta] : items)
            delta(list[index]);
    };
}

/// Keeps the items that both lists start with and those that both end with, and replaces what lies between.
template<class T>
Delta<std::vector<T>> spliceOf(const std::vector<T> &from, const std::vector<T> &to)
{
    const auto [fromHeadEnd, toHeadEnd] = std::ranges::mismatch(from, to);
    // The search from the back stops at the head, so that no item counts as both head and tail.
    const auto [fromTail, toTail] =
        std::mismatch(from.rbegin(), std::reverse_iterator(fromHeadEnd), to.rbegin(), std::reverse_iterator(toHeadEnd));
    return [head = fromHeadEnd - from.begin(), tail = fromTail - from.rbegin(),
            middle = std::vector(toHeadEnd, toTail.base())](std::vector<T> &list) {
        list.insert(list.erase(list.begin() + head, list.end() - tail), middle.begin(), middle.end());
    };
}

template<class T>
Delta<std::vector<T>> deltaOf(const std::vector<T> &from, const std::vector<T> &to)
{
    return from.size() == to.size() ? itemByItem(from, to) : spliceOf(from, to);
}

/// An unchanged list is not touched, so that it stays shared with the compiled scene.
template<class T>
Delta<SharedList<T>> deltaOf(const SharedList<T> &from, const SharedList<T> &to)
{
    if (from == to)
        return [](SharedList<T> &) {};
    return [delta = deltaOf(from.items(), to.items())](SharedList<T> &list) { delta(list.edit()); };
}

/// For a part with long lists. `listOf` and each of `otherLists` is a member pointer or a function that
/// finds one in it. Each is emptied in the copy of `to`, and gets a delta of its own.
template<class T, class ListOf, class... OtherLists>
Delta<T> deltaWithLists(const T &from, T to, ListOf listOf, OtherLists... otherLists)
{
    auto listDelta = deltaOf(std::invoke(listOf, from), std::exchange(std::invoke(listOf, to), {}));
    Delta<T> restDelta;
    if constexpr (sizeof...(otherLists) > 0)
        restDelta = deltaWithLists(from, std::move(to), otherLists...);
    else
        restDelta = replacementBy(to);
    return [listDelta = std::move(listDelta), restDelta = std::move(restDelta), listOf](T &value) {
        // The list is moved out of the way, as the rest is overwritten with an empty one in its place.
        auto list = std::move(std::invoke(listOf, value));
        listDelta(list);
        restDelta(value);
        std::invoke(listOf, value) = std::move(list);
    };
}

Delta<Sheet> deltaOf(const Sheet &from, const Sheet &to)
{
    return deltaWithLists(from, to, &Sheet::frames);
}

Delta<Clip> deltaOf(const Clip &from, const Clip &to)
{
    return deltaWithLists(from, to, &Clip::frames);
}

// Curves and tracks have a list of keys only while they are keyed. If the ids differ, the list was
// reordered, and the other's keys have nothing in common with these.

Delta<SharedCurve> deltaOf(const SharedCurve &from, const SharedCurve &to)
{
    if (from.id != to.id || !from.curve.keyed() || !to.curve.keyed())
        return replacementBy(to);
    return deltaWithLists(from, to,
                          [](auto &shared) -> auto & { return std::get<KeyedCurve>(shared.curve.source).keys; });
}

Delta<Track> deltaOf(const Track &from, const Track &to)
{
    if (from.id != to.id || !from.ownKeys() || !to.ownKeys())
        return replacementBy(to);
    return deltaWithLists(from, to, [](auto &track) -> auto & {
        return std::get<KeyedCurve>(std::get<Curve>(track.source).source).keys;
    });
}

Delta<Animation> deltaOf(const Animation &from, const Animation &to)
{
    return deltaWithLists(from, to, &Animation::tracks, &Animation::events);
}

} // namespace

Patch patchBetween(const Project &from, const Project &to)
{
    return deltaWithLists(from, to, &Project::sheets, &Project::clips, &Project::curves, &Project::nodes,
                          &Project::animations);
}

} // namespace fliptween::edit
