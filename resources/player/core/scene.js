import {channelsOf, checked, defaultRow, named, rowSize, slots} from './basics.js';
import {readChase} from './chaser.js';
import {Curve} from './curve.js';
import {checkFile} from './file.js';
import {readInput, readMachine} from './machine.js';
import {Timeline} from './timeline.js';

/** @import {Matrix} from './basics.js' */
/** @import {AnimationJson, FrameJson, SceneJson, ShapeJson, Stage} from './file.js' */

/**
 * What a node draws fills (0, 0) to (`width`, `height`), which `toNode` maps into the node.
 * A frame's pixels start at (`x`, `y`) in the image `scene.images[sheet]`.
 * @typedef {{name: string, sheet: number, x: number, y: number, width: number, height: number, toNode: Matrix,
 *     pivot: number[], points: Map<string, number[]>, boxes: Map<string, number[]>}} Frame
 * @typedef {{kind: 'ellipse' | 'rectangle', color: number[], width: number, height: number, toNode: Matrix}} Shape
 */

/**
 * @param {FrameJson} json
 * @param {number} sheet
 * @returns {Frame}
 */
function readFrame({name, rect: [x, y, width, height], rotated = 'none', offset = [0, 0], ...json}, sheet) {
    const size = json.size ?? (rotated === 'none' ? [width, height] : [height, width]);
    const pivot = json.pivot ?? [size[0] / 2, size[1] / 2];
    const [left, top] = [offset[0] - pivot[0], offset[1] - pivot[1]];
    /** @type {Matrix} */
    const toNode = rotated === 'cw' ? [0, -1, 1, 0, left, top + width]
        : rotated === 'ccw' ? [0, 1, -1, 0, left + height, top] : [1, 0, 0, 1, left, top];
    const [points, boxes] = [json.points, json.boxes].map(places => new Map(Object.entries(places ?? {})));
    return {name, sheet, x, y, width, height, toNode, pivot, points, boxes};
}

/**
 * @param {ShapeJson} json
 * @returns {Shape}
 */
function readShape({kind, size: [width, height], color = '#ffffff', pivot = [width / 2, height / 2]}) {
    return {kind, color: channelsOf(color), width, height, toNode: [1, 0, 0, 1, -pivot[0], -pivot[1]]};
}

/** A baked file, ready to play. It never changes, so any number of players can share it. */
export class Scene {
    #frameIndexes;
    #curves;

