export * from './browser.js';
export * from './cases.js';
export * from './drawings.js';
export * from './editor.js';
export * from './measure.js';
export * from './pixels.js';
export * from './program.js';
export * from './projects.js';
