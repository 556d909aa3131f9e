/* Plays a scripted case through the C API, and prints a line of JSON for each step, as harness/cases.js describes.
 * Each line of the script is a call: its name, a text, a play's number, the flags of its options, and four numbers,
 * with tabs between them. */
#include <fliptween/fliptween.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { Room = 256 };

static fliptween_scene scene;
static fliptween_player player;
static fliptween_play plays[Room];

static fliptween_status check(fliptween_status status)
{
    if (status < 0) {
        fprintf(stderr, "%s\n", fliptween_last_error());
        exit(1);
    }
    return status;
}

static void load(const char *path)
{
    static char text[1 << 22];
    FILE *file = fopen(path, "rb");
    if (!file) {
        perror(path);
        exit(1);
    }
    const size_t length = fread(text, 1, sizeof text, file);
    fclose(file);
    if (scene)
        check(fliptween_release(scene));
    check(fliptween_scene_parse(text, (uint32_t)length, &scene));
    check(player ? fliptween_player_set_scene(player, scene) : fliptween_player_create(scene, &player));
}

static const char *comma(uint32_t index)
{
    return index > 0 ? "," : "";
}

/* As baking names it. The cases' names need no escapes. */
static void printCopy(const char *node, uint32_t copy)
{
    printf(copy > 0 ? "\"%s#%u\"" : "\"%s\"", node, copy);
}

static void printEvents(void)
{
    const char *const kinds[] = {"named", "finished", "interrupted", "arrived", "left", "entered"};
    fliptween_event event;
    for (uint32_t i = 0; check(fliptween_player_poll(player, &event, sizeof event)) == FLIPTWEEN_OK; ++i) {
        printf("%s{\"kind\":\"%s\",\"name\":\"%s\",", comma(i), kinds[event.kind], event.name);
        if (event.kind >= FLIPTWEEN_LEFT)
            printf("\"machine\":\"%s\"}", event.machine);
        else
            printf("\"node\":\"%s\",\"animation\":\"%s\"}", event.node, event.animation);
    }
}

static void printStates(void)
{
    fliptween_entry machines[Room];
    fliptween_buffer buffer = {machines, sizeof *machines, Room, 0};
    check(fliptween_scene_list(scene, FLIPTWEEN_MACHINES, &buffer));
    for (uint32_t i = 0; i < buffer.count; ++i) {
        const char *state = NULL;
        check(fliptween_player_state(player, machines[i].name, &state));
        printf("%s\"%s\":\"%s\"", comma(i), machines[i].name, state);
    }
}

static void printNodes(void)
{
    fliptween_entry nodes[Room];
    fliptween_buffer buffer = {nodes, sizeof *nodes, Room, 0};
    check(fliptween_scene_list(scene, FLIPTWEEN_NODES, &buffer));
    for (uint32_t i = 0; i < buffer.count; ++i) {
        for (uint32_t copy = 0; copy < nodes[i].copies; ++copy) {
            fliptween_node node;
            check(fliptween_player_node(player, nodes[i].name, copy, &node, sizeof node));
            const fliptween_matrix m = node.world;
            printf("%s", comma(i + copy));
            printCopy(nodes[i].name, copy);
            printf(":{\"frame\":\"%s\",\"world\":[%.17g,%.17g,%.17g,%.17g,%.17g,%.17g]}", node.frame, m.a, m.b, m.c,
                   m.d, m.e, m.f);
        }
    }
}

static void printItems(void)
{
    static fliptween_item items[Room];
    fliptween_buffer buffer = {items, sizeof *items, Room, 0};
    check(fliptween_player_items(player, NULL, &buffer));
    for (uint32_t i = 0; i < buffer.count; ++i) {
        const double *tint = items[i].tint;
        printf("%s{\"alpha\":%.17g,\"flash\":%.17g,\"tint\":[%.17g,%.17g,%.17g],\"node\":", comma(i), items[i].opacity,
               items[i].flash, tint[0], tint[1], tint[2]);
        printCopy(items[i].node, items[i].copy);
        printf("}");
    }
}

