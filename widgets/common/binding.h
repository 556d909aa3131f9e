#pragma once

#include "authoring/document/selection.h"

#include <functional>

namespace fliptween {

/// Ties a control to one value of the project. A control whose `get` gives nothing is hidden.
template<class T>
struct Binding {
    std::function<std::optional<T>(const Project &, const Selection &)> get;
    std::function<void(Project &, Selection &, const T &)> set;

    /// The same value, seen as another type.
    template<class U, class To, class From>
    Binding<U> as(To to, From from) const
    {
        return {[get = get, to](const Project &project, const Selection &selection) -> std::optional<U> {
                    const std::optional<T> value = get(project, selection);
                    return value ? std::optional<U>(to(*value)) : std::nullopt;
                },
                [*this, from](Project &project, Selection &selection, const U &shown) {
                    if (std::optional<T> value = get(project, selection)) {
                        from(*value, shown);
                        set(project, selection, *value);
                    }
                }};
    }

    /// For whole numbers and enums.
    template<class U>
    Binding<U> cast() const
    {
        return as<U>([](const T &value) { return static_cast<U>(value); },
                     [](T &value, U shown) { value = static_cast<T>(shown); });
    }

    /// One member of it.
    template<class M, class Whole>
    Binding<M> operator[](M Whole::*member) const
    {
        return as<M>([member](const T &value) { return value.*member; },
                     [member](T &value, const M &part) { value.*member = part; });
    }

    /// Shown only while `holds` of it.
    template<class Holds>
    Binding where(Holds holds) const
    {
        return {[get = get, holds](const Project &project, const Selection &selection) {
                    std::optional<T> value = get(project, selection);
                    return value && holds(project, *value) ? value : std::nullopt;
                },
                set};
    }
};

/// What an optional holds, shown while it holds it.
template<class T>
Binding<T> present(const Binding<std::optional<T>> &outer)
{
    return outer.template as<T>([](const std::optional<T> &value) { return value; },
                                [](std::optional<T> &value, const T &held) { value = held; });
}

/// Whether an optional holds anything. Turning it on gives it `initial`.
template<class T>
Binding<bool> isPresent(const Binding<std::optional<T>> &outer, T initial)
{
    return outer.template as<bool>(
        [](const std::optional<T> &value) { return value.has_value(); },
        [initial](std::optional<T> &value, bool on) { value = on ? std::optional(initial) : std::nullopt; });
}

/// One alternative of a variant, shown while it is the one held.
template<class T, class Variant>
Binding<T> holding(const Binding<Variant> &outer)
{
    return outer.template as<T>(
        [](const Variant &v) { return std::holds_alternative<T>(v) ? std::optional(std::get<T>(v)) : std::nullopt; },
        [](Variant &v, const T &held) { v = held; });
}

/// A part that `find` locates, by pointer, in a const and in a mutable project alike.
template<class T, class Find>
Binding<T> bindPart(Find find)
{
    return {[find](const Project &project, const Selection &selection) {
                const T *part = find(project, selection);
                return part ? std::optional(*part) : std::nullopt;
            },
            [find](Project &project, Selection &selection, const T &value) {
                if (T *part = find(project, selection))
                    *part = value;
            }};
}

Binding<Node> selectedNode();
Binding<Track> selectedTrack();
Binding<Animation> selectedAnimation();
Binding<Clip> selectedClip();
/// The selected track's curve, its own or a shared one.
Binding<Curve> selectedCurve();

} // namespace fliptween
