#include "tests/fuzz/fuzzing.h"
#include "tests/fuzz/targets.h"

#include <fliptween/fliptween.h>

#include <algorithm>
#include <limits>
#include <span>
#include <vector>

namespace fliptween::fuzz {
namespace {

constexpr std::string_view calledScene = R"({"format": "fliptween", "version": 2, "fade": 0.2,
    "sheets": [{"name": "s", "image": "s.png", "frames": [{"name": "f", "rect": [0, 0, 8, 8], "points": {"p": [1, 1]}, "boxes": {"b": [0, 0, 2, 2]}}]}],
    "skins": [{"name": "a", "frames": {}}], "curves": [{"name": "a", "formula": "1 / t"}],
    "nodes": [{"name": "a", "frame": "f", "chase": {"smooth": 3}, "copies": {"count": 2}}, {"name": "b", "blend": "add", "shape": {"kind": "ellipse", "size": [9, 9]}}],
    "animations": [{"name": "a", "duration": 1, "loop": "loop", "events": [{"time": 0.5, "name": "an event with a long name"}],
                    "tracks": [{"node": "b", "property": "scale", "curve": {"formula": "t"}}]},
                   {"name": "b", "duration": 0.3, "next": "a"}, {"name": "c", "duration": 0}],
    "inputs": [{"name": "a", "value": 0}, {"name": "b", "trigger": 0.2}],
    "machines": [{"name": "a", "facing": {"x": "a"}, "states": [{"name": "b", "on": "b"}, {"name": "a"}]}]})";
constexpr std::string_view otherScene =
    R"({"format": "fliptween", "version": 1, "nodes": [{"name": "b"}], "animations": [{"name": "c", "duration": 1}]})";

/// Makes the arguments of calls from the fuzzer's bytes, and makes the calls.
class Caller {
public:
    explicit Caller(std::string_view bytes) : m_bytes(bytes)
    {
        fliptween_scene_parse(calledScene.data(), calledScene.size(), m_handles.data());
        fliptween_player_create(m_handles[0], &m_handles[1]);
        fliptween_crowd_create(m_handles[0], &m_handles[2]);
        require(m_handles[1] != 0 && m_handles[2] != 0, "the scene plays");
        m_made = {m_handles[0], m_handles[1], m_handles[2]};
        // Enough members to be posed in lanes.
        for (int member = 0; member < 5; ++member) {
            fliptween_player_create(m_handles[0], &m_handles[3]);
            fliptween_crowd_add(m_handles[2], m_handles[3], nullptr);
            m_made.push_back(m_handles[3]);
        }
    }
    Caller(const Caller &) = delete;
    ~Caller() { std::ranges::for_each(m_made, fliptween_release); }

    void run()
    {
        for (int call = 0; call < 200 && !m_bytes.empty(); ++call) {
            const fliptween_status status =
                (this->*pick(std::array{&Caller::make, &Caller::steer, &Caller::ask, &Caller::herd}))();
            require(status >= FLIPTWEEN_TOO_SMALL && status <= FLIPTWEEN_EMPTY, "a call succeeds or is refused");
            require(status >= 0 || *fliptween_last_error() != '\0', "a refusal names its cause");
            m_made.insert(m_made.end(), m_handles.begin(), m_handles.end());
            m_rooms.clear();
        }
    }

private:
    std::uint8_t byte()
    {
        const char next = m_bytes.empty() ? '\0' : m_bytes.front();
        m_bytes.remove_prefix(m_bytes.empty() ? 0 : 1);
        return static_cast<std::uint8_t>(next);
    }
    template<class List>
    typename List::value_type pick(const List &list)
    {
        return list[byte() % list.size()];
    }
    template<class Value>
    Value *orNull(Value *pointer)
    {
        return byte() % 16 == 15 ? nullptr : pointer;
    }

