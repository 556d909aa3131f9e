/* Fliptween's runtime, for C and for every language that can call it. It is plain C99.
 *
 * Units are seconds, pixels and clockwise degrees, with y down. Text is UTF-8, and ends with a zero byte. Text that
 * the library hands out lasts while the scene that it came from has a handle or a player. Giving a player another scene
 * can therefore end it.
 *
 * A call that fails gives a negative status, and changes no object. A handle may be used on any thread. A player or
 * a spring takes one thread at a time.
 *
 * Later releases add members at the ends of structs, so each call that takes one also takes its `size`, as `sizeof`
 * gives it. `fliptween_matrix`, `fliptween_buffer` and `fliptween_quad` never grow. A `reserved` member is 0. Later
 * releases may also add values to any list of kinds, so pass over those that you do not know. */
#ifndef FLIPTWEEN_FLIPTWEEN_H
#define FLIPTWEEN_FLIPTWEEN_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif
/* NOLINTBEGIN(modernize-use-using, modernize-redundant-void-arg, readability-identifier-naming) */

/* ---- Status and handles ---- */

typedef int32_t fliptween_status;
enum {
    FLIPTWEEN_OK = 0,
    /* No error: `fliptween_player_poll` has no more events. */
    FLIPTWEEN_EMPTY = 1,
    /* The handle is 0, was released, was never given out, or is of another kind. */
    FLIPTWEEN_BAD_HANDLE = -1,
    /* A null pointer, a wrong size, an unknown name, a number out of range, or text that cannot be read. */
    FLIPTWEEN_BAD_INPUT = -2,
    /* The buffer's `count` says how many items it needs room for. */
    FLIPTWEEN_TOO_SMALL = -3,
    FLIPTWEEN_NO_MEMORY = -4,
    /* A fault in the library. */
    FLIPTWEEN_INTERNAL = -5
};

/* Handles are never 0. A number is given out again only after 2^32 others. */
typedef uint32_t fliptween_scene;
typedef uint32_t fliptween_player;
typedef uint32_t fliptween_curve;
typedef uint32_t fliptween_spring;
typedef uint32_t fliptween_crowd;

/* The library's version is major * 1000000 + minor * 1000 + patch. */
uint32_t fliptween_version(void);
/* Why this thread's last failed call failed. It lasts until the next one fails. */
const char *fliptween_last_error(void);
/* Ends a handle of any kind. Players and curves outlive the handle of their scene. */
fliptween_status fliptween_release(uint32_t handle);

/* The caller's room for a list. The call sets `count`. With a `capacity` of 0, `items` may be null.
 * `item_size` is no stride: all of each item's bytes are written. */
typedef struct fliptween_buffer {
    void *items;
    uint32_t item_size;
    uint32_t capacity;
    uint32_t count;
} fliptween_buffer;

/* It takes (x, y) to (a x + c y + e, b x + d y + f). */
typedef struct fliptween_matrix {
    double a, b, c, d, e, f;
} fliptween_matrix;

/* ---- Scenes. Colours are sRGB, from 0 to 1. ---- */

/* Reads a project or a `json` export of `length` bytes. It reads no images. */
fliptween_status fliptween_scene_parse(const char *json, uint32_t length, fliptween_scene *scene);

enum {
    FLIPTWEEN_NODES = 0,
    FLIPTWEEN_ANIMATIONS = 1,
    FLIPTWEEN_CURVES = 2,
    FLIPTWEEN_SKINS = 3,
    FLIPTWEEN_INPUTS = 4,
    FLIPTWEEN_MACHINES = 5,
    FLIPTWEEN_IMAGES = 6,
    FLIPTWEEN_SOUNDS = 7
};
enum { FLIPTWEEN_NUMBER = 0, FLIPTWEEN_SWITCH = 1, FLIPTWEEN_TRIGGER = 2 };

/* An entry of one of a scene's lists. Members that do not apply to it are 0 or "". */
typedef struct fliptween_entry {
    const char *name;
    /* An image's or a sound's, relative to the scene's file. A sound is played at each event of its name. */
    const char *file;
    /* Seconds of one pass of an animation. */
    double duration;
    /* How many times a node is drawn. */
    uint32_t copies;
    /* An input's: FLIPTWEEN_NUMBER, FLIPTWEEN_SWITCH or FLIPTWEEN_TRIGGER. */
    int32_t kind;
    /* Whether an image has a colour that should be clear. No export's has. */
    int32_t has_color_key;
    uint32_t reserved;
} fliptween_entry;

/* Fills `entries` with a `fliptween_entry` for each member of `list`, such as FLIPTWEEN_IMAGES. */
fliptween_status fliptween_scene_list(fliptween_scene scene, int32_t list, fliptween_buffer *entries);

