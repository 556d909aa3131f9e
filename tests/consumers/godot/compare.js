// Compares what Godot would draw with `fliptween sample` and the project's own images.
import assert from 'node:assert/strict';
import path from 'node:path';
import {copiesOf, crop, Gauge, inDrawOrder, matrixDistance, positionLimit, readPng} from '../harness/index.js';

/** @import {Picture} from '../harness/pixels.js' */
/** @import {NodePose} from '../harness/program.js' */
/** @import {Frame, Project, Shape} from '../harness/projects.js' */
/** @import {Game, Item, Texture, View} from './engine.js' */
/** @typedef {Frame & {points?: Record<string, number[]>, boxes?: Record<string, number[]>}} MarkedFrame */

const position = new Gauge('godot: position, px', positionLimit);
const marks = new Gauge('godot: points and boxes, px', positionLimit);
const color = new Gauge('godot: tint and opacity, of 1', 0.01);

/** @param {string} hex */
const channelsOf = hex => [...Buffer.from(hex.length === 4 ? hex.replace(/\w/g, '$&$&').slice(1) : hex.slice(1), 'hex')];

/** @type {(m: number[], x: number, y: number) => number[]} */
const mapped = (m, x, y) => [m[0] * x + m[2] * y + m[4], m[1] * x + m[3] * y + m[5]];

/** @type {(a: number[], b: number[]) => number} */
const distance = (a, b) => Math.hypot(...a.map((value, index) => value - b[index]));

/**
 * @param {Picture} sheet
 * @param {Frame} frame
 * @param {string} [colorKey]
 * @returns {Picture}
 */
function uprightPixels(sheet, {rect: [left, top, w, h], rotated = 'none'}, colorKey) {
    const [width, height] = rotated === 'none' ? [w, h] : [h, w];
    const data = new Uint8Array(4 * width * height);
    for (let y = 0; y < height; ++y) {
        for (let x = 0; x < width; ++x) {
            const [column, row] = rotated === 'cw' ? [w - 1 - y, x] : rotated === 'ccw' ? [y, h - 1 - x] : [x, y];
            const at = 4 * ((top + row) * sheet.width + left + column);
            if (!colorKey || channelsOf(colorKey).some((level, channel) => sheet.data[at + channel] !== level))
                data.set(sheet.data.subarray(at, at + 4), 4 * (y * width + x));
        }
    }
    return {width, height, data};
}

/**
 * @param {number[]} outline
 * @param {Shape} shape
 */
function checkOutline(outline, {kind, size: [width, height], pivot = [width / 2, height / 2]}) {
    // As shares of the radius, from the centre.
    const corners = Array.from({length: outline.length / 2},
        (_, i) => [2 * (outline[2 * i] + pivot[0]) / width - 1, 2 * (outline[2 * i + 1] + pivot[1]) / height - 1]);
    const area = corners.reduce((sum, [x, y], i) => sum + (corners.at(i - 1)?.[0] ?? 0) * y - (corners.at(i - 1)?.[1] ?? 0) * x, 0) / 2;
    assert.ok(corners.every(corner => Math.abs(Math.hypot(...corner) - (kind === 'ellipse' ? 1 : Math.SQRT2)) < 1e-4));
    assert.ok(Math.abs(area / (kind === 'ellipse' ? Math.PI : 4) - 1) < 0.01, `a ${kind} has the area ${area}`);
}

export class Comparer {
    /** @type {Map<string, {frame: MarkedFrame, pixels: Picture, pivot: number[]}>} */
    #frames = new Map();
    /** @type {Map<string, Picture>} */
    #pages = new Map();
    /** @type {Set<string>} */
    #checked = new Set();
    #game;
    #project;

    /**
     * @param {Game} game
     * @param {Project} project
     */
    constructor(game, project) {
        this.#game = game;
        this.#project = project;
        for (const sheet of project.json.sheets) {
            const image = readPng(path.resolve(path.dirname(project.file), sheet.image));
            for (const frame of sheet.frames) {
                const pixels = uprightPixels(image, frame, /** @type {{colorKey?: string}} */ (sheet).colorKey);
                const pivot = frame.pivot ?? (frame.size ?? [pixels.width, pixels.height]).map(side => side / 2);
                this.#frames.set(frame.name, {frame, pixels, pivot});
            }
        }
    }

