// Compares poses, and keeps the worst error seen.
import assert from 'node:assert/strict';

/** @import {NodePose} from './program.js' */
/** @import {ProjectJson} from './projects.js' */

/** In pixels: how far any consumer may put a node from where `fliptween sample` has it. */
export const positionLimit = 0.25;

/** One kind of error. It fails a test past its limit, and its worst value is printed at the end. */
export class Gauge {
    #worst = {error: -Infinity, where: ''};
    #count = 0;
    #title;
    #limit;

    /**
     * @param {string} title With the unit, as in "css: position, px".
     * @param {number} limit
     */
    constructor(title, limit) {
        this.#title = title;
        this.#limit = limit;
        process.on('exit', () => {
            const {error, where} = this.#worst;
            if (this.#count > 0)
                console.log(`Worst of ${this.#count}: ${title}: ${Number(error.toPrecision(3))} (${where})`);
        });
    }

    /**
     * @param {number} error
     * @param {string} where
     */
    check(error, where) {
        assert.ok(error <= this.#limit, `${this.#title}: ${error} is over ${this.#limit} (${where})`);
        ++this.#count;
        if (error > this.#worst.error)
            this.#worst = {error, where};
    }
}

/**
 * Every copy of a node, or the node alone.
 * @param {NodePose} node
 */
export function copiesOf(node) {
    return node.copies ?? [node];
}

/**
 * Every copy of every node, from back to front: by the sum of its own and its parents' `order`, and then by the list.
 * @param {ProjectJson} json
 * @param {Record<string, NodePose>} poses
 */
export function inDrawOrder(json, poses) {
    /** @type {(name: string, copy: number) => number} */
    const depthOf = (name, copy) => {
        const parent = json.nodes.find(node => node.name === name)?.parent;
        const all = copiesOf(poses[name]);
        return all[copy].order + (parent ? depthOf(parent, Math.floor(copy * copiesOf(poses[parent]).length / all.length)) : 0);
    };
    return json.nodes.flatMap(node => copiesOf(poses[node.name]).map((pose, copy) => ({node, pose, copy, depth: depthOf(node.name, copy)})))
        .sort((a, b) => a.depth - b.depth);
}

/**
 * How far apart two matrices [a, b, c, d, e, f] put a node, in pixels. The corners of a square
 * that reaches `reach` from the node count too, so that a wrong angle or scale shows.
 * @param {ArrayLike<number>} actual
 * @param {ArrayLike<number>} expected
 * @param {number} [reach]
 */
export function matrixDistance(actual, expected, reach = 8) {
    const [a, b, c, d, e, f] = Array.from({length: 6}, (_, index) => actual[index] - expected[index]);
    const corners = [[reach, reach], [reach, -reach], [-reach, reach], [-reach, -reach]];
    return Math.max(...corners.map(([x, y]) => Math.hypot(a * x + c * y + e, b * x + d * y + f)));
}