    std::uint32_t handle() { return byte() % 16 == 15 ? pick(m_made) + byte() % 2 : pick(m_handles); }
    std::uint32_t *slot() { return orNull(&m_handles[byte() % m_handles.size()]); }
    const char *name() { return pick(std::array<const char *, 7>{"a", "b", "c", "", "\xff", "spring(0.5)", nullptr}); }
    double number()
    {
        using Limits = std::numeric_limits<double>;
        return pick(
            std::array{0.0, 0.1, 0.45, 1.0, -1.0, 30.0, 1e-300, 1e300, Limits::infinity(), Limits::quiet_NaN()});
    }
    /// Memory of exactly that size, so that the sanitizer sees any byte past it.
    void *room(std::size_t size) { return m_rooms.emplace_back(size).data(); }
    template<class Struct>
    std::uint32_t sizeFor()
    {
        return pick(std::array<std::uint32_t, 4>{sizeof(Struct), sizeof(Struct), sizeof(Struct) + 8, 8});
    }
    template<class Item>
    fliptween_buffer buffer()
    {
        const std::uint32_t size = sizeFor<Item>();
        const std::uint32_t capacity = pick(std::array{0U, 1U, 7U, 900U});
        return {orNull(room(std::size_t{size} * capacity)), size, capacity, 0};
    }
    template<class Struct, class Call, class... Arguments>
    fliptween_status filled(Call call, Arguments... arguments)
    {
        const std::uint32_t size = sizeFor<Struct>();
        return call(arguments..., orNull(static_cast<Struct *>(room(size))), size);
    }
    template<class Item, class Call, class... Arguments>
    fliptween_status listed(Call call, Arguments... arguments)
    {
        fliptween_buffer items = buffer<Item>();
        return call(arguments..., orNull(&items));
    }

    fliptween_status make()
    {
        const std::span<const char> text = pick(std::array{calledScene, otherScene, otherScene.substr(0, 30)});
        fliptween_buffer bytes{m_saved.data(), 1, pick(std::array{8000U, 9U}), 0};
        switch (byte() % 10) {
        case 0: return fliptween_scene_parse(orNull(text.data()), static_cast<std::uint32_t>(text.size()), slot());
        case 1: return fliptween_player_create(handle(), slot());
        case 2: return fliptween_curve_shared(handle(), name(), slot());
        case 3: return fliptween_curve_ease(name(), slot());
        case 4: return fliptween_spring_create(number(), number(), number(), slot());
        case 5: return fliptween_release(handle());
        case 6: return fliptween_player_set_scene(handle(), handle());
        case 7: return fliptween_player_copy(handle(), handle());
        case 8: m_saved.fill(' '); return fliptween_player_save(handle(), orNull(&bytes));
        default: return fliptween_player_restore(handle(), orNull(m_saved.data()), m_saved.size());
        }
    }

    fliptween_status steer()
    {
        const fliptween_player player = handle();
        const fliptween_play play = byte() % 6;
        const fliptween_options options{number(), number(), number(), number(), byte() % 18U, 0};
        const auto start = pick(std::array{fliptween_player_play, fliptween_player_blend, fliptween_player_layer});
        fliptween_play started = 0;
        switch (byte() % 16) {
        case 0: return start(player, name(), orNull(&options), sizeof options, orNull(&started));
        case 1: return fliptween_play_stop(player, play, number());
        case 2: return fliptween_play_set_weight(player, play, number(), number());
        case 3: return fliptween_play_set_speed(player, play, number());
        case 4: return fliptween_play_seek(player, play, number());
        case 5: return fliptween_player_set_input(player, name(), number());
        case 6: return fliptween_player_fire(player, name());
        case 7: return fliptween_player_run_machines(player, byte() % 2);
        case 8: return fliptween_player_set_skin(player, name(), byte() % 2);
        case 9: return fliptween_player_move_to(player, name(), number(), number());
        case 10: return fliptween_player_set_speed(player, number());
        case 11: return fliptween_player_set_paused(player, byte() % 2);
        default: return fliptween_player_advance(player, number());
        }
    }

