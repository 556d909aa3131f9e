// The scripted cases that every player of whole characters must play as the runtime does.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import {Gauge, matrixDistance, positionLimit} from './measure.js';
import {build, newFolder, root, run} from './program.js';

/**
 * One call on a player. `as` names a play for later calls, and `file` is a project to export and go on in.
 * @typedef {{do: 'play' | 'blend' | 'layer', animation: string, as?: string, fade?: number, weight?: number, speed?: number, start?: number}
 *     | {do: 'stop', play: string, fade?: number} | {do: 'weight', play: string, weight: number, fade?: number}
 *     | {do: 'speed', speed: number} | {do: 'input', name: string, value: number} | {do: 'fire', name: string}
 *     | {do: 'skin', name: string, on: boolean} | {do: 'moveTo', node: string, x: number, y: number}
 *     | {do: 'stopMachines' | 'startMachines'} | {do: 'reload', file: string} | {do: 'step', seconds: number}} Call
 */
/**
 * What a step gave. Copy i of a node is `name#i`, a text that is absent is empty, and `drawn` is from back to front.
 * The events are `named`, `finished`, `interrupted` and `arrived`, and among them a machine's `left` and `entered`.
 * @typedef {object} Row
 * @property {({kind: string, name: string, node: string, animation: string} | {kind: string, machine: string, name: string})[]} events
 * @property {Record<string, string>} states
 * @property {boolean} mirrored
 * @property {Record<string, {world: number[], frame: string}>} nodes
 * @property {{node: string, alpha: number, tint: number[], flash: number}[]} drawn
 * @property {{node: string, name: string, corners: number[][]}[]} boxes
 * @property {{node: string, name: string, position: number[]}[]} points
 */
/** @typedef {{name: string, file: string, calls: Call[]}} Case A player starts on `file`. */

const fighter = path.join(root, 'tests/consumers/projects/fighter.flip.json');
const exampleFile = (/** @type {string} */ name) => path.join(root, `resources/examples/${name}/${name}.flip.json`);

/**
 * The fighter with some of its text replaced.
 * @param {[string | RegExp, string][]} changes
 */
function editedFighter(...changes) {
    let text = fs.readFileSync(fighter, 'utf8').replace('"art.png"', JSON.stringify(path.join(path.dirname(fighter), 'art.png')));
    for (const [from, to] of changes) {
        assert.notEqual(text.replaceAll(from, to), text, String(from));
        text = text.replaceAll(from, to);
    }
    const file = path.join(newFolder(), 'fighter.flip.json');
    fs.writeFileSync(file, text);
    return file;
}

/**
 * Steps at a rate whose multiples seldom meet the edge of a frame, where rounding could choose either.
 * @param {number} seconds
 * @returns {Call[]}
 */
function frames(seconds, step = 1 / 61.3) {
    return Array.from({length: Math.round(seconds / step)}, () => ({do: 'step', seconds: step}));
}

/** @type {(...all: number[]) => Call[]} */
const steps = (...all) => all.map(seconds => ({do: 'step', seconds}));
/** @type {(values: Record<string, number>) => Call[]} */
const inputs = values => Object.entries(values).map(([name, value]) => ({do: 'input', name, value}));
/** @type {(name: string) => Call} */
const fire = name => ({do: 'fire', name});

/**
 * A seeded minute or so of random inputs and uneven steps.
 * @param {string} file
 * @param {number} seed
 * @returns {Call[]}
 */
function randomPlay(file, seed) {
    /** @type {{name: string, value?: number | boolean}[]} */
    const all = JSON.parse(fs.readFileSync(file, 'utf8')).inputs;
    const random = () => (seed = seed * 48271 % 2147483647) / 2147483647;
    return Array.from({length: 120}, () => {
        const {name, value} = all[Math.floor(random() * all.length)];
        const given = typeof value === 'boolean' ? Number(random() < 0.25 !== value) : Math.round(random() * 4 - 2) * 41;
        return [value === undefined ? fire(name) : inputs({[name]: given})[0], ...steps(random() * 0.05, random() ** 3 * 0.6)];
    }).flat();
}