    /**
     * Throws an Error that names the cause if the file is broken, or is not baked.
     * @param {SceneJson} json
     */
    constructor(json) {
        checkFile(json);
        const {sheets = [], nodes = [], curves = [], animations = [], inputs = [], machines = []} = json;
        /** @type {Stage} */
        this.stage = {width: 320, height: 180, origin: [0, 0], fps: 60, pixelArt: false, ...json.stage};
        /** File names, from the folder of the baked file. */
        this.images = sheets.map(sheet => sheet.image);
        /** From the name of an event to the file of its sound, in the same folder. Playing it is the game's. */
        this.sounds = new Map((json.sounds ?? []).map(({name, file}) => [name, file]));
        /** Whether any node ever flashes. */
        this.flashes = nodes.some(node => 'flash' in node) || animations.some(({tracks}) => tracks?.some(({property}) => property === 'flash'));
        this.frames = sheets.flatMap(({frames = []}, sheet) => frames.map(frame => readFrame(frame, sheet)));
        this.#frameIndexes = new Map(this.frames.map(({name}, index) => [name, index]));
        this.#curves = new Map(curves.map(curve => [curve.name, curve]));

        /** @type {(name: string) => number} */
        const frameIndex = name => named(this.#frameIndexes, name, 'frame');
        /** By name, each from the indexes of frames to those of the frames that stand in. */
        this.skins = new Map((json.skins ?? []).map(({name, frames}) =>
            [name, new Map(Object.entries(frames).map(([from, to]) => [frameIndex(from), frameIndex(to)]))]));

        this.nodeIndexes = new Map(nodes.map(({name}, index) => [name, index]));
        /** From back to front, where `order` is the same. `parent` is an index, or -1. */
        this.nodes = nodes.map(({name, parent, shape, ride, needsPoint, tintChildren = false, blend = 'normal', stretchRule = 'area'}) => ({
            name, parent: parent === undefined ? -1 : named(this.nodeIndexes, parent, 'node'), shape: shape && readShape(shape),
            ride,
            needsPoint,
            tintChildren,
            blend,
            stretchRule,
        }));
        /** @type {number[][]} */
        const children = [[], ...nodes.map(() => [])];
        this.nodes.forEach(({parent}, index) => children[parent + 1].push(index));
        this.parentsFirst = children[0];
        for (const index of this.parentsFirst)
            children[index + 1].forEach(child => this.parentsFirst.push(child));
        if (this.parentsFirst.length < nodes.length)
            throw new Error('Fliptween: the file is broken: a node is its own ancestor');

        this.rest = new Float64Array(nodes.length * rowSize);
        nodes.forEach((node, index) => {
            this.rest.set(defaultRow, index * rowSize);
            for (const [property, slot] of Object.entries(slots).filter(([key]) => key in node))
                this.rest.set(this.#numbersOf(property, node[property]), index * rowSize + slot);
        });
        this.animations = new Map(animations.map(animation => [animation.name, this.#readAnimation(animation, json.fade ?? 0)]));
        for (const {next} of animations.filter(animation => animation.next !== undefined))
            this.animation(String(next));

        /** From a node's name to its chase, for those that state one. */
        this.chases = new Map(nodes.flatMap(({name, chase, meta}) => {
            const given = chase ?? meta?.fliptweenChase;
            return given ? [/** @type {const} */ ([name, readChase(given, this.animations)])] : [];
        }));
        /** By name, in the file's order, as are the machines. */
        this.inputs = new Map(inputs.map((input, index) => [input.name, readInput(input, index)]));
        const parts = {stage: this.stage, inputs: this.inputs, animations: this.animations, fade: json.fade ?? 0};
        this.machines = new Map(machines.map((machine, index) => [machine.name, readMachine(machine, index, parts)]));
        /** The index of the one machine that mirrors the pose. */
        this.mirroringMachine = Math.max(machines.findIndex(machine => machine.facing), 0);
        /** Equal in two scenes whose machines choose alike. */
        this.logic = JSON.stringify([this.stage.width, this.stage.height, inputs, machines]);
    }

    /** @param {string} name */
    animation(name) {
        return named(this.animations, name, 'animation');
    }

    /**
     * A shared curve as a function of time, for motion that the game applies itself.
     * @param {string} name
     * @returns {(time: number) => number}
     */
    curve(name) {
        const json = named(this.#curves, name, 'curve');
        if (typeof json.keys[0].value !== 'number')
            throw new Error(`Fliptween: the keys of the curve ${JSON.stringify(name)} are not numbers`);
        const curve = new Curve(json, json.keys.map(key => Number(key.value)));
        return time => curve.at(checked(time, 'a time'));
    }

    /**
     * @param {string} property
     * @param {unknown} value
     */
    #numbersOf(property, value) {
        if (property === 'tint' || property === 'flashColor')
            return channelsOf(String(value));
        return [property === 'frame' ? named(this.#frameIndexes, String(value), 'frame') : Number(value)];
    }

    /**
     * @param {AnimationJson} json
     * @param {number} fade
     */
    #readAnimation(json, fade) {
        return new Timeline(json, fade, (json.tracks ?? []).flatMap(({node, property, curve}) => {
            const cell = named(this.nodeIndexes, node, 'node') * rowSize + slots[/** @type {keyof typeof slots} */ (property)];
            const values = curve.keys.map(key => this.#numbersOf(property, key.value));
            return values[0].map((_, channel) => ({cell: cell + channel, curve: new Curve(curve, values.map(all => all[channel]))}));
        }));
    }
}
