// Plays Fliptween's baked export. It needs no library and draws nothing: the adapters beside it do.
// Units are seconds, pixels and clockwise degrees, with y down. MIT licence.

export * from './core/basics.js';
export * from './core/file.js';
export * from './core/bezier.js';
export * from './core/curve.js';
export * from './core/spring.js';
export * from './core/ease.js';
export * from './core/chaser.js';
export * from './core/formula.js';
export * from './core/timeline.js';
export * from './core/machine.js';
export * from './core/scene.js';
export * from './core/loading.js';
export * from './core/pose.js';
export * from './core/playhead.js';
export * from './core/play.js';
export * from './core/events.js';
export * from './core/mixer.js';
export * from './core/state-play.js';
export * from './core/compass.js';
export * from './core/machine-run.js';
export * from './core/machines.js';
export * from './core/listeners.js';
export * from './core/player.js';
export * from './core/speaker.js';
