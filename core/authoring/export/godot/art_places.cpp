#include "authoring/export/godot/art_places.h"

#include "authoring/export/baking/trace.h"
#include "authoring/export/godot/text/syntax.h"
#include "authoring/files/text.h"
#include "runtime/editing/compiled_project.h"

#include <algorithm>
#include <ranges>

namespace fliptween::godot {

namespace {

/// Places times stacks. Each stack needs a key on each place.
constexpr std::size_t mostPlaceKeys = 4'000'000;

std::vector<double> orderKeyTimes(const Animation &baked)
{
    std::vector<double> times;
    for (const Track &track : baked.tracks) {
        if (track.property == Property::Order)
            std::ranges::transform(std::get<Curve>(track.source).keyed()->keys, std::back_inserter(times), &Key::time);
    }
    return times;
}

} // namespace

ArtPlaces::ArtPlaces(const Project &baked, const std::function<bool(const Node &)> &draws, bool followsOrder,
                     const Progress &progress)
{
    Stack listed;
    for (const Node &node : baked.nodes) {
        if (draws(node))
            listed.push_back(&node);
    }
    std::vector<const Stack *> stacks;
    std::map<Stack, std::size_t> indexes;
    const auto indexOf = [&](const Stack &stack) {
        const auto [found, isNew] = indexes.try_emplace(stack, stacks.size());
        if (isNew)
            stacks.push_back(&found->first);
        if (stacks.size() * std::max(listed.size(), m_places.size()) > mostPlaceKeys)
            fail(Text::tr(
                "The order of drawing changes in too many ways for a Godot scene. Key “order” on fewer nodes."));
        return found->second;
    };

    const auto setsOrder = [](const Node &node) { return node.rest[Property::Order] != 0; };
    const auto drivesOrder = [](const Animation &animation) { return !orderKeyTimes(animation).empty(); };
    if (followsOrder
        && (std::ranges::any_of(baked.nodes, setsOrder) || std::ranges::any_of(baked.animations, drivesOrder))) {
        Pose pose(CompiledProject(baked).scene());
        const auto stackNow = [&] {
            Stack stack = listed;
            std::ranges::stable_sort(stack, {}, [&](const Node *node) {
                return pose.detailsByIndex(static_cast<NodeIndex>(node - baked.nodes.data())).drawOrder;
            });
            return indexOf(stack);
        };
        stackNow();
        baking::Context context{1, progress};
        for (const Animation &animation : baked.animations) {
            std::vector<double> times = orderKeyTimes(animation);
            if (times.empty())
                continue;
            const double end = animation.duration.value_or(0);
            times.push_back(end);
            const auto stackAt = [&](double time) {
                // Short of the end, where a loop would start over.
                const double latest = animation.loop == LoopMode::Loop ? std::max(0.0, end - 8 * instant) : end;
                pose.sample(animation.name, std::clamp(time, 0.0, latest));
                return baking::Value{static_cast<double>(stackNow())};
            };
            context.subject = Text::tr("The order of drawing in “%1”").arg(qString(animation.name));
            for (const baking::Vertex &vertex : baking::trace(stackAt, times, 1e-6, context))
                m_changes[animation.id].emplace_back(vertex.time, static_cast<std::size_t>(vertex.value[0]));
        }
    } else {
        indexOf(listed);
    }

    for (const Node *node : *stacks.front())
        m_places.push_back({node, true});
    for (const Stack *stack : stacks | std::views::drop(1)) {
        makeRoomFor(*stack);
        indexOf(*stack); // Checks the limit again.
    }
    std::ranges::transform(m_places, std::back_inserter(m_shown.emplace_back()), &Place::isHome);
    for (const Stack *stack : stacks | std::views::drop(1))
        m_shown.push_back(placesShowing(*stack));
}

std::vector<bool> ArtPlaces::placesShowing(const Stack &stack) const
{
    std::vector<bool> shown;
    auto next = stack.begin();
    for (const Place &place : m_places) {
        shown.push_back(next != stack.end() && *next == place.node);
        next += shown.back() ? 1 : 0;
    }
    return shown;
}

/// Adds the fewest places with which `stack` can be read off in order: those outside a longest common subsequence.
void ArtPlaces::makeRoomFor(const Stack &stack)
{
    std::map<const Node *, std::vector<std::size_t>> placesOf;
    for (std::size_t i = m_places.size(); i-- > 0;)
        placesOf[m_places[i].node].push_back(i);

    // Hunt and Szymanski's method: `ends[n]` is the match that ends the best run of n + 1 so far.
    struct Match {
        std::size_t depth;
        std::size_t place;
        std::size_t previous;
    };
    std::vector<Match> matches;
    std::vector<std::size_t> ends;
    for (std::size_t depth = 0; depth < stack.size(); ++depth) {
        for (const std::size_t place : placesOf[stack[depth]]) {
            const auto end = std::ranges::lower_bound(ends, place, {}, [&](std::size_t i) { return matches[i].place; });
            matches.push_back({depth, place, end == ends.begin() ? noIndex : *(end - 1)});
            if (end == ends.end())
                ends.push_back(matches.size() - 1);
            else
                *end = matches.size() - 1;
        }
    }
    std::vector<std::size_t> matched(stack.size(), noIndex);
    for (std::size_t i = ends.back(); i != noIndex; i = matches[i].previous)
        matched[matches[i].depth] = matches[i].place;

    std::vector<Place> merged;
    std::size_t copied = 0;
    for (std::size_t depth = 0; depth < stack.size(); ++depth) {
        if (matched[depth] == noIndex)
            merged.push_back({stack[depth], false});
        while (matched[depth] != noIndex && copied <= matched[depth])
            merged.push_back(m_places[copied++]);
    }
    merged.insert(merged.end(), m_places.begin() + static_cast<std::ptrdiff_t>(copied), m_places.end());
    m_places = std::move(merged);
}

bool ArtPlaces::hasOthers(std::size_t place) const
{
    return std::ranges::count(m_places, m_places[place].node, &Place::node) > 1;
}

Line ArtPlaces::shownIn(const Motion &motion, std::size_t place) const
{
    const auto changes = m_changes.find(motion.animation().id);
    if (changes == m_changes.end())
        return motion.steps({{0, boolean(m_shown.front()[place])}});
    std::vector<std::pair<double, Value>> steps;
    for (const auto &[time, stack] : changes->second)
        steps.emplace_back(time, boolean(m_shown[stack][place]));
    return motion.steps(steps);
}

} // namespace fliptween::godot