/* The picture frame that the editor showed. (0, 0) lies at its origin. */
typedef struct fliptween_stage {
    double origin_x, origin_y;
    double fps;
    double background[3];
    int32_t has_background;
    int32_t width, height;
    /* Whether to sample its images without smoothing. */
    int32_t pixel_art;
} fliptween_stage;

fliptween_status fliptween_scene_stage(fliptween_scene scene, fliptween_stage *stage, uint32_t size);

/* ---- Players ---- */

fliptween_status fliptween_player_create(fliptween_scene scene, fliptween_player *player);
/* Goes on in another scene, such as a newer export. Plays, states, inputs, chases and skins are kept by name. */
fliptween_status fliptween_player_set_scene(fliptween_player player, fliptween_scene scene);
/* Makes `player` go on exactly as `from` would. It is quick, for rollback. */
fliptween_status fliptween_player_copy(fliptween_player player, fliptween_player from);
/* Fills `bytes` with all that the player remembers, as text with no zero byte. Its `item_size` is 1. */
fliptween_status fliptween_player_save(fliptween_player player, fliptween_buffer *bytes);
fliptween_status fliptween_player_restore(fliptween_player player, const char *bytes, uint32_t length);

/* One run of one animation, or 0 for none. Each player counts its own. Calls on a play that has left the mix do
 * nothing. */
typedef uint64_t fliptween_play;

enum { FLIPTWEEN_HAS_FADE = 1, FLIPTWEEN_HAS_WEIGHT = 2, FLIPTWEEN_HAS_SPEED = 4, FLIPTWEEN_HAS_START = 8 };

/* Only the members that `given` has flags for are read. The others are the animation's own fade, a weight and a speed
 * of 1, and its start. */
typedef struct fliptween_options {
    double fade, weight, speed, start;
    uint32_t given;
    uint32_t reserved;
} fliptween_options;

/* `play` cross-fades to an animation, `blend` plays it beside the others, and `layer` adds it on top of them.
 * `options` and `play` may be null. */
fliptween_status fliptween_player_play(fliptween_player player, const char *animation, const fliptween_options *options,
                                       uint32_t size, fliptween_play *play);
fliptween_status fliptween_player_blend(fliptween_player player, const char *animation,
                                        const fliptween_options *options, uint32_t size, fliptween_play *play);
fliptween_status fliptween_player_layer(fliptween_player player, const char *animation,
                                        const fliptween_options *options, uint32_t size, fliptween_play *play);

fliptween_status fliptween_play_stop(fliptween_player player, fliptween_play play, double fade);
fliptween_status fliptween_play_set_weight(fliptween_player player, fliptween_play play, double weight, double fade);
fliptween_status fliptween_play_set_speed(fliptween_player player, fliptween_play play, double speed);
/* It fires no events. */
fliptween_status fliptween_play_seek(fliptween_player player, fliptween_play play, double time);

typedef struct fliptween_play_info {
    /* "" once the play has left the mix. */
    const char *animation;
    double time, weight;
    /* Whether an animation that plays once stands at its end. */
    int32_t finished;
    uint32_t reserved;
} fliptween_play_info;

fliptween_status fliptween_play_get(fliptween_player player, fliptween_play play, fliptween_play_info *info,
                                    uint32_t size);

/* Sets a number or a switch. The machines see it with the next step. */
fliptween_status fliptween_player_set_input(fliptween_player player, const char *input, double value);
fliptween_status fliptween_player_fire(fliptween_player player, const char *trigger);
/* A trigger's value is 1 while it is pending. */
fliptween_status fliptween_player_input(fliptween_player player, const char *input, double *value);
/* A machine's present state, or "" while the machines are stopped. */
fliptween_status fliptween_player_state(fliptween_player player, const char *machine, const char **state);
/* 0 takes the machines' pose away at once. Any other value starts them afresh. */
fliptween_status fliptween_player_run_machines(fliptween_player player, int32_t on);
/* Puts a skin on, over those that are on already, or takes it off. */
fliptween_status fliptween_player_set_skin(fliptween_player player, const char *skin, int32_t on);
/* Sends a node to a place in its parent, as its chase says. */
fliptween_status fliptween_player_move_to(fliptween_player player, const char *node, double x, double y);
/* These two act on machines, plays, fades and chases alike. While machines run, a step at a speed below 0 fails. */
fliptween_status fliptween_player_set_speed(fliptween_player player, double speed);
fliptween_status fliptween_player_set_paused(fliptween_player player, int32_t on);

typedef struct fliptween_player_info {
    /* The latest `play`, or the animation that followed it. */
    fliptween_play current;
    double speed;
    int32_t paused;
    /* Whether a machine's facing mirrors the pose about x = 0. All matrices include that. */
    int32_t mirrored;
    /* Whether the last step passed a million events or 100,000 choices of state, and was cut short. */
    int32_t missed_events;
    uint32_t reserved;
} fliptween_player_info;

