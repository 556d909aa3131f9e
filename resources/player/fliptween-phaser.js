// Plays a Fliptween export in Phaser. MIT licence.

export * from './phaser/loading.js';
export * from './phaser/character.js';
