#include "bindings/c/boundary.h"
#include "bindings/c/objects.h"

using namespace fliptween;
using namespace fliptween::c;

namespace {

template<class Call>
fliptween_status changing(fliptween_player player, Call call) noexcept
{
    return guarded([&] { call(objectOf<PlayerObject>(player)->change()); });
}

template<class Call>
fliptween_status reading(fliptween_player player, Call call) noexcept
{
    return guarded([&] { call(objectOf<PlayerObject>(player)->read()); });
}

using Start = PlayId (Player::*)(std::string_view, const PlayOptions &);

fliptween_status starting(Start start, fliptween_player player, const char *animation, const fliptween_options *options,
                          uint32_t size, fliptween_play *play)
{
    return changing(player, [&](Player &own) {
        const fliptween_options from = options ? taken(options, size) : fliptween_options();
        if (from.given >= 2 * FLIPTWEEN_HAS_START)
            throw Error("`given` has a flag that this release does not know");
        const auto given = [&](std::uint32_t flag, double value) {
            return (from.given & flag) != 0 ? std::optional(value) : std::nullopt;
        };
        const PlayId id =
            (own.*start)(present(animation, "`animation`"),
                         {given(FLIPTWEEN_HAS_FADE, from.fade), given(FLIPTWEEN_HAS_WEIGHT, from.weight).value_or(1),
                          given(FLIPTWEEN_HAS_SPEED, from.speed).value_or(1), given(FLIPTWEEN_HAS_START, from.start)});
        if (play)
            *play = static_cast<fliptween_play>(id);
    });
}

} // namespace

fliptween_status fliptween_player_create(fliptween_scene scene, fliptween_player *player)
{
    return guarded([&] { newHandle(PlayerObject(objectOf<SceneObject>(scene)->scene), player); });
}

fliptween_status fliptween_player_set_scene(fliptween_player player, fliptween_scene scene)
{
    return guarded([&] { objectOf<PlayerObject>(player)->setScene(objectOf<SceneObject>(scene)->scene); });
}

fliptween_status fliptween_player_copy(fliptween_player player, fliptween_player from)
{
    return guarded([&] { objectOf<PlayerObject>(player)->copyFrom(objectOf<PlayerObject>(from)->read()); });
}

fliptween_status fliptween_player_save(fliptween_player player, fliptween_buffer *bytes)
{
    return reading(player, [&](const Player &own) {
        if (present(bytes, "`bytes`")->item_size != 1)
            throw Error("the `item_size` of `bytes` must be 1");
        Filler<char> filler(bytes, "`bytes`");
        for (const char byte : own.save())
            filler.add(byte);
        filler.finish();
    });
}

fliptween_status fliptween_player_restore(fliptween_player player, const char *bytes, uint32_t length)
{
    return changing(player, [&](Player &own) { own.restore({present(bytes, "`bytes`"), length}); });
}

fliptween_status fliptween_player_play(fliptween_player player, const char *animation, const fliptween_options *options,
                                       uint32_t size, fliptween_play *play)
{
    return starting(&Player::play, player, animation, options, size, play);
}

fliptween_status fliptween_player_blend(fliptween_player player, const char *animation,
                                        const fliptween_options *options, uint32_t size, fliptween_play *play)
{
    return starting(&Player::blend, player, animation, options, size, play);
}

fliptween_status fliptween_player_layer(fliptween_player player, const char *animation,
                                        const fliptween_options *options, uint32_t size, fliptween_play *play)
{
    return starting(&Player::layer, player, animation, options, size, play);
}

fliptween_status fliptween_play_stop(fliptween_player player, fliptween_play play, double fade)
{
    return changing(player, [&](Player &own) { own.stop(PlayId{play}, fade); });
}

fliptween_status fliptween_play_set_weight(fliptween_player player, fliptween_play play, double weight, double fade)
{
    return changing(player, [&](Player &own) { own.setWeight(PlayId{play}, weight, fade); });
}

fliptween_status fliptween_play_set_speed(fliptween_player player, fliptween_play play, double speed)
{
    return changing(player, [&](Player &own) { own.setSpeed(PlayId{play}, speed); });
}

fliptween_status fliptween_play_seek(fliptween_player player, fliptween_play play, double time)
{
    return changing(player, [&](Player &own) { own.seek(PlayId{play}, time); });
}

fliptween_status fliptween_play_get(fliptween_player player, fliptween_play play, fliptween_play_info *info,
                                    uint32_t size)
{
    return reading(player, [&](const Player &own) {
        const PlayId id{play};
        give({zeroEnded(own.animation(id)), own.time(id), own.weight(id), own.isFinished(id)}, info, size);
    });
}

fliptween_status fliptween_player_set_input(fliptween_player player, const char *input, double value)
{
    return changing(player, [&](Player &own) { own.setInput(present(input, "`input`"), value); });
}

fliptween_status fliptween_player_fire(fliptween_player player, const char *trigger)
{
    return changing(player, [&](Player &own) { own.fire(present(trigger, "`trigger`")); });
}

fliptween_status fliptween_player_input(fliptween_player player, const char *input, double *value)
{
    return reading(player,
                   [&](const Player &own) { *present(value, "`value`") = own.input(present(input, "`input`")); });
}

fliptween_status fliptween_player_state(fliptween_player player, const char *machine, const char **state)
{
    return reading(player, [&](const Player &own) {
        *present(state, "`state`") = zeroEnded(own.state(present(machine, "`machine`")));
    });
}

fliptween_status fliptween_player_run_machines(fliptween_player player, int32_t on)
{
    return changing(player, [&](Player &own) { on != 0 ? own.startMachines() : own.stopMachines(); });
}

fliptween_status fliptween_player_set_skin(fliptween_player player, const char *skin, int32_t on)
{
    return changing(player, [&](Player &own) { own.setSkin(present(skin, "`skin`"), on != 0); });
}

fliptween_status fliptween_player_move_to(fliptween_player player, const char *node, double x, double y)
{
    return changing(player, [&](Player &own) { own.moveTo(present(node, "`node`"), {x, y}); });
}

fliptween_status fliptween_player_set_speed(fliptween_player player, double speed)
{
    return changing(player, [&](Player &own) { own.setSpeed(speed); });
}

fliptween_status fliptween_player_set_paused(fliptween_player player, int32_t on)
{
    return changing(player, [&](Player &own) { on != 0 ? own.pause() : own.resume(); });
}

fliptween_status fliptween_player_get(fliptween_player player, fliptween_player_info *info, uint32_t size)
{
    return reading(player, [&](const Player &own) {
        give({static_cast<fliptween_play>(own.current()), own.speed(), own.isPaused(), own.isMirrored(),
              own.missedEvents()},
             info, size);
    });
}

fliptween_status fliptween_player_advance(fliptween_player player, double seconds)
{
    return guarded([&] { objectOf<PlayerObject>(player)->advance(seconds); });
}

fliptween_status fliptween_player_poll(fliptween_player player, fliptween_event *event, uint32_t size)
{
    bool isEmpty = false;
    const fliptween_status status = guarded([&] {
        const auto object = objectOf<PlayerObject>(player);
        // Checked first, so that a failed call loses no event.
        present(event, "`event`");
        checkSize(size, firstSize<fliptween_event>());
        const std::optional<fliptween_event> next = object->nextEvent();
        isEmpty = !next;
        if (next)
            copyOut(*next, event, size);
    });
    return isEmpty ? FLIPTWEEN_EMPTY : status;
}