    /** @param {string} name */
    #frame(name) {
        return this.#frames.get(name) ?? assert.fail(`no frame is called ${name}`);
    }

    /**
     * @param {Texture | undefined} texture
     * @param {string} name Of the frame that it should be.
     * @param {string} where
     */
    checkTexture(texture, name, where) {
        assert.ok(texture, `no sprite (${where})`);
        const key = JSON.stringify([texture, name]);
        if (this.#checked.has(key))
            return;
        this.#checked.add(key);
        const {frame: {offset = [0, 0]}, pixels, pivot} = this.#frame(name);
        const page = this.#pages.get(texture.file) ?? readPng(this.#game.fileOf(texture.file));
        this.#pages.set(texture.file, page);
        const [x, y, width, height] = texture.region;
        assert.deepEqual([width, height], [pixels.width, pixels.height], `size of ${name} (${where})`);
        assert.ok(Buffer.from(crop(page, x, y, width, height).data).equals(Buffer.from(pixels.data)), `pixels of ${name} (${where})`);
        assert.ok(distance(texture.corner, [offset[0] - pivot[0], offset[1] - pivot[1]]) < 1e-3, `pivot of ${name} (${where})`);
        assert.equal(texture.filters, !this.#project.json.stage.pixelArt, `filter (${where})`);
    }

    /**
     * The visible copies of the nodes that have art, from the back.
     * @param {Record<string, NodePose>} poses
     */
    #drawn(poses) {
        const nodes = this.#project.json.nodes;
        /** @type {(name: string, copy: number) => {visible: boolean, opacity: number}} */
        const inherited = (name, copy) => {
            const copies = copiesOf(poses[name]);
            const parent = nodes.find(node => node.name === name)?.parent;
            const above = parent ? inherited(parent, Math.floor(copy * copiesOf(poses[parent]).length / copies.length))
                : {visible: true, opacity: 1};
            return {visible: above.visible && copies[copy].visible, opacity: above.opacity * Math.min(Math.max(copies[copy].opacity, 0), 1)};
        };
        return inDrawOrder(this.#project.json, poses).map(({node, pose, copy}) => ({node, pose, ...inherited(node.name, copy)}))
            .filter(({node, pose, visible}) => visible && (pose.frame !== null || node.shape));
    }

    /**
     * @param {View} view
     * @param {NodePose[]} poses Of the sprites that are drawn.
     * @param {string} where
     */
    #checkMarks(view, poses, where) {
        const points = [...view.points];
        const boxes = [...view.boxes];
        /** @type {(items: Item[], name: string) => Item} */
        const take = (items, name) => {
            const index = items.findIndex(item => item.name === name.replace(/[.:@/"%]/g, '_'));
            assert.notEqual(index, -1, `no ${name} (${where})`);
            return items.splice(index, 1)[0];
        };
        for (const {frame: name, world} of poses) {
            const {frame, pivot} = this.#frame(name ?? '');
            /** @type {(x: number, y: number) => number[]} */
            const placed = (x, y) => mapped(world, x - pivot[0], y - pivot[1]);
            for (const [point, [x, y, degrees = 0]] of Object.entries(frame.points ?? {})) {
                const {matrix} = take(points, point);
                const [along, down] = [Math.cos, Math.sin].map(of => 8 * of(degrees * Math.PI / 180));
                marks.check(distance(matrix.slice(4), placed(x, y)), where);
                marks.check(distance(mapped(matrix, 8, 0), placed(x + along, y + down)), where);
            }
            for (const [box, [x, y, width, height]] of Object.entries(frame.boxes ?? {})) {
                const {matrix, outline} = take(boxes, box);
                marks.check(distance(mapped(matrix, outline[0], outline[1]), placed(x, y)), where);
                marks.check(distance(mapped(matrix, outline[2], outline[3]), placed(x + width, y + height)), where);
            }
        }
        assert.deepEqual([...points, ...boxes], [], `points or boxes too many (${where})`);
    }

    /**
     * @param {View} view
     * @param {Record<string, NodePose>} poses
     * @param {string} where
     * @param {Gauge} [gauge] For positions.
     */
    checkView(view, poses, where, gauge = position) {
        const drawn = this.#drawn(poses);
        assert.equal(view.art.length, drawn.length, `things drawn (${where})`);
        drawn.forEach(({node, pose, opacity}, index) => {
            const item = view.art[index];
            const place = `${node.name} in ${where}`;
            gauge.check(matrixDistance(item.matrix, pose.world), place);
            const base = channelsOf(pose.frame === null && node.shape?.color || '#fff');
            const expected = [...channelsOf(pose.tint).map((level, channel) => level * base[channel] / 255 ** 2), opacity];
            color.check(Math.max(...expected.map((value, channel) => Math.abs(value - item.color[channel]))), place);
            if (pose.frame !== null)
                this.checkTexture(item.texture, pose.frame, place);
            else if (node.shape)
                checkOutline(item.outline, node.shape);
        });
        this.#checkMarks(view, drawn.map(({pose}) => pose).filter(pose => pose.frame !== null), where);
    }
}
