// The projects that every consumer plays, and the times at which they are compared.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import {readPng} from './pixels.js';
import {exportProject, newFolder, root} from './program.js';

/**
 * The parts of the file format that tests look at.
 * @typedef {{name: string, duration: number, loop?: 'once' | 'loop' | 'pingpong', next?: string, tracks?: {property: string}[]}} Animation
 * @typedef {{name: string, rect: number[], rotated?: string, size?: number[], offset?: number[], pivot?: number[]}} Frame
 * @typedef {{frame: string, duration: number, events?: string[]}} ClipFrame
 * @typedef {{kind: string, size: number[], color?: string, pivot?: number[]}} Shape
 * @typedef {object} ProjectJson
 * @property {{width: number, height: number, origin: number[], pixelArt?: boolean, background?: string}} stage
 * @property {{name: string, image: string, frames: Frame[]}[]} sheets
 * @property {{name: string, frames: ClipFrame[], direction?: string, repeat?: number}[]} [clips]
 * @property {{name: string}[]} [curves]
 * @property {{name: string, parent?: string, frame?: string, shape?: Shape, skew?: number}[]} nodes
 * @property {Animation[]} animations
 */
/** @typedef {{name: string, file: string, json: ProjectJson}} Project */

/**
 * @param {string} file
 * @returns {Project}
 */
export function loadProject(file) {
    return {name: path.basename(file, '.flip.json'), file, json: JSON.parse(fs.readFileSync(file, 'utf8'))};
}

const examplesFolder = path.join(root, 'resources/examples');
export const examples = fs.readdirSync(examplesFolder).sort()
    .map(name => loadProject(path.join(examplesFolder, name, `${name}.flip.json`)));
assert.notEqual(examples.length, 0);

/** Uses every feature that moves or draws. */
export const features = loadProject(path.join(root, 'tests/consumers/projects/features.flip.json'));
/** Its names would break out of a string, an element, a comment or a folder. It is not pixel art. */
export const hostileNames = loadProject(path.join(root, 'tests/consumers/projects/names.flip.json'));
/** Reach under a mirror and a squash, swing, skew, order, riders that turn and hide, and skins with points of their own. */
export const rig = loadProject(path.join(root, 'tests/consumers/projects/rig.flip.json'));

/** Flashes, passed tints and added light over each other, and tracks that vary. */
export const effects = loadProject(path.join(root, 'tests/consumers/projects/effects.flip.json'));

export const [fox, chest] = ['fox', 'chest'].map(wanted => examples.find(({name}) => name === wanted) ?? assert.fail(wanted));

export const projects = [...examples, features, rig, effects, hostileNames];

/** The keys of a node, and the properties of tracks, that CSS, SVG and Godot 3 leave out. Rest poses keep their `order`. */
const lostKeys = {skew: undefined, flash: undefined, flashColor: undefined, tintChildren: undefined, blend: undefined};

/**
 * What those formats promise of each project.
 * @type {Project[]}
 */
export const flatProjects = projects.map(project => {
    const {sheets, nodes, animations} = project.json;
    const tracks = animations.flatMap(each => each.tracks ?? []);
    const isLost = (/** @type {string} */ key) => key === 'order' || key in lostKeys;
    if (!('machines' in project.json) && !nodes.flatMap(Object.keys).some(key => key in lostKeys) && !tracks.some(({property}) => isLost(property)))
        return project;
    const file = path.join(newFolder(), path.basename(project.file));
    fs.writeFileSync(file, JSON.stringify({
        ...project.json,
        sheets: sheets.map(sheet => ({...sheet, image: path.join(path.dirname(project.file), sheet.image)})),
        sounds: undefined,
        inputs: undefined,
        machines: undefined,
        playground: undefined,
        nodes: nodes.map(node => ({...node, ...lostKeys})),
        animations: animations.map(each => ({...each, tracks: each.tracks?.filter(({property}) => !isLost(property))})),
    }));
    return loadProject(file);
});

const timeCount = 24;

/**
 * A rate that gives 24 pictures of the first pass. Only the first falls on a round time, where
 * a jump could be seen from either side.
 * @param {Animation} animation
 */
function pictureRate({name, duration}) {
    assert.ok(duration > 0 && duration < 23, `"${name}" needs a duration under 23 s to be tested`);
    return (timeCount - 1 + Math.SQRT1_2) / duration;
}

/**
 * 24 times in the first pass, from 0, in seconds.
 * @param {Animation} animation
 */
export function timesOf(animation) {
    return Array.from({length: timeCount}, (_, index) => index / pictureRate(animation));
}

/**
 * Times after the first pass, where the animation has wrapped, turned or stopped.
 * @param {Animation} animation
 */
export function laterTimesOf({duration}) {
    return [1.0137, 1.3719, 1.8843, 2.2391].map(passes => passes * duration);
}

/**
 * The stage's picture at each of `timesOf(animation)`.
 * @param {Project} project
 * @param {Animation} animation
 * @param {number} [scale]
 */
export function referencePictures(project, animation, scale = 1) {
    const options = {animation: animation.name, fps: pictureRate(animation), scale};
    const {file} = exportProject(project.file, 'png', 'pictures', options);
    const names = fs.readdirSync(file).sort();
    assert.ok(names.length >= timeCount, `${names.length} pictures of "${animation.name}"`);
    return names.slice(0, timeCount).map(name => readPng(path.join(file, name)));
}
