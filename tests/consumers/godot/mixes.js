// Fades and layers in Godot 4's AnimationPlayer and AnimationTree, held to the runtime on every step.
import assert from 'node:assert/strict';
import {Gauge, matrixDistance, positionLimit, runtimeRows} from '../harness/index.js';
import {Comparer} from './compare.js';

/** @import {Call as RuntimeCall, Row} from '../harness/cases.js' */
/** @import {Project} from '../harness/projects.js' */
/** @import {Game, Item, Step, View} from './engine.js' */

/**
 * @typedef {{states: string[], fade: number} | {mix: string, inputs: string[], settings?: object, filter?: string[]}} Tree
 * @typedef {RuntimeCall | {do: 'travel', state: string} | {do: 'set', parameter: string, value: number | string}
 *     | {do: 'seek', time: number} | {do: 'pause'}} Call
 * @typedef {object} Mix
 * @property {string} name
 * @property {Project} project It is in the game as `res://NAME.tscn`.
 * @property {Tree} [tree]
 * @property {({godot: Call[], runtime: RuntimeCall[]} | RuntimeCall)[]} calls A plain call is made on both.
 * @property {boolean} [isRough] Leaves out positions, and compares only frames, events, and which points and boxes there are.
 */

const position = new Gauge('godot: position in fades and layers, px', positionLimit);

/**
 * Steps at a rate whose multiples seldom meet the edge of a frame.
 * @param {number} seconds
 * @returns {RuntimeCall[]}
 */
export function during(seconds) {
    return Array.from({length: Math.round(seconds * 61.3)}, () => ({do: 'step', seconds: 1 / 61.3}));
}

/** @type {(item: Item, x: number, y: number) => number[]} */
const placed = ({matrix: m}, x, y) => [m[0] * x + m[2] * y + m[4], m[1] * x + m[3] * y + m[5]];

/**
 * @param {View} view
 * @param {Row} row
 * @param {string} where
 */
function checkPlaces(view, row, where) {
    row.drawn.forEach(({node}, index) => position.check(matrixDistance(view.art[index].matrix, row.nodes[node].world), `${node} in ${where}`));
    /** @type {(items: Item[], name: string, cornersOf: (item: Item) => number[][], wanted: number[][]) => void} */
    const checkNearest = (items, name, cornersOf, wanted) => position.check(Math.min(...items.filter(item => item.name === name).map(
        item => Math.max(...cornersOf(item).map(([x, y], i) => Math.hypot(x - wanted[i][0], y - wanted[i][1]))))), `${name} in ${where}`);
    for (const {name, corners} of row.boxes)
        checkNearest(view.boxes, name, box => [placed(box, box.outline[0], box.outline[1]), placed(box, box.outline[2], box.outline[3])], [corners[0], corners[2]]);
    for (const {name, position: at} of row.points)
        checkNearest(view.points, name, point => [placed(point, 0, 0)], [at]);
}

/**
 * Plays them all in one run of the engine, and returns a check for each.
 * @param {Game} game
 * @param {Mix[]} mixes
 * @returns {(() => void)[]}
 */
export function playMixes(game, mixes) {
    /** @type {Step[][]} */
    const results = game.probe(mixes.map(({project, tree, calls}) =>
        ({path: `res://${project.name}.tscn`, tree, calls: calls.flatMap(call => 'godot' in call ? call.godot : [call])})));
    return mixes.map(({name, project, calls, isRough}, index) => () => {
        const rows = runtimeRows({name, file: project.file, calls: [{do: 'stopMachines'}, ...calls.flatMap(call => 'godot' in call ? call.runtime : [call])]});
        const comparer = new Comparer(game, project);
        /** @type {(items: {name: string}[]) => string[]} */
        const namesOf = items => items.map(item => item.name).sort();
        assert.equal(results[index].length, rows.length);
        rows.forEach((row, at) => {
            const where = `${name}, step ${at}`;
            const {events, view: whole} = results[index][at];
            const drawn = row.drawn.map(({node}) => node);
            // The runtime does not list what is clear.
            const view = {...whole, art: whole.art.filter(item => item.color[3] > 0.01 || drawn.includes(decodeURIComponent(item.name)))};
            assert.deepEqual({where, events, drawn: view.art.map(item => decodeURIComponent(item.name)), boxes: namesOf(view.boxes), points: namesOf(view.points)}, {
                where, events: row.events.filter(({kind}) => kind === 'named').map(event => event.name),
                drawn, boxes: namesOf(row.boxes), points: namesOf(row.points)});
            row.drawn.forEach(({node}, place) => {
                if (row.nodes[node].frame)
                    comparer.checkTexture(view.art[place].texture, row.nodes[node].frame, where);
            });
            if (!isRough)
                checkPlaces(view, row, where);
        });
    });
}
