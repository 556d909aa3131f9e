export * from './browser.js';
export * from './measure.js';
export * from './pixels.js';
export * from './program.js';
export * from './projects.js';
