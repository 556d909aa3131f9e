//! Fliptween's runtime, compiled from source, and the declarations of its C API.
//!
//! `fliptween.h` documents each item under the same name. Games use the safe crate `fliptween`.

#![no_std]
#![allow(missing_docs, non_camel_case_types)]

use core::ffi::{c_char, c_void};

pub type fliptween_status = i32;
pub type fliptween_scene = u32;
pub type fliptween_player = u32;
pub type fliptween_curve = u32;
pub type fliptween_spring = u32;
pub type fliptween_crowd = u32;
pub type fliptween_play = u64;

pub const FLIPTWEEN_OK: i32 = 0;
pub const FLIPTWEEN_EMPTY: i32 = 1;
pub const FLIPTWEEN_BAD_HANDLE: i32 = -1;
pub const FLIPTWEEN_BAD_INPUT: i32 = -2;
pub const FLIPTWEEN_TOO_SMALL: i32 = -3;
pub const FLIPTWEEN_NO_MEMORY: i32 = -4;
pub const FLIPTWEEN_INTERNAL: i32 = -5;

pub const FLIPTWEEN_NODES: i32 = 0;
pub const FLIPTWEEN_ANIMATIONS: i32 = 1;
pub const FLIPTWEEN_CURVES: i32 = 2;
pub const FLIPTWEEN_SKINS: i32 = 3;
pub const FLIPTWEEN_INPUTS: i32 = 4;
pub const FLIPTWEEN_MACHINES: i32 = 5;
pub const FLIPTWEEN_IMAGES: i32 = 6;
pub const FLIPTWEEN_SOUNDS: i32 = 7;

pub const FLIPTWEEN_NUMBER: i32 = 0;
pub const FLIPTWEEN_SWITCH: i32 = 1;
pub const FLIPTWEEN_TRIGGER: i32 = 2;

pub const FLIPTWEEN_HAS_FADE: u32 = 1;
pub const FLIPTWEEN_HAS_WEIGHT: u32 = 2;
pub const FLIPTWEEN_HAS_SPEED: u32 = 4;
pub const FLIPTWEEN_HAS_START: u32 = 8;

pub const FLIPTWEEN_NAMED: i32 = 0;
pub const FLIPTWEEN_FINISHED: i32 = 1;
pub const FLIPTWEEN_INTERRUPTED: i32 = 2;
pub const FLIPTWEEN_ARRIVED: i32 = 3;
pub const FLIPTWEEN_LEFT: i32 = 4;
pub const FLIPTWEEN_ENTERED: i32 = 5;

pub const FLIPTWEEN_NORMAL: i32 = 0;
pub const FLIPTWEEN_ADD: i32 = 1;

