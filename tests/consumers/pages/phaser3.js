// Phaser 3 as a bundler gives it. Its own module has no default export.
// @ts-expect-error Its declarations are for the name "phaser".
export * as default from 'phaser3';
