// Plays Fliptween's baked export. It needs no library and draws nothing: the adapters beside it do.
// Units are seconds, pixels and clockwise degrees, with y down. MIT licence.

export * from './core/basics.js';
export * from './core/curve.js';
export * from './core/timeline.js';
export * from './core/scene.js';
export * from './core/pose.js';
export * from './core/play.js';
export * from './core/player.js';
