#include "authoring/edit/patch.h"

namespace fliptween::edit {
namespace {

template<class T>
using Delta = std::function<void(T &)>;

template<class T>
Delta<T> deltaOf(const T & /*from*/, const T &to)
{
    return [to](T &value) { value = to; };
}

Delta<Sheet> deltaOf(const Sheet &from, const Sheet &to);
Delta<Clip> deltaOf(const Clip &from, const Clip &to);
Delta<SharedCurve> deltaOf(const SharedCurve &from, const SharedCurve &to);
Delta<Track> deltaOf(const Track &from, const Track &to);
Delta<Animation> deltaOf(const Animation &from, const Animation &to);

template<class T>
Delta<std::vector<T>> deltaOf(const std::vector<T> &from, const std::vector<T> &to)
{
    if (from.size() == to.size()) {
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
    const auto first = std::ranges::mismatch(from, to);
    const auto last =
        std::mismatch(from.rbegin(), std::reverse_iterator(first.in1), to.rbegin(), std::reverse_iterator(first.in2));
    return [before = first.in1 - from.begin(), after = last.first - from.rbegin(),
            middle = std::vector(first.in2, last.second.base())](std::vector<T> &list) {
        list.insert(list.erase(list.begin() + before, list.end() - after), middle.begin(), middle.end());
    };
}

template<class T>
Delta<SharedList<T>> deltaOf(const SharedList<T> &from, const SharedList<T> &to)
{
    if (from == to)
        return [](SharedList<T> &) {};
    return [delta = deltaOf(from.items(), to.items())](SharedList<T> &list) { delta(list.edit()); };
}

/// Holds `to` whole, but for the long lists that `listOf` and `more` find in it.
template<class T, class ListOf, class... More>
Delta<T> deltaAround(const T &from, T to, ListOf listOf, More... more)
{
    auto inner = deltaOf(std::invoke(listOf, from), std::exchange(std::invoke(listOf, to), {}));
    Delta<T> outer;
    if constexpr (sizeof...(more) > 0)
        outer = deltaAround(from, std::move(to), more...);
    else
        outer = deltaOf<T>(from, to);
    return [inner = std::move(inner), outer = std::move(outer), listOf](T &value) {
        auto list = std::move(std::invoke(listOf, value));
        inner(list);
        outer(value);
        std::invoke(listOf, value) = std::move(list);
    };
}

Delta<Sheet> deltaOf(const Sheet &from, const Sheet &to)
{
    return deltaAround(from, to, &Sheet::frames);
}

Delta<Clip> deltaOf(const Clip &from, const Clip &to)
{
    return deltaAround(from, to, &Clip::frames);
}

Delta<SharedCurve> deltaOf(const SharedCurve &from, const SharedCurve &to)
{
    if (from.id != to.id || !from.curve.keyed() || !to.curve.keyed())
        return deltaOf<SharedCurve>(from, to);
    return deltaAround(from, to, [](auto &shared) -> auto & { return std::get<KeyedCurve>(shared.curve.source).keys; });
}

Delta<Track> deltaOf(const Track &from, const Track &to)
{
    const auto hasOwnKeys = [](const Track &track) {
        return std::holds_alternative<Curve>(track.source) && std::get<Curve>(track.source).keyed();
    };
    if (from.id != to.id || !hasOwnKeys(from) || !hasOwnKeys(to))
        return deltaOf<Track>(from, to);
    return deltaAround(from, to, [](auto &track) -> auto & {
        return std::get<KeyedCurve>(std::get<Curve>(track.source).source).keys;
    });
}

Delta<Animation> deltaOf(const Animation &from, const Animation &to)
{
    return deltaAround(from, to, &Animation::tracks, &Animation::events);
}

} // namespace

Patch patchBetween(const Project &from, const Project &to)
{
    return deltaAround(from, to, &Project::sheets, &Project::clips, &Project::curves, &Project::nodes,
                       &Project::animations);
}

} // namespace fliptween::edit