/** @returns {Case[]} */
export function scriptedCases() {
    /** @type {Call} */
    const plain = {do: 'stopMachines'};
    /** @type {Record<string, Call[]>} */
    const ofFighter = {
        'a kick that is shorter than its fade': [
            plain, {do: 'play', animation: 'run'}, ...frames(0.43), {do: 'play', animation: 'kick'}, ...frames(0.13),
            {do: 'play', animation: 'walk', fade: 0.3}, ...frames(0.1), {do: 'play', animation: 'spin'}, ...frames(0.9)],
        'blends and layers': [
            plain, {do: 'play', animation: 'walk', as: 'walk'}, {do: 'blend', animation: 'run', as: 'run', weight: 0.3}, ...frames(0.3),
            {do: 'layer', animation: 'squash', fade: 0}, {do: 'weight', play: 'walk', weight: 0.1, fade: 0.25}, ...frames(0.6),
            {do: 'layer', animation: 'aim up', as: 'aim', weight: 0.5}, {do: 'stop', play: 'run', fade: 0.1}, ...frames(0.3),
            {do: 'stop', play: 'aim'}, ...frames(0.1)],
        'odd steps': [
            plain, {do: 'play', animation: 'walk'}, ...steps(0, 1e-7, 5.03, -0.37, 0, -2.11), {do: 'play', animation: 'spin', speed: 2},
            ...steps(3.01), {do: 'speed', speed: -0.5}, {do: 'play', animation: 'kick', fade: 0}, ...steps(0.11, 0.11, 7),
            {do: 'speed', speed: 1}, {do: 'startMachines'}, fire('attack'), ...steps(0, 0.02), fire('attack'), ...steps(9.01)],
        'states': [
            ...frames(0.1), ...inputs({vx: -30}), ...frames(0.5), ...inputs({vx: 60}), ...frames(0.5), fire('attack'), ...frames(0.05),
            fire('attack'), ...inputs({vx: -4}), ...frames(0.8), ...inputs({vx: -10, vy: 50}), ...frames(0.4), ...inputs({vy: -70}),
            ...frames(0.3), ...inputs({aims: 1}), fire('hit'), ...frames(0.5), ...inputs({vx: 0, vy: 0, aims: 0}), ...frames(0.4)],
        'plays over states': [
            ...inputs({vx: -50}), ...frames(0.2), {do: 'play', animation: 'kick', as: 'kick'}, ...frames(0.6),
            {do: 'stop', play: 'kick', fade: 0.2}, ...frames(0.5), {do: 'blend', animation: 'idle', weight: 0.4},
            {do: 'layer', animation: 'squash'}, ...frames(0.6)],
        'skins': [
            {do: 'skin', name: 'low', on: true}, ...inputs({vx: 20}), ...frames(0.6), {do: 'skin', name: 'odd', on: true}, ...frames(0.8),
            {do: 'skin', name: 'low', on: true}, ...frames(0.6), {do: 'skin', name: 'low', on: false}, ...frames(0.1)],
        'chases': [
            plain, {do: 'moveTo', node: 'pet', x: 20, y: -20}, {do: 'moveTo', node: 'cart', x: -20, y: 0}, {do: 'moveTo', node: 'cloud', x: 40, y: -50},
            {do: 'moveTo', node: 'arm', x: 0, y: -14}, ...frames(0.2), {do: 'moveTo', node: 'pet', x: -50, y: 0},
            {do: 'moveTo', node: 'cart', x: 30, y: -8}, ...frames(1), ...steps(2.03)],
        'reloads': [
            {do: 'skin', name: 'low', on: true}, ...inputs({vx: -45, aims: 1}), {do: 'moveTo', node: 'pet', x: 30, y: -9}, ...frames(0.15),
            {do: 'layer', animation: 'aim up', weight: 0.3}, ...frames(0.1),
            {do: 'reload', file: editedFighter(['"gain": -4', '"gain": -9'], ['"duration": 0.8', '"duration": 1.1'], ['"bounce": 0.3', '"bounce": 0'])},
            ...frames(0.4), fire('attack'), ...frames(0.05), {do: 'reload', file: editedFighter(['"duration": 0.15', '"duration": 0.3'])}, ...frames(0.4),
            {do: 'reload', file: editedFighter(['"move"', '"go"'], ['"aim up"', '"aim high"'], ['"low"', '"lower"'], ['"pet"', '"dog"'])},
            ...frames(0.3)],
    };
    return [
        ...Object.entries(ofFighter).map(([name, calls]) => ({name, file: fighter, calls})),
        ...[fighter, exampleFile('hero'), exampleFile('ranger')].map((file, index) =>
            ({name: `${path.basename(file, '.flip.json')} at random`, file, calls: randomPlay(file, 7919 + index)})),
    ];
}