static void printBoxes(void)
{
    fliptween_box boxes[Room];
    fliptween_buffer buffer = {boxes, sizeof *boxes, Room, 0};
    check(fliptween_player_boxes(player, NULL, &buffer));
    for (uint32_t i = 0; i < buffer.count; ++i) {
        printf("%s{\"name\":\"%s\",\"corners\":[", comma(i), boxes[i].name);
        for (uint32_t at = 0; at < 8; at += 2)
            printf("%s[%.17g,%.17g]", comma(at), boxes[i].corners[at], boxes[i].corners[at + 1]);
        printf("],\"node\":");
        printCopy(boxes[i].node, boxes[i].copy);
        printf("}");
    }
}

static void printPoints(void)
{
    fliptween_point points[Room];
    fliptween_buffer buffer = {points, sizeof *points, Room, 0};
    check(fliptween_player_points(player, NULL, &buffer));
    for (uint32_t i = 0; i < buffer.count; ++i) {
        printf("%s{\"name\":\"%s\",\"position\":[%.17g,%.17g],\"node\":", comma(i), points[i].name, points[i].x,
               points[i].y);
        printCopy(points[i].node, points[i].copy);
        printf("}");
    }
}

static void step(double seconds)
{
    fliptween_player_info info;
    check(fliptween_player_advance(player, seconds));
    check(fliptween_player_get(player, &info, sizeof info));
    printf("{\"mirrored\":%s,\"events\":[", info.mirrored ? "true" : "false");
    printEvents();
    printf("],\"states\":{");
    printStates();
    printf("},\"nodes\":{");
    printNodes();
    printf("},\"drawn\":[");
    printItems();
    printf("],\"boxes\":[");
    printBoxes();
    printf("],\"points\":[");
    printPoints();
    printf("]}\n");
}

/* The numbers are a fade, a weight, a speed and a start, or else the call's own from the first on. */
static fliptween_status perform(const char *call, const char *text, fliptween_play *play,
                                const fliptween_options *numbers)
{
    const double first = numbers->fade;
    if (!strcmp(call, "play"))
        return fliptween_player_play(player, text, numbers, sizeof *numbers, play);
    if (!strcmp(call, "blend"))
        return fliptween_player_blend(player, text, numbers, sizeof *numbers, play);
    if (!strcmp(call, "layer"))
        return fliptween_player_layer(player, text, numbers, sizeof *numbers, play);
    if (!strcmp(call, "stop"))
        return fliptween_play_stop(player, *play, numbers->fade);
    if (!strcmp(call, "weight"))
        return fliptween_play_set_weight(player, *play, numbers->weight, numbers->fade);
    if (!strcmp(call, "speed"))
        return fliptween_player_set_speed(player, numbers->speed);
    if (!strcmp(call, "input"))
        return fliptween_player_set_input(player, text, first);
    if (!strcmp(call, "fire"))
        return fliptween_player_fire(player, text);
    if (!strcmp(call, "skin"))
        return fliptween_player_set_skin(player, text, first != 0);
    if (!strcmp(call, "moveTo"))
        return fliptween_player_move_to(player, text, first, numbers->weight);
    if (!strcmp(call, "reload"))
        load(text);
    else if (!strcmp(call, "step"))
        step(first);
    else
        return fliptween_player_run_machines(player, !strcmp(call, "startMachines"));
    return FLIPTWEEN_OK;
}

int main(int argc, char **argv)
{
    FILE *script = argc == 2 ? fopen(argv[1], "r") : NULL;
    if (!script)
        return 2;
    char call[32];
    char text[1024];
    unsigned play = 0;
    fliptween_options numbers;
    while (fscanf(script, " %31s %1023[^\t] %u %u %lf %lf %lf %lf", call, text, &play, &numbers.given, &numbers.fade,
                  &numbers.weight, &numbers.speed, &numbers.start)
           == 8)
        check(perform(call, text, &plays[play % Room], &numbers));
    return fclose(script);
}