    fliptween_status ask()
    {
        const std::uint32_t any = handle();
        const fliptween_matrix matrix{number(), 0, 0, 1, number(), 0};
        std::array values{number(), number()};
        fliptween_buffer vertices = buffer<fliptween_vertex>();
        const char *state = nullptr;
        switch (byte() % 16) {
        case 0: return listed<fliptween_entry>(fliptween_scene_list, any, byte() % 10 - 1);
        case 1: return filled<fliptween_stage>(fliptween_scene_stage, any);
        case 2: return filled<fliptween_play_info>(fliptween_play_get, any, fliptween_play{byte() % 6U});
        case 3: return filled<fliptween_player_info>(fliptween_player_get, any);
        case 4: return filled<fliptween_node>(fliptween_player_node, any, name(), byte() % 3U);
        case 5: return listed<fliptween_point>(fliptween_player_points, any, orNull(&matrix));
        case 6: return listed<fliptween_box>(fliptween_player_boxes, any, orNull(&matrix));
        case 7: return listed<fliptween_item>(fliptween_player_items, any, orNull(&matrix));
        case 8: return listed<fliptween_batch>(fliptween_player_draw, any, orNull(&matrix), orNull(&vertices));
        case 9: return fliptween_player_input(any, name(), orNull(values.data()));
        case 10: return fliptween_player_state(any, name(), orNull(&state));
        case 11: return fliptween_curve_sample(any, orNull(values.data()), orNull(values.data()), byte() % 3U);
        case 12: return fliptween_spring_advance(any, number(), number(), orNull(values.data()), orNull(&values[1]));
        default: return polled(any);
        }
    }

    fliptween_status herd()
    {
        const fliptween_crowd crowd = handle();
        const std::uint32_t first = pick(std::array{0U, 0U, 1U, 4U, UINT32_MAX});
        const std::uint32_t count = byte() % 7U;
        const std::vector placements(count, fliptween_matrix{number(), 0, 0, 1, number(), 0});
        const std::vector values(count, number());
        const std::vector<std::uint32_t> members(count, byte() % 7U);
        std::vector<std::uint32_t> ends(count);
        fliptween_buffer quads = buffer<fliptween_quad>();
        fliptween_buffer batches = buffer<fliptween_quad_batch>();
        switch (byte() % 12) {
        case 0: return fliptween_crowd_create(handle(), slot());
        case 1: return fliptween_crowd_add(crowd, handle(), orNull(static_cast<std::uint32_t *>(room(4))));
        case 2: return fliptween_crowd_remove(crowd, first);
        case 3: return fliptween_crowd_set_scene(crowd, handle());
        case 4: return fliptween_crowd_place(crowd, first, count, orNull(placements.data()));
        case 5: return fliptween_crowd_set_input(crowd, first, count, name(), orNull(values.data()));
        case 6:
        case 7:
        case 8: return listed<std::uint32_t>(fliptween_crowd_advance, crowd, first, count, number());
        default:
            return fliptween_crowd_draw(crowd, first, count, byte() % 2 == 0 ? nullptr : members.data(), orNull(&quads),
                                        orNull(&batches), orNull(ends.data()));
        }
    }

    /// It reads the event's text, which must have outlived any change of scene.
    fliptween_status polled(fliptween_player player)
    {
        fliptween_event event{};
        const fliptween_status status = fliptween_player_poll(player, orNull(&event), sizeof event);
        if (status == FLIPTWEEN_OK) {
            for (const char *text : {event.name, event.node, event.animation, event.machine})
                require(calledScene.find(text) != std::string_view::npos, "an event's text is the scene's");
        }
        return status;
    }

    std::string_view m_bytes;
    std::array<std::uint32_t, 5> m_handles{};
    /// Released ones too.
    std::vector<std::uint32_t> m_made;
    std::vector<std::vector<char>> m_rooms;
    std::array<char, 8000> m_saved{};
};

} // namespace

void fuzzCalls(std::string_view bytes)
{
    Caller(bytes).run();
}

} // namespace fliptween::fuzz