/**
 * What the runtime gives at each of the case's steps.
 * @param {Case} scripted
 * @returns {Row[]}
 */
export function runtimeRows({file, calls}) {
    const script = path.join(newFolder(), 'script.json');
    fs.writeFileSync(script, JSON.stringify([{do: 'reload', file}, ...calls]));
    return JSON.parse(run(path.join(build, 'bin/play_case'), script));
}

/**
 * In the form that native/play_case.c reads.
 * @param {Call[]} calls
 */
export function tabbedScript(calls) {
    /** @type {Record<string, string | number | boolean | undefined>[]} */
    const all = calls;
    const plays = [...new Set(all.map(({as}) => as))];
    return all.map(call => {
        const options = [call.fade, call.weight, call.speed, call.start];
        const given = options.reduce((/** @type {number} */ flags, value, bit) => flags + (value === undefined ? 0 : 1 << bit), 0);
        const numbers = [call.fade ?? call.value ?? call.on ?? call.x ?? call.seconds, call.weight ?? call.y, call.speed, call.start];
        const text = call.animation ?? call.name ?? call.node ?? call.file ?? '-';
        return [call.do, text, plays.indexOf(call.as ?? call.play), given, ...numbers.map(value => Number(value ?? 0))].join('\t');
    }).join('\n');
}

/** Holds one player's rows to the runtime's, and keeps its worst errors. */
export class CaseChecker {
    /**
     * @param {string} player Its name in messages.
     * @param {number} limit In pixels.
     */
    constructor(player, limit = positionLimit) {
        this.position = new Gauge(`${player}, scripted cases: position, px`, limit);
        this.color = new Gauge(`${player}, scripted cases: alpha, tint and flash`, 0.01);
    }

    /**
     * @param {Case} scripted
     * @param {Row[]} rows
     * @param {Partial<Row>} unknown What stands in the rows for the parts that this player cannot tell.
     */
    check(scripted, rows, unknown = {}) {
        const wanted = runtimeRows(scripted).map(row => ({...row, ...unknown}));
        assert.equal(rows.length, wanted.length);
        wanted.forEach((expected, step) => this.#checkRow(rows[step], expected, `${scripted.name}, step ${step}`));
    }

    /**
     * @param {Row} actual
     * @param {Row} expected
     * @param {string} where
     */
    #checkRow(actual, expected, where) {
        /** @type {<T extends {node: string, name: string}>(marks: T[]) => T[]} */
        const sorted = marks => [...marks].sort((a, b) => `${a.node}/${a.name}` < `${b.node}/${b.name}` ? -1 : 1);
        const exact = (/** @type {Row} */ {events, states, mirrored, nodes, drawn, boxes, points}) => ({
            where, events, states, mirrored, drawn: drawn.map(({node}) => node),
            frames: Object.fromEntries(Object.entries(nodes).map(([name, {frame}]) => [name, frame])),
            marks: [boxes, points].map(marks => marks.map(({node, name}) => `${node}/${name}`).sort()),
        });
        assert.deepEqual(exact(actual), exact(expected));
        for (const [name, {world}] of Object.entries(expected.nodes))
            this.position.check(matrixDistance(actual.nodes[name].world, world), `${where}, ${name}`);
        const places = (/** @type {Row} */ {boxes, points}) => [...sorted(boxes).flatMap(box => box.corners), ...sorted(points).map(point => point.position)];
        places(actual).forEach(([x, y], index) => this.position.check(Math.hypot(x - places(expected)[index][0], y - places(expected)[index][1]), `${where}, a box or a point`));
        const colors = (/** @type {Row} */ {drawn}) => drawn.flatMap(({alpha, tint, flash}) => [alpha, flash, ...tint]);
        colors(actual).forEach((value, index) => this.color.check(Math.abs(value - colors(expected)[index]), where));
    }
}