fliptween_status fliptween_player_get(fliptween_player player, fliptween_player_info *info, uint32_t size);

/* Moves time on. The step's events take the place of the last step's. While machines run, time cannot go back. */
fliptween_status fliptween_player_advance(fliptween_player player, double seconds);

enum {
    /* An event of an animation, of a clip's frame or of a bounce's impact. */
    FLIPTWEEN_NAMED = 0,
    /* Each play ends in one of these two. */
    FLIPTWEEN_FINISHED = 1,
    FLIPTWEEN_INTERRUPTED = 2,
    /* A node reached the place that it was sent to. */
    FLIPTWEEN_ARRIVED = 3,
    /* A machine left or entered the state `name`. */
    FLIPTWEEN_LEFT = 4,
    FLIPTWEEN_ENTERED = 5
};

/* Members that do not apply are 0 or "". Its text lasts until the player's next step, or its release. */
typedef struct fliptween_event {
    fliptween_play play;
    const char *name, *node, *animation, *machine;
    int32_t kind;
    uint32_t reserved;
} fliptween_event;

/* Gives the last step's next event, or FLIPTWEEN_EMPTY. */
fliptween_status fliptween_player_poll(fliptween_player player, fliptween_event *event, uint32_t size);

/* ---- Poses. `placement` maps the scene's coordinates to yours, and may be null. ---- */

/* One copy of a node. All but `world` are in its parent. */
typedef struct fliptween_node {
    fliptween_matrix world;
    double x, y, rotation, scale_x, scale_y, opacity;
    /* "" if it shows none. */
    const char *frame;
    int32_t visible;
    uint32_t reserved;
} fliptween_node;

fliptween_status fliptween_player_node(fliptween_player player, const char *name, uint32_t copy, fliptween_node *node,
                                       uint32_t size);

typedef struct fliptween_point {
    double x, y;
    /* The way that it faces, with a length of 1, or of 0 if it is scaled to nothing. */
    double direction_x, direction_y;
    const char *name, *node;
    uint32_t copy;
    uint32_t reserved;
} fliptween_point;

typedef struct fliptween_box {
    /* x and y of the upright box's top left, and then of the other corners: clockwise, unless it is mirrored. */
    double corners[8];
    const char *name, *node;
    uint32_t copy;
    uint32_t reserved;
} fliptween_box;

/* The points and the boxes of the frames that show. */
fliptween_status fliptween_player_points(fliptween_player player, const fliptween_matrix *placement,
                                         fliptween_buffer *points);
fliptween_status fliptween_player_boxes(fliptween_player player, const fliptween_matrix *placement,
                                        fliptween_buffer *boxes);

/* FLIPTWEEN_ADD adds a pixel's colour times its alpha to what lies behind. */
enum { FLIPTWEEN_NORMAL = 0, FLIPTWEEN_ADD = 1 };

/* With t the image's pixel at (u, v), or white without an image, the colour to draw is t.rgb * `color`.rgb + `flash`,
 * and its alpha is t.a * `color`.a. Neither is premultiplied. u and v are in the image's pixels. */
typedef struct fliptween_vertex {
    float x, y, u, v;
    float color[4];
    float flash[3];
} fliptween_vertex;

/* A run of triangles, of three vertices each. They may wind either way, so cull none. */
typedef struct fliptween_batch {
    uint32_t first, count;
    /* An index into FLIPTWEEN_IMAGES, or -1 for none. */
    int32_t image;
    int32_t blend;
} fliptween_batch;

/* Fills both buffers with what to draw, from back to front. If either is too small, both get their `count`. */
fliptween_status fliptween_player_draw(fliptween_player player, const fliptween_matrix *placement,
                                       fliptween_buffer *vertices, fliptween_buffer *batches);

enum { FLIPTWEEN_SPRITE = 0, FLIPTWEEN_RECTANGLE = 1, FLIPTWEEN_ELLIPSE = 2 };

/* Art to draw into the rectangle from (0, 0) to (`width`, `height`), under `transform`. A pixel's colour is
 * lerp(art * `tint`, `flash_color`, `flash`), and its alpha is the art's times `opacity`. */
typedef struct fliptween_item {
    fliptween_matrix transform;
    double width, height;
    /* A shape's. A sprite's is white. */
    double color[3];
    double tint[3];
    double flash_color[3];
    double flash, opacity;
    const char *node;
    uint32_t copy;
    /* FLIPTWEEN_SPRITE, FLIPTWEEN_RECTANGLE or FLIPTWEEN_ELLIPSE. */
    int32_t kind;
    /* As in a batch. */
    int32_t image, blend;
    /* A sprite's pixels in its image: x, y, width and height. */
    int32_t source[4];
} fliptween_item;