pub const FLIPTWEEN_SPRITE: i32 = 0;
pub const FLIPTWEEN_RECTANGLE: i32 = 1;
pub const FLIPTWEEN_ELLIPSE: i32 = 2;

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct fliptween_buffer {
    pub items: *mut c_void,
    pub item_size: u32,
    pub capacity: u32,
    pub count: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct fliptween_matrix {
    pub a: f64,
    pub b: f64,
    pub c: f64,
    pub d: f64,
    pub e: f64,
    pub f: f64,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct fliptween_entry {
    pub name: *const c_char,
    pub file: *const c_char,
    pub duration: f64,
    pub copies: u32,
    pub kind: i32,
    pub has_color_key: i32,
    pub reserved: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct fliptween_stage {
    pub origin_x: f64,
    pub origin_y: f64,
    pub fps: f64,
    pub background: [f64; 3],
    pub has_background: i32,
    pub width: i32,
    pub height: i32,
    pub pixel_art: i32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct fliptween_options {
    pub fade: f64,
    pub weight: f64,
    pub speed: f64,
    pub start: f64,
    pub given: u32,
    pub reserved: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct fliptween_play_info {
    pub animation: *const c_char,
    pub time: f64,
    pub weight: f64,
    pub finished: i32,
    pub reserved: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct fliptween_player_info {
    pub current: fliptween_play,
    pub speed: f64,
    pub paused: i32,
    pub mirrored: i32,
    pub missed_events: i32,
    pub reserved: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct fliptween_event {
    pub play: fliptween_play,
    pub name: *const c_char,
    pub node: *const c_char,
    pub animation: *const c_char,
    pub machine: *const c_char,
    pub kind: i32,
    pub reserved: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct fliptween_node {
    pub world: fliptween_matrix,
    pub x: f64,
    pub y: f64,
    pub rotation: f64,
    pub scale_x: f64,
    pub scale_y: f64,
    pub opacity: f64,
    pub frame: *const c_char,
    pub visible: i32,
    pub reserved: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct fliptween_point {
    pub x: f64,
    pub y: f64,
    pub direction_x: f64,
    pub direction_y: f64,
    pub name: *const c_char,
    pub node: *const c_char,
    pub copy: u32,
    pub reserved: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct fliptween_box {
    pub corners: [f64; 8],
    pub name: *const c_char,
    pub node: *const c_char,
    pub copy: u32,
    pub reserved: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct fliptween_vertex {
    pub x: f32,
    pub y: f32,
    pub u: f32,
    pub v: f32,
    pub color: [f32; 4],
    pub flash: [f32; 3],
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct fliptween_batch {
    pub first: u32,
    pub count: u32,
    pub image: i32,
    pub blend: i32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct fliptween_item {
    pub transform: fliptween_matrix,
    pub width: f64,
    pub height: f64,
    pub color: [f64; 3],
    pub tint: [f64; 3],
    pub flash_color: [f64; 3],
    pub flash: f64,
    pub opacity: f64,
    pub node: *const c_char,
    pub copy: u32,
    pub kind: i32,
    pub image: i32,
    pub blend: i32,
    pub source: [i32; 4],
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct fliptween_corner {
    pub x: f32,
    pub y: f32,
    pub u: f32,
    pub v: f32,
    pub color: [u8; 4],
    pub flash: [u8; 4],
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct fliptween_quad {
    pub corners: [fliptween_corner; 4],
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct fliptween_quad_batch {
    pub first: u32,
    pub count: u32,
    pub kind: i32,
    pub image: i32,
    pub blend: i32,
    pub reserved: u32,
}

unsafe extern "C" {
    pub fn fliptween_version() -> u32;
    pub fn fliptween_last_error() -> *const c_char;
    pub fn fliptween_release(handle: u32) -> fliptween_status;
    pub fn fliptween_scene_parse(json: *const c_char, length: u32, scene: *mut fliptween_scene) -> fliptween_status;
    pub fn fliptween_scene_list(scene: fliptween_scene, list: i32, entries: *mut fliptween_buffer) -> fliptween_status;
    pub fn fliptween_scene_stage(scene: fliptween_scene, stage: *mut fliptween_stage, size: u32) -> fliptween_status;
    pub fn fliptween_player_create(scene: fliptween_scene, player: *mut fliptween_player) -> fliptween_status;
    pub fn fliptween_player_set_scene(player: fliptween_player, scene: fliptween_scene) -> fliptween_status;
    pub fn fliptween_player_copy(player: fliptween_player, from: fliptween_player) -> fliptween_status;
    pub fn fliptween_player_save(player: fliptween_player, bytes: *mut fliptween_buffer) -> fliptween_status;
    pub fn fliptween_player_restore(player: fliptween_player, bytes: *const c_char, length: u32) -> fliptween_status;
    pub fn fliptween_player_play(
        player: fliptween_player,
        animation: *const c_char,
        options: *const fliptween_options,
        size: u32,
        play: *mut fliptween_play,
    ) -> fliptween_status;
    pub fn fliptween_player_blend(
        player: fliptween_player,
        animation: *const c_char,
        options: *const fliptween_options,
        size: u32,
        play: *mut fliptween_play,
    ) -> fliptween_status;
    pub fn fliptween_player_layer(
        player: fliptween_player,
        animation: *const c_char,
        options: *const fliptween_options,
        size: u32,
        play: *mut fliptween_play,
    ) -> fliptween_status;
    pub fn fliptween_play_stop(player: fliptween_player, play: fliptween_play, fade: f64) -> fliptween_status;
    pub fn fliptween_play_set_weight(
        player: fliptween_player,
        play: fliptween_play,
        weight: f64,
        fade: f64,
    ) -> fliptween_status;
    pub fn fliptween_play_set_speed(player: fliptween_player, play: fliptween_play, speed: f64) -> fliptween_status;
    pub fn fliptween_play_seek(player: fliptween_player, play: fliptween_play, time: f64) -> fliptween_status;
    pub fn fliptween_play_get(
        player: fliptween_player,
        play: fliptween_play,
        info: *mut fliptween_play_info,
        size: u32,
    ) -> fliptween_status;
    pub fn fliptween_player_set_input(player: fliptween_player, input: *const c_char, value: f64) -> fliptween_status;
    pub fn fliptween_player_fire(player: fliptween_player, trigger: *const c_char) -> fliptween_status;
    pub fn fliptween_player_input(player: fliptween_player, input: *const c_char, value: *mut f64) -> fliptween_status;
    pub fn fliptween_player_state(
        player: fliptween_player,
        machine: *const c_char,
        state: *mut *const c_char,
    ) -> fliptween_status;
    pub fn fliptween_player_run_machines(player: fliptween_player, on: i32) -> fliptween_status;
    pub fn fliptween_player_set_skin(player: fliptween_player, skin: *const c_char, on: i32) -> fliptween_status;
    pub fn fliptween_player_move_to(player: fliptween_player, node: *const c_char, x: f64, y: f64) -> fliptween_status;
    pub fn fliptween_player_set_speed(player: fliptween_player, speed: f64) -> fliptween_status;
    pub fn fliptween_player_set_paused(player: fliptween_player, on: i32) -> fliptween_status;
    pub fn fliptween_player_get(
        player: fliptween_player,
        info: *mut fliptween_player_info,
        size: u32,
    ) -> fliptween_status;
    pub fn fliptween_player_advance(player: fliptween_player, seconds: f64) -> fliptween_status;
    pub fn fliptween_player_poll(player: fliptween_player, event: *mut fliptween_event, size: u32) -> fliptween_status;
    pub fn fliptween_player_node(
        player: fliptween_player,
        name: *const c_char,
        copy: u32,
        node: *mut fliptween_node,
        size: u32,
    ) -> fliptween_status;
    pub fn fliptween_player_points(
        player: fliptween_player,
        placement: *const fliptween_matrix,
        points: *mut fliptween_buffer,
    ) -> fliptween_status;
    pub fn fliptween_player_boxes(
        player: fliptween_player,
        placement: *const fliptween_matrix,
        boxes: *mut fliptween_buffer,
    ) -> fliptween_status;
    pub fn fliptween_player_draw(
        player: fliptween_player,
        placement: *const fliptween_matrix,
        vertices: *mut fliptween_buffer,
        batches: *mut fliptween_buffer,
    ) -> fliptween_status;
    pub fn fliptween_player_items(
        player: fliptween_player,
        placement: *const fliptween_matrix,
        items: *mut fliptween_buffer,
    ) -> fliptween_status;
    pub fn fliptween_crowd_create(scene: fliptween_scene, crowd: *mut fliptween_crowd) -> fliptween_status;
    pub fn fliptween_crowd_add(crowd: fliptween_crowd, player: fliptween_player, member: *mut u32) -> fliptween_status;
    pub fn fliptween_crowd_remove(crowd: fliptween_crowd, member: u32) -> fliptween_status;
    pub fn fliptween_crowd_set_scene(crowd: fliptween_crowd, scene: fliptween_scene) -> fliptween_status;
    pub fn fliptween_crowd_place(
        crowd: fliptween_crowd,
        first: u32,
        count: u32,
        placements: *const fliptween_matrix,
    ) -> fliptween_status;
    pub fn fliptween_crowd_set_input(
        crowd: fliptween_crowd,
        first: u32,
        count: u32,
        input: *const c_char,
        values: *const f64,
    ) -> fliptween_status;
    pub fn fliptween_crowd_advance(
        crowd: fliptween_crowd,
        first: u32,
        count: u32,
        seconds: f64,
        members: *mut fliptween_buffer,
    ) -> fliptween_status;
    pub fn fliptween_crowd_draw(
        crowd: fliptween_crowd,
        first: u32,
        count: u32,
        members: *const u32,
        quads: *mut fliptween_buffer,
        batches: *mut fliptween_buffer,
        ends: *mut u32,
    ) -> fliptween_status;
    pub fn fliptween_curve_shared(
        scene: fliptween_scene,
        name: *const c_char,
        curve: *mut fliptween_curve,
    ) -> fliptween_status;
    pub fn fliptween_curve_ease(ease: *const c_char, curve: *mut fliptween_curve) -> fliptween_status;
    pub fn fliptween_curve_sample(
        curve: fliptween_curve,
        times: *const f64,
        values: *mut f64,
        count: u32,
    ) -> fliptween_status;
    pub fn fliptween_spring_create(
        duration: f64,
        bounce: f64,
        value: f64,
        spring: *mut fliptween_spring,
    ) -> fliptween_status;
    pub fn fliptween_spring_advance(
        spring: fliptween_spring,
        target: f64,
        seconds: f64,
        value: *mut f64,
        velocity: *mut f64,
    ) -> fliptween_status;
}
