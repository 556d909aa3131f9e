// Runs the fliptween program, and the others that the tests need.
import assert from 'node:assert/strict';
import {spawnSync} from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import {fileURLToPath} from 'node:url';

/**
 * A node as `fliptween sample` prints it.
 * @typedef {object} NodePose
 * @property {number} x
 * @property {number} y
 * @property {number} rotation
 * @property {number} scaleX
 * @property {number} scaleY
 * @property {number} opacity
 * @property {boolean} visible
 * @property {string} tint
 * @property {string | null} frame
 * @property {number[]} world
 * @property {number} order
 * @property {NodePose[]} [copies]
 */
/** @typedef {{time: number, nodes: Record<string, NodePose>}} Sample */
/** @typedef {Sample & {animation: string | null, events: string[], finished: boolean}} Step */
/** @typedef {Record<string, string | string[] | number | true>} Options Without their dashes. True is a bare flag, and a list repeats it. */

export const root = fileURLToPath(new URL('../../..', import.meta.url));
export const program = process.env.FLIPTWEEN_PROGRAM ?? path.join(root, 'build/release/bin/fliptween');
export const build = path.resolve(program, '../..');

/** For all that a test file writes. It is removed at the end, unless FLIPTWEEN_KEEP is set. */
export const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'fliptween-'));
process.on('exit', () => {
    if (process.env.FLIPTWEEN_KEEP)
        console.log(`The files are in ${scratch}`);
    else
        fs.rmSync(scratch, {recursive: true, force: true});
});

let folders = 0;

/** An empty folder in `scratch`. */
export function newFolder() {
    const folder = path.join(scratch, String(folders++));
    fs.mkdirSync(folder);
    return folder;
}

/**
 * The first of these programs that is on PATH. A missing one fails the test.
 * @param {string[]} names
 */
export function findProgram(...names) {
    const places = (process.env.PATH ?? '').split(path.delimiter);
    const found = names.flatMap(name => places.map(place => path.join(place, name))).find(fs.existsSync);
    assert.ok(found, `${names[0]} is not on PATH`);
    return found;
}

/**
 * Runs another program in an empty folder. Fails unless it succeeds, and returns its output.
 * @param {string} command
 * @param {string[]} args
 */
export function run(command, ...args) {
    const env = {...process.env, SDL_VIDEODRIVER: 'dummy'};
    const {error, status, stdout, stderr} = spawnSync(command, args, {cwd: newFolder(), encoding: 'utf8', env, maxBuffer: 1 << 28});
    assert.ifError(error);
    assert.equal(status, 0, `${command} ${args.join(' ')}\n${stdout}${stderr}`);
    return stdout;
}

/**
 * Fails unless the program succeeds.
 * @param {string[]} args
 */
export function fliptween(...args) {
    const {error, status, stdout, stderr} = spawnSync(program, args, {encoding: 'utf8', maxBuffer: 1 << 28});
    assert.ifError(error);
    assert.equal(status, 0, `fliptween ${args.join(' ')}\n${stderr}`);
    return {stdout, stderr};
}

/** @param {Options} options */
function flags(options) {
    return Object.entries(options).flatMap(([name, value]) => value === true ? `--${name}` : [value].flat().map(each => `--${name}=${each}`));
}

/**
 * Exports into a new folder. `messages` holds the warnings.
 * @param {string} project Its file.
 * @param {string} format
 * @param {string} name Of the output.
 * @param {Options} [options]
 */
export function exportProject(project, format, name, options = {}) {
    const folder = newFolder();
    const file = path.join(folder, name);
    const {stderr} = fliptween('export', project, ...flags({format, output: file, ...options}));
    return {folder, file, messages: stderr.replace(/^\d+%\n/gm, '')}; // A slow export also prints its progress.
}

/**
 * @param {string} project Its file.
 * @param {string} animation
 * @param {number[]} times
 * @param {string[]} [skins]
 * @returns {Sample[]}
 */
export function sample(project, animation, times, skins = []) {
    return JSON.parse(fliptween('sample', project, ...flags({animation, at: times.join(), skin: skins})).stdout);
}

/**
 * @param {string} project Its file.
 * @param {string} animation
 * @param {number[]} steps In seconds.
 * @returns {Step[]}
 */
export function sampleSteps(project, animation, steps) {
    return JSON.parse(fliptween('sample', project, ...flags({animation, steps: steps.join()})).stdout);
}

/**
 * The fenced code of one language in a page of the manual, in order.
 * @param {string} page From the project's root.
 * @param {string} language
 */
export function codeBlocks(page, language) {
    const blocks = [...fs.readFileSync(path.join(root, page), 'utf8').matchAll(/^```(\w*)\n(.*?)^```$/gms)]
        .filter(match => match[1] === language).map(match => match[2]);
    assert.notEqual(blocks.length, 0, `${page} has no ${language} code`);
    return blocks;
}