/* The same picture as `fliptween_player_draw` gives, for an engine that draws with sprites of its own. */
fliptween_status fliptween_player_items(fliptween_player player, const fliptween_matrix *placement,
                                        fliptween_buffer *items);

/* ---- Crowds: many players of one scene, advanced and drawn together ----
 *
 * A member is known by its index. Its player's handle goes on working for all but `fliptween_player_set_scene`, and may
 * be released if the game has no more use for it. A crowd lasts while it or any of its members has a handle.
 * Several threads may use a crowd at once, if no two use the same member and none adds, removes or sets the scene.
 * `first` and `count` name members in a row, all of which the crowd must have. */

fliptween_status fliptween_crowd_create(fliptween_scene scene, fliptween_crowd *crowd);
/* Makes a player of the crowd's scene its last member, placed at (0, 0). `member` may be null. */
fliptween_status fliptween_crowd_add(fliptween_crowd crowd, fliptween_player player, uint32_t *member);
/* The last member takes its index. Its player goes on alone. */
fliptween_status fliptween_crowd_remove(fliptween_crowd crowd, uint32_t member);
/* `fliptween_player_set_scene` for all. */
fliptween_status fliptween_crowd_set_scene(fliptween_crowd crowd, fliptween_scene scene);

/* Both take a value for each member. Giving an input its present value costs next to nothing. */
fliptween_status fliptween_crowd_place(fliptween_crowd crowd, uint32_t first, uint32_t count,
                                       const fliptween_matrix *placements);
fliptween_status fliptween_crowd_set_input(fliptween_crowd crowd, uint32_t first, uint32_t count, const char *input,
                                           const double *values);

/* Moves their time on, and poses none. It fills `members`, which may be null, with a `uint32_t` for each that has
 * events to poll. That buffer must have room for `count`. */
fliptween_status fliptween_crowd_advance(fliptween_crowd crowd, uint32_t first, uint32_t count, double seconds,
                                         fliptween_buffer *members);

/* As `fliptween_vertex`, but with 255 for 1. The alpha of `flash` is 0. Across a shape, u and v go from 0 to 1. */
typedef struct fliptween_corner {
    float x, y, u, v;
    uint8_t color[4], flash[4];
} fliptween_corner;

/* Its art's top left, top right, bottom right and bottom left. They may wind either way. */
typedef struct fliptween_quad {
    fliptween_corner corners[4];
} fliptween_quad;

/* A run of quads. An ellipse is drawn only within 0.5 of (u, v) = (0.5, 0.5). */
typedef struct fliptween_quad_batch {
    uint32_t first, count;
    /* These three are as in a `fliptween_item`. */
    int32_t kind, image, blend;
    uint32_t reserved;
} fliptween_quad_batch;

/* Poses `count` members, and writes what to draw of one after another. `members` has their indexes, such as those on
 * screen from back to front. If it is null, they are those from `first` on; else `first` must be 0.
 * `quads` needs room for every copy of every node of each. `ends` may be null, and else gets a number for each member:
 * how many quads there are up to its last. */
fliptween_status fliptween_crowd_draw(fliptween_crowd crowd, uint32_t first, uint32_t count, const uint32_t *members,
                                      fliptween_buffer *quads, fliptween_buffer *batches, uint32_t *ends);

/* ---- Curves and springs, for motion that the game applies itself ---- */

/* One of a scene's shared curves, as a function of seconds. */
fliptween_status fliptween_curve_shared(fliptween_scene scene, const char *name, fliptween_curve *curve);
/* Any ease of the file format, such as "easeOutBack(2.5)", as a function of progress from 0 to 1. */
fliptween_status fliptween_curve_ease(const char *ease, fliptween_curve *curve);
/* `values` may be `times` itself, but must not overlap it otherwise. */
fliptween_status fliptween_curve_sample(fliptween_curve curve, const double *times, double *values, uint32_t count);

/* A number that starts at rest on `value`. `duration`, above 0, is its undamped period. `bounce` is above -1 and at
 * most 1, and 0 is critical damping. It is solved, not stepped, so the frame rate has no effect. */
fliptween_status fliptween_spring_create(double duration, double bounce, double value, fliptween_spring *spring);
/* Pulls it towards `target` for `seconds`, from 0. Its numbers stay within 1e15.
 * `value` and `velocity` may be null. */
fliptween_status fliptween_spring_advance(fliptween_spring spring, double target, double seconds, double *value,
                                          double *velocity);

/* NOLINTEND(modernize-use-using, modernize-redundant-void-arg, readability-identifier-naming) */
#ifdef __cplusplus
}
#endif
#endif
